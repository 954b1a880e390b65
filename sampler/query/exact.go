package query

import (
	"cmp"
	"math"
	"slices"

	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/fault"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/stats"
)

// A mapping is an exact value: a function of an unknown whose posterior is known.
// Keeping the function, not only its values at some nodes, is what makes a share
// or a quantile as accurate as a mean.
type mapping struct {
	posterior *sampler.Posterior
	apply     func(unknown []float64) []float64 // nil for the unknown itself
	cuts      []float64                         // where it may jump or bend, ascending
	size      int                               // operations in apply
}

const (
	biggestMapping = 2_000
	mostCuts       = 2_000
)

func (m *mapping) over(unknown []float64) []float64 {
	if m.apply == nil {
		return unknown
	}
	return m.apply(unknown)
}

func (m *mapping) at(x float64) float64 { return m.over([]float64{x})[0] }

// compose gives v the mapping of an element-wise operation, some of whose arguments are exact.
func compose(v Value, n *formula.Node, args []Value) (Value, error) {
	m := &mapping{size: 1}
	for _, arg := range args {
		if arg.exact != nil {
			m.posterior, m.cuts, m.size = arg.exact.posterior, merge(m.cuts, arg.exact.cuts), m.size+arg.exact.size
		}
	}
	operation := func(op string) func([]float64) []float64 {
		return func(unknown []float64) []float64 {
			lists := make([][]float64, len(args))
			for i, arg := range args {
				if lists[i] = arg.Numbers; arg.exact != nil {
					lists[i] = arg.exact.over(unknown)
				}
			}
			return apply(op, lists...)
		}
	}
	m.apply = operation(n.Name)
	switch n.Name {
	case "abs":
		m.cuts = merge(m.cuts, args[0].exact.crossings(0))
	case "min", "max":
		m.cuts = merge(m.cuts, m.changes(operation("<")))
	}
	return m.settle(v, formula.IsComparison(n.Name) || n.Is("round"), n)
}

func merge(a, b []float64) []float64 {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

// settle fills in the numbers and weights of v. If the mapping is a staircase, it
// first finds the stairs.
func (m *mapping) settle(v Value, staircase bool, n *formula.Node) (Value, error) {
	if m.size > biggestMapping {
		return v, fault.At(n.At, "this is too long a calculation for an exact answer").Try("shorten it, or use the chain's draws")
	}
	if staircase {
		m.cuts = merge(m.cuts, m.changes(m.over))
	}
	unknown, weights := m.posterior.Nodes(m.cuts)
	v.Numbers, v.Weights, v.exact = m.over(unknown), weights, m
	return v, nil
}

// changes returns where a staircase steps. Past mostCuts the stairs are so many
// that the nodes alone do as well.
func (m *mapping) changes(stairs func([]float64) []float64) (places []float64) {
	if m.posterior.Whole {
		return nil
	}
	nodes, _ := m.posterior.Nodes(nil)
	nodes = merge(nodes, m.cuts)
	levels := stairs(nodes)
	for i := 1; i < len(nodes) && len(places) < mostCuts/(1+m.size/20); i++ {
		if level := levels[i-1]; levels[i] != level && !notFinite(levels[i]+level) {
			places = append(places, stats.Bisect(nodes[i-1], nodes[i], func(x float64) bool { return stairs([]float64{x})[0] != level }))
		}
	}
	return places
}

// crossings returns the values of the unknown at which the mapping passes y.
func (m *mapping) crossings(y float64) []float64 {
	return m.changes(func(unknown []float64) []float64 { return apply("<=", m.over(unknown), []float64{y}) })
}

// below returns the mass at which the mapping is at most y.
func (m *mapping) below(y float64) (mass float64) {
	nodes, _ := m.posterior.Nodes(nil)
	inside, before := m.at(nodes[0]) <= y, 0.0
	for _, x := range append(m.crossings(y), math.Inf(1)) {
		upTo := m.posterior.Below(x)
		if inside {
			mass += upTo - before
		}
		inside, before = !inside, upTo
	}
	return mass
}

// discrete reports whether the weights are masses of separate values, not a quadrature.
func (v Value) discrete() bool {
	return v.exact == nil || v.exact.posterior.Whole || v.exact.apply != nil && v.Whole()
}

func (v Value) exactQuantiles() func(q float64) float64 {
	m := v.exact
	switch {
	case v.discrete():
		values, masses := v.tally()
		return func(q float64) float64 { return stats.WeightedQuantile(values, masses, q) }
	case m.apply == nil || slices.IsSorted(v.Numbers):
		return func(q float64) float64 { return m.at(m.posterior.Quantile(q)) }
	}
	values, masses := v.tally()
	return func(q float64) float64 {
		const margin = 0.05 // far more than any node weighs
		low, high := stats.WeightedQuantile(values, masses, q-margin), stats.WeightedQuantile(values, masses, q+margin)
		return stats.Bisect(low, high, func(y float64) bool { return m.below(y) >= q })
	}
}

// tally returns the distinct numbers of an exact value, ascending, with their masses.
func (v Value) tally() (values, masses []float64) {
	order := make([]int, len(v.Numbers))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(v.Numbers[i], v.Numbers[j]) })
	for _, i := range order {
		if n := len(values); n > 0 && values[n-1] == v.Numbers[i] {
			masses[n-1] += v.Weights[i]
		} else {
			values, masses = append(values, v.Numbers[i]), append(masses, v.Weights[i])
		}
	}
	return values, masses
}

// Density returns the density of an exact value at x, or for whole numbers the
// mass. It is 0 outside the value's range, and for a value that is not exact.
func (v Value) Density(x float64) (density float64) {
	m := v.exact
	switch {
	case m != nil && m.apply == nil:
		return m.posterior.Density(x)
	case v.discrete():
		for i, weight := range v.Weights {
			if v.Numbers[i] == x {
				density += weight
			}
		}
		return density
	}
	nodes, _ := m.posterior.Nodes(nil)
	for _, root := range m.crossings(x) {
		i, _ := slices.BinarySearch(nodes, root)
		step := (nodes[min(i+1, len(nodes)-1)] - nodes[max(i-2, 0)]) / 1000
		if slope := math.Abs(m.at(root+step)-m.at(root-step)) / (2 * step); slope > 0 {
			density += m.posterior.Density(root) / slope
		}
	}
	return density
}

// hasMoment reports whether the mean of a power of an exact value exists, by
// whether its farthest tails, which hold no mass to speak of, count for nothing in it.
func (v Value) hasMoment(power float64) bool {
	if v.discrete() {
		return true
	}
	values, masses := v.tally()
	centre := stats.WeightedQuantile(values, masses, 0.5)
	var all, far float64
	for range 2 {
		outside := 0.0
		for i, mass := range masses {
			part := mass * math.Pow(math.Abs(values[i]-centre), power)
			if all, outside = all+part, outside+mass; outside < 1e-15 {
				far += part
			}
		}
		slices.Reverse(values)
		slices.Reverse(masses)
	}
	return far <= 0.005*all
}
