package portable_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mathext"
	"pgregory.net/rapid"

	"github.com/wander/wander/internal/property"
	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/internal/portable"
)

func TestAgreesWithPackageMath(t *testing.T) {
	lgamma := func(x float64) float64 { y, _ := math.Lgamma(x); return y }
	for _, f := range []struct {
		name               string
		ours, theirs       func(float64) float64
		low, high          float64
		relative, absolute float64
	}{
		{"Exp", portable.Exp, math.Exp, -705, 705, 1e-15, 0},
		{"Log", portable.Log, math.Log, 1e-300, 1e300, 1e-15, 0},
		{"Log", portable.Log, math.Log, 0.5, 2, 1e-15, 0},
		{"Log1p", portable.Log1p, math.Log1p, -0.999, 5, 1e-15, 0},
		{"Lgamma", portable.Lgamma, lgamma, 1e-9, 1e9, 1e-14, 2e-14},
		{"Lgamma", portable.Lgamma, lgamma, 0.1, 20, 1e-14, 2e-14},
		{"Sin", portable.Sin, math.Sin, -7, 7, 1e-15, 1e-30},
		{"Cos", portable.Cos, math.Cos, -7, 7, 1e-15, 1e-30},
		{"Sin", portable.Sin, math.Sin, -1e14, 1e14, 0, 1e-15},
		{"Digamma", portable.Digamma, mathext.Digamma, 0.01, 50, 0, 1e-9},
		{"CosTurn", portable.CosTurn, func(x float64) float64 { return math.Cos(2 * math.Pi * x) }, 0, 1, 0, 2e-15},
		{"Pow", func(y float64) float64 { return portable.Pow(1.7, y) }, func(y float64) float64 { return math.Pow(1.7, y) }, -50, 50, 2e-14, 0},
	} {
		check := func(x float64) {
			want := f.theirs(x)
			fixture.Near(t, f.name, f.ours(x), want, f.absolute+f.relative*math.Abs(want))
		}
		for i := range 5000 {
			check(f.low + (f.high-f.low)*float64(i)/5000)
		}
		property.Check(t, func(r *rapid.T) { check(rapid.Float64Range(f.low, f.high).Draw(r, "x")) })
	}
}

func TestLogitLikelihood(t *testing.T) {
	const rows = 2500
	x, lead, each := make([]float64, rows), make([]float64, rows), make([]float64, rows)
	want := 0.0
	for i := range x {
		x[i], lead[i], each[i] = float64(i-rows/2)/27, 0.5, 0.5 // one success
		want -= math.Log1p(math.Exp(-x[i]))
	}
	divisors, slopes := make([]float64, rows), make([]float64, rows)
	straight, logs := portable.LogitParts(divisors, x, lead, each)
	fixture.Near(t, "the log likelihood", straight-logs, want, 1e-10)
	portable.LogitSlopes(slopes, x, divisors, lead, each)
	for i, slope := range slopes {
		fixture.Near(t, "a slope", slope, 1/(1+math.Exp(x[i])), 1e-15)
	}
}

func TestEdges(t *testing.T) {
	inf := math.Inf(1)
	for i, pair := range [][2]float64{
		{portable.Exp(0), 1}, {portable.Exp(-inf), 0}, {portable.Exp(709.9), inf}, {portable.Exp(-745), 5e-324},
		{portable.Log(1), 0}, {portable.Log(0), -inf}, {portable.Log(inf), inf}, {portable.Log1p(-1), -inf},
		{math.Round(portable.Log(5e-324)), -744}, {portable.Pow(100, 4), 1e8}, {portable.Pow(-2, 3), -8},
		{portable.Pow(10, -3), 0.001}, {portable.Pow(0, 0), 1}, {portable.Pow(0, 1.5), 0}, {portable.LogInvLogit(-1000), -1000},
	} {
		if pair[0] != pair[1] {
			t.Errorf("case %d is %v, want %v", i, pair[0], pair[1])
		}
	}
	for i, x := range []float64{portable.Sin(inf), portable.Log(-1), portable.Exp(math.NaN()), portable.Pow(-8, 0.3), portable.Pow(math.NaN(), 0), portable.Pow(1, math.NaN())} {
		if !math.IsNaN(x) {
			t.Errorf("case %d is %v, want NaN", i, x)
		}
	}
}
