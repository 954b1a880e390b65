package query

import (
	"cmp"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/model"
)

var _ = define("at(quantity, data)", function{special: (*Scope).at})

// At is at(src, {…}) on at most so many evenly spaced draws.
func (s *Scope) At(src string, draws int, given ...model.Given) (Value, error) {
	return ask(s, src, func(n *formula.Node) (Value, error) { return s.on(n, Reading(draws), given) })
}

func (s *Scope) on(n *formula.Node, as Reading, given []model.Given) (Value, error) {
	member, index, err := s.target(n)
	if err != nil {
		return Value{}, err
	}
	v, err := s.member(member, as, given...)
	if err == nil {
		v, err = s.element(v, index, as)
	}
	if err == nil && isGroup(v) {
		err = wholeGroup(n, v)
	}
	return v, cmp.Or(err, v.nonFinite)
}

// at evaluates at(chain.derived, {column: value, ...}).
func (s *Scope) at(n *formula.Node, as Reading) (Value, error) {
	member, index, err := s.target(n.Args[0])
	if err != nil {
		return Value{}, err
	}
	record := n.Args[1]
	if record.Kind != formula.Record || len(record.Args) == 0 {
		return Value{}, fault.At(record.Start(), "at needs new data in braces").Try("write at(%s, {x: 1})", n.Args[0])
	}
	values := make([]Value, len(record.Args))
	for i, field := range record.Args {
		read := number
		if field.Args[0].Kind == formula.Text {
			read = anything
		}
		if values[i], err = read(s, field.Args[0], as); err != nil {
			return Value{}, err
		}
	}
	v, err := s.replicate(n, values, noise{}, func(values []Value) (Value, error) {
		given := make([]model.Given, len(values))
		for i, field := range record.Args {
			if given[i] = (model.Given{Name: field.Name, At: field.At, Value: values[i].Numbers[0]}); values[i].Labels != nil {
				given[i].Text = values[i].Labels[0]
			}
		}
		return s.member(member, as, given...)
	})
	if err != nil {
		return v, err
	}
	return s.element(v, index, as)
}

// Input returns the data of some name, if the formula of chain.derived reads it.
func (s *Scope) Input(src, name string) (model.Column, bool, error) {
	n, err := formula.Parse(src, 0)
	if err == nil {
		n, _, err = s.target(n)
	}
	var o owner
	if err == nil {
		o, err = s.owner(n)
	}
	if err != nil {
		return model.Column{}, false, released(err)
	}
	column, reads := o.model.Input(n.Name, name)
	return column, reads, nil
}

// renamed returns what n stands for, if it is the name of a let, and else n.
func (s *Scope) renamed(n *formula.Node) *formula.Node {
	for depth := 0; n.Kind == formula.Name && depth < MaxLetDepth; depth++ {
		renamed, err := formula.Parse(s.Lets[n.Name], 0)
		if err != nil {
			break
		}
		for part := range renamed.All() {
			part.At = n.At
		}
		n = renamed
	}
	return n
}

// inModel writes an expression as a model would have it, with no chain or model before a name.
func inModel(n *formula.Node) *formula.Node {
	return n.Rewrite(func(part *formula.Node) *formula.Node {
		if part.Kind == formula.Member {
			return &formula.Node{Kind: formula.Name, Name: part.Name}
		}
		return part
	})
}

// target splits chain.name or chain.name[i], following lets that merely rename it.
func (s *Scope) target(n *formula.Node) (member, index *formula.Node, err error) {
	if member = s.renamed(n); member.Kind == formula.Index {
		member, index = member.Args[0], member
	}
	elementwise, _ := formula.Elementwise(member)
	for part := range member.All() {
		if elementwise && member.Kind == formula.Call && part.Kind == formula.Member && s.Chains[part.Args[0].Name] != nil {
			return nil, nil, fault.At(n.Start(), "only a quantity of the model can be worked out on new data, and %s is a formula of the page's", n).
				Try("define it in the model, as in expected = %s, and write %s.expected", inModel(member), part.Args[0])
		}
	}
	if member.Kind != formula.Member {
		return nil, nil, fault.At(n.Start(), "%s is not a derived quantity", n).Try("name one after its chain, as in walk.expected")
	}
	return member, index, nil
}
