package model

import (
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/formula"
)

// index lowers list[by]. A column or a text picks the members of a group by what
// they stand for; anything else picks by position.
func (l *lowering) index(n *formula.Node, v view) (value, error) {
	by, err := l.lower(n.Args[1], v)
	if err != nil {
		return by, err
	}
	list, err := l.number(n.Args[0], view{fitted: v.fitted})
	if err != nil {
		return list, err
	}
	column, byColumn := l.columns[n.Args[1].Name]
	byColumn = byColumn && n.Args[1].Kind == formula.Name
	if g := l.groups[column.Name]; byColumn && g != nil && list.members == nil && !list.typed && list.Len == len(g.member) {
		// The list has a value per row already, so u[school] is each row's own u.
		if list.Known() != nil && g.perMember(list.Known()) == nil {
			return list, fault.At(n.At, "%s differs between rows of one %s", n.Args[0], column.Name).Try("write %s alone", n.Args[0])
		}
		return l.lower(n.Args[0], v)
	}
	switch {
	case !list.list:
		return list, fault.At(n.At, "%s is one number, so it has no elements", n.Args[0]).Try("remove the brackets, or declare it as a group")
	case by.Known() == nil && !by.random:
		return list, fault.At(n.Args[1].Start(), "%s picks a member of %s, so a slider cannot set it", n.Args[1], n.Args[0]).
			Try("derive a quantity for one member, with %s[1]", n.Args[0])
	case list.members != nil && (byColumn || by.labels != nil):
		if by.Operand, err = list.members.positions(by, n); err != nil {
			return list, err
		}
	case n.Args[1].Kind == formula.Text:
		return list, fault.At(n.Args[1].At, "%s is not a group, so text cannot pick from it", n.Args[0]).Try("pick by position, from 1")
	}
	for _, position := range by.Known() {
		if err := formula.CheckPosition(n, position, list.Len); err != nil {
			return list, err
		}
	}
	return value{
		Operand: l.program.Pick(list.Operand, by.Operand),
		list:    by.list, members: by.members, truth: list.truth, random: list.random || by.random,
	}, nil
}

// positions finds the member that each value of a column stands for.
func (g *group) positions(by value, n *formula.Node) (*formula.Operand, error) {
	if by.Known() == nil {
		return nil, fault.At(n.Args[1].Start(), "text that depends on an unknown cannot pick a member").Try("pick by position, from 1")
	}
	codes := formula.Positions(g.column.Labels, by.labels)
	positions := make([]float64, by.Len)
	for row, x := range by.Known() {
		code := x
		if by.labels != nil {
			code = codes[int(x)-1]
		}
		i, found := slices.BinarySearch(g.values, code)
		if !found || (by.labels == nil) != (g.column.Labels == nil) {
			text := cell(x, by.labels)
			return nil, fault.At(n.Args[1].Start(), "%s has no member for %s, which is not in the column %s", n.Args[0], text, g.column.Name).
				Try("%s", fault.Suggest(text, g.labels()))
		}
		positions[row] = float64(i + 1)
	}
	return formula.Constant(positions...), nil
}
