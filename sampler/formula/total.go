package formula

import (
	"math"

	"github.com/wander/wander/sampler/internal/portable"
)

// A Total adds up the terms of a log height, under conditions that must hold.
//
// It moves each sum as far into its term as algebra allows. What depends only on
// data is then added up once, so that many models cost the same per step for ten
// rows as for ten thousand.
type Total struct {
	Program
	terms    []multiple // single numbers, by constant weights
	constant float64
	// Most terms are a log or a square, which Eval takes itself to save a call.
	plain, logs, squares []weighted
	guards               []guard
}

type weighted struct {
	weight float64
	value  *float64
}

type guard struct {
	values    []float64
	low, high float64
}

// Eval runs the program and returns the total: -Inf if a condition fails or the
// total is not a finite number.
func (t *Total) Eval() float64 {
	t.Run()
	for i := range t.guards {
		g := &t.guards[i]
		for _, x := range g.values {
			if !(x >= g.low && x <= g.high) {
				return math.Inf(-1)
			}
		}
	}
	sum := t.constant
	for _, term := range t.plain {
		sum += float64(term.weight * *term.value)
	}
	for _, term := range t.squares {
		sum += float64(term.weight * (*term.value * *term.value))
	}
	for _, term := range t.logs {
		sum += float64(term.weight * portable.Log(*term.value))
	}
	if sum-sum != 0 {
		return math.Inf(-1)
	}
	return sum
}

// Add adds every element of o.
func (t *Total) Add(o *Operand) {
	t.split(o, 1, 0, func(weight float64, part *Operand) {
		t.terms = append(t.terms, multiple{Constant(weight), part})
		terms := &t.plain
		switch {
		case part.Known() != nil:
			t.constant += float64(weight * part.values[0])
			return
		case part.Op == "log":
			terms, part = &t.logs, part.Args[0]
		case part.Op == "*" && part.Args[0] == part.Args[1]:
			terms, part = &t.squares, part.Args[0]
		}
		*terms = append(*terms, weighted{weight, &t.Read(part)[0]})
		t.main.work++
	})
}

// Require makes the total -Inf unless every element of a condition holds.
func (t *Total) Require(condition *Operand) {
	o, low, high := condition, 1.0, 1.0
	switch op := condition.Op; op {
	case "and":
		t.Require(condition.Args[0])
		t.Require(condition.Args[1])
		return
	case ">", ">=", "<", "<=":
		o, low, high = t.interval(op, condition.Args[0], condition.Args[1])
	}
	if o.Op == "exp" && low <= 0 && math.IsInf(high, 1) || o.Op == "inv_logit" && low <= 0 && high >= 1 {
		return
	}
	values := t.Read(o)
	for i := range t.guards {
		if g := &t.guards[i]; &g.values[0] == &values[0] && len(g.values) == len(values) {
			g.low, g.high = max(g.low, low), min(g.high, high)
			return
		}
	}
	t.guards = append(t.guards, guard{values, low, high})
	t.main.work += len(values)
}

// interval restates a comparison as an operand that must lie in a closed range.
func (t *Total) interval(op string, a, b *Operand) (o *Operand, low, high float64) {
	above, strict := op[0] == '>', len(op) == 1
	if a.Known() != nil {
		a, b, above = b, a, !above
	}
	edge, towards := 0.0, math.Inf(-1)
	if above {
		towards = math.Inf(1)
	}
	switch known := b.Known(); {
	case known != nil && (a.Len == 1 || b.Len == 1) && above:
		edge = t.Apply("max", b).values[0]
	case known != nil && (a.Len == 1 || b.Len == 1):
		edge = t.Apply("min", b).values[0]
	default:
		a = t.Apply("-", a, b)
	}
	if strict {
		edge = math.Nextafter(edge, towards)
	}
	return a, min(edge, towards), max(edge, towards)
}

// deepestSplit stops the algebra before shared operands multiply its work.
const deepestSplit = 8

// split hands keep the single numbers whose weighted sum is weight times the sum of o.
func (p *Program) split(o *Operand, weight float64, depth int, keep func(float64, *Operand)) {
	into := func(part *Operand, by float64) {
		if by != 0 {
			p.split(part, weight*by*float64(o.Len/part.Len), depth+1, keep)
		}
	}
	switch op := o.Op; {
	case depth > deepestSplit:
		keep(weight, p.sum(o))
	case op == "+":
		into(o.Args[0], 1)
		into(o.Args[1], 1)
	case op == "-":
		into(o.Args[0], 1)
		into(o.Args[1], -1)
	case op == "neg":
		into(o.Args[0], -1)
	case op == "log" && o.Args[0].Op == "exp":
		into(o.Args[0].Args[0], 1)
	case op == "xlogy" && o.Args[0].Known() != nil && o.Args[1].Len == 1:
		if times := p.sum(o.Args[0]).values[0]; times != 0 {
			keep(weight*times, p.sum(p.Apply("log", o.Args[1])))
		}
	case op == "*" && o.Args[0] == o.Args[1] && o.Args[0].Op == "/" && o.Args[0].Args[1].Len == 1:
		top, bottom := o.Args[0].Args[0], o.Args[0].Args[1]
		squares := p.sum(p.Apply("*", top, top))
		if known := bottom.Known(); known != nil {
			keep(weight/known[0]/known[0], squares)
		} else {
			keep(weight, p.Apply("/", squares, p.Apply("*", bottom, bottom)))
		}
	case op == "*":
		switch a, b := shortFirst(o); {
		case a.Len == 1 && a.Known() != nil:
			into(b, a.values[0])
		case a.Len == 1:
			keep(weight, p.Apply("*", a, p.sum(b)))
		default:
			keep(weight, p.sum(o))
		}
	default:
		keep(weight, p.sum(o))
	}
}

// sum returns the sum of the elements of o, by the quickest code that fits.
func (p *Program) sum(o *Operand) *Operand {
	switch {
	case o.Op == "log" && o.Args[0].Op == "exp":
		return p.sum(o.Args[0].Args[0])
	case o.Op == "xlogy" && o.Args[0].Known() != nil && o.Args[1].Len == o.Len:
		return p.sumLogs(o.Args[0], o.Args[1])
	case o.Len == 1:
		return o
	case o.Op == "log":
		return p.sumLogs(Constant(1), o.Args[0])
	case o.Op == "log1p":
		return p.Apply("sum_log1p", o.Args[0])
	case o.Op == "*" && o.Args[0].Len == o.Args[1].Len:
		if o.Args[0] == o.Args[1] {
			if squares := p.sumSquares(o.Args[0]); squares != nil {
				return squares
			}
		}
		return p.operand(dotOp, 1, o.Args...)
	}
	return p.Apply("sum", o)
}

var _ = define(operation{name: "sum_log1p", summary: log1pProduct, slopes: []string{"1 / (1 + a)"}})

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

// sumLogs returns the sum of times*ln(o), for constant times.
func (p *Program) sumLogs(times, o *Operand) *Operand {
	if o.Op == "exp" {
		return p.sum(p.Apply("*", times, o.Args[0]))
	}
	var once, others []int32
	counts, every := times.values, mask(times.values)
	for i := range int32(o.Len) {
		if count := counts[int(i)&every]; count == 1 {
			once = append(once, i)
		} else if count != 0 {
			others = append(others, i)
		}
	}
	together, alone, slope := logProduct, portable.Log, "a == 0 ? 0 : a / b"
	if odds, sign := logOdds(o); odds != nil {
		if o, slope = odds, "a * inv_logit(-b)"; sign < 0 {
			slope = "-a * inv_logit(b)"
		}
		together = func(x []float64, rows []int32) float64 { return portable.SumLogInvLogit(x, rows, sign) }
		alone = func(x float64) float64 { return portable.LogInvLogit(sign * x) }
	}
	kernel := func(dst []float64, args [][]float64) func() {
		values := args[1]
		return func() {
			sum := together(values, once)
			for _, i := range others {
				sum += float64(counts[int(i)&every] * alone(values[i]))
			}
			dst[0] = sum
		}
	}
	return p.operand(&operation{name: "sum_logs", slopes: []string{"0", slope}, kernel: kernel}, 1, times, o)
}

// logOdds recognises o as inv_logit(sign*odds).
func logOdds(o *Operand) (odds *Operand, sign float64) {
	switch {
	case o.Op == "inv_logit":
		return o.Args[0], 1
	case o.Op == "-" && o.Args[0].is(1) && o.Args[1].Op == "inv_logit":
		return o.Args[1].Args[0], -1
	}
	return nil, 0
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
