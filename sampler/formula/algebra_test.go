package formula

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/wander/wander/internal/property"
)

// A tangle is a random graph over the kinds of operand that models have, with parts that are shared.
type tangle struct {
	Total
	random *rand.Rand
	inputs []*Operand // two numbers, a group, and a value per row
	pool   []*Operand
}

const tangleRows = 36

func newTangle(seed uint64) *tangle {
	t := &tangle{random: rand.New(rand.NewPCG(seed, 0))}
	for _, n := range []int{1, 1, 3, tangleRows} {
		t.inputs = append(t.inputs, Input(t.draw(n, func() float64 { return 0.2 + t.random.Float64() }), nil))
	}
	whole := func(from, to int) *Operand {
		return Constant(t.draw(tangleRows, func() float64 { return float64(from + t.random.IntN(to-from+1)) })...)
	}
	a, b, group, own := t.inputs[0], t.inputs[1], t.inputs[2], t.inputs[3]
	column := Constant(t.draw(tangleRows, t.random.Float64)...)
	t.pool = []*Operand{
		a, b, a, b, own, column, Constant(1), Constant(-2), whole(0, 1), whole(1, 2), t.Pick(group, whole(1, 3)), t.Pick(group, whole(1, 2)),
		t.Pick(group, Constant(2)), t.Apply("<", column, a), t.Pick(t.List(a, b), t.Apply("+", Constant(1), t.Apply("<", own, Constant(0.7)))),
	}
	for range 12 {
		t.grow()
	}
	return t
}

func (t *tangle) draw(n int, value func() float64) (values []float64) {
	for range n {
		values = append(values, value())
	}
	return values
}

func (t *tangle) any() *Operand {
	n := len(t.pool)
	return t.pool[max(t.random.IntN(n), t.random.IntN(n)*t.random.IntN(2))]
}

func (t *tangle) grow() {
	forms := []string{
		"a + b", "a - b", "a * b", "a + b * c", "a / exp(b / 4)", "-a", "a^2", "((a - b) / exp(c / 4))^2", "((a - b * c) / 3)^2", "exp(a / 4)",
		"log(a)", "log(a * exp(b))", "log(exp(a) / b)", "log(sqrt(a))", "log1p(a^2)", "xlogy(a, exp(b))", "xlogy(a, 1 + b^2)", "sum(a) / 9", "a ? b : c", "a > 0.6 ? b : c",
		"log_inv_logit(-a)",
		"xlogy(a, inv_logit(b / 9)) + xlogy(2 - a, 1 - inv_logit(b / 9))", // without the algebra, 1 - inv_logit(20) has lost half its digits
	}
	o := t.Expand(forms[t.random.IntN(len(forms))], map[string]*Operand{"a": t.any(), "b": t.any(), "c": t.any()})
	// Cancellation among large numbers would swamp the comparisons.
	if !slices.ContainsFunc(t.plain(o), func(x float64) bool { return !(math.Abs(x) < 100) }) {
		t.pool = append(t.pool, o)
	}
}

// plain computes an operand with no algebra.
func (t *tangle) plain(o *Operand) []float64 {
	code := new(routine)
	values := t.include(code, o)
	code.run()
	return values
}

func TestAlgebraKeepsValuesSlopesAndConditionals(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		seed := rapid.Uint64().Draw(r, "seed")
		for i := range uint64(4) {
			g, want := newTangle(seed+i<<32), 0.0
			for _, o := range g.pool[len(g.pool)-4:] {
				g.Add(o)
				want += g.plain(g.Apply("sum", o))[0]
			}
			g.Require(g.Apply("<", g.pool[len(g.pool)-1], Constant(100)))
			if got := g.Eval(); !(math.Abs(got-want) < 1e-8) {
				r.Fatalf("the total is %v, want %v", got, want)
			}
			checkSlopes(r, &g.Total, g.inputs)
			for _, input := range g.inputs {
				g.checkConditionals(r, input)
			}
		}
	})
}

func (t *tangle) checkConditionals(r *rapid.T, input *Operand) {
	start, here := slices.Clone(input.values), t.Eval()
	for _, c := range t.Conditionals(input) {
		before, after, moved := make([]float64, len(c.Elements)), make([]float64, len(c.Elements)), slices.Clone(start)
		for _, k := range c.Elements {
			moved[k] += 0.3 * t.random.Float64()
		}
		c.Prepare()
		c.Eval(before)
		copy(input.values, moved)
		c.Eval(after)
		copy(input.values, start)
		for i, k := range c.Elements {
			input.values[k] = moved[k]
			got, want := after[i]-before[i], t.Eval()-here
			// Outside a function's range, one way of adding up may see a NaN that the other has cancelled.
			if input.values[k] = start[k]; math.Abs(got-want) > 1e-7*(1+math.Abs(want)) && !math.IsInf(got+want, 0) {
				r.Fatalf("element %d changes its conditional by %v, and the total by %v", k, got, want)
			}
		}
	}
}
