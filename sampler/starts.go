package sampler

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/walk"
)

// setStarts settles how many walkers there are, and what is given of where each starts.
func (p planner) setStarts(s Settings) error {
	if p.Walkers = defaultWalkers; len(s.Start) > 0 {
		p.Walkers = 1
	}
	lists := slices.Sorted(maps.Keys(s.Starts))
	if len(lists) > 0 {
		p.Walkers = len(s.Starts[lists[0]])
	}
	p.Walkers = cmp.Or(s.Walkers, p.Walkers)
	for _, name := range lists {
		if n := len(s.Starts[name]); n != p.Walkers || n == 0 {
			return fault.In([]string{"start", name}, "the start of %s is a list of %d, and the walkers number %d", name, n, p.Walkers).
				Try("give one value for each walker, or a single number for all of them")
		}
	}
	if p.Walkers < 1 || p.Walkers > walk.MaxWalkers {
		return fault.In([]string{"walkers"}, "walkers is %d", p.Walkers).Try("choose from 1 to %d", walk.MaxWalkers)
	}
	for walker := range p.Walkers {
		given := map[string]float64{}
		maps.Copy(given, s.Start)
		for name, list := range s.Starts {
			given[name] = list[walker]
		}
		start, err := p.values("start", given)
		if err != nil {
			return err
		}
		// A chain that is like another inherits a start for what it fixes.
		for i := range p.Held {
			delete(start, i)
		}
		p.Starts = append(p.Starts, start)
	}
	p.Start = p.Starts[0]
	return nil
}

func (p planner) checkStarts() error {
	for _, start := range slices.CompactFunc(slices.Clone(p.Starts), maps.Equal) {
		if len(start) == 0 {
			continue
		}
		const mostListed = 8
		var values []string
		for _, i := range slices.Sorted(maps.Keys(start)) {
			values = append(values, p.Model.Unknowns()[i].Name+" = "+formula.Exactly(start[i]))
		}
		if len(values) > mostListed {
			values = append(values[:mostListed], "and so on")
		}
		where := "the start " + strings.Join(values, ", ") + " has zero height"
		height, err := p.Model.Height(p.HeldAnd(start), model.Own)
		if err != nil {
			return restate(err, "start", where)
		}
		if len(height.Point) == 0 && math.IsInf(height.Log(), -1) {
			return fault.In([]string{"start"}, "%s", where).Try("start where the data is possible")
		}
	}
	return nil
}
