package query

import (
	"math"
	"slices"
	"strconv"
	"sync"

	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/dist"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/model"
)

// A recipe is how draws are computed from the unknowns. It tells what the draws
// cannot: which values are possible (span.go), and what lies far out in a tail (ridge.go).
type recipe struct {
	// op is an element-wise operation, or "where" for args[0][args[1]]. A leaf has none.
	op   string
	args []*recipe
	size int

	// A leaf is a number, or with a terrain is computed from its free unknowns.
	number  float64
	terrain *terrain
	compute func(unknowns []float64) float64
	span    func() span
	// wild says that a leaf may have a tail which it does not owe to the unknowns'.
	wild bool
}

// A lazyRecipe is written when first asked for, as few are. It gives nil if there is none.
type lazyRecipe func() *recipe

func (v Value) written() *recipe {
	if v.recipe == nil {
		return nil
	}
	return v.recipe()
}

// constant returns the recipe of a number that may be off by some margin.
func constant(x, margin float64) *recipe {
	return &recipe{number: x, span: func() span { return span{x - margin, x + margin, true} }}
}

func operated(op string, args []*recipe) *recipe {
	if slices.Contains(args, nil) {
		return nil
	}
	r := &recipe{op: op, args: args, size: 1}
	for _, arg := range args {
		r.size += arg.size
	}
	if r.size > biggestMapping {
		return nil
	}
	return r
}

// recipeOf returns the recipe of an operation on draws and single numbers.
func recipeOf(op string, args []Value) lazyRecipe {
	parts := seq.Map(args, func(arg Value) lazyRecipe {
		if !arg.Scalar {
			return arg.recipe
		}
		number := constant(arg.Numbers[0], decisive*arg.Error(0))
		return func() *recipe { return number }
	})
	if slices.ContainsFunc(parts, func(part lazyRecipe) bool { return part == nil }) {
		return nil
	}
	return sync.OnceValue(func() *recipe { return operated(op, seq.Map(parts, func(part lazyRecipe) *recipe { return part() })) })
}

// recipe returns that of one element of the quantity, which has some typical value.
func (src source) recipe(element int, typical float64) lazyRecipe {
	return sync.OnceValue(func() *recipe {
		t, w := src.scope.terrain(src.chain), termWriter{chain: src.chain, draws: map[string][]float64{}}
		if term := w.write(src.quantity.Formula, element); w.obstacle == "" && !src.quantity.Simulated {
			return t.recipe(term)
		}
		if src.quantity.Formula.Len*src.quantity.Work() > mostRidgeWork { // each element would compute them all
			return nil
		}
		r := &recipe{number: typical, terrain: t, wild: true}
		r.compute = func(unknowns []float64) (x float64) {
			src.evaluate(1, func(j int) []float64 { return unknowns[j:] }, func(_ int, elements []float64) { x = elements[element] })
			return x
		}
		bounds := everything
		if family := simulated(src.model, src.of.Name); family != nil {
			r.wild = !slices.Contains(lightFamilies, family.Name)
			bounds = span{numberOr(family.Low, bounds.low), numberOr(family.High, bounds.high), family.Whole || family.Atoms}
		}
		r.span = func() span { return bounds }
		return r
	})
}

// simulated returns the distribution that a name is drawn from, if its line is name = simulate(…).
func simulated(m *model.Model, name string) *dist.Family {
	lines := m.Lines()
	for _, line := range lines {
		if line.Left == nil || line.Law != nil || line.Left.String() != name || !line.Right.Is("simulate") {
			continue
		}
		for _, imitated := range lines {
			if imitated.Law != nil && imitated.Left.String() == line.Right.Args[0].String() {
				return imitated.Law.Family
			}
		}
	}
	return nil
}

// lightFamilies have every moment, whatever their parameters.
var lightFamilies = []string{
	"normal", "half_normal", "lognormal", "exponential", "gamma", "weibull", "logistic", "double_exponential", "poisson", "poisson_log", "neg_binomial_2",
}

func numberOr(text string, otherwise float64) float64 {
	if x, err := strconv.ParseFloat(text, 64); err == nil {
		return x
	}
	return otherwise
}

func (t *terrain) recipe(term *Term) *recipe {
	switch term.Op {
	case "number":
		return constant(term.Value, 0)
	case "name":
		return t.unknown(slices.Index(t.chain.Names(), term.Name))
	}
	return operated(term.Op, seq.Map(term.Args, t.recipe))
}

// at returns the value at some unknowns of one terrain. Those of any other stay at a typical value.
func (r *recipe) at(t *terrain, unknowns []float64) float64 {
	switch {
	case r.terrain == t:
		return r.compute(unknowns)
	case r.op == "":
		return r.number
	case r.op == "where" && r.args[1].at(t, unknowns) == 0:
		return math.NaN()
	case r.op == "where":
		return r.args[0].at(t, unknowns)
	}
	return formula.Compute(r.op, seq.Map(r.args, func(arg *recipe) []float64 { return []float64{arg.at(t, unknowns)} })...)[0]
}

// terrains adds those that the recipe reads to a list.
func (r *recipe) terrains(found []*terrain) []*terrain {
	if r.terrain != nil && !slices.Contains(found, r.terrain) {
		return append(found, r.terrain)
	}
	for _, arg := range r.args {
		found = arg.terrains(found)
	}
	return found
}

// has reports whether any part of the recipe is of some kind.
func (r *recipe) has(kind func(*recipe) bool) bool {
	return kind(r) || slices.ContainsFunc(r.args, func(arg *recipe) bool { return arg.has(kind) })
}

// isPole reports whether r divides by what can pass through 0.
func (r *recipe) isPole() bool {
	return r.op == "/" && r.args[1].bounds().low < 0 && r.args[1].bounds().high > 0
}

// isWild reports whether r may grow large where no ridge passes.
func (r *recipe) isWild() bool {
	return r.wild || r.op == "where" || r.op == "/" && r.args[1].bounds().holdsZero() ||
		(r.op == "^" || r.op == "pow") && r.args[0].bounds().holdsZero() && r.args[1].bounds().low < 0
}

func (r *recipe) same(other *recipe) bool {
	if r.op == "" {
		return r == other
	}
	return r.op == other.op && slices.EqualFunc(r.args, other.args, func(a, b *recipe) bool {
		return a.same(b) || a.op+b.op == "" && a.terrain == nil && b.terrain == nil && a.number == b.number
	})
}
