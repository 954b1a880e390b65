package query

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/stats"
)

func (s *Scope) list(n *formula.Node, as Reading) (Value, error) {
	if len(n.Args) == 0 {
		return Value{}, fault.At(n.At, "this list is empty").Try("give it at least one number")
	}
	items, err := s.each(n.Args, as, (*Scope).number)
	if err != nil {
		return Value{}, err
	}
	return withFit(n, items, s.join)
}

// join makes a list of single numbers.
func (s *Scope) join(n *formula.Node, items []Value) (Value, error) {
	return s.replicate(n, items, noise{}, func(items []Value) (Value, error) {
		v := descend(items, items)
		v.Numbers, v.Scalar, v.Truth = make([]float64, len(items)), false, true
		for i, item := range items {
			v.Numbers[i], v.Truth = item.Numbers[0], v.Truth && item.Truth
		}
		return v, nil
	})
}

func (s *Scope) index(n *formula.Node, as Reading) (Value, error) {
	list, err := s.eval(n.Args[0], as)
	if err != nil {
		return list, err
	}
	return s.element(list, n, as)
}

// element applies an index to a list or a group: a position, a member's name or a condition.
func (s *Scope) element(list Value, index *formula.Node, as Reading) (Value, error) {
	if index == nil {
		return list, nil
	}
	if list.Scalar || list.Weights != nil {
		return list, fault.At(index.At, "%s is not a list, so it has no elements", index.Args[0]).Try("remove the brackets")
	}
	by, err := s.subscript(index, list, as)
	args := []Value{list, by}
	switch err = cmp.Or(err, checkOrder(index, args)); {
	case err != nil:
		return list, err
	case !by.Scalar && isGroup(list) && (by.drawn || isGroup(by)):
		return s.perMember(index, args, false, func(args []Value) (Value, error) { return s.where(index, args) })
	case isGroup(by):
		return list, wholeGroup(index.Args[1], by)
	case !by.Scalar:
		return s.where(index, args)
	case list.drawn || !by.uncertain(): // one draw is a fact about this run
		return list.at(index, by)
	default:
		return s.replicate(index, args, noise{}, func(args []Value) (Value, error) { return args[0].at(index, args[1]) })
	}
}

// subscript evaluates what stands between brackets to a position from 1, or to a list of conditions.
func (s *Scope) subscript(index *formula.Node, list Value, as Reading) (Value, error) {
	n, members := index.Args[1], list.members
	if _, isLet := s.Lets[n.Name]; n.Kind == formula.Name && !isLet && slices.Contains(members, n.Name) {
		return Value{}, fault.At(n.At, "a member's name needs quotes").Try("write %s['%s']", index.Args[0], n.Name)
	}
	by, err := s.finite(n, as)
	switch {
	case err != nil:
		return by, err
	case by.Labels != nil && by.Scalar && members != nil:
		return s.replicate(n, []Value{by}, noise{}, func(args []Value) (Value, error) {
			name := by.Labels[int(args[0].Numbers[0])-1]
			if i := slices.Index(members, name); i >= 0 {
				return integer(i + 1), nil
			}
			return by, fault.At(n.Start(), "%s has no member %q", index.Args[0], name).Try("%s", fault.Suggest(name, members))
		})
	case by.among != nil && (by.Labels == nil || list.byRow):
		by.Labels = nil
		return by, checkCrossing(index, list, *by.among)
	case by.Labels != nil:
		return by, isText(n, by)
	case by.Weights != nil || !by.Scalar && !by.Truth:
		return by, fault.At(n.Start(), "%s is neither one position nor a condition on each element", n).Try("give a number, or a comparison such as x[x > 0]")
	case members != nil && by.Scalar && by.Of == Origin{} && !by.mixed: // typed, if through a let or a sum
		return by, model.CheckMember(index.Args[0].String(), n.Start(), by.Numbers[0], members)
	}
	return by, nil
}

func (v Value) at(index *formula.Node, position Value) (Value, error) {
	if err := formula.CheckPosition(index, position.Numbers[0], v.Len()); err != nil {
		return v, err
	}
	return v.pick(int(position.Numbers[0])-1, false)
}

// pick returns the ith element or member, from 0.
func (v Value) pick(i int, all bool) (Value, error) {
	if isGroup(v) {
		return v.group.member(i, all)
	}
	element := v.figure(true, v.Numbers[i])
	element.Truth, element.Labels, element.fit = v.Truth, v.Labels, v.fit
	if element.footing, element.breadth = v.footing, v.breadth; element.Whole() {
		element.wavers = v.wavers
	}
	if portable.NotFinite(v.Numbers[i]) {
		element.nonFinite = v.nonFinite
	}
	for _, r := range v.replicas {
		if !v.drawn {
			element.replicas = append(element.replicas, element.towards(r.Numbers[min(i, len(r.Numbers)):], element.Numbers, 1))
		}
	}
	return element, nil
}

// where evaluates x[condition].
func (s *Scope) where(index *formula.Node, args []Value) (Value, error) {
	return s.replicate(index, args, noise{}, func(args []Value) (Value, error) {
		args = paired(args)
		v, holds := args[0], args[1].Numbers
		if v.Len() != len(holds) {
			return v, fault.At(index.At, "%s has %d values, but %s has %d", index.Args[0], v.Len(), index.Args[1], len(holds)).
				Try("take the condition from the same chain or table")
		}
		if !slices.Contains(holds, 1) {
			return v, fault.At(index.Args[1].Start(), "%s never holds, so nothing is left", index.Args[1]).Try("loosen it, or ask for count(%s)", index.Args[1])
		}
		if v.members != nil {
			v.members = those(v.members, holds)
		}
		if isGroup(v) {
			return v.some(holds), nil
		}
		v.Numbers, v.Of.Draws, v.walkers, v.pile, v.replicas = those(v.Numbers, holds), false, 0, nil, nil
		v.exactly, v.recipe = nil, recipeOf("where", args)
		if !slices.ContainsFunc(v.Numbers, portable.NotFinite) {
			v.nonFinite = nil
		}
		return v, nil
	})
}

// some returns the group of the members for which a condition holds.
func (v Value) some(holds []float64) Value {
	positions := those(seq.Indices(len(holds)), holds)
	g := *v.group
	g.size = len(positions)
	return v.withMembers(g, func(i int, all bool) (Value, error) { return v.pick(positions[i], all) })
}

func those[T any](all []T, holds []float64) []T {
	kept := make([]T, 0, int(stats.Sum(holds)))
	for i, x := range all {
		if holds[i] != 0 {
			kept = append(kept, x)
		}
	}
	return kept
}

// named returns the origin of the ith member of a group, from 0.
func (o Origin) named(i int, members []string) Origin {
	if o.Name = fmt.Sprintf("%s[%d]", o.Name, i+1); members != nil {
		o.Member = members[i]
	}
	return o
}
