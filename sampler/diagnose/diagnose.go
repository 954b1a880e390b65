// Package diagnose says whether a chain's draws can stand for its posterior.
package diagnose

import (
	"errors"
	"fmt"
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/draws"
	"github.com/wander/wander/sampler/exact"
	"github.com/wander/wander/sampler/pockets"
	"github.com/wander/wander/sampler/walk"
)

// A Chain is draws, and how they came about.
type Chain struct {
	*draws.Table
	Plan    *walk.Plan
	Exact   func() (*exact.Posterior, error)
	Pockets func() (*pockets.Map, error)
	// Witness returns draws of the same posterior by a method that follows funnels, or nil if none are called for.
	Witness func() *draws.Table
}

// Mixing returns a fault unless the kept draws can stand for the posterior.
func (c *Chain) Mixing() error {
	for _, check := range []func() error{
		c.checkMoved, c.checkParity, c.checkMirror, c.checkEdges, c.checkFigures, c.checkArrived, c.checkDivergences, c.checkExact, c.checkPockets, c.checkFunnel,
	} {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

// A hopeless fault is the model's own.
type hopeless struct{ error }

func (h hopeless) Unwrap() error { return h.error }

// Hopeless reports whether no other method or length can mend a fault of [Chain.Mixing].
func Hopeless(err error) bool { return errors.As(err, new(hopeless)) }

// certain reports whether each free unknown has one possible value, so that standing still is right.
func (c *Chain) certain() bool {
	for j := range c.Names() {
		if !c.Plan.Unknown(j).Whole {
			return false
		}
	}
	if len(c.Names()) > 1 { // Gibbs weighs every other value at each step
		found, err := c.Pockets()
		return err == nil && c.Plan.Method == "gibbs" && !found.Several()
	}
	truth, err := c.Exact()
	return err == nil && truth.Quantile(1e-6) == truth.Quantile(1-1e-6)
}

func (c *Chain) checkMoved() error {
	if kept := c.Steps - c.Burn; kept < 4 {
		return fault.In([]string{"steps"}, "%d kept steps are too few to tell whether the chain has mixed", kept).
			Try("remove steps and burn" + orRough)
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
		key, remedy := c.advice(mostGrowth)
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
	if c.Plan.Nudge == nil || len(whole) < 2 {
		return nil
	}
	return fault.In(nil, "%s and %s both hop by 1 at every move, so a walker can reach only half of their pairs", whole[0], whole[1]).
		Try("remove start and nudge to have the chain tuned" + orRough)
}

// checkDivergences refuses paths that flew off although their steps were tuned. They
// mark a place too sharply curved to enter, which all walkers alike then leave out.
func (c *Chain) checkDivergences() error {
	n := c.Divergences()
	if n == 0 || !c.Plan.Tuned() {
		return nil
	}
	return fault.In(nil, "the chain has not mixed: %d of its %d kept steps diverged, so part of the posterior may be out of its reach",
		n, c.Walkers*(c.Steps-c.Burn)).Try("try method: gibbs, which cannot diverge, or firmer priors on the scales" + orRough)
}
