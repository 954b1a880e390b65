// Package query evaluates the expressions that pages ask of chains and data,
// such as "quantile(walk.p, 0.05)".
package query

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/model"
)

// Limits on one evaluation.
const (
	MaxLetDepth = 100
	MaxWork     = 300_000_000 // numbers computed
)

// mostRemembered bounds the numbers that a scope keeps for later, beyond its lets.
const mostRemembered = 4_000_000

// A Scope holds the names that expressions can use. It remembers what it has
// computed, so its maps must not change, and it is for one goroutine.
type Scope struct {
	Models map[string]*model.Model
	// Chains are run only when an expression needs them. An error is passed on unchanged.
	Chains map[string]func() (*sampler.Chain, error)
	Lets   map[string]string

	known      map[question]Value
	remembered int
	open       []string // the lets being evaluated, outermost first
	work       int
}

// A Reading says what chain.x stands for.
type Reading int

// The readings.
const (
	KeptDraws Reading = iota
	EveryStep         // burn-in included, walker after walker
	Exactly           // the true posterior
)

type question struct {
	text string
	as   Reading
}

// A LetError is a fault at a byte of a let's own text.
type LetError struct {
	Name string
	Err  error
}

func (e *LetError) Error() string { return "in " + e.Name + ": " + e.Err.Error() }

func (e *LetError) Unwrap() error { return e.Err }

// foreign marks an error that lies in no expression: a chain's, or a column's.
type foreign struct{ error }

// Eval returns the value of an expression, all of whose numbers are finite.
func (s *Scope) Eval(src string) (Value, error) { return s.answer(src, KeptDraws) }

// Path is [Scope.Eval] with chain.x standing for every step, burn-in included,
// walker after walker.
func (s *Scope) Path(src string) (Value, error) { return s.answer(src, EveryStep) }

// Exact is exact(src).
func (s *Scope) Exact(src string) (Value, error) {
	n, err := formula.Parse(src, 0)
	if err != nil {
		return Value{}, err
	}
	return s.evaluate(&formula.Node{Kind: formula.Call, Name: "exact", Args: []*formula.Node{n}}, KeptDraws)
}

func (s *Scope) answer(src string, as Reading) (Value, error) {
	n, err := formula.Parse(src, 0)
	if err != nil {
		return Value{}, err
	}
	return s.evaluate(n, as)
}

func (s *Scope) evaluate(n *formula.Node, as Reading) (Value, error) {
	s.work = 0
	v, err := s.finite(n, as)
	return v, released(err)
}

func released(err error) error {
	if f, ok := errors.AsType[foreign](err); ok {
		return f.error
	}
	return err
}

// finite evaluates an expression in which a NaN or an infinity is a mistake.
func (s *Scope) finite(n *formula.Node, as Reading) (Value, error) {
	q := question{n.String(), as}
	v, known := s.known[q]
	if !known {
		var err error
		if v, err = s.eval(n, as); err != nil {
			return Value{}, err
		}
		if v.nonFinite == nil && s.remembered+len(v.Numbers) <= mostRemembered {
			s.remembered += len(v.Numbers)
			v = s.remember(q, v)
		}
	}
	if v.nonFinite != nil {
		return Value{}, v.nonFinite
	}
	return v, nil
}

func (s *Scope) remember(q question, v Value) Value {
	if s.known == nil {
		s.known = map[question]Value{}
	}
	v.pile = v.Pile()
	s.known[q] = v
	return v
}

// spend counts work that is about to be done.
func (s *Scope) spend(n *formula.Node, work int) error {
	if s.work += work; s.work > MaxWork {
		return fault.At(n.At, "this expression computes more than %d numbers", MaxWork).Try("shorten it, or the chain")
	}
	return nil
}

func (s *Scope) eval(n *formula.Node, as Reading) (Value, error) {
	switch n.Kind {
	case formula.Number:
		return scalar(n.Value), nil
	case formula.Text:
		return Value{Numbers: []float64{1}, Scalar: true, Labels: []string{n.Name}}, nil
	case formula.Name:
		return s.let(n, as)
	case formula.Member:
		return s.member(n, nil, as)
	case formula.Index:
		return s.index(n, as)
	case formula.List:
		return s.list(n, as)
	case formula.Call:
		if elementwise, err := formula.Elementwise(n); err != nil {
			return Value{}, err
		} else if elementwise {
			return s.elementwise(n, as)
		}
		return s.call(n, as)
	}
	return Value{}, fault.At(n.At, "braces belong only in at()").Try("write a list as [1, 2]")
}

func (s *Scope) let(n *formula.Node, as Reading) (Value, error) {
	name, q := n.Name, question{n.Name, as}
	src, found := s.Lets[name]
	if !found {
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

// number evaluates an expression that must be one finite number.
func (s *Scope) number(n *formula.Node, as Reading) (Value, error) {
	v, err := s.numbers(n, as)
	if err == nil && !v.Scalar {
		return v, fault.At(n.Start(), "%s is a list, where one number is needed", n).Try("summarise it, as in mean(%s)", n)
	}
	return v, err
}

// numbers evaluates an expression that must be finite, and not text.
func (s *Scope) numbers(n *formula.Node, as Reading) (Value, error) {
	v, err := s.finite(n, as)
	if err == nil && v.Labels != nil {
		return v, isText(n, v)
	}
	return v, err
}

func isText(n *formula.Node, v Value) error {
	return fault.At(n.Start(), "%s is text, not a number", n).Try("compare it, as in %s == %q", n, v.Labels[0])
}

func (s *Scope) list(n *formula.Node, as Reading) (Value, error) {
	if len(n.Args) == 0 {
		return Value{}, fault.At(n.At, "this list is empty").Try("give it at least one number")
	}
	items, numbers := make([]Value, len(n.Args)), make([]float64, len(n.Args))
	truth := true
	for i, arg := range n.Args {
		var err error
		if items[i], err = s.number(arg, as); err != nil {
			return Value{}, err
		}
		numbers[i], truth = items[i].Numbers[0], truth && items[i].Truth
	}
	v := descend(items, items)
	v.Numbers, v.Scalar, v.Truth = numbers, false, truth
	return v, nil
}

func (s *Scope) index(n *formula.Node, as Reading) (Value, error) {
	if n.Args[0].Kind == formula.Member {
		return s.member(n.Args[0], n, as)
	}
	list, err := s.finite(n.Args[0], as)
	if err != nil {
		return list, err
	}
	return s.element(list, n, nil, as)
}

// element applies an index to a list, whose elements may be the members of a group.
func (s *Scope) element(list Value, index *formula.Node, members []string, as Reading) (Value, error) {
	if index == nil {
		return list, nil
	}
	if list.Scalar || list.Weights != nil {
		return list, fault.At(index.At, "%s is not a list, so it has no elements", index.Args[0]).Try("remove the brackets")
	}
	i, err := s.position(index, len(list.Numbers), members, as)
	if err != nil {
		return list, err
	}
	v := list.figure(true, list.Numbers[i])
	v.Truth, v.Labels = list.Truth, list.Labels
	if notFinite(v.Numbers[0]) {
		v.nonFinite = list.nonFinite
	}
	return v, nil
}

// position returns where an index points, from 0.
func (s *Scope) position(index *formula.Node, length int, members []string, as Reading) (int, error) {
	by := index.Args[1]
	if by.Kind == formula.Text && members != nil {
		if i := slices.Index(members, by.Name); i >= 0 {
			return i, nil
		}
		return 0, fault.At(by.At, "%s has no member %q", index.Args[0], by.Name).Try("%s", fault.Suggest(by.Name, members))
	}
	if _, isLet := s.Lets[by.Name]; by.Kind == formula.Name && !isLet && slices.Contains(members, by.Name) {
		return 0, fault.At(by.At, "a member's name needs quotes").Try("write %s['%s']", index.Args[0], by.Name)
	}
	v, err := s.number(by, as)
	if err != nil {
		return 0, err
	}
	return int(v.Numbers[0]) - 1, formula.CheckPosition(index, v.Numbers[0], length)
}
