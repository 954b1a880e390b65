package query

import (
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/stats"
)

var (
	_ = define("mean(x)", function{takes: []reader{numbers}, apply: moment, exact: anyExact})
	_ = define("sd(x)", function{takes: []reader{numbers}, apply: moment, exact: anyExact})
	_ = define("min(x)", function{takes: []reader{numbers}, apply: plain(slices.Min), exact: Value.discrete})
	_ = define("max(x)", function{takes: []reader{numbers}, apply: plain(slices.Max), exact: Value.discrete})
	_ = define("sum(x)", function{takes: []reader{numbers}, apply: plain(stats.Sum)})
	_ = define("count(x)", function{takes: []reader{anything}, apply: count})
	_ = define("share(condition)", function{takes: []reader{numbers}, apply: share, exact: anyExact})
	_ = define("mode(x)", function{takes: []reader{numbers}, apply: mode, exact: func(v Value) bool { return v.discrete() || v.exact.apply == nil }})
	_ = define("corr(x, y)", function{takes: []reader{numbers, numbers}, apply: correlation})
)

// plain makes a function of one that gives a number in the units of its list.
func plain(summary func([]float64) float64) func(*formula.Node, []Value) (Value, error) {
	return func(_ *formula.Node, args []Value) (Value, error) {
		return args[0].figure(true, summary(args[0].Numbers)), nil
	}
}

func moment(n *formula.Node, args []Value) (Value, error) {
	x := args[0]
	power, figure := 1.0, x.Mean
	if n.Name == "sd" {
		power, figure = 2, x.SD
	}
	switch {
	case x.Weights != nil && !x.hasMoment(power):
		return x, fault.At(n.At, "%s has such heavy tails that it has no %s that can be computed", n.Args[0], n.Name).Try("use median or width")
	case n.Name == "sd" && len(x.Numbers) < 2 && x.Weights == nil:
		return x, fault.At(n.At, "%s is one number, so it has no sd", n.Args[0]).Try("give a list")
	}
	return x.figure(true, figure()), nil
}

func count(_ *formula.Node, args []Value) (Value, error) {
	x := args[0]
	if x.Truth {
		return x.figure(false, stats.Sum(x.Numbers)), nil
	}
	return x.figure(false, float64(len(x.Numbers))), nil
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
		return x, fault.At(n.At, "%s is not whole numbers, so no value of it is the commonest", n.Args[0]).
			Try("use median, or for the peak, mode(exact(%s))", n.Args[0])
	}
	return x.figure(true, x.Mode()), nil
}

func correlation(n *formula.Node, args []Value) (Value, error) {
	if _, err := align(n, args); err != nil {
		return Value{}, err
	}
	x, y := args[0], args[1]
	if len(x.Numbers) != len(y.Numbers) || !(x.SD() > 0 && y.SD() > 0) {
		return x, fault.At(n.At, "a correlation needs two lists that both vary").Try("choose others")
	}
	return descend(args, nil).figure(false, stats.Correlation(x.Numbers, y.Numbers)), nil
}
