package formula

import (
	"math"
	"slices"

	"github.com/wander/wander/internal/seq"
)

// A Conditional computes the part of a total that depends on each of some elements
// of an input. No row of any term depends on two of them, so one pass serves them all.
type Conditional struct {
	// Elements lists them, counting from 0.
	Elements []int

	fixed, varying []func()
	results        []float64
}

// Prepare computes all that does not depend on the input.
func (c *Conditional) Prepare() { runSteps(c.fixed) }

// Eval writes each element's part of the total, up to a constant, or -Inf. Only
// the input may have changed since Prepare.
func (c *Conditional) Eval(dst []float64) {
	runSteps(c.varying)
	for k, log := range c.results {
		dst[k] = orImpossible(log)
	}
}

// Conditionals shares out the elements of an input among as few conditionals as it
// easily can. Each one's Prepare also brings the wanted operands up to date.
func (t *Total) Conditionals(input *Operand, wanted ...*Operand) (all []*Conditional) {
	moves := newDependence(input)
	terms := slices.Clone(t.terms)
	for _, g := range t.guards {
		terms = append(terms, term{[]float64{1}, t.Apply("within", g.of, Constant(g.low), Constant(g.high))})
	}
	newLeaves := func(byRow bool) (*algebra, []term) {
		a := newAlgebra(&t.Program)
		a.varying, a.byRow = moves, byRow
		return a, a.spread(terms)
	}
	left := seq.Indices(input.Len)
	if len(left) > 1 {
		_, rows := newLeaves(true)
		// One element may be tied to all the rest, but if two are, it is likely that all are.
		const mostBlocks = 32
		for alone := 0; len(left) > 1 && alone < 2 && len(all) < mostBlocks; {
			o := newOwnership(input, left, moves)
			c := t.conditional(o.parts(&t.Program, rows), moves, wanted)
			if c.Elements, left = o.split(left); len(c.Elements) == 1 {
				alone++
			}
			all = append(all, c)
		}
	}
	if len(left) > 0 {
		a, leaves := newLeaves(false)
		whole := t.conditional(a.sumLeaves(leaves).asOperand(a.Program), moves, wanted)
		for _, k := range left {
			all = append(all, &Conditional{[]int{k}, whole.fixed, whole.varying, whole.results})
		}
	}
	return all
}

// conditional compiles a result in two stages.
func (p *Program) conditional(result *Operand, moves *dependence, wanted []*Operand) *Conditional {
	var code routine
	c := &Conditional{results: p.include(&code, result)}
	for _, o := range wanted {
		p.include(&code, o)
	}
	for i, o := range code.operands {
		if moves.on(o) {
			c.varying = append(c.varying, code.steps[i])
		} else {
			c.fixed = append(c.fixed, code.steps[i])
		}
	}
	return c
}

// within is a guard as a term.
var _ = define(operation{name: "within", slopes: []string{"0", "0", "0"}, ternary: func(x, low, high float64) float64 {
	if x >= low && x <= high {
		return 0
	}
	return math.Inf(-1)
}})

// An ownership finds the one element of an input on which each row depends. Where
// a row depends on two, it puts the later one off to another block.
type ownership struct {
	moves  *dependence
	in     []bool               // by owner: an element's position, from 1
	owners map[*Operand][]int32 // of each row, or 0
}

func newOwnership(input *Operand, elements []int, moves *dependence) *ownership {
	o := &ownership{moves, make([]bool, input.Len+1), map[*Operand][]int32{input: make([]int32, input.Len)}}
	for _, k := range elements {
		o.in[k+1], o.owners[input][k] = true, int32(k+1)
	}
	return o
}

func (o *ownership) split(elements []int) (kept, putOff []int) {
	for _, k := range elements {
		if o.in[k+1] {
			kept = append(kept, k)
		} else {
			putOff = append(putOff, k)
		}
	}
	return kept, putOff
}

// join returns the owner of what depends on two others.
func (o *ownership) join(a, b int32) int32 {
	switch {
	case !o.in[a] || a == b:
		return b
	case !o.in[b]:
		return a
	}
	o.in[max(a, b)] = false
	return min(a, b)
}

func (o *ownership) of(x *Operand) []int32 {
	if owners := o.owners[x]; owners != nil {
		return owners
	}
	owners := make([]int32, x.Len)
	for i, arg := range x.Args {
		if !o.moves.on(arg) {
			continue
		}
		from := o.of(arg)
		switch {
		case x.isKnownPick():
			for row, at := range indices(x.Args[1], arg.Len) {
				owners[row] = from[at]
			}
			continue
		case x.Op == "list":
			owners[i] = from[0]
			continue
		case !x.isElementwise() && (x.Op != "pick" || i == 0): // any row may depend on any element
			all := int32(0)
			for _, owner := range from {
				all = o.join(all, owner)
			}
			from = []int32{all}
		}
		for row := range owners {
			owners[row] = o.join(owners[row], from[row%len(from)])
		}
	}
	o.owners[x] = owners
	return owners
}

// parts returns, for each element that stays in the block, the sum of the rows that it owns.
func (o *ownership) parts(p *Program, terms []term) *Operand {
	for _, t := range terms {
		o.of(t.of)
	}
	place, kept := make([]float64, len(o.in)), 0
	for owner, in := range o.in {
		if in {
			kept++
			place[owner] = float64(kept)
		}
	}
	sum := repeated(0, kept)
	for _, t := range terms {
		places := seq.Map(o.of(t.of), func(owner int32) float64 { return place[owner] })
		if len(t.weights) == 1 {
			sum = p.Apply("+", sum, p.Apply("*", Constant(t.weights...), p.scatter(t.of, Constant(places...), kept)))
		} else {
			sum = p.Apply("+", sum, p.scatter(p.times(Constant(t.weights...), t.of), Constant(places...), kept))
		}
	}
	return sum
}
