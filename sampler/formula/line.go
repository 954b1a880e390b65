package formula

import "slices"

// A line is a list written as a sum of constant columns, each times a single
// number or a member of a group: the residuals of a straight-line fit, say. It is
// nil for a list that has no such form.
type line []scaledColumn

type scaledColumn struct {
	by     *Operand
	member *Operand // the position in by for each row; nil if by is a single number
	column *Operand // a constant; one number stands for every row
}

// Past these, factoring the columns would cost more than it saves.
const (
	mostLineCells = 10_000_000
	mostFactoring = 500_000_000 // rows times columns squared
)

func (a *algebra) line(o *Operand) line {
	parts, seen := a.lines[o]
	if !seen {
		if parts = a.findLine(o); !factorable(len(parts), o.Len) {
			parts = nil
		}
		a.lines[o] = parts
	}
	return parts
}

func factorable(columns, rows int) bool {
	return columns <= rows && columns*rows <= mostLineCells && columns*columns*rows <= mostFactoring
}

func (a *algebra) findLine(o *Operand) line {
	switch {
	case a.cells > 2*mostLineCells:
		return nil
	case o.Known() != nil:
		return line{{by: Constant(1), column: o}}
	case o.Len == 1:
		return line{{by: o, column: Constant(1)}}
	case o.isKnownPick():
		return line{{o.Args[0], o.Args[1], Constant(1)}}
	case o.Op == "neg":
		return a.scale(a.line(o.Args[0]), "*", Constant(-1))
	case o.Op == "+" || o.Op == "-":
		left, right := a.line(o.Args[0]), a.line(o.Args[1])
		if o.Op == "-" {
			right = a.scale(right, "*", Constant(-1))
		}
		if left != nil && right != nil {
			return slices.Concat(right, left)
		}
	case o.Op == "*":
		short, long := shortFirst(o)
		return a.scale(a.line(long), "*", short)
	case o.Op == "/":
		return a.scale(a.line(o.Args[0]), "/", o.Args[1])
	}
	return nil
}

// scale multiplies or divides a line by a constant or a single number.
func (a *algebra) scale(parts line, op string, by *Operand) line {
	if by.Known() == nil && by.Len > 1 {
		return nil
	}
	parts = slices.Clone(parts)
	for i, part := range parts {
		if by.Known() != nil {
			parts[i].column = a.Apply(op, part.column, by)
		} else {
			parts[i].by = a.Apply(op, part.by, by)
		}
	}
	return parts
}

// byLargestGroup parts a line into the columns that go by its largest group, and the rest.
func (l line) byLargestGroup() (grouped, rest line) {
	largest := slices.MaxFunc(l, func(s, t scaledColumn) int { return s.by.Len - t.by.Len })
	for _, part := range l {
		if part.by.Len > 1 && part.by.Len == largest.by.Len && slices.Equal(part.member.values, largest.member.values) {
			grouped = append(grouped, part)
		} else {
			rest = append(rest, part)
		}
	}
	return grouped, rest
}

// width counts a line's columns, with one for each member of a group.
func (l line) width() (columns int) {
	for _, part := range l {
		columns += part.by.Len
	}
	return columns
}

// columns writes out a line's columns, and returns the operand that each goes by.
// With byMember, a group has a column for each member.
func (p *Program) columns(parts line, rows int, byMember bool) (columns [][]float64, by []*Operand) {
	for _, part := range parts {
		column := slices.Repeat(part.column.values, rows/part.column.Len)
		if !byMember || part.by.Len == 1 {
			columns, by = append(columns, column), append(by, part.by)
			continue
		}
		for k := 1.0; k <= float64(part.by.Len); k++ {
			columns = append(columns, Compute("*", column, Compute("==", part.member.values, []float64{k})))
			by = append(by, p.Pick(part.by, Constant(k)))
		}
	}
	return columns, by
}
