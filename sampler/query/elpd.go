package query

import (
	"cmp"
	"math"
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/stats"
)

var (
	_ = define("loo(chain)", function{special: (*Scope).elpd})
	_ = define("waic(chain)", function{special: (*Scope).elpd})
	_ = define("se(elpd)", function{special: (*Scope).standardError})
)

// elpd estimates how well a chain's model would predict new rows: the sum of their
// expected log predictive densities.
func (s *Scope) elpd(n *formula.Node, _ Reading) (Value, error) {
	list, err := s.pointwise(n)
	if err != nil {
		return list, err
	}
	v, err := s.apply(n, functions["sum"], []Value{list})
	v.fit = list.fit
	return v, err
}

// standardError says how much an elpd, or the difference of two, would vary with other rows.
func (s *Scope) standardError(n *formula.Node, _ Reading) (Value, error) {
	of := s.renamed(n.Args[0])
	terms := []*formula.Node{of}
	if of.Is("-") {
		terms = []*formula.Node{s.renamed(of.Args[0]), s.renamed(of.Args[1])}
	}
	lists, err := s.each(terms, KeptDraws, func(s *Scope, term *formula.Node, _ Reading) (Value, error) {
		if !isELPD(term) {
			return Value{}, fault.At(n.At, "se takes a loo, a waic, or the difference of two").
				Try("write se(loo(a) - loo(b)); for the spread of draws use sd, and for Monte Carlo error mcse")
		}
		return s.pointwise(term)
	})
	list := lists[0]
	if err == nil && len(terms) == 2 {
		if a, b := lists[0].fit, lists[1].fit; !slices.Equal(a.observed, b.observed) { // they are paired row by row
			return list, incomparable(of, a, b)
		}
		list, err = s.operate(of, lists)
	}
	if err != nil {
		return list, err
	} else if len(list.Numbers) < 2 {
		return list, fault.At(n.At, "one observation shows nothing of how others would vary").Try("give the data as a row for each observation")
	}
	// ArviZ's variance divides by n-1 for one model, and by n for a difference.
	times := math.Sqrt(float64(len(list.Numbers) + 1 - len(terms)))
	return s.replicate(n, []Value{list}, noise{}, func(args []Value) (Value, error) {
		return args[0].figure(false, args[0].SD()*times), nil
	})
}

func isELPD(n *formula.Node) bool { return (n.Is("loo") || n.Is("waic")) && len(n.Args) == 1 }

// A fit says whose elpd a value is computed from, and what that predicts.
type fit struct {
	chain    string
	observed []float64
	scaled   bool // it is no longer an elpd itself
}

// withFit applies an operation, unless it brings together the elpds of different observations.
// Those can only be added, which gives the elpd of them all.
func withFit(n *formula.Node, args []Value, op func(*formula.Node, []Value) (Value, error)) (Value, error) {
	sorted := func(f *fit) []float64 { return slices.Sorted(slices.Values(f.observed)) }
	var first, result *fit
	for _, arg := range args {
		switch other := arg.fit; {
		case other == nil:
		case first == nil:
			first, result = other, &fit{other.chain, other.observed, true}
		case n.Is("+") && !first.scaled && !other.scaled:
			result = &fit{chain: first.chain + " with " + other.chain, observed: slices.Concat(first.observed, other.observed)}
		case !slices.Equal(sorted(first), sorted(other)):
			return Value{}, incomparable(n, first, other)
		case n.Is("-"): // a gap can be held against any other
			result = nil
		}
	}
	v, err := op(n, args)
	if !v.Truth {
		v.fit = result
	}
	return v, err
}

func incomparable(n *formula.Node, a, b *fit) error {
	return fault.At(n.At, "%s and %s do not predict the same values, so they cannot be compared", a.chain, b.chain).
		Try("give both models the same rows in the same order, and the same left side of ~: y ~ lognormal(…) in place of log(y) ~ normal(…)")
}

// pointwise returns each row's part of a loo or a waic.
func (s *Scope) pointwise(n *formula.Node) (Value, error) {
	c, err := s.chain(n.Args[0])
	if err != nil {
		return Value{}, err
	}
	q, err := c.Model().LogLikelihood(n.At)
	if err != nil {
		return Value{}, err
	}
	rows := s.source(s.chainOwner(c, n.Args[0].Name, ""), q, n, Reading(max(fewestThinned, mostCells/q.Formula.Len))).members()
	left := &leftOut{chain: c, rows: rows, efficiency: efficiency(c)}
	each := make([]Value, rows.Len())
	for i := range each {
		row, err := rows.pick(i, true)
		if err = cmp.Or(err, row.nonFinite); err != nil {
			return row, err
		}
		each[i], err = s.replicate(n, []Value{row}, noise{}, func(args []Value) (Value, error) {
			return markNonFinite(args[0].figure(false, left.estimate(n.Name, args[0], i)), n), nil
		})
		if err != nil {
			return row, err
		}
	}
	if err := left.refusal(n); err != nil {
		return Value{}, err
	}
	list, err := s.join(n, each)
	list.fit = &fit{chain: n.Args[0].Name, observed: c.Model().Observations()}
	return list, err
}

// efficiency returns what one draw is worth on average, which sets how long a tail is smoothed.
func efficiency(c *sampler.Chain) float64 {
	if c.Walkers == 1 { // as in ArviZ
		return 1
	}
	sum := 0.0
	for j := range c.Names() {
		sum += c.Pile(j).MeanESS() / float64(len(c.Pile(j).Values))
	}
	return sum / float64(len(c.Names()))
}

// logMeanExp overwrites logs.
func logMeanExp(logs []float64) float64 {
	return stats.Softmax(logs) - portable.Log(float64(len(logs)))
}
