package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/internal/portable"
)

// A factor is one ~ statement with its arguments lowered: one factor of the height.
type factor struct {
	*statement
	program *formula.Program
	args    map[string]value // by parameter, with "x" for the value on the left
}

// factor lowers the arguments of s. The caller supplies the value on the left.
func (l *lowering) factor(s *statement) (*factor, error) {
	f, err := l.arguments(s, view{group: s.group})
	for i := 0; err == nil && s.isUnknown() && i < len(s.right.Args); i++ {
		if param, n := s.family.Params[i], s.right.Args[i]; s.family.IsList(param) {
			err = f.args[param].checkOrder(n)
		} else {
			err = s.fits(f.args[param], n)
		}
	}
	return f, err
}

// arguments lowers the arguments of s in any view.
func (l *lowering) arguments(s *statement, v view) (*factor, error) {
	if s.law != nil {
		if err := l.checkLists(s.law); err != nil {
			return nil, err
		}
	}
	f := &factor{statement: s, program: l.program, args: map[string]value{}}
	for i, n := range s.right.Args {
		param, v := s.family.Params[i], v
		if s.family.IsList(param) {
			v.group = nil
		}
		x, err := l.number(n, v)
		switch {
		case err != nil:
			return nil, err
		case s.family.IsList(param) && !x.list:
			return nil, fault.At(n.Start(), "%s needs a list, but %s is one number", s.family.Name, n).Try("give a column, or a list such as [1, 2, 3]")
		case x.simulated:
			return nil, fault.At(n.Start(), "%s is simulated afterwards from the draws, so the height cannot depend on it", n).
				Try("declare it as an unknown, with ~")
		}
		f.args[param] = x
	}
	return f, nil
}

// shape returns what the arguments, and any value on the left, have in common.
func (f *factor) shape(v view) (value, error) {
	var nodes []*formula.Node
	var args []value
	for _, param := range f.params() {
		if arg, given := f.args[param]; given {
			arg.list = arg.list && !f.family.IsList(param)
			nodes, args = append(nodes, f.node(param)), append(args, arg)
		}
	}
	return align(nodes, args, v)
}

// params lists the parameters after "x".
func (f *factor) params() []string { return append([]string{"x"}, f.family.Params...) }

// observation lowers a statement whose left side is data, or that adds to the target.
func (l *lowering) observation(s *statement) (*factor, error) {
	x, err := l.lower(s.left, view{})
	switch {
	case err != nil:
		return nil, err
	case x.random:
		return nil, fault.At(s.left.Start(), "%s is derived from unknowns, so it cannot have a distribution of its own", s.left).
			Try("put only data or a new name before ~")
	}
	f, err := l.factor(s)
	if err != nil {
		return nil, err
	}
	if s.isTarget() {
		if f.args["x"] = f.args["term"]; !f.args["term"].random {
			return nil, fault.At(s.left.At, "this adds the same to the height everywhere").Try("use an unknown in it, or remove the line")
		}
		return f, nil
	}
	if f.args["x"], err = f.numbered(x); err != nil {
		return nil, err
	}
	shape, err := f.shape(view{})
	switch {
	case err != nil:
		return nil, err
	case shape.list && !x.list:
		return nil, fault.At(s.left.Start(), "%s is one number, but its distribution has a value per row", s.left).
			Try("give it as a list of the same length")
	}
	if err := f.check(); err != nil {
		return nil, err
	}
	if !shape.random {
		return nil, fault.At(s.left.Start(), "%s is in the data, so this line is an observation, but it holds no unknown", s.left).
			Try("use an unknown in it; or, to declare one, choose a name that is not in the data")
	}
	return f, nil
}

// numbered turns observed text into positions among weights that are named after it.
// The order in which texts happen to appear must decide nothing.
func (f *factor) numbered(x value) (value, error) {
	weights, byWeights := f.args["weights"]
	switch {
	case x.labels == nil && byWeights:
		return x, weights.checkOrder(f.node("weights"))
	case x.labels == nil:
		return x, nil
	case !byWeights:
		return x, fault.At(f.left.Start(), "%s is text (%q), not a number", f.left, x.labels[0]).Try("%s", f.compared(x.labels))
	case weights.members == nil:
		n := f.node("weights")
		return x, fault.At(n.Start(), "%s is text, and nothing says which of these weights is for which of its values", f.left).
			Try("name each weight, after checking which is which: categorical(%s)", namedList(n, x.labels))
	}
	positions, err := weights.members.positions(x, f.node("weights"), f.left)
	return value{Operand: positions, list: x.list}, err
}

// successes are the texts that mean 1, in the languages that ship.
var successes = strings.Fields("yes y true t success pass passed heads ja j wahr erfolg bestanden oui o vrai succès réussi sí si s verdadero éxito aprobado")

// compared words the remedy for observing texts with a distribution of numbers.
func (f *factor) compared(texts []string) string {
	if f.family.Name != "bernoulli" {
		return "observe a column of numbers; or name a weight for each text, as in categorical({yes: p, no: q})"
	}
	lines := []string{"say which text counts as 1:"}
	for i, text := range slices.Sorted(slices.Values(texts)) {
		line := fmt.Sprintf("(%s == %q) ~ %s", f.left, text, f.typed)
		if slices.Contains(successes, strings.ToLower(text)) {
			return lines[0] + " " + line
		} else if i < 3 {
			lines = append(lines, line)
		}
	}
	return lines[0] + " " + strings.Join(lines[1:], "\nor ")
}

// formula lowers one of the distribution's own formulas.
func (f *factor) formula(src string) *formula.Operand { return f.expand(formula.Tree(src)) }

func (f *factor) expand(n *formula.Node) *formula.Operand {
	operands := make(map[string]*formula.Operand, len(f.args))
	for param, arg := range f.args {
		operands[param] = arg.Operand
	}
	return f.program.ExpandTree(n, operands)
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
	for _, param := range f.params() {
		if row := slices.IndexFunc(f.args[param].Known(), portable.NotFinite); row >= 0 {
			return fault.At(f.node(param).Start(), "%s", f.quote(param, row)).Try("look for a division by 0, or the log or root of too low a number")
		}
	}
	for _, rule := range f.family.Rules {
		if row, broken := f.breaks(formula.Tree(rule.Holds)); broken != nil {
			return f.blame(broken, row, "needs "+rule.Needs)
		}
	}
	if row := slices.IndexFunc(f.formula(f.family.LogHeight).Known(), portable.NotFinite); row >= 0 {
		return f.blame(formula.Tree(f.family.LogHeight), row, "gives this no chance")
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
	for _, param := range f.params() {
		if _, ok := used[param]; !ok || f.args[param].Known() == nil {
			continue
		}
		if at < 0 {
			at = f.node(param).Start()
		}
		if _, perRow := used["x"]; param == "x" || !perRow || !f.family.IsList(param) {
			quotes = append(quotes, f.quote(param, row))
		}
	}
	mistake := fault.At(max(at, 0), "%s, but %s %s", strings.Join(quotes, " and "), f.family.Name, complaint)
	if f.family != f.law.Named {
		return mistake.Try("correct the value, or the distribution")
	}
	return mistake.Try("correct the value, or choose another distribution than %s", f.family.Usage())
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
		name = strings.TrimRight(param, "_0123456789") // as numbered by a mixture
	}
	if x.Len == 1 {
		return name + " is " + formula.Exactly(x.Known()[0])
	}
	place := "in row"
	if f.group != nil {
		place = "for member"
	}
	return fmt.Sprintf("%s is %s %s %d", name, formula.Exactly(x.Known()[row%x.Len]), place, row+1)
}
