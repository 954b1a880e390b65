package query

import (
	"math"
	"slices"

	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/stats"
)

// A Value is the result of an expression. Its slices are shared, and must not be changed.
type Value struct {
	Numbers []float64
	Scalar  bool      // one number, not a list
	Truth   bool      // from a condition: each number is 0 or 1
	Labels  []string  // for text: each number is a position in these, from 1
	Weights []float64 // for exact(): the mass at each number
	Of      Origin

	walkers int  // how many walks of equal length the numbers are, if known
	mixed   bool // from several chains
	pile    *stats.Pile
	exact   *mapping
	// nonFinite says where a NaN or an infinity among the numbers first arose. It is
	// no mistake yet: a ? b : c may pass those over.
	nonFinite error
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
	f := Value{Numbers: numbers, Scalar: true, Of: Origin{Chain: v.Of.Chain}, mixed: v.mixed}
	if units {
		f.Of = v.Of
		f.Of.Draws = false
	}
	return f
}

// Mean returns the average.
func (v Value) Mean() float64 {
	if v.Weights != nil {
		return portable.Dot(v.Numbers, v.Weights) / stats.Sum(v.Weights)
	}
	return stats.Mean(v.Numbers)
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
		quantile = v.exactQuantiles()
	}
	values := make([]float64, len(qs))
	for i, q := range qs {
		values[i] = quantile(q)
	}
	return values
}

// Central returns the ends of the range that holds the middle level of v.
func (v Value) Central(level float64) (low, high float64) {
	ends := v.Quantiles((1-level)/2, (1+level)/2)
	return ends[0], ends[1]
}

// Mode returns the commonest number, or the peak of an unknown's exact posterior.
func (v Value) Mode() float64 {
	switch {
	case v.exact != nil && v.exact.apply == nil:
		return v.exact.posterior.Mode()
	case v.Weights != nil:
		values, masses := v.tally()
		return values[slices.Index(masses, slices.Max(masses))]
	}
	return v.Pile().Mode()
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

func notFinite(x float64) bool { return x-x != 0 }
