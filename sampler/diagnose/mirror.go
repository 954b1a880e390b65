package diagnose

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/stats"
)

// checkMirror refuses a walker that keeps to one of two mirror images, as of loadings
// and scores that enter only as a product. The search cannot see those among large
// groups, but turning the signs of a few draws shows them in a model of any size.
func (c *Chain) checkMirror() error {
	const mostGroups, mostTurned = 10, 3
	found, err := c.Pockets()
	if err != nil || found.Several() || len(c.Names()) == 1 {
		return err
	}
	var groups []string
	for _, j := range found.Shape().Suspects {
		if u := c.Plan.Unknown(j); !u.Whole && !slices.Contains(groups, u.Group) && len(groups) < mostGroups {
			groups = append(groups, u.Group)
		}
	}
	for set := uint(1); set < 1<<len(groups); set++ {
		if bits.OnesCount(set) > mostTurned {
			continue
		}
		var turned []string
		for i, group := range groups {
			if set>>i&1 == 1 {
				turned = append(turned, group)
			}
		}
		if !c.mirrors(turned) {
			continue
		}
		if c.oneSided(turned) {
			return hopeless{fault.In(nil, "the posterior has a second pocket, which the walkers do not cross to, with the opposite sign of %s", strings.Join(turned, " and ")).
				Try("settle the sign by keeping %s above 0, with T[0, ] after its prior%s", c.smallest(turned), orRough)}
		}
	}
	return nil
}

// mirrors reports whether the first walker's draws are about as high with some groups' signs turned.
// By Jensen's inequality their image then holds at least a fiftieth as much mass.
func (c *Chain) mirrors(turned []string) bool {
	const looks, mostLoss = 8, 4
	at, image, loss := make([]float64, len(c.Names())), make([]float64, len(c.Names())), 0.0
	for look := 0; look < looks && loss < looks*mostLoss; look++ {
		for j := range at {
			_, kept := c.Walk(j, 0)
			if at[j], image[j] = kept[look*len(kept)/looks], kept[look*len(kept)/looks]; slices.Contains(turned, c.Plan.Unknown(j).Group) {
				image[j] = -at[j]
			}
		}
		loss += c.Plan.LogHeight(at) - c.Plan.LogHeight(image)
	}
	return loss < looks*mostLoss
}

// oneSided reports whether the first walker never changes the sign of some unknown of these groups.
func (c *Chain) oneSided(groups []string) bool {
	const settled = 50 // a walker that only crawls is told so instead
	for j := range c.Names() {
		if _, kept := c.Walk(j, 0); slices.Contains(groups, c.Plan.Unknown(j).Group) && slices.Min(kept)*slices.Max(kept) > 0 &&
			stats.NewPile(kept, 1).ESS() > settled {
			return true
		}
	}
	return false
}

// smallest returns the group with the fewest members.
func (c *Chain) smallest(groups []string) string {
	sizes := map[string]int{}
	for j := range c.Names() {
		sizes[c.Plan.Unknown(j).Group]++
	}
	return slices.MinFunc(groups, func(a, b string) int { return sizes[a] - sizes[b] })
}
