package formula

import (
	"math"
	"slices"

	"github.com/wander/wander/internal/seq"
)

// A partition sorts the rows of an operand into classes that are sure to have equal values.
type partition struct {
	class  []int32 // of each row
	first  []int32 // row of each class
	costly bool    // whether a row takes more than arithmetic on columns
	// shrunk holds operands with a row per class, by the operand that has them all.
	shrunk map[*Operand]*Operand
}

// classify partitions n rows by a key. It returns nil if too few are alike to be worth it.
func classify(n int, key func(row int) uint64) *partition {
	const fewestRows = 6
	if n < fewestRows {
		return nil
	}
	p := &partition{class: make([]int32, n), shrunk: map[*Operand]*Operand{}}
	classes := map[uint64]int32{}
	for row := range n {
		class, seen := classes[key(row)]
		if !seen {
			if class = int32(len(p.first)); 3*len(p.first) >= 2*n {
				return nil
			}
			classes[key(row)], p.first = class, append(p.first, int32(row))
		}
		p.class[row] = class
	}
	return p
}

func (a *algebra) partition(o *Operand) *partition {
	p, seen := a.partitions[o]
	if !seen {
		p = a.findPartition(o)
		a.partitions[o] = p
	}
	return p
}

func (a *algebra) findPartition(o *Operand) (joint *partition) {
	args := o.Args
	switch {
	case o.Known() != nil:
		return classify(o.Len, func(row int) uint64 { return math.Float64bits(o.values[row]) })
	case o.Op == "pick":
		args = args[1:]
	case !o.isElementwise() || a.main.has[o]: // there is nothing to save on what is computed anyway
		return nil
	}
	costly := !slices.Contains([]string{"+", "-", "*", "/", "neg"}, o.Op)
	for _, arg := range args {
		if arg.Len == 1 {
			continue
		}
		p := a.partition(arg)
		if p == nil {
			return nil
		}
		if costly = costly || p.costly; joint != nil && !slices.Equal(joint.class, p.class) {
			p = classify(o.Len, func(row int) uint64 { return uint64(joint.class[row])<<32 | uint64(p.class[row]) })
		}
		if joint = p; joint == nil {
			return nil
		}
	}
	if joint == nil {
		return nil
	}
	return &partition{joint.class, joint.first, costly, joint.shrunk}
}

// shrink returns o with one row for each class.
func (a *algebra) shrink(o *Operand, p *partition) *Operand {
	small := p.shrunk[o]
	switch {
	case o.Len == 1:
		return o
	case small != nil:
	case o.Op == "pick":
		small = a.Pick(o.Args[0], a.shrink(o.Args[1], p))
	case o.isElementwise():
		small = a.reapply(o, func(arg *Operand) *Operand { return a.shrink(arg, p) })
	default:
		small = a.Pick(o, positions(p.first))
	}
	p.shrunk[o] = small
	return small
}

// reapply does an element-wise operation again, on what a function makes of its arguments.
func (p *Program) reapply(o *Operand, change func(*Operand) *Operand) *Operand {
	return p.Apply(o.Op, seq.Map(o.Args, change)...)
}

// positions turns indices into the positions that a pick takes.
func positions(indices []int32) *Operand {
	return Constant(seq.Map(indices, func(index int32) float64 { return float64(index + 1) })...)
}

// distinctRows returns an operand that holds every value of o.
func (a *algebra) distinctRows(o *Operand) *Operand {
	if p := a.partition(o); p != nil {
		o = a.shrink(o, p)
	}
	return a.mergeWithin(o)
}

// mergeRows returns an equal of o that computes rows that are alike only once.
func (a *algebra) mergeRows(o *Operand) *Operand {
	if p := a.partition(o); p != nil && o.isElementwise() {
		return a.Pick(a.distinctRows(o), positions(p.class))
	}
	return a.mergeWithin(o)
}

// mergeWithin is mergeRows for the parts of o, where copying out the rows again has a cost.
func (a *algebra) mergeWithin(o *Operand) *Operand {
	if o.Len == 1 || !o.isElementwise() || a.main.has[o] {
		return o
	}
	if a.merged[o] == nil {
		var merged *Operand
		if p := a.partition(o); p != nil && p.costly {
			merged = a.mergeRows(o)
		} else {
			merged = a.hoist(a.reapply(o, a.mergeWithin))
		}
		a.merged[o], a.merged[merged] = merged, merged
	}
	return a.merged[o]
}

// hoist moves an operation inside a choice among a few numbers that unknowns make:
// log(sd[label]) is log(sd)[label], and log(c ? a : b) is c ? log(a) : log(b).
func (a *algebra) hoist(o *Operand) *Operand {
	if o.Len == 1 || !o.isElementwise() {
		return o
	}
	lead := o.Args[slices.IndexFunc(o.Args, func(arg *Operand) bool { return arg.Len > 1 })]
	all := func(like func(*Operand) bool) bool {
		return !slices.ContainsFunc(o.Args, func(arg *Operand) bool { return arg.Len > 1 && (arg.op != lead.op || !like(arg)) })
	}
	inside := func(i int) *Operand {
		return a.reapply(o, func(arg *Operand) *Operand {
			if arg.Len == 1 {
				return arg
			}
			return arg.Args[i]
		})
	}
	switch {
	case lead.Op == "pick" && lead.Args[0].Len < o.Len &&
		all(func(arg *Operand) bool { return arg.Args[1] == lead.Args[1] && arg.Args[0].Len == lead.Args[0].Len }):
		return a.Pick(inside(0), lead.Args[1])
	case lead.Op == "if" && all(func(arg *Operand) bool { return arg.Args[0] == lead.Args[0] && longest(arg.Args[1:]) == 1 }):
		return a.Apply("if", lead.Args[0], inside(1), inside(2))
	}
	return o
}
