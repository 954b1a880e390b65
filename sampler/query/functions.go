package query

import (
	"math"
	"slices"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/stats"
)

// usages shows every function that is not element-wise, with its arguments.
var usages = []string{
	"mean(x)", "sd(x)", "median(x)", "mode(x)", "min(x)", "max(x)", "sum(x)", "count(x)", "share(condition)",
	"quantile(x, q)", "width(x, level)", "corr(x, y)", "closest(x, list)", "argmax(x)", "argmin(x)", "ess(x)", "rhat(x)",
	"accept(chain)", "steps(chain)", "burn(chain)", "walkers(chain)", "seed(chain)", "rng(chain)",
	"unknowns(chain)", "start(x)", "nudge(x)",
	"path(x)", "moves(x)", "first(x, n)", "last(x, n)", "exact(x)", "at(quantity, data)",
}

func checkUsage(n *formula.Node) error {
	names := formula.Functions()
	for _, usage := range usages {
		name, params, _ := strings.Cut(usage, "(")
		if name == n.Name {
			if len(n.Args) != 1+strings.Count(params, ",") {
				return fault.At(n.At, "%s has the wrong number of arguments: %d", name, len(n.Args)).Try("write %s", usage)
			}
			return nil
		}
		names = append(names, name)
	}
	return fault.At(n.At, "unknown function %q", n.Name).Try("%s", fault.Suggest(n.Name, names))
}

func (s *Scope) call(n *formula.Node, as Reading) (Value, error) {
	if err := checkUsage(n); err != nil {
		return Value{}, err
	}
	switch n.Name {
	case "accept", "steps", "burn", "walkers", "seed", "rng", "unknowns":
		return s.ofChain(n)
	case "start", "nudge":
		return s.ofUnknown(n)
	case "at":
		return s.at(n, as)
	case "path":
		return s.reread(n, EveryStep)
	case "exact":
		return s.reread(n, Exactly)
	case "moves":
		return s.moves(n)
	}
	args := make([]Value, len(n.Args))
	for i, arg := range n.Args {
		eval := s.numbers
		switch {
		case i == 0 && (n.Name == "count" || n.Name == "first" || n.Name == "last"):
			eval = s.finite
		case i == 0 && n.Name == "closest", i == 1 && n.Name != "quantile" && n.Name != "corr" && n.Name != "closest":
			eval = s.number
		}
		var err error
		if args[i], err = eval(arg, as); err != nil {
			return Value{}, err
		}
		if args[i].Weights != nil && (i > 0 || !takesExact(n.Name, args[i])) {
			return Value{}, fault.At(n.At, "%s cannot be taken of %s, which is an exact curve and has no draws", n.Name, arg).
				Try("use mean, sd, median, quantile, width or share")
		}
		if err := s.spend(n, len(args[i].Numbers)); err != nil {
			return Value{}, err
		}
	}
	v, err := summarise(n, args)
	return markNonFinite(v, n), err
}

func takesExact(function string, v Value) bool {
	switch function {
	case "mean", "sd", "median", "quantile", "width", "share":
		return true
	case "min", "max":
		return v.discrete()
	case "mode":
		return v.discrete() || v.exact.apply == nil
	}
	return false
}

// reread evaluates the argument of path or exact, with chain.x standing for that.
func (s *Scope) reread(n *formula.Node, as Reading) (Value, error) {
	v, err := s.eval(n.Args[0], as)
	if err == nil && (as == Exactly && v.exact == nil || as == EveryStep && v.walkers == 0) {
		return v, needsDraws(n)
	}
	return v, err
}

func needsDraws(n *formula.Node) error {
	return fault.At(n.Args[0].Start(), "%s needs a value for each draw of one chain, and %s is not that", n.Name, n.Args[0]).
		Try("write %s(chain.unknown)", n.Name)
}

// moves keeps only the draws at which the walker had just moved.
func (s *Scope) moves(n *formula.Node) (Value, error) {
	x, err := s.numbers(n.Args[0], KeptDraws)
	if err != nil {
		return x, err
	}
	var c *sampler.Chain
	if x.Of.Draws && x.Of.Chain != "" {
		if c, err = s.chain(&formula.Node{Kind: formula.Name, Name: x.Of.Chain}); err != nil {
			return x, err
		}
	}
	if c == nil {
		return x, needsDraws(n)
	}
	v, draws := x.figure(true), x.Numbers
	v.Scalar, v.Truth = false, x.Truth
	for walker := range c.Walkers {
		for _, moved := range c.Moved(walker)[c.Burn:] {
			if moved {
				v.Numbers = append(v.Numbers, draws[0])
			}
			draws = draws[1:]
		}
	}
	if v.Numbers == nil {
		return v, fault.At(n.At, "%s never moved after burn-in", x.Of.Chain).Try("try a smaller nudge")
	}
	return v, nil
}

// summarise applies a function to finite arguments.
func summarise(n *formula.Node, args []Value) (Value, error) {
	x := args[0]
	switch n.Name {
	case "mean", "sd":
		return moment(n, x)
	case "min", "max", "sum":
		return x.figure(true, stats.Summary(n.Name)(x.Numbers)), nil
	case "median":
		return x.figure(true, x.Quantiles(0.5)...), nil
	case "mode":
		return mode(n, x)
	case "count":
		if x.Truth {
			return x.figure(false, stats.Sum(x.Numbers)), nil
		}
		return x.figure(false, float64(len(x.Numbers))), nil
	case "share":
		if slices.ContainsFunc(x.Numbers, func(y float64) bool { return y != 0 && y != 1 }) {
			return x, fault.At(n.Args[0].Start(), "share needs a condition").Try("compare it with something, as in share(%s > 0)", n.Args[0])
		}
		return x.figure(false, x.Mean()), nil
	case "quantile", "width":
		return quantiles(n, x, args[1])
	case "corr":
		if _, err := align(n, args); err != nil {
			return x, err
		}
		if len(x.Numbers) != len(args[1].Numbers) || !(x.SD() > 0 && args[1].SD() > 0) {
			return x, fault.At(n.At, "a correlation needs two lists that both vary").Try("choose others")
		}
		return descend(args, nil).figure(false, stats.Correlation(x.Numbers, args[1].Numbers)), nil
	case "closest":
		return closest(n, x, args[1].Numbers)
	case "argmax", "argmin":
		return extreme(n, x)
	case "ess", "rhat":
		return diagnostic(n, x)
	}
	return slice(n, x, args[1].Numbers[0])
}

func moment(n *formula.Node, x Value) (Value, error) {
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

func mode(n *formula.Node, x Value) (Value, error) {
	if x.Weights == nil && !x.Whole() {
		return x, fault.At(n.At, "%s is not whole numbers, so no value of it is the commonest", n.Args[0]).
			Try("use median, or for the peak, mode(exact(%s))", n.Args[0])
	}
	return x.figure(true, x.Mode()), nil
}

func quantiles(n *formula.Node, x, shares Value) (Value, error) {
	for _, q := range shares.Numbers {
		if q < 0 || q > 1 {
			return x, fault.At(n.Args[1].Start(), "%s needs a share from 0 to 1, not %s", n.Name, formula.Exactly(q)).Try("write 0.9 for 90%%")
		}
	}
	if n.Name == "width" {
		level := shares.Numbers[0]
		ends := x.Quantiles((1-level)/2, (1+level)/2)
		return x.figure(true, ends[1]-ends[0]), nil
	}
	const mostExact = 1000
	if x.Weights != nil && len(shares.Numbers) > mostExact {
		return x, fault.At(n.At, "that is more than %d quantiles of an exact answer", mostExact).Try("ask for fewer")
	}
	v := x.figure(true, x.Quantiles(shares.Numbers...)...)
	v.Scalar = shares.Scalar
	return v, nil
}

func closest(n *formula.Node, x Value, choices []float64) (Value, error) {
	gaps := apply("abs", apply("-", choices, x.Numbers))
	best := slices.Index(gaps, slices.Min(gaps))
	if tie := slices.Index(gaps[best+1:], gaps[best]); tie >= 0 {
		return x, fault.At(n.At, "%s is as close to choice %d as to choice %d", formula.Exactly(x.Numbers[0]), best+1, best+tie+2).
			Try("move one of them")
	}
	return x.figure(false, float64(best+1)), nil
}

// extreme returns the position of the greatest or the least, from 1.
func extreme(n *formula.Node, x Value) (Value, error) {
	best := stats.Summary(strings.TrimPrefix(n.Name, "arg"))(x.Numbers)
	at := slices.Index(x.Numbers, best)
	if tie := slices.Index(x.Numbers[at+1:], best); tie >= 0 {
		return x, fault.At(n.At, "elements %d and %d are both %s", at+1, at+tie+2, formula.Exactly(best)).Try("ask about values that differ")
	}
	return x.figure(false, float64(at+1)), nil
}

func diagnostic(n *formula.Node, x Value) (Value, error) {
	figure := x.Pile().ESS()
	if math.IsNaN(figure) {
		return x, fault.At(n.At, "%s never changes, or is too short, so it has no %s", n.Args[0], n.Name).
			Try("ask it of an unknown that moves, in a longer chain")
	}
	if n.Name == "rhat" {
		figure = x.Pile().Rhat()
	}
	return x.figure(false, figure), nil
}

// slice evaluates first or last.
func slice(n *formula.Node, x Value, count float64) (Value, error) {
	if count < 1 || count > float64(len(x.Numbers)) || count != math.Trunc(count) {
		return x, fault.At(n.Args[1].Start(), "%s has %d values, so the %s %s cannot be taken", n.Args[0], len(x.Numbers), n.Name, formula.Exactly(count)).
			Try("choose a whole number from 1 to %d", len(x.Numbers))
	}
	v := x.figure(true, x.Numbers[:int(count)]...)
	if n.Name == "last" {
		v.Numbers = x.Numbers[len(x.Numbers)-int(count):]
	}
	v.Scalar, v.Truth, v.Labels = false, x.Truth, x.Labels
	return v, nil
}
