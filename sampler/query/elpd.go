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
	return s.apply(n, functions["sum"], []Value{list})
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
		if err = s.checkObserved(of, true); err == nil {
			list, err = s.operate(of, lists)
		}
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

// checkObserved refuses to compare the elpds of two chains, which have been worked out, if they
// predict different values; or, where they are to be paired row by row, in different orders.
func (s *Scope) checkObserved(n *formula.Node, paired bool) error {
	var chains []*formula.Node
	var observed [][]float64
	for _, arg := range n.Args {
		if arg = s.renamed(arg); !isELPD(arg) {
			return nil
		}
		c, _ := s.chain(arg.Args[0]) // it has given its rows
		values := c.Model().Observations()
		if !paired {
			slices.Sort(values)
		}
		chains, observed = append(chains, arg.Args[0]), append(observed, values)
	}
	if slices.Equal(observed[0], observed[1]) {
		return nil
	}
	return fault.At(n.At, "%s and %s do not predict the same values, so they cannot be compared", chains[0], chains[1]).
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
	return s.join(n, each)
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
