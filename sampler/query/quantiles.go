package query

import (
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/formula"
)

var (
	_ = define("median(x)", function{takes: []reader{numbers}, apply: median, exact: anyExact})
	_ = define("quantile(x, q)", function{takes: []reader{numbers, shares(plainList)}, apply: quantile, exact: anyExact, ranked: true})
	_ = define("central(x, level)", function{takes: []reader{numbers, shares(number)}, apply: central, exact: anyExact, ranked: true})
	_ = define("width(x, level)", function{takes: []reader{numbers, shares(number)}, apply: width, exact: anyExact, ranked: true})
)

// shares makes a reader refuse numbers that are not from 0 to 1.
func shares(read reader) reader {
	return func(s *Scope, n *formula.Node, as Reading) (Value, error) {
		v, err := read(s, n, as)
		if i := slices.IndexFunc(v.Numbers, func(q float64) bool { return q < 0 || q > 1 }); err == nil && i >= 0 {
			err = fault.At(n.Start(), "this needs a share from 0 to 1, not %s", formula.Exactly(v.Numbers[i])).Try("%s", n.Remedy("write 0.9 for 90%"))
		}
		return v, err
	}
}

func median(_ *formula.Node, args []Value) (Value, error) {
	return args[0].figure(true, args[0].Quantiles(0.5)...), nil
}

func quantile(n *formula.Node, args []Value) (Value, error) {
	const most = 1000
	x, q := args[0], args[1]
	if x.Weights != nil && len(q.Numbers) > most {
		return x, fault.At(n.At, "that is more than %d quantiles of an exact answer", most).Try("ask for fewer")
	}
	v := x.figure(true, x.Quantiles(q.Numbers...)...)
	v.Scalar = q.Scalar
	return v, nil
}

func central(_ *formula.Node, args []Value) (Value, error) {
	low, high := args[0].Central(args[1].Numbers[0])
	return args[0].figure(true, low, high), nil
}

func width(_ *formula.Node, args []Value) (Value, error) {
	low, high := args[0].Central(args[1].Numbers[0])
	return args[0].figure(true, high-low), nil
}
