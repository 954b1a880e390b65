package figure

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/query"
)

// A prior is what a pile would be without the data.
type prior struct {
	query.Value
	// name is the legend's word for it.
	name string
}

// prior reads prior=: true, false, or draws to stand for it.
func (c call) prior(of results.Quantity) *prior {
	arg, p := c.Arg("prior"), &prior{name: cmp.Or(c.Words("prior_name"), c.say("histogram_prior"))}
	wanted, written := c.asks("prior")
	switch chain := c.chainOf(of.Value); {
	case c.Err != nil || !wanted:
		return nil
	case written:
		p.Value = c.List("prior", "", c.Results.Eval).Value
	case chain == nil || !of.Of.Draws:
		c.Fail(arg.Errorf("only the draws of one chain have a prior").Try(`run a chain with prior: true, and name its draws, like prior="before.p"`))
	default:
		p.Value = c.before(chain, of.Of.Chain)
	}
	return p
}

// before evaluates of= on a chain's prior: exactly if it has one unknown, and else on independent draws.
func (c call) before(chain *sampler.Chain, name string) query.Value {
	const few, many, mostNumbers = 16, 100_000, 4_000_000
	at := c.Arg("prior")
	if len(chain.Names()) == 1 {
		if drawn, err := chain.Prior(few); err == nil {
			if v, err := c.Results.Using(name, drawn, c.Arg("of")).Scope().Exact(c.Arg("of").Value); err == nil {
				return v
			}
		}
	}
	drawn, err := chain.Prior(min(many, max(1000, mostNumbers/len(chain.Model().Unknowns()))))
	if err != nil {
		c.Fail(at.Errorf("the prior of %s cannot be drawn: %s", name, what(err)).Try(`run a chain with prior: true, and name its draws, like prior="before.p"`))
		return query.Value{}
	}
	v, err := c.Results.Using(name, drawn, c.Arg("of")).Eval(c.Arg("of"))
	if err != nil || slices.ContainsFunc(v.Numbers, math.IsNaN) {
		c.Fail(at.Errorf("%s has no proper prior, or no finite value under it", c.Arg("of").Value).Try("give each unknown in it a proper prior, such as a normal, or leave prior= out"))
	}
	return v
}

// room returns the span that a pile's axis needs for its prior. One so wide that the pile would shrink to a bar or two shows only in part.
func (p *prior) room(low, high float64) []float64 {
	const widest = 8
	from, to := span(extent(p.Value))
	low, high = chart.Widened(low, high)
	if length := high - low; max(to, high)-min(from, low) > widest*length {
		return []float64{min(max(from, low-length/4), high), max(min(to, high+length/4), low)}
	}
	return []float64{from, to}
}

// what returns the words of a fault, without its remedy.
func what(err error) string {
	if f, ok := errors.AsType[*fault.Fault](err); ok {
		return f.What
	}
	return err.Error()
}

// addPrior draws the share that the prior gives a bin, all along the axis.
func (p pile) addPrior(ch *chart.Chart, b bins) {
	l := chart.Layer{Mark: chart.Area, Colour: "soft", Size: 1.5, Key: p.prior.name, Tip: p.prior.name}
	if p.prior.Weights != nil || p.prior.Whole() {
		l.Points = p.curve(p.prior.Value, b, grid{})
	} else {
		l.Points = density(p.prior.Value, p.prior.Numbers, b.Low, b.high(), 1.5)
		for _, point := range l.Points {
			point[1] = min(point[1]*b.Width, 1)
		}
	}
	if b.Width == 1 && p.whole() {
		l.Mark = chart.Steps
	}
	ch.Add(l)
	ch.Alt += " " + p.say("histogram_other_alt", "Name", p.prior.name) + " " + p.numbers(p.described(p.prior.Value))
	if _, outside := shares(p.prior.Value, b); outside > 0.005 {
		ch.Notes = append(ch.Notes, p.say("histogram_prior_beyond", "Share", p.Locale.Format(numfmt.Share).Text(outside)))
	}
}
