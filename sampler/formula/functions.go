package formula

import (
	"math"
	"slices"

	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/stats"
)

var _ = define(
	operation{name: "abs", public: true, unary: math.Abs, slopes: []string{"(a > 0) - (a < 0)"}},
	operation{name: "exp", public: true, unary: portable.Exp, kernel: inBulk(portable.Exps), slopes: []string{"y"}},
	operation{name: "log", public: true, unary: portable.Log, slopes: []string{"1 / a"}},
	operation{name: "sqrt", public: true, unary: math.Sqrt, slopes: []string{"0.5 / y"}},
	operation{name: "round", public: true, unary: round, slopes: []string{"0"}},
	operation{name: "floor", public: true, unary: floor, slopes: []string{"0"}},
	operation{name: "min", public: true, binary: func(a, b float64) float64 { return min(a, b) }, slopes: []string{"a <= b", "a > b"}},
	operation{name: "max", public: true, binary: func(a, b float64) float64 { return max(a, b) }, slopes: []string{"a >= b", "a < b"}},

	operation{name: "inv_sqrt", kernel: inBulk(inverseRoots), unary: inverseRoot, slopes: []string{"-0.5 * y * y * y"}},
	operation{name: "log1p", unary: portable.Log1p, slopes: []string{"1 / (1 + a)"}},
	operation{name: "xlogy", binary: xlogy, simplify: logApart, slopes: []string{"log(b)", "a == 0 ? 0 : a / b"}},

	operation{name: "sum", public: true, summary: stats.Sum, slopes: []string{"1"}},
	operation{name: "mean", public: true, summary: stats.Mean, slopes: []string{"1 / count(a)"}},
	operation{name: "sd", public: true, summary: stats.SD, slopes: []string{"(a - mean(a)) / ((count(a) - 1) * y)"}},
	operation{name: "var", public: true, summary: variance, slopes: []string{"(a - mean(a)) * (2 / (count(a) - 1))"}},
	operation{name: "min", public: true, summary: slices.Min[[]float64], slopes: []string{"(a == y) / sum(a == y)"}},
	operation{name: "max", public: true, summary: slices.Max[[]float64], slopes: []string{"(a == y) / sum(a == y)"}},
)

// inBulk makes a kernel of a loop that saves a call per element of a list.
func inBulk(loop func(dst, a []float64)) func([]float64, [][]float64) func() {
	return func(dst []float64, args [][]float64) func() {
		if a := args[0]; len(a) > 1 {
			return func() { loop(dst, a) }
		}
		return nil
	}
}

func inverseRoot(x float64) float64 { return 1 / math.Sqrt(x) }

func inverseRoots(dst, a []float64) {
	for i, x := range a[:len(dst)] {
		dst[i] = inverseRoot(x)
	}
}

// Adding 0 turns -0 into 0.
func round(x float64) float64 { return math.Round(x) + 0 }
func floor(x float64) float64 { return math.Floor(x) + 0 }

func variance(values []float64) float64 {
	sd := stats.SD(values)
	return sd * sd
}

// xlogy is x ln y, with 0 ln 0 = 0: no heads are certain when heads cannot happen.
func xlogy(x, y float64) float64 {
	if x == 0 {
		return 0
	}
	return x * portable.Log(y)
}

// logApart takes the logarithm out of an xlogy where it then keeps more digits, or
// serves many rows, as a mixture's weight does its labels. The algebra sees to a constant x.
func logApart(p *Program, args []*Operand) *Operand {
	x, y := args[0], args[1]
	if x.Known() != nil {
		return nil
	}
	if chance := p.logChance(y); chance != nil {
		return p.Apply("times", x, chance)
	}
	if y.Len < x.Len || y.Op == "pick" {
		return p.Apply("times", x, p.Apply("log", y))
	}
	return nil
}
