package formula

import (
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/internal/matrix"
)

// sumSquares returns the sum of the squares of a line, or nil if o is not one or
// nothing would be gained.
//
// With the columns factored as QR, the length of their weighted sum is that of R
// times the weights, whatever the number of rows. The columns of a group are
// factored out member by member, which leaves a row of R for each column and member.
func (a *algebra) sumSquares(o *Operand) *Operand {
	if sum := a.squares[o]; sum != nil {
		return sum
	}
	parts := a.line(o)
	if parts == nil {
		return nil
	}
	grouped, rest := parts.byLargestGroup()
	n, width := len(grouped), rest.width()
	if !factorable(n+width, o.Len) || 3*(grouped.width()*(n+width)+width*width) > 2*o.Len*len(parts) {
		return nil
	}
	columns, by := a.columns(grouped, o.Len, false)
	others, weights := a.columns(rest, o.Len, true)
	columns, by = append(columns, others...), append(by, weights...)
	sum := Constant(0)
	if n > 0 {
		for i, row := range memberTriangles(columns, indices(grouped[0].member, by[0].Len), by[0].Len, n) {
			lengths := Constant(0)
			for j, column := range row {
				lengths = a.Apply("+", lengths, a.Apply("*", by[i+j], Constant(column...)))
			}
			sum = a.Apply("+", sum, a.operand(dotOp, 1, lengths, lengths))
		}
	}
	if width > 0 {
		sum = a.Apply("+", sum, a.operand(squaresOp(matrix.QR(columns[n:], width)), 1, weights...))
	}
	a.squares[o] = sum
	return sum
}

// memberTriangles is [matrix.QR] for each member's own rows, and gives each entry of R
// as a list by member. It sorts the columns by member.
func memberTriangles(columns [][]float64, member []int32, members, n int) [][][]float64 {
	own := seq.Of(members, func(int) [][]float64 { return make([][]float64, len(columns)) })
	for row, k := range member {
		for j, column := range columns {
			own[k][j] = append(own[k][j], column[row])
		}
	}
	rows := seq.Of(n, func(i int) [][]float64 { return make([][]float64, len(columns)-i) })
	for j := range columns {
		columns[j] = columns[j][:0]
	}
	for k := range own {
		for i, row := range matrix.QR(own[k], n) {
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
			weights := seq.Map(o.Args, func(arg *Operand) *float64 { return &p.use(o, arg)[0] })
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
