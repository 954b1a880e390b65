// Package matrix has the little linear algebra that warm-up and the search for pockets need.
package matrix

import (
	"math"

	"github.com/wander/wander/sampler/internal/portable"
)

// A Triangle holds the lower half of a matrix, row by row. Gonum's routines are
// not used for it because their rounding differs between processors.
type Triangle [][]float64

// NewTriangle returns n rows of zeros.
func NewTriangle(n int) Triangle {
	t, cells := make(Triangle, n), make([]float64, n*(n+1)/2)
	for i := range t {
		t[i], cells = cells[:i+1], cells[i+1:]
	}
	return t
}

// AddOuter adds weight times the outer product of v with itself.
func (t Triangle) AddOuter(weight float64, v []float64) {
	for i, row := range t {
		portable.AddScaled(row, row, weight*v[i], v)
	}
}

// Cholesky returns the Cholesky factor of a symmetric matrix. The diagonal is first
// raised by a share of itself, which grows from slack until there is a factor;
// the result is nil if there is none.
func (t Triangle) Cholesky(slack float64) Triangle {
	for root := NewTriangle(len(t)); slack < 1e6; slack *= 10 {
		if t.factorInto(root, 1+slack) {
			return root
		}
	}
	return nil
}

func (t Triangle) factorInto(root Triangle, raise float64) bool {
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

// Solve replaces v by the x for which t times x is v.
func (t Triangle) Solve(v []float64) {
	for i, row := range t {
		v[i] = (v[i] - portable.Dot(row[:i], v)) / row[i]
	}
}

// LogDeterminant returns the sum of the logs of the diagonal.
func (t Triangle) LogDeterminant() float64 {
	sum := 0.0
	for i, row := range t {
		sum += portable.Log(row[i])
	}
	return sum
}

// SumOuter returns the sum of each vector of length n times its own transpose.
func SumOuter(n int, vectors [][]float64) Triangle {
	t := NewTriangle(n)
	for _, v := range vectors {
		t.AddOuter(1, v)
	}
	return t
}
