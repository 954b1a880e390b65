package query

import (
	"cmp"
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
)

// mostParetoK is the shape past which smoothed importance weights cannot be trusted (Vehtari et al. 2024).
const mostParetoK = 0.7

// elpd estimates how well a chain's model would predict new rows: the sum of their
// expected log predictive densities.
func (s *Scope) elpd(n *formula.Node, _ Reading) (Value, error) {
	rows, err := s.logLikelihoods(n)
	if err != nil {
		return rows, err
	}
	pointwise := waic
	if n.Name == "loo" {
		c, _ := s.chain(n.Args[0]) // it has given the rows
		pointwise = leaveOneOut(n, efficiency(c))
	}
	each := make([]Value, rows.Len())
	for i := range each {
		row, err := rows.pick(i, true)
		if err = cmp.Or(err, row.nonFinite); err != nil {
			return row, err
		}
		each[i], err = s.replicate(n, []Value{row}, noise{}, func(args []Value) (Value, error) {
			elpd, err := pointwise(args[0], i)
			return markNonFinite(args[0].figure(false, elpd), n), err
		})
		if err != nil {
			return row, err
		}
	}
	list, err := s.join(n, each)
	if err != nil {
		return list, err
	}
	return s.apply(n, functions["sum"], []Value{list})
}

// logLikelihoods returns the group of a chain's observed rows.
func (s *Scope) logLikelihoods(n *formula.Node) (Value, error) {
	if _, err := s.chain(n.Args[0]); err != nil {
		return Value{}, err
	}
	o, err := s.owner(&formula.Node{Kind: formula.Member, Args: n.Args})
	if err != nil {
		return Value{}, err
	}
	q, err := o.model.LogLikelihood(n.At)
	if err != nil {
		return Value{}, err
	}
	return s.source(o, q, n, atMost(max(fewestThinned, mostCells/q.Formula.Len))).members(), nil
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

func leaveOneOut(n *formula.Node, efficiency float64) func(Value, int) (float64, error) {
	return func(row Value, i int) (float64, error) {
		if row.whole != nil { // a block only has to show the error, which plain weights do
			return -logMeanExp(apply("neg", row.Numbers)), nil
		}
		elpd, k := stats.LeaveOneOut(row.Numbers, efficiency)
		if k > mostParetoK {
			return 0, fault.At(n.At, "%s cannot be trusted: observation %d sways the fit too much to be left out by reweighting (Pareto k %.2f, over %g)", n, i+1, k, mostParetoK).
				Try("check that row, or give the model heavier tails, such as student_t; waic(%s) is rougher still, but gives a number", n.Args[0])
		}
		return elpd, nil
	}
}

func waic(row Value, _ int) (float64, error) {
	n, sd := float64(len(row.Numbers)), row.SD()
	return logMeanExp(slices.Clone(row.Numbers)) - float64(sd*sd*(n-1)/n), nil
}

// logMeanExp overwrites logs.
func logMeanExp(logs []float64) float64 {
	return stats.Softmax(logs) - portable.Log(float64(len(logs)))
}
