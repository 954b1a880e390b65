package query

import (
	"errors"
	"fmt"
	"maps"
	"slices"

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
	o := owner{model: c.Model(), chain: c, of: Origin{Chain: n.Name, Name: member.Name}}
	for _, key := range slices.Sorted(maps.Keys(s.Models)) {
		if s.Models[key] == o.model {
			o.of.Model = key
			break
		}
	}
	return o, nil
}

// Unknown returns the jth free unknown of a chain.
func (s *Scope) Unknown(chain string, j int, as Reading) (Value, error) {
	n := &formula.Node{Kind: formula.Name, Name: chain}
	c, err := s.chain(n)
	if err != nil {
		return Value{}, released(err)
	}
	n, err = formula.Parse(chain+"."+c.Names()[j], 0)
	if err != nil {
		return Value{}, err
	}
	return s.evaluate(n, as)
}

// member evaluates owner.name, under an index if there is one, on any new data.
func (s *Scope) member(n, index *formula.Node, as Reading, given ...model.Given) (Value, error) {
	o, err := s.owner(n)
	if err != nil {
		return Value{}, err
	}
	if len(given) == 0 && !slices.Contains(o.model.Declared(), n.Name) {
		v, err := o.column(n)
		if err != nil {
			return v, err
		}
		return s.element(v, index, nil, as)
	}
	q, err := o.model.Quantity(n.Name, n.At, given...)
	if err != nil {
		return Value{}, err
	}
	if len(q.Needs) == 0 {
		v := Value{Numbers: q.Eval(), Scalar: !q.List, Truth: q.Truth, Labels: q.Labels, Of: o.of}
		return s.element(markNonFinite(v, n), index, q.Members, as)
	}
	var draw *formula.Node
	if !q.List { // with no member to pick, an index picks a draw
		draw, index = index, nil
	}
	element, err := s.choose(&o, q, n, index, as)
	if err != nil {
		return Value{}, err
	}
	v, err := s.overChain(o, q, element, n, as)
	if err != nil {
		return Value{}, err
	}
	return s.element(markNonFinite(v, n), draw, nil, as)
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
	return markNonFinite(Value{Numbers: c.Values, Scalar: c.Scalar, Labels: c.Labels, Of: Origin{Model: o.of.Model, Name: n.Name}}, n), nil
}

// relocate moves a fault that has no place in the expression to n. Any other
// error has a place of its own.
func relocate(err error, n *formula.Node) error {
	if f, ok := errors.AsType[*fault.Fault](err); ok {
		return fault.At(n.Start(), "%s", f.What).Try("%s", f.Remedy)
	}
	return foreign{err}
}

// choose returns which element of a quantity that depends on unknowns is meant, from 0.
func (s *Scope) choose(o *owner, q *model.Quantity, n, index *formula.Node, as Reading) (int, error) {
	switch {
	case o.chain == nil:
		return 0, fault.At(n.Start(), "%s is not data, so it has values only in a chain", n.Name).Try("put the name of a chain before the dot")
	case !q.List && index != nil:
		return 0, fault.At(index.At, "%s is not a group", n).Try("remove the brackets")
	case !q.List:
		return 0, nil
	case index == nil && q.Members != nil:
		return 0, fault.At(n.At, "%s is a group of %d", n, q.Formula.Len).Try("pick one, as in %s['%s']", n, q.Members[0])
	case index == nil:
		return 0, fault.At(n.At, "%s has a value for each of %d rows", n, q.Formula.Len).
			Try("pick one, as in %s[1], or give new data, as in at(%[1]s, {x: 1})", n)
	}
	element, err := s.position(index, q.Formula.Len, q.Members, as)
	if o.of.Name = fmt.Sprintf("%s[%d]", n.Name, element+1); err == nil && q.Members != nil {
		o.of.Member = q.Members[element]
	}
	return element, err
}

// overChain computes one element of a quantity wherever the chain has been.
func (s *Scope) overChain(o owner, q *model.Quantity, element int, n *formula.Node, as Reading) (Value, error) {
	c := o.chain
	v := Value{Truth: q.Truth, Labels: q.Labels, Of: o.of}
	if as == Exactly {
		posterior, err := c.Exact()
		if err != nil {
			return v, relocate(err, n)
		}
		m := &mapping{posterior: posterior, size: 1}
		if v.Of.Name != c.Names()[0] {
			m.apply = func(x []float64) []float64 { return compute(c, q, element, len(x), func(int) []float64 { return x }) }
			m.size += q.Work()
			w := termWriter{chain: c, draws: map[string][]float64{}}
			if term := w.write(q.Formula, element); w.obstacle == "" {
				m.markWithin(term)
			} else if v.Truth {
				m.mark("!=", m.over, level(0))
			}
		}
		return m.settle(v, n)
	}
	length, column := c.Walkers*c.Steps, c.Path
	if v.walkers, v.Of.Draws = c.Walkers, as == KeptDraws; v.Of.Draws {
		length, column = c.Walkers*(c.Steps-c.Burn), func(j int) []float64 { return c.Pile(j).Values }
	}
	if j := slices.Index(c.Names(), v.Of.Name); j >= 0 {
		if v.Numbers = column(j); v.Of.Draws {
			v.pile = c.Pile(j)
		}
		return v, nil
	}
	// A row costs far less here than a number that is stored.
	if err := s.spend(n, length*(1+q.Work()/16)); err != nil {
		return v, err
	}
	v.Numbers = compute(c, q, element, length, column)
	return v, nil
}

// compute evaluates a quantity at each of some points, given by a column per free unknown.
func compute(c *sampler.Chain, q *model.Quantity, element, length int, column func(j int) []float64) []float64 {
	var free []int
	var columns [][]float64
	for _, i := range q.Needs {
		j, fixed := c.Column(i)
		if q.Point[i] = fixed; j >= 0 {
			free, columns = append(free, i), append(columns, column(j))
		}
	}
	numbers := make([]float64, length)
	for t := range numbers {
		repeat := t > 0
		for k, i := range free {
			repeat = repeat && q.Point[i] == columns[k][t]
			q.Point[i] = columns[k][t]
		}
		if repeat {
			numbers[t] = numbers[t-1]
		} else {
			numbers[t] = q.Eval()[element]
		}
	}
	return numbers
}
