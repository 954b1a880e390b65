package query

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/model"
)

// An owner is what stands before a dot: a model, or a chain with its model.
type owner struct {
	model *model.Model
	chain *sampler.Chain
	of    Origin
}

func (s *Scope) chain(n *formula.Node) (*sampler.Chain, error) {
	run := s.Chains[n.Name]
	if n.Kind != formula.Name || run == nil {
		return nil, fault.At(n.Start(), "%s is not a chain", n).Try("%s", fault.Suggest(n.String(), slices.Collect(maps.Keys(s.Chains))))
	}
	c, err := run()
	if err != nil {
		return nil, foreign{err}
	}
	return c, nil
}

func (s *Scope) owner(member *formula.Node) (owner, error) {
	n := member.Args[0]
	m := s.Models[n.Name]
	switch {
	case n.Kind != formula.Name || m == nil && s.Chains[n.Name] == nil:
		return owner{}, fault.At(n.Start(), "%s is not a chain or a model", n).Try("%s", fault.Suggest(n.String(), s.owners()))
	case s.Chains[n.Name] == nil:
		return owner{model: m, of: Origin{Model: n.Name, Name: member.Name}}, nil
	}
	c, err := s.chain(n)
	if err != nil {
		return owner{}, err
	}
	return s.chainOwner(c, n.Name, member.Name), nil
}

func (s *Scope) chainOwner(c *sampler.Chain, chain, name string) owner {
	return owner{model: c.Model(), chain: c, of: Origin{Model: s.ModelOf[chain], Chain: chain, Name: name}}
}

// Unknown returns the jth free unknown of a chain.
func (s *Scope) Unknown(chain string, j int, as Reading) (Value, error) {
	s.work = 0
	n := &formula.Node{Kind: formula.Member, Args: []*formula.Node{{Kind: formula.Name, Name: chain}}}
	c, err := s.chain(n.Args[0])
	if err != nil {
		return Value{}, released(err)
	}
	name := c.Names()[j]
	n.Name = model.GroupOf(name)
	q := question{n.String(), as}
	v, known := s.known[q] // a group of thousands is asked for once per member
	if !known {
		if v, err = s.finite(n, as); err != nil {
			return v, released(err)
		}
		s.remember(q, v)
	}
	if position, err := strconv.Atoi(strings.Trim(name[len(n.Name):], "[]")); err == nil {
		v, err = v.pick(position-1, false)
		return v, released(err)
	}
	return v, nil
}

// member evaluates owner.name, on any new data.
func (s *Scope) member(n *formula.Node, as Reading, given ...model.Given) (Value, error) {
	o, err := s.owner(n)
	if err != nil {
		return Value{}, err
	}
	if len(given) == 0 && !slices.Contains(o.model.Declared(), n.Name) {
		return o.column(n)
	}
	q, err := o.model.Quantity(n.Name, n.At, given...)
	switch {
	case err != nil:
		return Value{}, err
	case len(q.Needs) == 0 && !q.Simulated:
		v := o.shape(q)
		v.Numbers = q.Eval()
		return markNonFinite(v, n), nil
	case o.chain == nil:
		return Value{}, needsChain(n)
	case q.List:
		return s.source(o, q, n, as).members(), nil
	}
	return s.source(o, q, n, as).value(0, o.of)
}

// shape returns a quantity's value, still without numbers.
func (o owner) shape(q *model.Quantity) Value {
	return Value{
		Scalar: !q.List, Truth: q.Truth, Labels: q.Labels, Of: o.of, members: q.Members, byRow: q.List && q.Members == nil, model: o.model,
		resorted: !slices.IsSorted(q.MemberOf), // members that are numbers ascend, whatever the order of their rows
	}
}

func needsChain(n *formula.Node) error {
	return fault.At(n.Start(), "%s is not data, so it has values only in a chain", n.Name).Try("put the name of a chain before the dot")
}

func (o owner) column(n *formula.Node) (Value, error) {
	data := o.model.Data()
	c, found := data.Find(n.Name)
	switch {
	case !found:
		return Value{}, fault.At(n.At, "%s has nothing called %q", n.Args[0], n.Name).
			Try("%s", fault.Suggest(n.Name, append(o.model.Declared(), data.Names()...)))
	case c.Err != nil:
		return Value{}, relocate(c.Err, n)
	case len(c.Values) == 0:
		return Value{}, fault.At(n.At, "%s has no values", n).Try("give it at least one")
	}
	return markNonFinite(Value{Numbers: c.Values, Scalar: c.Scalar, Labels: c.Labels, Of: Origin{Model: o.of.Model, Name: n.Name}, byRow: !c.Scalar, model: o.model}, n), nil
}

// relocate moves a fault that has no place in the expression to n. Any other
// error has a place of its own.
func relocate(err error, n *formula.Node) error {
	if errors.As(err, new(*fault.Fault)) {
		return fault.Move(err, n.Start())
	}
	return foreign{err}
}
