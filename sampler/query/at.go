package query

import (
	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/model"
)

var _ = define("at(quantity, data)", function{special: (*Scope).at})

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
	var given []model.Given
	for _, field := range record.Args {
		g := model.Given{Name: field.Name, At: field.At}
		if text := field.Args[0]; text.Kind == formula.Text {
			g.Text = text.Name
		} else if v, err := s.number(text, as); err != nil {
			return v, err
		} else {
			g.Value = v.Numbers[0]
		}
		given = append(given, g)
	}
	return s.member(member, index, as, given...)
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
