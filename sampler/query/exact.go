package query

import (
	"cmp"
	"math"
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/stats"
)

// A mapping is an exact value: a function of an unknown whose posterior is known.
// Keeping the function, not only its values at some nodes, is what makes a share
// or a quantile as accurate as a mean.
type mapping struct {
	posterior *sampler.Posterior
	apply     curve     // nil for the unknown itself
	cuts      []float64 // where it may jump or bend, ascending
	poles     []float64 // where it may be infinite
	size      int       // operations in apply
}

// A curve gives a number for each value of the unknown, or one number for them all.
type curve func(unknown []float64) []float64

func level(y float64) curve { return func([]float64) []float64 { return []float64{y} } }

// combine returns the curve of an element-wise operation.
func combine(op string, args ...curve) curve {
	return func(unknown []float64) []float64 {
		return formula.Compute(op, seq.Map(args, func(arg curve) []float64 { return arg(unknown) })...)
	}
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
	m, curves := &mapping{size: 1}, make([]curve, len(args))
	for i, arg := range args {
		if curves[i] = level(arg.Numbers[0]); arg.exact != nil {
			curves[i], m.posterior, m.size = arg.exact.over, arg.exact.posterior, m.size+arg.exact.size
			m.cuts, m.poles = merge(m.cuts, arg.exact.cuts), merge(m.poles, arg.exact.poles)
		}
	}
	m.apply = combine(n.Name, curves...)
	m.mark(n.Name, curves...)
	return m.settle(v, n)
}

// mark finds the cuts and poles that one operation within the mapping makes.
func (m *mapping) mark(op string, args ...curve) {
	switch {
	case m.size > biggestMapping: // settle refuses it
	case formula.IsComparison(op) || op == "round" || op == "floor":
		m.cuts = merge(m.cuts, m.changes(combine(op, args...)))
	case op == "min" || op == "max":
		m.mark("<", args...)
	case op == "abs":
		m.mark("<=", args[0], level(0))
	case op == "/":
		m.poles = merge(m.poles, m.crossings(args[1], 0))
	case op == "^":
		m.poles = merge(m.poles, m.crossings(args[0], 0))
	}
}

// markWithin marks every operation in the formula of a derived quantity, and returns its curve.
func (m *mapping) markWithin(t *Term) curve {
	switch t.Op {
	case "number":
		return level(t.Value)
	case "name":
		return func(unknown []float64) []float64 { return unknown }
	}
	args := seq.Map(t.Args, m.markWithin)
	if len(m.cuts) <= mostCuts {
		m.mark(t.Op, args...)
	}
	return combine(t.Op, args...)
}

func merge(a, b []float64) []float64 {
	return seq.Distinct(slices.Concat(a, b))
}

// settle fills in the numbers and weights of v.
func (m *mapping) settle(v Value, n *formula.Node) (Value, error) {
	if m.size > biggestMapping {
		return v, fault.At(n.At, "this is too long a calculation for an exact answer").Try("shorten it, or use the chain's draws")
	}
	unknown, weights := m.posterior.Nodes(m.cuts)
	v.Numbers, v.Weights, v.exact = m.over(unknown), weights, m
	return v, nil
}

// changes returns where a staircase steps. Past mostCuts the stairs are so many
// that the nodes alone do as well.
func (m *mapping) changes(stairs curve) (places []float64) {
	if m.posterior.Whole {
		return nil
	}
	nodes, _ := m.posterior.Nodes(nil)
	nodes = merge(nodes, m.cuts)
	levels := stairs(nodes)
	for i := 1; i < len(levels) && len(places) < mostCuts/(1+m.size/20); i++ {
		if before := levels[i-1]; levels[i] != before && portable.Finite(levels[i]+before) {
			places = append(places, stats.Bisect(nodes[i-1], nodes[i], func(x float64) bool { return stairs([]float64{x})[0] != before }))
		}
	}
	return places
}

// crossings returns the values of the unknown at which a curve passes y.
func (m *mapping) crossings(c curve, y float64) []float64 {
	return m.changes(combine("<=", c, level(y)))
}

// below returns the mass at which the mapping is at most y.
func (m *mapping) below(y float64) (mass float64) {
	nodes, _ := m.posterior.Nodes(nil)
	inside, before := m.at(nodes[0]) <= y, 0.0
	for _, x := range append(m.crossings(m.over, y), math.Inf(1)) {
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

// rising reports whether an exact value keeps the order of its unknown.
func (v Value) rising() bool { return v.exact.apply == nil || slices.IsSorted(v.Numbers) }

func (v Value) exactQuantiles() func(q float64) float64 {
	m := v.exact
	switch {
	case v.discrete():
		values, masses := v.tally()
		return func(q float64) float64 { return stats.WeightedQuantile(values, masses, q) }
	case v.rising():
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
	order := seq.Indices(len(v.Numbers))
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
	for _, root := range m.crossings(m.over, x) {
		i, _ := slices.BinarySearch(nodes, root)
		step := (nodes[min(i+1, len(nodes)-1)] - nodes[max(i-2, 0)]) / 1000
		if slope := math.Abs(m.at(root+step)-m.at(root-step)) / (2 * step); slope > 0 {
			density += m.posterior.Density(root) / slope
		}
	}
	return density
}

// exactHasMoment reports whether the mean of a power of an exact value exists, by
// whether its farthest tails, which hold no mass to speak of, count for nothing in it.
func (v Value) exactHasMoment(power float64) bool {
	if v.discrete() {
		return true
	}
	values, masses := v.tally()
	if v.exact.blowsUp(max(-values[0], values[len(values)-1])) {
		return false
	}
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

// blowsUp reports whether the mapping dwarfs the greatest size that it has at any
// node, at a pole with mass on both sides. The nodes step over such a tail.
func (m *mapping) blowsUp(greatest float64) bool {
	const negligible = 1e-9
	return slices.ContainsFunc(m.poles, func(x float64) bool {
		below := m.posterior.Below(x)
		return min(below, 1-below) > negligible && math.Abs(m.at(x)) > 1000*greatest
	})
}
