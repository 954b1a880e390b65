package formula

import (
	"math"
	"slices"

	"github.com/wander/wander/sampler/internal/portable"
)

// A line is a list written as a sum of constant columns, each times a single
// number: the residuals of a straight-line fit, say. It is nil for a list that
// has no such form.
type line []scaledColumn

type scaledColumn struct {
	by     *Operand
	column *Operand // a constant; one number stands for every row
}

// Past these, factoring the columns would cost more than it saves.
const (
	mostColumns   = 48
	mostLineCells = 10_000_000
)

// sumSquares returns the sum of the squares of a line, or nil if o is not one.
// With the columns factored as QR, the length of their weighted sum is that of R
// times the weights, whatever the number of rows.
func (p *Program) sumSquares(o *Operand) *Operand {
	parts := p.line(o)
	if parts == nil || len(parts) > o.Len/2 {
		return nil
	}
	columns, weights := make([][]float64, len(parts)), make([]*Operand, len(parts))
	for i, part := range parts {
		columns[i], weights[i] = slices.Repeat(part.column.values, o.Len/part.column.Len), part.by
	}
	return p.operand(squaresOp(triangle(columns)), 1, weights...)
}

// squaresOp takes the squared length of a triangle's rows times its arguments.
func squaresOp(rows [][]float64) *operation {
	var lengths []float64 // kept for the derivative
	slopes := &operation{name: "squares' slopes", kernel: func(dst []float64, _ [][]float64) func() {
		return func() {
			clear(dst)
			for i, row := range rows {
				twice, to := 2*lengths[i], dst[i:][:len(row)]
				for j, x := range row {
					to[j] += float64(twice * x)
				}
			}
		}
	}}
	return &operation{
		name: "squares",
		pull: func(p *Program, o *Operand, i int, _ *Operand) *Operand {
			return p.Pick(p.operand(slopes, len(rows), o), Constant(float64(i+1)))
		},
		compile: func(p *Program, o *Operand) func() {
			weights := make([]*float64, len(o.Args))
			for i, arg := range o.Args {
				weights[i] = &p.use(o, arg)[0]
			}
			to := &p.result(o)[0]
			lengths = p.Reserve(len(rows))
			return func() {
				sum := 0.0
				for i, row := range rows {
					length := 0.0
					for j, by := range weights[i:][:len(row)] {
						length += float64(row[j] * *by)
					}
					lengths[i], sum = length, sum+float64(length*length)
				}
				*to = sum
			}
		},
	}
}

// triangle returns the rows of R, each from its diagonal on, by modified
// Gram-Schmidt. It overwrites the columns.
func triangle(columns [][]float64) [][]float64 {
	rows := make([][]float64, len(columns))
	for i, column := range columns {
		rows[i] = make([]float64, len(columns)-i)
		length := math.Sqrt(portable.Dot(column, column))
		if length == 0 {
			continue
		}
		rows[i][0] = length
		for j, later := range columns[i+1:] {
			rows[i][j+1] = portable.Dot(column, later) / length
			portable.AddScaled(later, later, -rows[i][j+1]/length, column)
		}
	}
	return rows
}

func (p *Program) line(o *Operand) line {
	parts, seen := p.lines[o]
	if !seen {
		if parts = p.findLine(o); len(parts) > mostColumns || len(parts)*o.Len > mostLineCells {
			parts = nil
		}
		if p.lines == nil {
			p.lines = map[*Operand]line{}
		}
		p.lines[o] = parts
	}
	return parts
}

func (p *Program) findLine(o *Operand) line {
	switch {
	case p.cells > 2*mostLineCells:
		return nil
	case o.Known() != nil:
		return line{{Constant(1), o}}
	case o.Len == 1:
		return line{{o, Constant(1)}}
	case o.Op == "neg":
		return p.scale(p.line(o.Args[0]), "*", Constant(-1))
	case o.Op == "+" || o.Op == "-":
		left, right := p.line(o.Args[0]), p.line(o.Args[1])
		if o.Op == "-" {
			right = p.scale(right, "*", Constant(-1))
		}
		if left != nil && right != nil {
			return slices.Concat(right, left)
		}
	case o.Op == "*":
		a, b := shortFirst(o)
		return p.scale(p.line(b), "*", a)
	case o.Op == "/":
		return p.scale(p.line(o.Args[0]), "/", o.Args[1])
	case o.Op == "pick" && o.Args[1].Known() != nil && o.Args[0].Len <= min(mostColumns, mostLineCells/o.Len):
		parts := make(line, o.Args[0].Len)
		for i := range parts {
			position := Constant(float64(i + 1))
			parts[i] = scaledColumn{p.Pick(o.Args[0], position), p.Apply("==", o.Args[1], position)}
		}
		return parts
	}
	return nil
}

// scale multiplies or divides a line by a constant or a single number.
func (p *Program) scale(parts line, op string, by *Operand) line {
	if by.Known() == nil && by.Len > 1 {
		return nil
	}
	parts = slices.Clone(parts)
	for i, part := range parts {
		if by.Known() != nil {
			parts[i].column = p.Apply(op, part.column, by)
		} else {
			parts[i].by = p.Apply(op, part.by, by)
		}
	}
	return parts
}
