package query

import (
	"fmt"
	"math"
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/stats"
)

const (
	// mostParetoK is the shape past which smoothed importance weights cannot be trusted (Vehtari et al. 2024).
	mostParetoK = 0.7
	// mostVariance is that of a row's log likelihood past which waic may be off (Vehtari et al. 2017).
	// Most small regressions have such a row, so it only says when to hold waic against loo.
	mostVariance = 0.4
	// mostBias is how far off waic may be. A sound line through a dozen points stays
	// under it, and a dozen rows with an unknown each do not.
	mostBias = 1.5
)

// A leftOut estimates how well each row would be predicted from the others, and notes what casts doubt on that.
type leftOut struct {
	chain      *sampler.Chain
	rows       Value
	efficiency float64

	means []float64 // of each row's log likelihood
	// worst is the row with the greatest figure: Pareto k for loo, variance for waic.
	worst  int
	figure float64
}

// estimate returns the loo or the waic of the ith row, from its log likelihood at each draw.
func (l *leftOut) estimate(by string, row Value, i int) (elpd float64) {
	var figure float64
	switch {
	case by == "waic":
		elpd, figure = waic(row.Numbers)
	case row.whole != nil: // a block only has to show the error, which plain weights do
		elpd = -logMeanExp(formula.Compute("neg", row.Numbers))
	default:
		elpd, figure = stats.LeaveOneOut(row.Numbers, l.efficiency)
	}
	if row.whole == nil {
		if l.means = append(l.means, row.Mean()); figure > l.figure {
			l.worst, l.figure = i, figure
		}
	}
	return elpd
}

func waic(logLikelihoods []float64) (elpd, variance float64) {
	n, sd := float64(len(logLikelihoods)), stats.SD(logLikelihoods)
	variance = float64(sd * sd * (n - 1) / n)
	return logMeanExp(slices.Clone(logLikelihoods)) - variance, variance
}

// bias returns how far waic lies above leaving each row out. Where reweighting
// fails it finds only part of the way, so such a row counts twice.
func (l *leftOut) bias() (sum float64) {
	for i := range l.rows.Len() {
		row, _ := l.rows.pick(i, true) // it has been estimated
		rough, variance := waic(row.Numbers)
		if variance < mostVariance/10 { // the two agree
			continue
		}
		elpd, k := stats.LeaveOneOut(row.Numbers, l.efficiency)
		if sum += rough - elpd; k > mostParetoK {
			sum += rough - elpd
		}
	}
	return sum
}

// refusal returns the fault of a loo or a waic, whose rows have been estimated, that cannot be trusted.
func (l *leftOut) refusal(n *formula.Node) error {
	var finding, surest string
	switch {
	case n.Name == "loo" && l.figure > mostParetoK:
		finding = fmt.Sprintf("Pareto k %.2f, over %g", l.figure, mostParetoK)
		if math.Abs(l.bias()) <= mostBias {
			surest = fmt.Sprintf("use waic(%s), which is off by less than about %g here, and waic for every model that you compare\nor ", n.Args[0], mostBias)
		}
	case n.Name == "waic" && l.figure > mostVariance:
		bias := math.Abs(l.bias())
		if bias <= mostBias {
			return nil
		}
		finding = fmt.Sprintf("its log likelihood has variance %.2f, over %g, and waic may be off by %.1f", l.figure, mostVariance, bias)
	default:
		return nil
	}
	row := l.chain.Model().Observation(l.worst)
	cause, remedy := l.cause(row)
	return fault.At(n.At, "%s cannot be trusted: %s sways the fit too much (%s), since %s", n, row.Name, finding, cause).Try("%s%s", surest, remedy)
}

// widened is each distribution with an effect for every row summed out.
var widened = map[string]string{
	"binomial": "beta_binomial(n, p * phi, (1 - p) * phi)",
	"poisson":  "neg_binomial_2(mean, phi)",
	"normal":   "normal(mean, sqrt(sd^2 + tau^2))",
}

func (l *leftOut) cause(row model.Observation) (cause, remedy string) {
	const surprise = 2 // below the usual log likelihood: a normal's two sds
	wider, leave := widened[row.Family], "leave the row out of every model that you compare"
	if row.Others != "" {
		leave += ", with where: " + row.Others
	}
	switch {
	case row.Own != "" && wider != "":
		return "it alone informs its own member of " + row.Own,
			fmt.Sprintf("compare a model with %s summed out, which has one unknown for the spread between rows: %s ~ %s", row.Own, row.Left, wider)
	case row.Own != "":
		return "it alone informs its own member of " + row.Own, "let several rows share each member, or drop " + row.Own + " for a wider distribution or a mixture"
	case l.means[l.worst] > stats.NewPile(l.means, 1).Quantile(0.5)-surprise:
		return "the other rows say too little about a row like it", "use fewer unknowns or firmer priors, or " + leave
	case row.Family == "normal":
		wider = "student_t(4, mean, scale)"
	}
	if wider != "" {
		leave = fmt.Sprintf("allow for such rows with %s ~ %s, or %s", row.Left, wider, leave)
	}
	return "it lies far from what the model expects", leave
}
