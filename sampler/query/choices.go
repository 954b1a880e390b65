package query

import (
	"slices"
	"strconv"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/formula"
)

var (
	_ = define("closest(x, list)", function{takes: []reader{number, plainList}, apply: closest})
	_ = define("argmax(x)", function{takes: []reader{plainList}, apply: extreme})
	_ = define("argmin(x)", function{takes: []reader{plainList}, apply: extreme})
)

func closest(n *formula.Node, args []Value) (Value, error) {
	x, list := args[0], args[1]
	gaps := formula.Compute("abs", formula.Compute("-", list.Numbers, x.Numbers))
	best, tie := places(gaps, slices.Min(gaps))
	if tie > 0 {
		return x, fault.At(n.At, "%s is as close to choice %d as to choice %d", formula.Exactly(x.Numbers[0]), best, tie).Try("move one of them")
	}
	return x.choice(best, list), nil
}

// extreme evaluates argmax or argmin.
func extreme(n *formula.Node, args []Value) (Value, error) {
	x := args[0]
	most := slices.Max(x.Numbers)
	if n.Name == "argmin" {
		most = slices.Min(x.Numbers)
	}
	best, tie := places(x.Numbers, most)
	if tie > 0 {
		return x, fault.At(n.At, "elements %d and %d are both %s", best, tie, formula.Exactly(most)).Try("ask about values that differ")
	}
	return x.choice(best, x), nil
}

// places returns the first position of x, from 1, and the second or else 0.
func places(list []float64, x float64) (first, second int) {
	first = 1 + slices.Index(list, x)
	if i := slices.Index(list[first:], x); i >= 0 {
		second = first + i + 1
	}
	return first, second
}

// choice returns a position in a list. Among a group's members it is the member's
// name, since a position would hang on the order of the rows, or be taken for a value.
func (v Value) choice(position int, list Value) Value {
	chosen := v.figure(false, float64(position))
	if chosen.among = &list; !slices.Equal(list.members, seq.Of(len(list.members), func(i int) string { return strconv.Itoa(i + 1) })) {
		chosen.Labels = list.members
	} else if list.members != nil {
		chosen.Of.Member = list.members[position-1]
	}
	return chosen
}

// checkCrossing refuses a position that was found among some rows or members, where a list has others.
func checkCrossing(index *formula.Node, list, among Value) error {
	if (list.byRow || list.members != nil) && (among.byRow || among.members != nil) && list.Len() != among.Len() {
		return fault.At(index.At, "%s is one of %d, but %s has %d", index.Args[1], among.Len(), index.Args[0], list.Len()).
			Try("look among the same rows or members; a value per row can be derived in the model")
	}
	return checkOrder(index, []Value{list, among})
}
