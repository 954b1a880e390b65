package query

import (
	"math"
	"slices"

	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/formula"
)

// A span holds every value that a recipe can have, by interval arithmetic.
type span struct {
	low, high float64
	// atoms says that a single value, such as an end, may have a chance of its own.
	atoms bool
}

var everything = span{math.Inf(-1), math.Inf(1), true}

func (s span) holdsZero() bool { return s.low <= 0 && s.high >= 0 }

func (s span) negated() span { return span{-s.high, -s.low, s.atoms} }

// certain reports whether the model allows a condition on draws only one outcome.
func (v Value) certain() bool {
	r := v.written()
	if r == nil {
		return false
	}
	s := r.bounds()
	return s.low == s.high
}

func (r *recipe) bounds() span {
	switch {
	case r.op == "":
		return r.span()
	case r.op == "+" || r.op == "-" || r.op == "neg":
		return sumOf(r.addends(1, nil))
	case formula.IsComparison(r.op):
		return verdicts(r.op, sumOf(r.args[1].addends(-1, r.args[0].addends(1, nil))))
	}
	args := seq.Map(r.args, (*recipe).bounds)
	x, y := args[0], args[len(args)-1]
	switch r.op {
	case "where":
		return x
	case "if":
		return span{min(args[1].low, y.low), max(args[1].high, y.high), true}
	case "and", "or", "not":
		return corners(r.op, true, seq.Map(args, func(arg span) span { return verdicts("!=", arg) })...)
	case "round", "floor", "min", "max":
		return corners(r.op, true, args...)
	case "exp", "inv_logit", "log", "sqrt", "logit":
		return corners(r.op, x.atoms, x)
	case "sin", "cos":
		return span{-1, 1, x.atoms}
	case "abs":
		return x.size()
	case "*":
		if r.args[0].same(r.args[1]) {
			x, y = x.size(), y.size()
		}
		return corners("*", x.atoms && (y.atoms || x.holdsZero()) || y.atoms && y.holdsZero(), x, y)
	case "/":
		if y.low >= 0 {
			return corners("/", x.atoms && (y.atoms || x.holdsZero()), x, y.size())
		}
	case "^", "pow":
		if y.low == y.high && math.Mod(y.low, 2) == 0 || x.low >= 0 {
			return corners(r.op, x.atoms || y.atoms && y.holdsZero(), x.size(), y)
		}
	}
	return everything
}

// size returns the span of the absolute value.
func (s span) size() span { return span{max(0, s.low, -s.high), max(-s.low, s.high), s.atoms} }

// corners returns the span of an operation that only rises or only falls with each argument.
func corners(op string, atoms bool, args ...span) span {
	x, y := args[0], args[len(args)-1]
	ends := formula.Compute(op, [][]float64{{x.low, x.low, x.high, x.high}, {y.low, y.high, y.low, y.high}}[:len(args)]...)
	if op == "*" || op == "/" { // 0 times infinity lies between the corners beside it
		ends = seq.Map(ends, func(end float64) float64 {
			if math.IsNaN(end) {
				return 0
			}
			return end
		})
	}
	if slices.ContainsFunc(ends, math.IsNaN) {
		return everything
	}
	return span{slices.Min(ends), slices.Max(ends), atoms}
}

// verdicts returns the span of a comparison whose sides differ by gap.
func verdicts(op string, gap span) span {
	gaps := []float64{gap.low, gap.high, 0}
	if !gap.holdsZero() || !gap.atoms && gap.low < gap.high {
		gaps = slices.DeleteFunc(gaps, func(x float64) bool { return x == 0 })
	}
	outcomes := formula.Compute(op, gaps, []float64{0})
	return span{slices.Min(outcomes), slices.Max(outcomes), true}
}

type addend struct {
	*recipe
	sign float64
}

// addends adds the terms of a sum to a list. Those that cancel leave it, so that a + gap is seen to exceed a.
func (r *recipe) addends(sign float64, list []addend) []addend {
	switch r.op {
	case "+":
		return r.args[1].addends(sign, r.args[0].addends(sign, list))
	case "-":
		return r.args[1].addends(-sign, r.args[0].addends(sign, list))
	case "neg":
		return r.args[0].addends(-sign, list)
	}
	if i := slices.IndexFunc(list, func(a addend) bool { return a.sign == -sign && a.same(r) }); i >= 0 {
		return slices.Delete(list, i, i+1)
	}
	return append(list, addend{r, sign})
}

func sumOf(addends []addend) span {
	sum := span{atoms: true}
	for _, a := range addends {
		s := a.bounds()
		if a.sign < 0 {
			s = s.negated()
		}
		sum = span{sum.low + s.low, sum.high + s.high, sum.atoms && s.atoms}
	}
	if math.IsNaN(sum.low) || math.IsNaN(sum.high) {
		return everything
	}
	return sum
}
