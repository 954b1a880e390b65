package formula

import (
	"math"

	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/internal/portable"
)

// sumLeaves returns the sum of terms that [algebra.spread] has left.
func (a *algebra) sumLeaves(leaves []term) *weightedSum {
	s := &weightedSum{wary: a.nesting == 0}
	for _, leaf := range leaves {
		s.add(a.sumRows(leaf))
	}
	return s
}

// sumRows returns a leaf as a weight times a single number, by the quickest code that fits.
func (a *algebra) sumRows(t term) (float64, *Operand) {
	o, even := t.of, len(t.weights) == 1
	logits := o.Op == "logit_mass" && even && o.Args[1].Known() != nil && o.Args[2].Known() != nil && o.Args[0].Len == o.Len
	if o.Len == 1 && !logits {
		return t.weights[0], o
	}
	if sum := a.sumAboutCut(t); sum != nil {
		return 1, sum
	}
	switch {
	case logits:
		return t.weights[0], a.sumLogits(o)
	case o.Op == "log" && even:
		return t.weights[0], a.sumLogs([]float64{1}, o.Args[0])
	case o.Op == "log":
		return 1, a.sumLogs(t.weights, o.Args[0])
	case !even:
		return 1, a.operand(dotOp, 1, Constant(t.weights...), o)
	case o.Op == "log1p" && o.Args[0].neverNegative():
		return t.weights[0], a.Apply("sum_log1p", o.Args[0])
	}
	return t.weights[0], a.sumOver(o, o.Len)
}

// sumOver adds up an operand that stands for so many rows.
func (p *Program) sumOver(o *Operand, rows int) *Operand {
	switch {
	case o.Len == 1:
		return p.times(Constant(float64(rows)), o)
	case (o.Op == "*" || o.Op == "times") && o.Args[0].Len == o.Args[1].Len:
		return p.operand(dotOp, 1, o.Args...)
	}
	return p.Apply("quick_sum", o)
}

var _ = define(
	operation{name: "quick_sum", summary: portable.Sum, slopes: []string{"1"}},
	operation{name: "sum_log1p", summary: log1pProduct, slopes: []string{"1 / (1 + a)"}},
)

var dotOp = &operation{name: "dot", slopes: []string{"b", "a"}, kernel: func(dst []float64, args [][]float64) func() {
	a, b := args[0], args[1]
	return func() { dst[0] = dot(a, b) }
}}

// dot adds up products as [times] takes them.
func dot(a, b []float64) float64 {
	sum := portable.Dot(a, b)
	if math.IsNaN(sum) {
		sum = 0
		for i := range a {
			sum += times(a[i], b[i])
		}
	}
	return sum
}

// sumLogs returns the sum of weights*ln(o).
func (p *Program) sumLogs(weights []float64, o *Operand) *Operand {
	kernel := func(dst []float64, args [][]float64) func() {
		sum, values := weightedLogs(weights, o.Len), args[1]
		return func() { dst[0] = sum(values) }
	}
	return p.operand(&operation{name: "sum_logs", slopes: []string{"0", "times(a, 1 / b)"}, kernel: kernel}, 1, Constant(weights...), o)
}

// weightedLogs returns code that adds up weights*ln(values), for n values.
func weightedLogs(weights []float64, n int) func(values []float64) float64 {
	// Rows that have the same weight share a logarithm.
	var distinct []float64
	rows := map[float64][]int32{}
	for i := range n {
		if weight := weights[i&mask(weights)]; weight != 0 {
			if rows[weight] == nil {
				distinct = append(distinct, weight)
			}
			rows[weight] = append(rows[weight], int32(i))
		}
	}
	alike := seq.Map(distinct, func(weight float64) []int32 { return rows[weight] })
	return func(values []float64) (sum float64) {
		for k, weight := range distinct {
			sum += float64(weight * logProduct(values, alike[k]))
		}
		return sum
	}
}

// logProduct adds up logarithms by multiplying, and takes one only when the
// product nears the end of the range of numbers.
func logProduct(values []float64, rows []int32) float64 {
	sum, product := 0.0, 1.0
	for _, i := range rows {
		if next := product * values[i]; next > 1e-290 && next < 1e290 {
			product = next
		} else {
			sum, product = sum+portable.Log(product)+portable.Log(values[i]), 1
		}
	}
	return sum + portable.Log(product)
}

// log1pProduct is logProduct for ln(1+x), with no x below 0. It keeps the product
// less 1, so that the digits of a small x are not lost.
func log1pProduct(values []float64) float64 {
	sum, excess := 0.0, 0.0
	for _, x := range values {
		if next := float64(excess*(1+x)) + x; next < 1e290 {
			excess = next
		} else {
			sum, excess = sum+portable.Log1p(excess)+portable.Log1p(x), 0
		}
	}
	return sum + portable.Log1p(excess)
}
