package diagnose

import (
	"errors"
	"math"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/exact"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/model"
)

// checkExact compares the pile of a lone unknown with the exact answer, which
// shows up a pocket that no walker found.
func (c *Chain) checkExact() error {
	if len(c.Names()) > 1 || c.Plan.Tuned() && c.Plan.Model.Shape(c.Plan.Held).Kind == model.LogConcave {
		return nil
	}
	truth, err := c.Exact()
	if errors.Is(err, exact.ErrBeyond) {
		return nil
	} else if err != nil {
		return err
	}
	pile := c.Pile(0)
	for _, q := range []float64{0.5, 0.25, 0.75, 0.1, 0.9, 0.03, 0.97, 0.01, 0.99} {
		x := truth.Quantile(q)
		want, got := truth.Below(x), pile.Share(x)
		// Standard errors: enough that nine looks at a healthy chain raise no alarm.
		const allowed = 5
		beyond := func(ess float64) bool { return math.Abs(got-want) > allowed*math.Sqrt(want*(1-want)/ess)+1e-4 }
		worth := pile.ESS()
		if math.IsNaN(worth) {
			worth = float64(len(pile.Values))
		}
		if beyond(worth) && (got == 0 || got == 1 || beyond(pile.ShareESS(x))) {
			return fault.In(nil, "the pile disagrees with the exact answer: %.1f%% of it has %s at or below %s, where %.1f%% should",
				100*got, c.Names()[0], formula.Roughly(x, 4), 100*want).Try("%s", c.pocketAdvice()+orRough)
		}
	}
	return nil
}

// checkPockets compares the pile of several unknowns with what the search found.
func (c *Chain) checkPockets() error {
	if len(c.Names()) == 1 {
		return nil
	}
	found, err := c.Pockets()
	if err != nil {
		return err
	}
	gap := found.Missed(c.Table)
	if gap == nil {
		return nil
	}
	low, high := formula.Roughly(gap.Low, 4), formula.Roughly(gap.High, 4)
	where := "from " + low + " to " + high
	if math.IsInf(gap.Low, -1) {
		where = "at or below " + high
	} else if math.IsInf(gap.High, 1) {
		where = "above " + low
	}
	return fault.In(nil, "the pile lacks part of the posterior: %.1f%% of it has %s %s, where about %s%% should",
		100*gap.Got, gap.Name, where, formula.Roughly(100*gap.Want, 2)).Try("%s", c.pocketAdvice()+orRough)
}

// checkFunnel compares the tails of each scale with those of a witness.
func (c *Chain) checkFunnel() error {
	const tail, allowed = 0.03, 4 // standard errors
	found, err := c.Pockets()
	if err != nil || c.Witness == nil {
		return err
	}
	witness := c.Witness()
	for _, j := range found.Shape().Scales {
		if witness == nil || c.Plan.Unknown(j).Whole {
			continue
		}
		ours, theirs := c.Pile(j), witness.Pile(j)
		low, high := theirs.Quantile(tail), theirs.Quantile(1-tail)
		got, where := ours.Share(low), "below "+formula.Roughly(low, 3)
		if above := 1 - ours.Share(high); above < got {
			got, where = above, "above "+formula.Roughly(high, 3)
		}
		if got < min(tail/2, tail-allowed*math.Sqrt(tail/ours.TailESS()+tail/theirs.TailESS())) {
			return fault.In(nil, "the pile lacks the far end of a funnel: %.1f%% of it has %s %s, where nuts finds %g%%", 100*got, c.Names()[j], where, 100*tail).
				Try("leave out method, or give %s a firmer prior%s", c.Names()[j], orRough)
		}
	}
	return nil
}

// checkEdges refuses a pile that runs into the last numbers above 0 or below 1, as
// one does under a gamma or beta with a tiny shape. The mass beyond them is out of
// every walker's reach alike, so the walkers agree on a pile that lacks it.
func (c *Chain) checkEdges() error {
	const allowed = 0.005
	for j, name := range c.Names() {
		for _, edge := range []struct{ at, low, high float64 }{{0, 0, 1e-290}, {1, 1 - 1e-14, 1}} {
			if !c.Plan.Unknown(j).Whole && c.Pile(j).Share(edge.high)-c.Pile(j).Share(edge.low) > allowed {
				return hopeless{fault.In(nil, "part of the posterior of %s lies closer to %g than numbers can tell, so the pile lacks it", name, edge.at).
					Try("give %s a prior with less weight at that edge, such as a gamma or beta with shapes of 0.5 or more%s", name, orRough)}
			}
		}
	}
	return nil
}
