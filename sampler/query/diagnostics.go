package query

import (
	"math"
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/stats"
)

var (
	_ = define("ess(x)", diagnostic((*stats.Pile).ESS))
	_ = define("rhat(x)", diagnostic((*stats.Pile).Rhat))
	_ = define("ess_tail(x)", diagnostic((*stats.Pile).TailESS))
	_ = define("mcse(x)", function{takes: []reader{numbers}, apply: mcse, moment: needsSD, noise: noise{none: true}})
	_ = define("acf(x, lag)", function{takes: []reader{numbers, plainList}, apply: autocorrelation, noise: noise{none: true}})
)

// diagnostic makes a function that tells how well a walk has mixed.
func diagnostic(of func(*stats.Pile) float64) function {
	return function{takes: []reader{numbers}, noise: noise{none: true}, apply: func(n *formula.Node, args []Value) (Value, error) {
		pile := args[0].Pile()
		if math.IsNaN(pile.ESS()) {
			return Value{}, neverChanges(n)
		}
		v := args[0].figure(false, of(pile))
		v.Counted = true
		return v, nil
	}}
}

func neverChanges(n *formula.Node) error {
	return fault.At(n.At, "%s never changes, or is too short, so it has no %s", n.Args[0], n.Name).
		Try("ask it of an unknown that moves, in a longer chain")
}

// mcse has no units, since it is finer than the format of what it is the error of.
func mcse(n *formula.Node, args []Value) (Value, error) {
	x := args[0]
	if !x.drawn { // a result, such as a quantile, has an error of its own
		v := x.figure(false, seq.Of(len(x.Numbers), x.Error)...)
		v.Scalar = x.Scalar
		return v, nil
	}
	if se := x.Pile().MCSE(); !math.IsNaN(se) {
		return x.figure(false, se), nil
	}
	return x, neverChanges(n)
}

func autocorrelation(n *formula.Node, args []Value) (Value, error) {
	x, lags := args[0], args[1]
	longest := len(x.Numbers)/max(1, x.walkers) - 1
	for _, lag := range lags.Numbers {
		if lag < 0 || lag > float64(longest) || lag != math.Trunc(lag) {
			return x, fault.At(n.Args[1].Start(), "%s has no lag %s", n.Args[0], formula.Exactly(lag)).Try("choose a whole number from 0 to %d", longest)
		}
	}
	all := x.Pile().Autocorrelation(int(slices.Max(lags.Numbers)))
	v := x.figure(false, seq.Map(lags.Numbers, func(lag float64) float64 { return all[int(lag)] })...)
	v.Scalar = lags.Scalar
	return v, nil
}
