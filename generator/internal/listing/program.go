// Package listing writes a model in other notations, so that an author never
// retypes one: as TeX, as a Stan program, and as the NumPy loop of a chain.
//
// The two programs start from a [model.Outline]. A distribution needs no code
// here: its density, its rules and its other names are all in its own file.
package listing

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/dist"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/stats"
)

// MaxNumbers is how much data a listing may hold.
const MaxNumbers = 100_000

type node = formula.Node

// A program is an outline on its way to some language.
type program struct {
	*model.Outline
	variables map[*node]*model.Variable
	lines     map[*node]*model.Line // that declare them
	constant  map[*node][]float64   // what values has found
	taken     map[string]bool
}

// newProgram spells out the model of a chain. What the chain fixes becomes data.
func newProgram(c *sampler.Chain) (*program, error) {
	outline, err := c.Model().Outline()
	if err != nil {
		return nil, err
	}
	p := &program{Outline: outline, variables: map[*node]*model.Variable{}, lines: map[*node]*model.Line{}, constant: map[*node][]float64{}}
	for _, line := range p.Lines {
		if v := line.Declares; v != nil {
			p.variables[v.Node], p.lines[v.Node] = v, line
		}
		if isUnknown(line) {
			p.fix(line, c)
		}
	}
	numbers := 0
	for _, v := range p.Data {
		p.variables[v.Node], numbers = v, numbers+len(v.Values)
	}
	if numbers > MaxNumbers {
		return nil, fault.New("this listing would hold %d numbers of data, and the limit is %d", numbers, MaxNumbers).Try("list a chain on fewer rows")
	}
	return p, nil
}

// fix turns the prior of an unknown that is wholly fixed into an observation.
func (p *program) fix(line *model.Line, c *sampler.Chain) {
	var values []float64
	for i := range max(1, line.Declares.Size) {
		j, x := c.Column(line.First + i)
		if values = append(values, x); j >= 0 {
			return
		}
	}
	delete(p.lines, line.Left)
	line.Declares.Values = values
	p.Data, line.Declares = append(p.Data, line.Declares), nil
}

func isUnknown(line *model.Line) bool { return line.Law != nil && line.Declares != nil && !line.Fresh }

// rename gives each variable a name of its own, by a language's spelling, that is not reserved.
// The model's own names have first choice.
func (p *program) rename(spell func(string) string, reserved string) {
	p.taken = map[string]bool{}
	for word := range strings.FieldsSeq(reserved) {
		p.taken[word] = true
	}
	for _, line := range p.Lines {
		if line.Declares != nil {
			line.Left.Name = p.fresh(spell(line.Left.Name))
		}
	}
	for _, positions := range []bool{false, true} {
		for _, v := range p.Data {
			if name := spell(v.Node.Name); v.Positions == positions {
				if positions && p.taken[name] {
					name += "_index"
				}
				v.Node.Name = p.fresh(name)
			}
		}
	}
}

// fresh takes a name, with a number after it if it is in use.
func (p *program) fresh(name string) string {
	free := name
	for n := 2; p.taken[free]; n++ {
		free = fmt.Sprint(name, "_", n)
	}
	p.taken[free] = true
	return free
}

// identifier joins the words of a name, which may be a whole expression, with _.
func identifier(name string) string {
	name = strings.Join(strings.FieldsFunc(name, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }), "_")
	if name == "" || unicode.IsDigit([]rune(name)[0]) {
		return "v" + name
	}
	return name
}

// add makes a variable of data.
func (p *program) add(name string, size int, values []float64) *node {
	v := &model.Variable{Node: &node{Kind: formula.Name, Name: p.fresh(name)}, Size: size, Values: values}
	p.variables[v.Node], p.Data = v, append(p.Data, v)
	return v.Node
}

func isSummary(n *node) bool {
	return n.Kind == formula.Call && len(n.Args) == 1 && (n.Name == "median" || n.Name == "count" || slices.Contains(formula.Summaries(), n.Name))
}

func isCondition(n *node) bool { return n.Kind == formula.Call && formula.IsCondition(n.Name) }

// size returns the length of an array, and 0 for one number.
func (p *program) size(n *node) (size int) {
	switch {
	case n.Kind == formula.Name:
		return p.variables[n].Size
	case n.Kind == formula.Index:
		return p.size(n.Args[1])
	case n.Kind == formula.List:
		return len(n.Args)
	case isSummary(n):
		return 0
	}
	for _, arg := range n.Args {
		size = max(size, p.size(arg))
	}
	return size
}

// values returns what an expression comes to, or nil if it depends on an unknown.
func (p *program) values(n *node) []float64 {
	values, seen := p.constant[n]
	if !seen {
		values = p.evaluate(n)
		p.constant[n] = values
	}
	return values
}

func (p *program) evaluate(n *node) []float64 {
	if line := p.lines[n]; line != nil && line.Right != nil {
		if values := p.values(line.Right); values != nil {
			return slices.Repeat(values, max(1, line.Declares.Size/len(values)))
		}
	}
	var args []*formula.Operand
	for _, arg := range n.Args {
		if p.values(arg) == nil {
			return nil
		}
		args = append(args, formula.Constant(p.values(arg)...))
	}
	switch f := new(formula.Program); {
	case n.Kind == formula.Number:
		return []float64{n.Value}
	case n.Kind == formula.Name:
		return p.variables[n].Values
	case n.Kind == formula.Index:
		return f.Pick(args[0], args[1]).Known()
	case n.Kind == formula.List:
		return f.List(args...).Known()
	case n.Is("median"):
		return []float64{stats.NewPile(args[0].Known(), 1).Quantile(0.5)}
	default:
		return f.Apply(n.Name, args...).Known()
	}
}

// meaning looks through the names of derived quantities.
func (p *program) meaning(n *node) *node {
	if line := p.lines[n]; line != nil && line.Right != nil && p.size(line.Right) == line.Declares.Size {
		return p.meaning(line.Right)
	}
	return n
}

// fill returns one of a distribution's formulas, for a value and its arguments.
func (p *program) fill(src string, w *model.Law, x *node) *node {
	names := dist.ByName(w.Family.Params, w.Arguments())
	names["x"] = x
	return p.simplify(dist.Fill(formula.Tree(src), names, 0))
}

// rules returns the conditions of a distribution that the data does not settle.
func (p *program) rules(w *model.Law, x *node) (conditions []*node) {
	var add func(n *node)
	add = func(n *node) {
		if n.Is("and") {
			add(n.Args[0])
			add(n.Args[1])
		} else if p.values(n) == nil && !p.alwaysHolds(n) {
			conditions = append(conditions, n)
		}
	}
	for _, rule := range w.Family.Rules {
		add(p.fill(rule.Holds, w, x))
	}
	return conditions
}

// alwaysHolds recognises the rules that an exp, an inv_logit or a whole number keeps by nature.
func (p *program) alwaysHolds(rule *node) bool {
	if len(rule.Args) != 2 {
		return false
	}
	low, high := p.meaning(rule.Args[0]), p.meaning(rule.Args[1])
	if rule.Is(">=") {
		low, high = high, low
	}
	switch line := p.lines[low]; {
	case rule.Is("=="):
		return high.Is("round") && line != nil && isUnknown(line) && line.Law.Family.Whole
	case rule.Is("<=") || rule.Is(">="):
		return isNumber(low, 0) && (high.Is("exp") || high.Is("inv_logit")) || low.Is("inv_logit") && isNumber(high, 1)
	}
	return false
}

// rightSide returns the expressions after a line's sign.
func rightSide(line *model.Line) []*node {
	if line.Law != nil {
		return line.Law.Arguments()
	}
	return []*node{line.Right}
}

// used returns the variables that some expressions name.
func used(within ...*node) map[*node]bool {
	found := map[*node]bool{}
	for _, root := range within {
		for n := range root.All() {
			if n.Kind == formula.Name {
				found[n] = true
			}
		}
	}
	return found
}
