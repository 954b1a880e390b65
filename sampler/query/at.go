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
	n, err := formula.Parse(src, 0)
	if err != nil {
		return Value{}, err
	}
	s.work = 0
	v, err := s.on(n, atMost(draws), given)
	return v, released(err)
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

// target splits chain.name or chain.name[i], following lets that merely rename it.
func (s *Scope) target(n *formula.Node) (member, index *formula.Node, err error) {
	member = n
	for depth := 0; member.Kind == formula.Name && depth < MaxLetDepth; depth++ {
		renamed, err := formula.Parse(s.Lets[member.Name], 0)
		if err != nil {
			break
		}
		for part := range renamed.All() {
			part.At = n.At
		}
		member = renamed
	}
	if member.Kind == formula.Index {
		member, index = member.Args[0], member
	}
	if member.Kind != formula.Member {
		return nil, nil, fault.At(n.Start(), "%s is not a derived quantity", n).Try("name one after its chain, as in walk.expected")
	}
	return member, index, nil
}
