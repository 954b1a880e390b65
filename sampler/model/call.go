package model

import (
	"math"
	"slices"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/dist"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/stats"
)

func (l *lowering) call(n *formula.Node, v view) (value, error) {
	if n.Name == "simulate" {
		return l.simulate(n, v)
	}
	elementwise, err := formula.Elementwise(n)
	if err != nil {
		return value{}, err
	}
	family, function := dist.Function(n.Name)
	switch {
	case family != nil && len(n.Args) != 1+len(family.Params):
		return value{}, fault.At(n.At, "%s has the wrong number of arguments: %d", n.Name, len(n.Args)).
			Try("write %s(%s)", n.Name, strings.TrimSuffix("x | "+strings.Join(family.Params, ", "), " | "))
	case family == nil && !elementwise:
		return l.summary(n)
	}
	args, lower := make([]value, len(n.Args)), l.number
	if n.Is("==") || n.Is("!=") {
		lower = l.lower
	}
	for i, arg := range n.Args {
		if args[i], err = lower(arg, v); err != nil {
			return value{}, err
		}
	}
	if len(args) == 2 && (args[0].labels != nil || args[1].labels != nil) {
		codes, err := formula.Recode(n, args[0].labels, args[1].labels)
		if err != nil {
			return value{}, err
		}
		args[1].Operand = l.program.Pick(formula.Constant(codes...), args[1].Operand)
	}
	x, err := align(n.Args, args, v)
	for i, arg := range args {
		if g := v.group; err == nil && g != nil && arg.typed && !x.typed && arg.Len == len(g.values) && !g.ordered() {
			err = g.unordered(n.Args[i])
		}
	}
	if err != nil {
		return x, err
	}
	operands := seq.Map(args, func(arg value) *formula.Operand { return arg.Operand })
	if family != nil {
		names := map[string]*formula.Operand{"x": operands[0]}
		for i, param := range family.Params {
			names[param] = operands[1+i]
		}
		x.Operand, x.density = l.program.ExpandTree(function, names), true
		return x, nil
	}
	x.Operand, x.truth = l.program.Apply(n.Name, operands...), formula.IsCondition(n.Name)
	return x, checkDensities(n, args)
}

// checkDensities refuses a sum that Stan would read otherwise, since its log density of a list is one number.
func checkDensities(n *formula.Node, args []value) error {
	if !n.Is("+") && !n.Is("-") || !args[0].density || !args[1].density || args[0].list == args[1].list {
		return nil
	}
	single := n.Args[slices.IndexFunc(args, func(x value) bool { return !x.list })]
	return fault.At(single.Start(), "%s is one number, and would be counted once for each row", single).
		Try("give it a target += line of its own, times the number of rows if that is meant")
}

// align checks that lists go together element by element, and returns the shape they share.
func align(nodes []*formula.Node, args []value, v view) (value, error) {
	var shape value
	first := -1
	for i, arg := range args {
		shape.random, shape.simulated = shape.random || arg.random, shape.simulated || arg.simulated
		shape.density = shape.density || arg.density
		if arg.list {
			shape.full = max(shape.full, arg.full)
			shape.typed = arg.typed && (first < 0 || shape.typed)
		}
		switch {
		case !arg.list:
		case first < 0:
			first, shape.list, shape.members = i, true, arg.members
		case arg.members != shape.members && (v.group == nil || arg.members != nil && shape.members != nil):
			if arg.members == nil {
				i = first
			}
			column := args[i].members.column.Name
			return shape, fault.At(nodes[i].Start(), "%s has a value per %s, not per row", nodes[i], column).
				Try("pick each row's member with [%s]", Key(column))
		case arg.Len != args[first].Len:
			return shape, fault.At(nodes[i].Start(), "%s has %d values, but %s has %d", nodes[i], arg.Len, nodes[first], args[first].Len).
				Try("lists that go together need the same length")
		}
	}
	return shape, nil
}

var summaries = append(formula.Summaries(), "count", "length", "median")

func (l *lowering) summary(n *formula.Node) (value, error) {
	if family := dist.Find(n.Name); family != nil && fault.Nearest(n.Name, formula.Functions()) != "inv_logit" {
		return value{}, fault.At(n.At, "%s is a distribution, not a function", n.Name).Try("write x ~ %s", family.Usage())
	}
	if functions := dist.Functions(n.Name); functions != nil {
		return value{}, fault.At(n.At, "a model has no function %q", n.Name).Try("choose from %s", strings.Join(functions, ", "))
	}
	if !slices.Contains(summaries, n.Name) {
		return value{}, fault.At(n.At, "a model has no function %q", n.Name).
			Try("%s", fault.Suggest(n.Name, slices.Concat(summaries, formula.Functions(), []string{"simulate"})))
	}
	if len(n.Args) != 1 {
		return value{}, fault.At(n.At, "%s takes 1 argument, not %d", n.Name, len(n.Args)).Try("%s", n.Remedy("write "+n.Name+"(x)"))
	}
	x, err := l.number(n.Args[0], view{fitted: true})
	if err != nil {
		return x, err
	}
	if err := l.checkCount(n, x); err != nil {
		return x, err
	}
	return l.summarise(n, x)
}

func zerosAndOnes(xs []float64) bool {
	return !slices.ContainsFunc(xs, func(x float64) bool { return x != 0 && x != 1 })
}

// checkCount refuses the count of 0s and 1s that are no condition, which could be of either or of the 1s.
func (l *lowering) checkCount(n *formula.Node, x value) error {
	binary := x.Known() != nil && zerosAndOnes(x.Known())
	if s := l.named(n.Args[0]); s != nil && s.isUnknown() {
		binary = s.family.Name == "bernoulli"
	}
	if !n.Is("count") || x.truth || !x.list || !binary {
		return nil
	}
	return fault.At(n.At, "%s holds only 0 or 1, so its count could be of all of them or of the 1s", n.Args[0]).
		Try("write length(%s) for how many there are, or sum(%[1]s) for the 1s", n.Args[0])
}

func (l *lowering) summarise(n *formula.Node, x value) (value, error) {
	figure := value{random: x.random, simulated: x.simulated}
	switch {
	case n.Name == "count" && x.truth:
		figure.Operand = l.program.Apply("sum", x.Operand)
	case n.Name == "count" || n.Name == "length":
		figure = value{Operand: formula.Constant(float64(x.Len))}
	case n.Name != "median":
		figure.Operand = l.program.Apply(n.Name, x.Operand)
	case x.random:
		return x, fault.At(n.At, "a model can take the median of data only").Try("take it in an expression on the page")
	case slices.ContainsFunc(x.Known(), math.IsNaN):
		figure.Operand = formula.Constant(math.NaN())
	default:
		figure.Operand = formula.Constant(stats.NewPile(x.Known(), 1).Quantile(0.5))
	}
	return figure, nil
}
