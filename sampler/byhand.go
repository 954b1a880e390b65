package sampler

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/internal/mixture"
	"github.com/wander/wander/sampler/stats"
	"github.com/wander/wander/sampler/walk"
)

// ByHand returns the keys, as an author types them, that make of a chain one with hand-set
// nudges. It has tried them: if no affordable walk mixes, they say that it is rough. It
// returns "" if it finds none that run.
func (c *Chain) ByHand(ctx context.Context) string {
	s := Settings{Seed: c.Seed(), RNG: c.RNG(), Method: "metropolis", Walkers: 1, Fix: map[string]float64{}}
	for i, x := range c.plan.Held {
		s.Fix[c.Model().Unknowns()[i].Name] = x
	}
	s.Start, s.Nudge = c.moves()
	keys := ""
	for _, s.Steps = range []int{plainSteps, 10 * plainSteps} {
		s.Burn = s.Steps / 4
		if p, err := newPlan(c.Model(), s); err != nil || cost(p) > walk.MaxWork/10 || p.Tuned() {
			break
		}
		tried, err := Run(ctx, c.Model(), s, nil)
		if err != nil {
			break
		}
		these := fmt.Sprintf("method: metropolis, walkers: 1, steps: %d, burn: %d, start: %s", s.Steps, s.Burn, c.typed(s.Start))
		if len(s.Nudge) > 0 {
			these += ", nudge: " + c.typed(s.Nudge)
		}
		if tried.Mixing() == nil {
			return these
		} else if keys == "" {
			keys = these + ", rough: true"
		}
	}
	return keys
}

// moves returns a start in the bulk and a nudge for each unknown or group. The nudge is the
// best for a normal pile (Roberts, Gelman and Gilks 1997), on each sd given the other unknowns.
func (c *Chain) moves() (start, nudge map[string]float64) {
	start, nudge = map[string]float64{}, map[string]float64{}
	sds := c.conditionalSDs()
	for j := range c.Names() {
		u, median := c.plan.Unknown(j), c.Pile(j).Quantile(0.5)
		if u.Whole {
			start[u.Group] = math.Round(median)
			continue
		}
		size := formula.Significant(2.38*sds[j]/math.Sqrt(float64(len(sds))), 2)
		if other, found := nudge[u.Group]; !found || size < other {
			start[u.Group], nudge[u.Group] = formula.Significant(median, max(2, 1+int(math.Ceil(math.Log10(1+math.Abs(median)/size))))), size
		}
	}
	return start, nudge
}

func (c *Chain) conditionalSDs() []float64 {
	const mostDraws, mostUnknowns = 2000, 100
	d, n := len(c.Names()), len(c.Pile(0).Values)
	if used := min(n, mostDraws); d <= mostUnknowns {
		points := seq.Of(used, func(i int) []float64 {
			return seq.Of(d, func(j int) float64 { return c.Pile(j).Values[i*n/used] })
		})
		if bell, ok := mixture.Fit(points); ok {
			return seq.Of(d, bell.Width)
		}
	}
	return seq.Of(d, func(j int) float64 { return stats.SD(c.Pile(j).Values) })
}

// typed writes a value for each unknown or group, in the order declared.
func (c *Chain) typed(values map[string]float64) string {
	var entries []string
	for j := range c.Names() {
		name := c.plan.Unknown(j).Group
		if x, found := values[name]; found {
			entries = append(entries, name+": "+formula.Exactly(x))
		}
	}
	return "{" + strings.Join(slices.Compact(entries), ", ") + "}"
}
