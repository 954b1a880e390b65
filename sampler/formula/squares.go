package formula

import (
	"math"
	"slices"

	"github.com/wander/wander/sampler/internal/portable"
)

// sumSquares returns the sum of the squares of a line, or nil if o is not one or
// nothing would be gained.
//
// With the columns factored as QR, the length of their weighted sum is that of R
// times the weights, whatever the number of rows. The columns of a group are
// factored out member by member, which leaves a row of R for each column and member.
func (a *algebra) sumSquares(o *Operand) *Operand {
	parts := a.line(o)
	if parts == nil {
		return nil
	}
	grouped, rest, ok := a.byLargestGroup(parts, o.Len)
	all, members := slices.Concat(grouped, rest), 0
	if grouped != nil {
		members = grouped[0].by.Len
	}
	if !ok || 3*(members*len(grouped)*len(all)+len(rest)*len(rest)) > 2*o.Len*len(parts) {
		return nil
	}
	columns := make([][]float64, len(all))
	for i, part := range all {
		columns[i] = slices.Repeat(part.column.values, o.Len/part.column.Len)
	}
	sum := Constant(0)
	if grouped != nil {
		for i, row := range memberTriangles(columns, indices(grouped[0].member, members), members, len(grouped)) {
			lengths := Constant(0)
			for j, column := range row {
				lengths = a.Apply("+", lengths, a.Apply("*", all[i+j].by, Constant(column...)))
			}
			sum = a.Apply("+", sum, a.operand(dotOp, 1, lengths, lengths))
		}
	}
	if rest == nil {
		return sum
	}
	weights := make([]*Operand, len(rest))
	for i, part := range rest {
		weights[i] = part.by
	}
	return a.Apply("+", sum, a.operand(squaresOp(triangle(columns[len(grouped):], len(rest))), 1, weights...))
}

// triangle returns the first n rows of R, each from its diagonal on, by modified
// Gram-Schmidt. It leaves in each later column what those rows do not account for.
func triangle(columns [][]float64, n int) [][]float64 {
	rows := make([][]float64, n)
	for i, column := range columns[:n] {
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

// memberTriangles is triangle for each member's own rows, and gives each entry of R
// as a list by member. It sorts the columns by member.
func memberTriangles(columns [][]float64, member []int32, members, n int) [][][]float64 {
	own := make([][][]float64, members)
	for k := range own {
		own[k] = make([][]float64, len(columns))
	}
	for row, k := range member {
		for j, column := range columns {
			own[k][j] = append(own[k][j], column[row])
		}
	}
	rows := make([][][]float64, n)
	for i := range rows {
		rows[i] = make([][]float64, len(columns)-i)
	}
	for j := range columns {
		columns[j] = columns[j][:0]
	}
	for k := range own {
		for i, row := range triangle(own[k], n) {
			for j, x := range row {
				rows[i][j] = append(rows[i][j], x)
			}
		}
		for j := range columns {
			columns[j] = append(columns[j], own[k][j]...)
		}
	}
	return rows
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
