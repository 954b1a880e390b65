package model

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/formula"
)

// A value is an operand together with what the author means by it.
type value struct {
	*formula.Operand
	list      bool
	truth     bool     // it came from a condition
	random    bool     // it depends on an unknown, even a fixed one
	simulated bool     // it depends on a simulate()
	labels    []string // it is text
	density   bool     // it comes from a function such as normal_lpdf
	typed     bool     // it comes from lists written in the code, so its elements are not rows
	full      int      // that of the columns it comes from, if any
	members   *group   // it has an element per member, not per row
}

// A lowering turns a model's expressions into operands of one program.
type lowering struct {
	*Model
	program *formula.Program
	// unknown supplies the operand of an unknown, the first time it is needed.
	unknown func(*statement) (*formula.Operand, error)
	given   map[string]value // new data, by the name of its column
	read    map[string]bool  // the columns that were read, or replaced by new data
	done    map[use]result

	simulations []*simulation
	imitating   map[use]bool // the statements whose simulation is being lowered
	// open holds the columns whose new data is left unsaid. salt stands for the rest of it.
	open map[string]bool
	salt uint64
	// observed has each simulate() give the data that it imitates.
	observed bool
}

// A view is the setting in which an expression is read.
type view struct {
	group *group // one element per member of this group, in place of one per row
	// fitted ignores new data, so that x - mean(x) keeps the mean it was fitted with.
	fitted bool
}

type use struct {
	*statement
	view
}

type result struct {
	value
	err error
}

func (m *Model) lowering(p *formula.Program) *lowering {
	return &lowering{Model: m, program: p, read: map[string]bool{}, done: map[use]result{}, imitating: map[use]bool{}}
}

// number lowers an expression that must not be text.
func (l *lowering) number(n *formula.Node, v view) (value, error) {
	x, err := l.lower(n, v)
	if err == nil && x.labels != nil {
		return x, fault.At(n.Start(), "%s is text (%q), not a number", n, x.labels[0]).
			Try("use it as a group, z[%s], or compare it, %[1]s == %q", n, x.labels[0])
	}
	return x, err
}

func (l *lowering) lower(n *formula.Node, v view) (value, error) {
	if l.program.Cells() > MaxCells {
		return value{}, fault.At(0, "this model is too big: its rows times its operations pass %d", MaxCells).
			Try("use fewer rows or a shorter formula")
	}
	switch n.Kind {
	case formula.Number:
		return value{Operand: formula.Constant(n.Value)}, nil
	case formula.Text:
		return value{Operand: formula.Constant(1), labels: []string{n.Name}}, nil
	case formula.Name:
		return l.name(n, v)
	case formula.Index:
		return l.index(n, v)
	case formula.List:
		return l.list(n, v)
	case formula.Record:
		return l.record(n, v)
	case formula.Call:
		return l.call(n, v)
	}
	return value{}, fault.At(n.Start(), "%s has no meaning in a model", n).Try("use a plain name; a header such as Sepal.Length is sepal_length")
}

func (l *lowering) name(n *formula.Node, v view) (value, error) {
	if s := l.declared[n.Name]; s != nil {
		return l.declaration(s, n.At, v)
	}
	c, found := l.columns[n.Name]
	if !found && n.Name == "pi" {
		return value{Operand: formula.Constant(math.Pi)}, nil
	}
	if !found {
		return value{}, fault.At(n.At, "unknown name %q", n.Name).
			Try("%s", fault.Suggest(n.Name, append(l.Declared(), l.data.Names()...)))
	}
	if c.Err != nil {
		return value{}, c.Err
	}
	if !v.fitted {
		l.read[c.Name] = true
		if x, replaced := l.given[c.Name]; replaced {
			return x, nil
		}
	}
	x := value{Operand: formula.Constant(c.Values...), list: !c.Scalar, labels: c.Labels, full: c.full}
	switch g := v.group; {
	case g == nil || c.Scalar:
	case g.hasRows(x):
		values := g.perMember(c.Values)
		if values == nil {
			return value{}, fault.At(n.At, "%s differs between rows of one %s", n.Name, g.column.Name).
				Try("use it on a line that has a value per row; or take each member's mean, with a line such as m[%s] = mean(%s)", Key(g.column.Name), n.Name)
		}
		x.Operand, x.full = formula.Constant(values...), 0
	case x.Len == len(g.values) && !g.ordered():
		return value{}, g.unordered(n)
	}
	return x, nil
}

// declaration lowers an unknown or a derived quantity, once.
func (l *lowering) declaration(s *statement, at int, v view) (value, error) {
	if s.isUnknown() {
		v = view{}
	} else if s.group != nil {
		v.group = s.group
	}
	key := use{s, v}
	if r, begun := l.done[key]; begun {
		if r.Operand == nil && r.err == nil {
			return value{}, fault.At(at, "%s depends on itself", s.name).Try("define it from other names only")
		}
		return r.value, r.err
	}
	l.done[key] = result{}
	var r result
	if s.isUnknown() {
		r.Operand, r.err = l.unknown(s)
		r.random = true
	} else {
		r.value, r.err = l.derive(s, v)
	}
	if s.group != nil {
		r.list, r.members = true, s.group
	}
	l.done[key] = r
	return r.value, r.err
}

func (l *lowering) derive(s *statement, v view) (value, error) {
	if rows, ok := l.overRows(s.right, s.group); ok {
		if err := l.checkSummaries(s); err != nil {
			return rows, err
		}
		return l.byMember(s, rows)
	}
	x, err := l.lower(s.right, v)
	if err != nil || s.group == nil {
		return x, err
	}
	if err := cmp.Or(l.checkSummaries(s), s.fits(x, s.right)); err != nil {
		return x, err
	}
	if x.Len < s.size() {
		x.Operand = l.program.Pick(x.Operand, formula.Constant(slices.Repeat([]float64{1}, s.size())...))
	}
	return x, nil
}

// fits checks that x has one value, or one for each member that s declares.
func (s *statement) fits(x value, n *formula.Node) error {
	switch {
	case !x.list:
		return nil
	case s.group == nil:
		return fault.At(n.Start(), "%s is a list of %d, but %s is not in the data and so is one unknown", n, x.Len, s.name).
			Try("correct the name to observe a column, or declare a group: %s[column], or %[1]s[row] for one per row", s.name)
	case x.Len != s.size() || x.members != nil && x.members != s.group:
		return fault.At(n.Start(), "%s has %d values, which do not match the %d members of %s", n, x.Len, s.size(), s.left).
			Try("give one value, or one per %s", s.group.column.Name)
	case x.typed && !s.group.ordered():
		return s.group.unordered(n)
	}
	return nil
}

func (l *lowering) list(n *formula.Node, v view) (value, error) {
	if len(n.Args) == 0 {
		return value{}, fault.At(n.At, "this list is empty").Try("give it at least one number")
	}
	joined := value{list: true, typed: true}
	var items []*formula.Operand
	for _, arg := range n.Args {
		x, err := l.number(arg, v)
		if err != nil {
			return x, err
		}
		if x.list {
			return x, fault.At(arg.Start(), "%s is a list within a list", arg).Try("give single numbers")
		}
		items, joined.random, joined.simulated = append(items, x.Operand), joined.random || x.random, joined.simulated || x.simulated
	}
	joined.Operand = l.program.List(items...)
	return joined, nil
}

// record lowers {name: value, ...}, a list that text can pick from as it does from a group.
func (l *lowering) record(n *formula.Node, v view) (value, error) {
	list := &formula.Node{Kind: formula.List, At: n.At}
	members := &group{column: Column{Name: "name"}, written: true}
	for i, field := range n.Args {
		if slices.Contains(members.column.Labels, field.Name) {
			return value{}, fault.At(field.At, "%s is named twice", field.Name).Try("keep one")
		}
		list.Args = append(list.Args, field.Args[0])
		members.column.Labels, members.values = append(members.column.Labels, field.Name), append(members.values, float64(i+1))
	}
	x, err := l.list(list, v)
	x.members, x.typed = members, false
	return x, err
}

// columnsRead lists, as the model names them, the columns that were read.
func (l *lowering) columnsRead() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(l.columns)), func(name string) bool { return !l.read[l.columns[name].Name] })
}
