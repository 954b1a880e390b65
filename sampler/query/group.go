package query

import (
	"slices"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/model"
)

// A group is the draws of each member of a group, or of each row. They are worked
// out only when asked for.
type group struct {
	size int
	// member is told whether the others will be wanted too.
	member func(i int, all bool) (Value, error)
	// rows and draws are the size of the table that asking for all would compute.
	rows, draws int
}

// withMembers returns v as a group like g, but with other members.
func (v Value) withMembers(g group, member func(i int, all bool) (Value, error)) Value {
	// Without the last one kept, a let that uses another twice would double the work.
	last, kept := -1, Value{}
	g.member = func(i int, all bool) (Value, error) {
		if i != last {
			m, err := member(i, all)
			if err != nil {
				return m, err
			}
			last, kept = i, m
			kept.scratch = false
		}
		return kept, nil
	}
	v.group, v.Numbers, v.Scalar, v.replicas = &g, nil, false, nil
	v.drawn, v.estimate, v.turn = false, false, 0
	return v
}

func isGroup(v Value) bool { return v.group != nil }

// perMember returns the group that an operation makes of each member of the groups
// among its arguments. If byRow, a list of data goes with them element by element.
func (s *Scope) perMember(n *formula.Node, args []Value, byRow bool, op operation) (Value, error) {
	first := slices.IndexFunc(args, isGroup)
	g := *args[first].group
	isRows := func(arg Value) bool { return byRow && !arg.Scalar && !arg.drawn && arg.exact == nil }
	for i, arg := range args {
		if (isGroup(arg) || isRows(arg)) && arg.Len() != g.size {
			return Value{}, fault.At(n.At, "%s has %d members, but %s has %d", n.Args[first], g.size, n.Args[i], arg.Len()).
				Try("pick one member of each, as in %s, or derive a value per row in the model", args[first].indexed(n.Args[first], 0))
		}
		if isGroup(arg) && arg.group.rows*arg.group.draws > g.rows*g.draws {
			g.rows, g.draws = arg.group.rows, arg.group.draws
		}
	}
	return descend(args, nil).withMembers(g, func(i int, all bool) (Value, error) {
		own := slices.Clone(args)
		for k, arg := range args {
			var err error
			own[k].scratch = false
			if isGroup(arg) || isRows(arg) {
				if own[k], err = arg.pick(i, all); err != nil {
					return Value{}, err
				}
			}
		}
		return op(own)
	}), nil
}

// checkOrder refuses lists that are of one length, but whose elements do not stand for the same things.
func checkOrder(n *formula.Node, args []Value) error {
	for i, a := range args {
		for k, b := range args {
			switch {
			case a.Len() != b.Len():
			case b.byRow && b.model != nil && a.model != nil && a.model != b.model && shuffles(b.model.Data(), a.names()):
				return fault.At(n.At, "the rows of %s stand for the same things as %s, but in another order", n.Args[k], n.Args[i]).
					Try("put the rows of both models in one order, or pick one of each")
			case a.members == nil:
			case b.members != nil && !slices.Equal(a.members, b.members):
				return fault.At(n.At, "%s and %s do not have the same members in the same order", n.Args[i], n.Args[k]).
					Try("pick from each by name, as in %s['%s']", n.Args[i], a.members[0])
			case a.resorted && b.byRow:
				return fault.At(n.At, "the members of %s ascend, but the rows of %s are in another order", n.Args[i], n.Args[k]).
					Try("sort the rows by the group's column, or derive a value per row in the model")
			}
		}
	}
	return nil
}

// names returns what the elements stand for: the members, or the texts of a column in which each row has its own.
func (v Value) names() []string {
	for _, c := range v.model.Data() {
		if v.members == nil && v.byRow && len(c.Labels) == v.Len() && len(c.Values) == v.Len() {
			return c.Labels
		}
	}
	return v.members
}

// shuffles reports whether a column has some of the names in other places. One of numbers must have them all.
func shuffles(data model.Data, names []string) bool {
	return slices.ContainsFunc(data, func(c model.Column) bool {
		own := c.Labels
		if len(c.Values) != len(names) {
			return false
		} else if own == nil {
			own = seq.Map(c.Values, formula.Exactly)
		}
		found, moved := 0, false
		for i, position := range formula.Positions(own, names) {
			if position > 0 {
				found, moved = found+1, moved || int(position) != i+1
			}
		}
		return moved && len(own) == len(names) && (c.Labels != nil || found == len(names))
	})
}

// indexed writes the ith element of v, which n gives, in a way that is never refused.
func (v Value) indexed(n *formula.Node, i int) string {
	by := &formula.Node{Value: float64(i + 1)}
	if v.members != nil {
		by = &formula.Node{Kind: formula.Text, Name: v.members[i]}
	}
	text := (&formula.Node{Kind: formula.Index, Args: []*formula.Node{n, by}}).String()
	if strings.Contains(text, "'") {
		return text
	}
	return strings.ReplaceAll(text, `"`, "'") // it is to stand between a shortcode's double quotes
}

// replicateMembers is replicate for an operation that gives a group.
func (s *Scope) replicateMembers(n *formula.Node, v Value, args []Value, op operation) Value {
	return v.withMembers(*v.group, func(i int, _ bool) (Value, error) {
		return s.replicate(n, args, noise{}, func(args []Value) (Value, error) {
			g, err := op(args)
			if err != nil || i >= g.Len() {
				return Value{nonFinite: errNoMember}, err
			}
			return g.pick(i, false)
		})
	})
}

var errNoMember = fault.New("a replica has fewer members")

// gather turns a group whose members are one number each into a list.
func (s *Scope) gather(n *formula.Node, v Value) (Value, error) {
	items := make([]Value, v.group.size)
	for i := range items {
		var err error
		switch items[i], err = v.pick(i, true); {
		case err != nil:
			return v, err
		case items[i].drawn:
			return v, nil
		case !items[i].Scalar:
			return v, fault.At(n.At, "%s would give several numbers for each member of %s", n.Name, n.Args[0]).
				Try("pick one member, as in %s, or ask for one number at a time", v.indexed(n.Args[0], 0))
		case items[i].nonFinite != nil:
			return v, items[i].nonFinite
		}
	}
	list, err := s.join(n, items)
	list.members, list.byRow, list.resorted, list.model = v.members, v.byRow, v.resorted, v.model
	list.Of = items[0].Of
	list.Of.Name, list.Of.Member = model.GroupOf(list.Of.Name), ""
	return list, err
}

// wholeGroup is the fault of using a group where one list is needed.
func wholeGroup(n *formula.Node, v Value) error {
	if v.members != nil {
		return fault.At(n.At, "%s is a group of %d", n, v.Len()).Try("pick one, as in %s['%s'], or summarise each, as in mean(%[1]s)", n, v.members[0])
	}
	return fault.At(n.At, "%s has a value for each of %d rows", n, v.Len()).
		Try("pick one, as in %s[1], summarise each, as in mean(%[1]s), or give new data, as in at(%[1]s, {x: 1})", n)
}
