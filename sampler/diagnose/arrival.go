package diagnose

import (
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/stats"
)

// checkArrived refuses an estimate that keeps the way in from a far start. Ranks,
// and so ESS and R-hat, hardly notice a few such draws, but a mean or an sd does.
func (c *Chain) checkArrived() error {
	const mostAdded = 0.02 // to the variance
	if c.Plan.Exhibit || len(c.Plan.Start) == 0 {
		return nil
	}
	kept := c.Steps - c.Burn
	for j, name := range c.Names() {
		draws := c.Pile(j).Values
		settled := draws[kept/2 : kept] // the walkers agree, so the first can speak for all
		low, high, mean, sd := slices.Min(settled), slices.Max(settled), stats.Mean(settled), stats.SD(settled)
		added, longest := 0.0, 0
		for walk := range slices.Chunk(draws, kept) {
			for i := 0; i < kept/2 && max(low-walk[i], walk[i]-high) > 0; i++ {
				added, longest = added+float64((walk[i]-mean)*(walk[i]-mean)), max(longest, i+1)
			}
		}
		if sd > 0 && added > mostAdded*float64(len(draws))*sd*sd && added > 4*(high-low)*(high-low) {
			return fault.In([]string{"burn"}, "the kept draws of %s include the way in from its start, which would sway its mean and sd", name).
				Try("try burn: %d, since path() and a trace still show the steps that are dropped"+orRough, c.Burn+min(kept/2, max(100, 2*longest)))
		}
	}
	return nil
}
