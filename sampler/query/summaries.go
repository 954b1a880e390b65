package query

import (
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/stats"
)

var (
	_ = define("mean(x)", function{takes: []reader{numbers}, apply: mean, exact: anyExact, moment: needsMean})
	_ = define("sd(x)", function{takes: []reader{numbers}, apply: spread, exact: anyExact, moment: needsSD})
	_ = define("var(x)", function{takes: []reader{numbers}, apply: spread, exact: anyExact, moment: needsSD})
	_ = define("min(x)", function{takes: []reader{numbers}, apply: plain(slices.Min), exact: Value.discrete})
	_ = define("max(x)", function{takes: []reader{numbers}, apply: plain(slices.Max), exact: Value.discrete})
	_ = define("sum(x)", function{takes: []reader{numbers}, apply: plain(stats.Sum), moment: needsMean, noise: noise{total: true}})
	_ = define("count(x)", function{takes: []reader{anything}, apply: count, noise: noise{total: true}})
	_ = define("length(x)", function{takes: []reader{anything}, apply: count, noise: noise{total: true}})
	_ = define("share(condition)", function{takes: []reader{numbers}, apply: share, exact: anyExact})
	_ = define("mode(x)", function{takes: []reader{numbers}, apply: mode, exact: func(v Value) bool { return v.discrete() || v.exact.apply == nil }})
	_ = define("corr(x, y)", function{takes: []reader{numbers, numbers}, apply: correlation, moment: needsSD})
)

// plain makes a function of one that gives a number in the units of its list.
func plain(summary func([]float64) float64) func(*formula.Node, []Value) (Value, error) {
	return func(_ *formula.Node, args []Value) (Value, error) {
		return args[0].figure(true, summary(args[0].Numbers)), nil
	}
}

func mean(_ *formula.Node, args []Value) (Value, error) {
	return args[0].figure(true, args[0].Mean()), nil
}

// spread evaluates sd or var.
func spread(n *formula.Node, args []Value) (Value, error) {
	x := args[0]
	if len(x.Numbers) < 2 && x.Weights == nil {
		return x, fault.At(n.At, "%s is one number, so it has no %s", n.Args[0], n.Name).Try("give a list")
	}
	sd := x.SD()
	if n.Name == "var" {
		return x.figure(false, sd*sd), nil
	}
	return x.figure(true, sd), nil
}

// count evaluates count or length.
func count(n *formula.Node, args []Value) (Value, error) {
	x := args[0]
	v := x.figure(false, float64(len(x.Numbers)))
	v.Counted = true
	switch {
	case n.Is("length"):
	case x.Truth:
		v.Numbers[0] = stats.Sum(x.Numbers)
	case x.whole == nil && slices.Min(x.Numbers) == 0 && slices.Max(x.Numbers) <= 1 && x.Whole():
		return x, fault.At(n.At, "%s is all 0s and 1s, so count could mean its length or its 1s", n.Args[0]).
			Try("write length(%s) for how many there are, or sum(%[1]s) for the 1s", n.Args[0])
	}
	return v, nil
}

func share(n *formula.Node, args []Value) (Value, error) {
	x := args[0]
	if slices.ContainsFunc(x.Numbers, func(y float64) bool { return y != 0 && y != 1 }) {
		return x, fault.At(n.Args[0].Start(), "share needs a condition").Try("compare it with something, as in share(%s > 0)", n.Args[0])
	}
	return x.figure(false, x.Mean()), nil
}

func mode(n *formula.Node, args []Value) (Value, error) {
	x := args[0]
	if x.Weights == nil && !x.Whole() {
		remedy := "use median"
		if x.chain != nil && slices.Equal(x.chain.Names(), []string{x.Of.Name}) && !x.Of.Altered {
			remedy += ", or for the peak, mode(exact(" + n.Args[0].String() + "))"
		}
		return x, fault.At(n.At, "%s is not whole numbers, so no value of it is the commonest", n.Args[0]).Try("%s", remedy)
	}
	if x.whole != nil {
		return x.figure(true, x.whole.mode(x)), nil
	}
	modes := x.Modes()
	if len(modes) > 1 && !x.estimate { // whose replicas say how close it is
		return x, fault.At(n.At, "%s has no one mode: it is as high at %s as at %s", n.Args[0], formula.Roughly(modes[0], 6), formula.Roughly(modes[1], 6)).
			Try("use its median, or give the chance of a value or a range, as in share(%s <= %s)", n.Args[0], formula.Roughly(modes[0], 6))
	}
	return x.figure(true, modes[0]), nil
}

func correlation(n *formula.Node, args []Value) (Value, error) {
	args = paired(args)
	if _, err := align(n, args); err != nil {
		return Value{}, err
	}
	if err := checkOrder(n, args); err != nil {
		return Value{}, err
	}
	x, y := args[0], args[1]
	if len(x.Numbers) != len(y.Numbers) || !(x.SD() > 0 && y.SD() > 0) {
		return x, fault.At(n.At, "a correlation needs two lists that both vary").Try("choose others")
	}
	return descend(args, nil).figure(false, stats.Correlation(x.Numbers, y.Numbers)), nil
}
