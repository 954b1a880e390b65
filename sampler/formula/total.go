package formula

import (
	"math"

	"github.com/wander/wander/sampler/internal/portable"
)

// A Total adds up the terms of a log height, under conditions that must hold.
//
// Nothing may be added once it has been evaluated, since it then does its
// [algebra] on all the terms together.
type Total struct {
	Program
	terms  []term
	guards []guard

	// These are nil until then.
	sum    *weightedSum
	checks []check
}

// A guard is a closed range in which every element of an operand must lie.
type guard struct {
	of        *Operand
	low, high float64
}

// A check is a compiled guard.
type check struct {
	values    []float64
	low, high float64
}

// Add adds every element of o.
func (t *Total) Add(o *Operand) { t.terms = append(t.terms, term{[]float64{1}, o}) }

// Eval runs the program and returns the total: -Inf if a condition fails or the
// total is not a finite number.
func (t *Total) Eval() float64 {
	if t.sum == nil {
		t.finish()
	}
	t.Run()
	for i := range t.checks {
		c := &t.checks[i]
		for _, x := range c.values {
			if !(x >= c.low && x <= c.high) {
				return math.Inf(-1)
			}
		}
	}
	sum := t.sum.constant
	if len(t.sum.logs) < len(t.sum.parts) { // a call that a coin can do without
		sum = t.sum.withoutLogs()
	}
	return orImpossible(portable.AddLogs(sum, t.sum.logs))
}

func orImpossible(log float64) float64 {
	if !portable.Finite(log) {
		return math.Inf(-1)
	}
	return log
}

// Work counts the elements that one Eval computes.
func (t *Total) Work() int {
	t.finish()
	return t.Program.Work()
}

func (t *Total) finish() {
	if t.sum == nil && t.frozen {
		t.finishFrozen()
	}
	if t.sum != nil {
		return
	}
	a := newAlgebra(&t.Program)
	t.sum = a.sumLeaves(a.spread(t.terms))
	t.sum.compile(&t.Program, t.Read)
	t.main.work += len(t.sum.parts)
	for _, g := range t.guards {
		values := t.Read(a.distinctRows(g.of))
		t.checks, t.main.work = append(t.checks, check{values, g.low, g.high}), t.main.work+len(values)
	}
}

// Require makes the total -Inf unless every element of a condition holds.
func (t *Total) Require(condition *Operand) {
	g := guard{condition, 1, 1}
	switch op := condition.Op; op {
	case "and":
		t.Require(condition.Args[0])
		t.Require(condition.Args[1])
		return
	case ">", ">=", "<", "<=":
		g = t.interval(op, condition.Args[0], condition.Args[1])
	}
	if t.frozen {
		t.guards = append(t.guards, g)
		return
	}
	if g.low <= 0 && (math.IsInf(g.high, 1) && g.of.neverNegative() || g.high >= 1 && g.of.Op == "inv_logit") {
		return
	}
	for i := range t.guards {
		if earlier := &t.guards[i]; earlier.of == g.of {
			earlier.low, earlier.high = max(earlier.low, g.low), min(earlier.high, g.high)
			return
		}
	}
	t.guards = append(t.guards, g)
}

// interval restates a comparison as a guard.
func (t *Total) interval(op string, a, b *Operand) guard {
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
	return guard{a, min(edge, towards), max(edge, towards)}
}
