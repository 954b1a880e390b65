package query

import (
	"math"
	"runtime"
	"slices"

	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/stats"
)

// A Value is the result of an expression. Its slices are shared, and must not be changed.
type Value struct {
	Numbers []float64
	Scalar  bool      // one number, not a list
	Truth   bool      // from a condition: each number is 0 or 1
	Labels  []string  // for text: each number is a position in these, from 1
	Weights []float64 // for exact(): the mass at each number
	Counted bool      // a number of steps or elements
	Of      Origin

	walkers int  // how many walks of equal length the numbers are, if known
	mixed   bool // from several chains
	pile    *stats.Pile
	exact   *mapping
	// nonFinite says where a NaN or an infinity among the numbers first arose. It is
	// no mistake yet: a ? b : c may pass those over.
	nonFinite error

	members []string // what each element stands for, if they are a group's
	// byRow says that its elements follow the data's rows, and resorted that they are as many but in another order.
	byRow, resorted bool
	model           *model.Model // whose rows or members they are
	among           *Value       // for a position that argmax or the like has found, the list that it is in
	fit             *fit         // for what is computed from an elpd
	group           *group       // in place of Numbers, where each element has draws of its own

	drawn    bool    // the numbers are draws
	estimate bool    // of an estimate, so what is computed from them has an error
	turn     float64 // see pair.go
	scratch  bool    // a large result that nothing else holds, so that the next may overwrite it
	// replicas are the value as other seeds might have given it, and for draws their
	// blocks, where those are not mere stretches of Numbers. See error.go.
	replicas []Value
	whole    *whole // for a block, what it is a block of
	wavers   wavering
	footing  footing
	// compared are the first draws of what a condition is about.
	compared [][]float64
	breadth  breadth
	// exactly evaluates the same expression as an exact answer.
	exactly func() (Value, error)
	recipe  lazyRecipe // for draws of an estimate
	// chain is where draws come from, if just one.
	chain *sampler.Chain
}

// Len returns how many elements or members there are.
func (v Value) Len() int {
	if v.group != nil {
		return v.group.size
	}
	return len(v.Numbers)
}

// Summaries reports whether v is a list of results, such as the ends of a range, and no sample.
func (v Value) Summaries() bool {
	return !v.drawn && !v.byRow && v.members == nil && v.Weights == nil && (v.Of.Chain != "" || len(v.Numbers) == 2)
}

// An Origin says what a value is a value of.
type Origin struct {
	// Model and Name are the quantity whose units it has, if any: "p", "z[3]", a
	// derived quantity or a column. Model is a key of [Scope.Models].
	Model string
	// Chain is the chain that it comes from, if just one.
	Chain string
	Name  string
	// Member is what a group's member stands for in the data, such as "Ayr".
	Member string
	// Altered says that it has that quantity's units but is something else, such as a difference.
	Altered bool
	// Draws says that the numbers are one per kept draw, walker after walker.
	Draws bool
}

func scalar(x float64) Value { return Value{Numbers: []float64{x}, Scalar: true} }

// figure returns numbers that summarise v, in its units or in none.
func (v Value) figure(units bool, numbers ...float64) Value {
	f := Value{Numbers: numbers, Scalar: len(numbers) == 1, Of: Origin{Chain: v.Of.Chain}, mixed: v.mixed}
	if units {
		f.Of = v.Of
		f.Of.Draws = false
	}
	return f
}

// Mean returns the average.
func (v Value) Mean() float64 {
	if v.Weights != nil {
		return unlessNoise(portable.Dot(v.Numbers, v.Weights)/stats.Sum(v.Weights), v.noise())
	}
	return stats.Mean(v.Numbers)
}

// noise returns the most that rounding leaves of 0 in a summary of an exact answer. Only values of both signs leave any.
func (v Value) noise() float64 {
	size := 0.0
	for i, number := range v.Numbers {
		size += float64(v.Weights[i] * math.Abs(number))
	}
	if size > 0 && !math.IsInf(size, 0) && slices.Min(v.Numbers) < 0 && slices.Max(v.Numbers) > 0 {
		return 1e-11 * size
	}
	return 0
}

func unlessNoise(x, noise float64) float64 {
	if math.Abs(x) < noise {
		return 0
	}
	return x
}

// SD returns the standard deviation, which for draws divides by n-1.
func (v Value) SD() float64 {
	if v.Weights == nil {
		return stats.SD(v.Numbers)
	}
	mean, sum := v.Mean(), 0.0
	for i, x := range v.Numbers {
		sum += float64(v.Weights[i] * (x - mean) * (x - mean))
	}
	return math.Sqrt(sum)
}

// Quantiles returns the quantiles at shares from 0 to 1; for draws, as NumPy does by default.
func (v Value) Quantiles(qs ...float64) []float64 {
	quantile := v.Pile().Quantile
	if v.Weights != nil {
		exact, noise := v.exactQuantiles(), v.noise()
		quantile = func(q float64) float64 { return unlessNoise(exact(q), noise) }
	} else if v.whole != nil && len(qs) <= 64 { // beyond that, sorting the block is quicker
		quantile = func(q float64) float64 { return v.whole.quantile(v, q) }
	}
	return seq.Map(qs, quantile)
}

// Central returns the ends of the range that holds the middle level of v.
func (v Value) Central(level float64) (low, high float64) {
	ends := v.Quantiles((1-level)/2, (1+level)/2)
	return ends[0], ends[1]
}

// Mode returns the commonest number, or the peak of an unknown's exact posterior; of a tie, one of them.
func (v Value) Mode() float64 { return v.Modes()[0] }

// Modes returns the mode, and then one that ties with it, if any does.
func (v Value) Modes() []float64 {
	switch {
	case v.Weights == nil:
		return v.Pile().Modes()
	case !v.discrete() && v.exact.apply == nil:
		return v.exact.posterior.Peaks()
	}
	const rounding = 1e-9
	values, masses := v.tally()
	most := slices.Max(masses)
	return seq.Pick(values, slices.DeleteFunc(seq.Indices(len(values)), func(i int) bool { return masses[i] < most*(1-rounding) }))
}

// Whole reports whether every number is a whole one.
func (v Value) Whole() bool {
	return !slices.ContainsFunc(v.Numbers, func(x float64) bool { return x != math.Trunc(x) })
}

// Pile returns the pile of the numbers: the one that is shared, unless the
// caller has put other numbers in their place.
func (v Value) Pile() *stats.Pile {
	if p := v.pile; p != nil && len(p.Values) == len(v.Numbers) && len(p.Values) > 0 && &p.Values[0] == &v.Numbers[0] {
		return p
	}
	return stats.NewPile(v.Numbers, v.walkers)
}

// large is the length from which a list is a notable part of a machine's memory.
const large = 8_000_000

// room returns a new list. Before a large one it frees those that are done with,
// which the collector would leave until the heap had doubled.
func room(length int) []float64 {
	if length >= large {
		runtime.GC()
	}
	return make([]float64, length)
}
