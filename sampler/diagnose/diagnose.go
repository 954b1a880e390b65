// Package diagnose says whether a chain's draws can stand for its posterior.
package diagnose

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/draws"
	"github.com/wander/wander/sampler/exact"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/stats"
	"github.com/wander/wander/sampler/walk"
)

// What every unknown of a chain that has mixed must reach.
const (
	MinESS  = 100
	MaxRhat = 1.05
)

const orRough = "; to show it as it is, set rough: true"

// A Chain is draws, and how they came about.
type Chain struct {
	*draws.Table
	Plan  *walk.Plan
	Exact func() (*exact.Posterior, error)
}

// Mixing returns a fault unless the kept draws can stand for the posterior.
func (c *Chain) Mixing() error {
	for _, check := range []func() error{c.checkMoved, c.checkParity, c.checkFigures, c.checkExact, c.checkEdges} {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

// certain reports whether the only free unknown has one possible value, so that standing still is right.
func (c *Chain) certain() bool {
	if len(c.Names()) > 1 || !c.Plan.Unknown(0).Whole {
		return false
	}
	truth, err := c.Exact()
	return err == nil && truth.Quantile(1e-6) == truth.Quantile(1-1e-6)
}

func (c *Chain) checkMoved() error {
	if kept := c.Steps - c.Burn; kept < 4 {
		return fault.In([]string{"steps"}, "%d kept steps are too few to tell whether the chain has mixed", kept).Try("take more steps" + orRough)
	}
	for i := range c.Walkers {
		if slices.Contains(c.Moved(i)[c.Burn:], true) || c.certain() {
			continue
		}
		who, when := "the walker", ""
		if c.Walkers > 1 {
			who = fmt.Sprint("walker ", i+1)
		}
		if slices.Contains(c.Moved(i), true) {
			when = " after burn-in"
		}
		key, remedy := c.advice(0)
		return fault.In(key, "%s never moved%s: all %d kept steps are one point", who, when, c.Steps-c.Burn).Try("%s", remedy+orRough)
	}
	return nil
}

// checkParity refuses hops that change several whole numbers at once. Whether
// their sum is odd never changes, which no figure for one unknown reveals.
func (c *Chain) checkParity() error {
	var whole []string
	for j := range c.Names() {
		if u := c.Plan.Unknown(j); u.Whole {
			whole = append(whole, u.Name)
		}
	}
	if c.Plan.Tuned() || len(whole) < 2 {
		return nil
	}
	return fault.In(nil, "%s and %s both hop by 1 at every move, so a walker can reach only half of their pairs", whole[0], whole[1]).
		Try("remove start and nudge to have the chain tuned" + orRough)
}

func (c *Chain) checkFigures() error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for j := range c.Names() {
		group.Go(func() error { c.Pile(j).ESS(); return nil })
	}
	_ = group.Wait() // the figures are kept in the piles

	const mostListed = 4
	var figures []string
	least, disagree := float64(MinESS), false
	for j, name := range c.Names() {
		ess, rhat := c.Pile(j).ESS(), c.Pile(j).Rhat()
		switch {
		case math.IsNaN(ess) && c.Plan.Unknown(j).Whole && (c.Plan.Tuned() || c.certain()):
			// The data can leave a whole number in no doubt.
		case math.IsNaN(ess):
			figures = append(figures, name+" never changes")
		case ess < MinESS || !(rhat <= MaxRhat):
			figures = append(figures, fmt.Sprintf("%s has ESS %.0f and R-hat %.3f", name, math.Floor(ess), min(rhat, 999)))
			least, disagree = min(least, ess), disagree || c.Walkers > 1 && rhat > 1.2
		}
	}
	if figures == nil {
		return nil
	}
	if extra := len(figures) - mostListed; extra > 0 {
		figures = append(figures[:mostListed], fmt.Sprintf("%d more fall short", extra))
	}
	verdict := "the chain has not mixed"
	if disagree {
		verdict += ", and its walkers disagree"
	}
	key, remedy := c.advice(least)
	return fault.In(key, "%s: %s (each unknown needs ESS %d or more and R-hat %g or less)",
		verdict, strings.Join(figures, ", "), MinESS, MaxRhat).Try("%s", remedy+orRough)
}

// advice returns the setting most likely at fault, and the change to try.
func (c *Chain) advice(ess float64) (key []string, remedy string) {
	longer := fmt.Sprintf("try steps: %s", formula.Roughly(min(walk.MaxSteps, float64(c.Steps)*math.Ceil(3*MinESS/max(ess, 10))), 2))
	accept := fmt.Sprintf("it accepts %.1f%% of its proposals", 100*c.Accept())
	switch {
	case c.Plan.Tuned():
		return nil, longer + ", or firmer priors where the data cannot tell unknowns apart"
	case slices.Max(c.Plan.Nudge) == 0:
		return nil, longer + ", or remove start to have the chain tuned"
	case c.Accept() < 0.1:
		return []string{"nudge"}, accept + ", so try a smaller nudge, or remove nudge to have it tuned"
	case c.Accept() > 0.8:
		return []string{"nudge"}, accept + " and crawls, so try a larger nudge, or remove nudge to have it tuned"
	}
	return nil, longer + " with a longer burn, or remove nudge to have it tuned"
}

// checkExact compares the pile of a lone unknown with the exact answer, which
// shows up a pocket that no walker found.
func (c *Chain) checkExact() error {
	if len(c.Names()) > 1 {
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
		if beyond(worth) && (got == 0 || got == 1 || beyond(c.shareESS(x))) {
			return fault.In(nil, "the pile disagrees with the exact answer: %.1f%% of it has %s at or below %s, where %.1f%% should",
				100*got, c.Names()[0], formula.Roughly(x, 4), 100*want).Try("%s", c.pocketAdvice()+orRough)
		}
	}
	return nil
}

// shareESS is the ESS for the share of draws at or below x, which in a sticky tail is less than the bulk's.
func (c *Chain) shareESS(x float64) float64 {
	below := make([]float64, len(c.Pile(0).Values))
	for i, draw := range c.Pile(0).Values {
		if draw <= x {
			below[i] = 1
		}
	}
	return stats.MeanESS(below, c.Steps-c.Burn)
}

func (c *Chain) pocketAdvice() string {
	switch {
	case c.Plan.Tuned():
		return "the walkers have missed a pocket; try a start inside it"
	case c.Plan.Nudge[0] == 0:
		return "hops of 1 cannot cross a stretch of little or no height; give every value between some weight"
	}
	return "a walker is stuck in one pocket, or still on its way; try a larger nudge, or remove nudge and start to have it tuned"
}

// checkEdges refuses a pile that runs into the last numbers above 0 or below 1, as
// one does under a gamma or beta with a tiny shape. The mass beyond them is out of
// every walker's reach alike, so the walkers agree on a pile that lacks it.
func (c *Chain) checkEdges() error {
	const allowed = 0.005
	for j, name := range c.Names() {
		for _, edge := range []struct{ at, low, high float64 }{{0, 0, 1e-290}, {1, 1 - 1e-14, 1}} {
			if share := c.Pile(j).Share(edge.high) - c.Pile(j).Share(edge.low); share > allowed && !c.Plan.Unknown(j).Whole {
				return fault.In(nil, "part of the posterior of %s lies closer to %g than numbers can tell, so the pile lacks it", name, edge.at).
					Try("give %s a prior with less weight at that edge, such as a gamma or beta with shapes of 0.5 or more%s", name, orRough)
			}
		}
	}
	return nil
}
