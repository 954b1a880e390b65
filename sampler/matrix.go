package sampler

import (
	"math"

	"github.com/wander/wander/sampler/internal/portable"
)

// A triangle holds the lower half of a matrix, row by row. Gonum's routines are
// not used for it because their rounding differs between processors.
type triangle [][]float64

func newTriangle(n int) triangle {
	t, cells := make(triangle, n), make([]float64, n*(n+1)/2)
	for i := range t {
		t[i], cells = cells[:i+1], cells[i+1:]
	}
	return t
}

// addOuter adds weight times the outer product of v with itself.
func (t triangle) addOuter(weight float64, v []float64) {
	for i, row := range t {
		portable.AddScaled(row, row, weight*v[i], v)
	}
}

// root returns the Cholesky factor of a symmetric matrix. The diagonal is first
// raised by a share of itself, which grows from slack until there is a factor;
// the result is nil if there is none.
func (t triangle) root(slack float64) triangle {
	for root := newTriangle(len(t)); slack < 1e6; slack *= 10 {
		if t.factorInto(root, 1+slack) {
			return root
		}
	}
	return nil
}

func (t triangle) factorInto(root triangle, raise float64) bool {
	for i, row := range root {
		for j := range i {
			row[j] = (t[i][j] - portable.Dot(row[:j], root[j])) / root[j][j]
		}
		rest := float64(t[i][i]*raise) - portable.Dot(row[:i], row)
		if !(rest > 0) || math.IsInf(rest, 0) {
			return false
		}
		row[i] = math.Sqrt(rest)
	}
	return true
}

// solve replaces v by the x for which t times x is v.
func (t triangle) solve(v []float64) {
	for i, row := range t {
		v[i] = (v[i] - portable.Dot(row[:i], v)) / row[i]
	}
}

func (t triangle) logDeterminant() float64 {
	sum := 0.0
	for i, row := range t {
		sum += portable.Log(row[i])
	}
	return sum
}
