package model

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/stats"
)

// A factor is one ~ statement with its arguments lowered: one factor of the height.
type factor struct {
	*statement
	program *formula.Program
	args    map[string]value // by parameter, with "x" for the value on the left
}

// factor lowers the arguments of s. The caller supplies the value on the left.
func (l *lowering) factor(s *statement) (*factor, error) {
	f := &factor{statement: s, program: l.program, args: map[string]value{}}
	for i, n := range s.right.Args {
		v := view{group: s.group}
		if s.family.ListParam {
			v = view{}
		}
		x, err := l.number(n, v)
		switch {
		case err != nil:
		case s.family.ListParam && !x.list:
			err = fault.At(n.Start(), "%s needs a list, but %s is one number", s.family.Name, n).Try("give a column, or a list such as [1, 2, 3]")
		case s.isUnknown() && !s.family.ListParam:
			err = s.fits(x, n)
		}
		if err != nil {
			return nil, err
		}
		f.args[s.family.Params[i]] = x
	}
	return f, nil
}

// observation lowers a statement whose left side is data.
func (l *lowering) observation(s *statement) (*factor, error) {
	lower := l.number
	if s.family.ListParam {
		lower = l.lower // a text stands for its position among the labels
	}
	x, err := lower(s.left, view{})
	if err != nil {
		return nil, err
	}
	if x.random {
		return nil, fault.At(s.left.Start(), "%s is derived from unknowns, so it cannot have a distribution of its own", s.left).
			Try("put only data or a new name before ~")
	}
	f, err := l.factor(s)
	if err != nil {
		return nil, err
	}
	nodes, args := []*formula.Node{s.left}, []value{x}
	for i, param := range s.family.Params {
		arg := f.args[param]
		arg.list = arg.list && !s.family.ListParam
		nodes, args = append(nodes, s.right.Args[i]), append(args, arg)
	}
	shape, err := align(nodes, args, view{})
	switch {
	case err != nil:
		return nil, err
	case shape.list && !x.list:
		return nil, fault.At(s.left.Start(), "%s is one number, but its distribution has a value per row", s.left).
			Try("give it as a list of the same length")
	}
	f.args["x"] = x
	if err := f.check(); err != nil {
		return nil, err
	}
	if !shape.random {
		return nil, fault.At(s.left.Start(), "%s is in the data, so this line is an observation, but it holds no unknown", s.left).
			Try("use an unknown in it; or, to declare one, choose a name that is not in the data")
	}
	return f, nil
}

// parsed holds the tree of each formula of package dist that has been needed.
var parsed sync.Map

func tree(src string) *formula.Node {
	if n, ok := parsed.Load(src); ok {
		return n.(*formula.Node)
	}
	n, err := formula.Parse(src, 0)
	if err != nil {
		panic(fmt.Sprintf("package dist has a bad formula, %s: %v", src, err))
	}
	parsed.Store(src, n)
	return n
}

// formula lowers one of the distribution's own formulas.
func (f *factor) formula(src string) *formula.Operand { return f.expand(tree(src)) }

func (f *factor) expand(n *formula.Node) *formula.Operand {
	args := make([]*formula.Operand, len(n.Args))
	for i, arg := range n.Args {
		args[i] = f.expand(arg)
	}
	switch {
	case n.Kind == formula.Number:
		return formula.Constant(n.Value)
	case n.Kind == formula.Name:
		return f.args[n.Name].Operand
	case n.Kind == formula.Index:
		return f.program.Pick(args[0], args[1])
	case n.Name == "count":
		return formula.Constant(float64(args[0].Len))
	case stats.Summary(n.Name) != nil:
		return f.program.Summarise(n.Name, args[0])
	}
	return f.program.Apply(n.Name, args...)
}

// addTo multiplies the height by this factor.
func (f *factor) addTo(total *formula.Total) {
	for _, rule := range f.family.Rules {
		if holds := f.formula(rule.Holds); holds.Known() == nil {
			total.Require(holds)
		}
	}
	height := f.formula(f.family.LogHeight)
	// Where it does not depend on x, as for uniform, it still counts once per row.
	rows := formula.Constant(float64(f.args["x"].Len / height.Len))
	total.Add(f.program.Apply("*", rows, height))
}

// check refuses whatever is known to give zero height before any step is taken.
func (f *factor) check() error {
	for _, param := range append([]string{"x"}, f.family.Params...) {
		if row := slices.IndexFunc(f.args[param].Known(), notFinite); row >= 0 {
			return fault.At(f.node(param).Start(), "%s", f.quote(param, row)).Try("look for a division by 0, or the log or root of too low a number")
		}
	}
	for _, rule := range f.family.Rules {
		if row, broken := f.breaks(tree(rule.Holds)); broken != nil {
			return f.blame(broken, row, "needs "+rule.Needs)
		}
	}
	if row := slices.IndexFunc(f.formula(f.family.LogHeight).Known(), notFinite); row >= 0 {
		return f.blame(tree(f.family.LogHeight), row, "gives this no chance")
	}
	return nil
}

// breaks finds a part of a rule that is false whatever the unknowns are.
func (f *factor) breaks(rule *formula.Node) (row int, part *formula.Node) {
	if rule.Is("and") {
		if row, part = f.breaks(rule.Args[0]); part != nil {
			return row, part
		}
		return f.breaks(rule.Args[1])
	}
	if row = slices.Index(f.expand(rule).Known(), 0); row < 0 {
		return 0, nil
	}
	return row, rule
}

func (f *factor) blame(n *formula.Node, row int, complaint string) error {
	used := names(n)
	var quotes []string
	at := -1
	for _, param := range append([]string{"x"}, f.family.Params...) {
		if _, ok := used[param]; !ok {
			continue
		}
		if at < 0 {
			at = f.node(param).Start()
		}
		if _, perRow := used["x"]; param == "x" || !perRow || !f.family.ListParam {
			quotes = append(quotes, f.quote(param, row))
		}
	}
	return fault.At(max(at, 0), "%s, but %s %s", strings.Join(quotes, " and "), f.family.Name, complaint).
		Try("correct the value, or choose another distribution than %s", f.family.Usage())
}

func (f *factor) node(param string) *formula.Node {
	if i := slices.Index(f.family.Params, param); i >= 0 {
		return f.right.Args[i]
	}
	return f.left
}

// quote says what a parameter is in one row, in the author's words if it has any.
func (f *factor) quote(param string, row int) string {
	n, x := f.node(param), f.args[param]
	name := n.String()
	if len(names(n)) == 0 && param != "x" {
		name = param
	}
	if x.Len == 1 {
		return name + " is " + formula.Exactly(x.Known()[0])
	}
	place := "in row"
	if f.group != nil {
		place = "for member"
	}
	return fmt.Sprintf("%s is %s %s %d", name, formula.Exactly(x.Known()[row]), place, row+1)
}

func notFinite(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }
