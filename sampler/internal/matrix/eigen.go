package matrix

import (
	"math"

	"github.com/wander/wander/sampler/internal/portable"
)

// Identity returns the n unit vectors.
func Identity(n int) [][]float64 {
	rows := make([][]float64, n)
	for i := range rows {
		rows[i] = make([]float64, n)
		rows[i][i] = 1
	}
	return rows
}

// QR returns the first n rows of R, each from its diagonal on, by modified
// Gram-Schmidt. It leaves in each later column what those rows do not account for.
func QR(columns [][]float64, n int) [][]float64 {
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

// Orthonormalise turns vectors into a basis of their span, in place.
func Orthonormalise(vectors [][]float64) (basis [][]float64) {
	first := QR(vectors, len(vectors))
	for i, row := range QR(vectors, len(vectors)) { // which takes out the rounding of the first
		before := 0.0 // the vector's squared length
		for k := range i + 1 {
			before += float64(first[k][i-k] * first[k][i-k])
		}
		if row[0]*row[0] > 1e-24*before {
			portable.Scale(vectors[i], 1/row[0], vectors[i])
			basis = append(basis, vectors[i])
		}
	}
	return basis
}

// TransposeTimes replaces v by the transpose of t times v, and returns it.
func (t Triangle) TransposeTimes(v []float64) []float64 {
	for i, row := range t {
		portable.AddScaled(v[:i], v, v[i], row)
		v[i] *= row[i]
	}
	return v
}

// TransposeSolve undoes [Triangle.TransposeTimes].
func (t Triangle) TransposeSolve(v []float64) {
	for i := len(t) - 1; i >= 0; i-- {
		v[i] /= t[i][i]
		portable.AddScaled(v[:i], v, -v[i], t[i])
	}
}

// Eigen returns the eigenvalues and orthonormal eigenvectors of a symmetric
// matrix, by Jacobi's rotations.
func (t Triangle) Eigen() (values []float64, vectors [][]float64) {
	const mostSweeps = 30
	a, vectors := Identity(len(t)), Identity(len(t))
	for i, row := range t {
		for j, x := range row {
			a[i][j], a[j][i] = x, x
		}
	}
	for sweep, turned := 0, true; turned && sweep < mostSweeps; sweep++ {
		turned = false
		for p := range a {
			for q := range p {
				off, pp, qq := a[p][q], a[p][p], a[q][q]
				if !(off*off > 1e-14*math.Abs(pp*qq)) {
					continue
				}
				turned = true
				half := (qq - pp) / (2 * off)
				tan := math.Copysign(1, half) / (math.Abs(half) + math.Sqrt(float64(half*half)+1))
				cos := 1 / math.Sqrt(float64(tan*tan)+1)
				rotate(vectors[p], vectors[q], cos, tan*cos)
				rotate(a[p], a[q], cos, tan*cos)
				a[p][p], a[q][q], a[p][q], a[q][p] = pp-float64(tan*off), qq+float64(tan*off), 0, 0
				for i, row := range a {
					row[p], row[q] = a[p][i], a[q][i]
				}
			}
		}
	}
	for i, row := range a {
		values = append(values, row[i])
	}
	return values, vectors
}

func rotate(u, v []float64, cos, sin float64) {
	for i, x := range u {
		u[i], v[i] = float64(cos*x)-float64(sin*v[i]), float64(sin*x)+float64(cos*v[i])
	}
}
