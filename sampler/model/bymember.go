package model

import (
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/formula"
)

func isSummary(n *formula.Node) bool {
	return n.Kind == formula.Call && len(n.Args) == 1 && slices.Contains(summaries, n.Name)
}

// overRows returns what n summarises, if that has an element for each row of a group's column.
func (l *lowering) overRows(n *formula.Node, g *group) (rows value, ok bool) {
	if g == nil || !isSummary(n) {
		return rows, false
	}
	rows, err := l.number(n.Args[0], view{fitted: true}) // the line itself reports a fault
	return rows, err == nil && g.hasRows(rows)
}

// byMember lowers a line such as m[town] = mean(y), which summarises each member's own rows.
func (l *lowering) byMember(s *statement, rows value) (x value, err error) {
	positions := make([][]float64, s.size())
	for row, member := range s.group.member {
		positions[member] = append(positions[member], float64(row+1))
	}
	figures := make([]*formula.Operand, s.size())
	for member, own := range positions {
		part := rows
		part.Operand = l.program.Pick(rows.Operand, formula.Constant(own...))
		if x, err = l.summarise(s.right, part); err != nil {
			return x, err
		}
		figures[member] = x.Operand
	}
	x.Operand = l.program.List(figures...)
	return x, l.checkCount(s.right, rows)
}

// checkSummaries refuses one, within a longer formula for a group, that may be meant for each member.
func (l *lowering) checkSummaries(s *statement) error {
	for n := range s.right.All() {
		if isSummary(n) && l.keepsSomeRows(n, s.group) {
			return fault.At(n.At, "%s could be of all the rows that its condition keeps, or of those of each %s", n, s.group.column.Name).
				Try("for all, give it a line with no index; for each, weigh the rows, as in total[%s] = sum(y * (condition)), and divide by their count(condition)", Key(s.group.column.Name))
		}
		rows, ok := l.overRows(n, s.group)
		if ok && n != s.right && len(s.group.values) < len(s.group.member) && (n.Is("count") || n.Is("length") || n.Is("sum") || rows.Known() == nil || s.group.perMember(rows.Known()) == nil) {
			return fault.At(n.At, "%s could be of all the rows, or of those of each %s", n, s.group.column.Name).
				Try("give it a line of its own: m = %s for all, or m[%s] = %[1]s for each", n, Key(s.group.column.Name))
		}
	}
	return nil
}

// keepsSomeRows reports whether n holds a list[condition] over the rows of a group's column.
func (l *lowering) keepsSomeRows(n *formula.Node, g *group) bool {
	for part := range n.All() {
		if part.Kind != formula.Index {
			continue
		}
		if by, err := l.lower(part.Args[1], view{fitted: true}); err == nil && by.truth && g.hasRows(by) {
			return true
		}
	}
	return false
}
