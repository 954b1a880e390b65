// Package query evaluates the expressions that pages ask of chains and data,
// such as "quantile(walk.p, 0.05)".
package query

import (
	"errors"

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
	// ModelOf names each chain's model, of which the chain may have a version with other data.
	ModelOf map[string]string
	Lets    map[string]string

	known      map[question]Value
	remembered int
	terrains   map[*sampler.Chain]*terrain
	open       []string // the lets being evaluated, outermost first
	work       int
}

// A Reading says what chain.x stands for.
type Reading int

// The readings. One above 0 is of no more than so many kept draws, evenly spaced.
const (
	KeptDraws Reading = -iota
	EveryStep         // burn-in included, walker after walker
	Exactly           // the true posterior
)

type question struct {
	text string
	as   Reading
}

// foreign marks an error that lies in no expression: a chain's, or a column's.
type foreign struct{ error }

// Eval returns the value of an expression, all of whose numbers are finite.
func (s *Scope) Eval(src string) (Value, error) { return s.answer(src, KeptDraws) }

// Path is [Scope.Eval] with chain.x standing for every step, burn-in included,
// walker after walker.
func (s *Scope) Path(src string) (Value, error) { return s.answer(src, EveryStep) }

// Exact is exact(src).
func (s *Scope) Exact(src string) (Value, error) {
	return ask(s, src, func(n *formula.Node) (Value, error) {
		return s.single(&formula.Node{Kind: formula.Call, Name: "exact", Args: []*formula.Node{n}}, KeptDraws)
	})
}

func (s *Scope) answer(src string, as Reading) (Value, error) {
	return ask(s, src, func(n *formula.Node) (Value, error) { return s.single(n, as) })
}

// Verify returns the mistake in a let, which may also be a whole group.
func (s *Scope) Verify(let string) error {
	s.work = 0
	v, err := s.finite(&formula.Node{Kind: formula.Name, Name: let}, KeptDraws)
	if err == nil && isGroup(v) {
		_, err = v.pick(0, false)
	}
	return released(err)
}

// ask parses a question from outside, and answers it with a fresh allowance of work.
func ask[T any](s *Scope, src string, answer func(*formula.Node) (T, error)) (v T, err error) {
	n, err := formula.Parse(src, 0)
	if err != nil {
		return v, err
	}
	s.work = 0
	v, err = answer(n)
	return v, released(err)
}

// test is ask for a question whose only answer is a mistake.
func (s *Scope) test(src string, check func(*formula.Node) error) error {
	_, err := ask(s, src, func(n *formula.Node) (bool, error) { return true, check(n) })
	return err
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
		if v.estimate {
			v.exactly = func() (Value, error) { return s.eval(n, Exactly) }
		}
		if size := len(v.Numbers) * (1 + len(v.replicas)); v.nonFinite == nil && !isGroup(v) && s.remembered+size <= mostRemembered {
			s.remembered += size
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
		return s.member(n, as)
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

// single evaluates an expression that must be finite, and not a whole group.
func (s *Scope) single(n *formula.Node, as Reading) (Value, error) {
	v, err := s.finite(n, as)
	if err == nil && isGroup(v) {
		return v, wholeGroup(n, v)
	}
	return v, err
}

// plainList evaluates an expression that must be finite, and neither text nor a whole group.
func (s *Scope) plainList(n *formula.Node, as Reading) (Value, error) {
	v, err := s.numbers(n, as)
	if err == nil && isGroup(v) {
		return v, wholeGroup(n, v)
	}
	return v, err
}

// number evaluates an expression that must be one finite number.
func (s *Scope) number(n *formula.Node, as Reading) (Value, error) {
	v, err := s.plainList(n, as)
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
