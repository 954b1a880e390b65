package query

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/formula"
)

// A LetError is a fault at a byte of a let's own text.
type LetError struct {
	Name string
	Err  error
}

func (e *LetError) Error() string { return "in " + e.Name + ": " + e.Err.Error() }

func (e *LetError) Unwrap() error { return e.Err }

func (s *Scope) let(n *formula.Node, as Reading) (Value, error) {
	name, q := n.Name, question{n.Name, as}
	src, found := s.Lets[name]
	if !found && name == "pi" {
		return scalar(math.Pi), nil
	} else if !found {
		return Value{}, s.unknownName(n)
	}
	if v, known := s.known[q]; known {
		return v, nil
	}
	if i := slices.Index(s.open, name); i >= 0 {
		return Value{}, fault.At(n.At, "%s depends on itself: %s uses %[1]s", name, strings.Join(s.open[i:], " uses ")).
			Try("define it from other names only")
	}
	if len(s.open) == MaxLetDepth {
		return Value{}, fault.At(n.At, "lets are nested more than %d deep", MaxLetDepth).Try("join some of them into one")
	}
	tree, err := formula.Parse(src, 0)
	if err != nil {
		return Value{}, inLet(name, err)
	}
	s.open = append(s.open, name)
	v, err := s.eval(tree, as)
	s.open = s.open[:len(s.open)-1]
	if err != nil {
		return Value{}, inLet(name, err)
	}
	v.nonFinite = inLet(name, v.nonFinite)
	if inner := v; isGroup(v) {
		v = v.withMembers(*v.group, func(i int, all bool) (Value, error) {
			member, err := inner.pick(i, all)
			member.nonFinite = inLet(name, member.nonFinite)
			return member, inLet(name, err)
		})
	}
	if len(v.Numbers) >= large {
		return v, nil
	}
	return s.remember(q, v), nil
}

// inLet places an error in a let, unless it has a place already.
func inLet(name string, err error) error {
	_, isForeign := errors.AsType[foreign](err)
	if _, placed := errors.AsType[*LetError](err); err == nil || isForeign || placed {
		return err
	}
	return &LetError{name, err}
}

func (s *Scope) unknownName(n *formula.Node) error {
	if s.Chains[n.Name] != nil {
		return fault.At(n.At, "%s is a chain, not a number", n.Name).Try("name one of its unknowns after a dot, or write accept(%s)", n.Name)
	}
	if s.Models[n.Name] != nil {
		return fault.At(n.At, "%s is a model, not a number", n.Name).Try("name one of its columns after a dot")
	}
	for _, key := range slices.Sorted(maps.Keys(s.Models)) {
		m := s.Models[key]
		if _, found := m.Data().Find(n.Name); found {
			return fault.At(n.At, "unknown name %q", n.Name).Try("did you mean %s.%s?", key, n.Name)
		}
		if slices.Contains(m.Declared(), n.Name) {
			return fault.At(n.At, "unknown name %q", n.Name).Try("put the name of a chain and a dot before it")
		}
	}
	known := slices.AppendSeq(s.owners(), maps.Keys(s.Lets))
	return fault.At(n.At, "unknown name %q", n.Name).Try("%s", fault.Suggest(n.Name, known))
}

// owners lists the names that can stand before a dot.
func (s *Scope) owners() []string {
	return slices.AppendSeq(slices.Collect(maps.Keys(s.Chains)), maps.Keys(s.Models))
}
