package figure

import (
	"slices"

	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/sampler"
)

const (
	// singleSteps is how many steps playback shows one by one, at the start of a chain.
	singleSteps = 300
	// laterStops is how many places it can stop at after those.
	laterStops = 200
)

// A reel says how one series changes from stop to stop. It has Counts, Points, or Ends and Points.
type reel struct {
	Series string `json:"series"`
	// Counts are the heights of bars. With Totals, they are shown as shares of those.
	Counts [][]int `json:"counts,omitempty"`
	Totals []int   `json:"totals,omitempty"`
	// Floor is the least that the top of the axis may be, as the bars grow.
	Floor float64 `json:"floor,omitempty"`
	// Ends are how many of a path's points show. Its Points are then the dot at its head.
	Ends []int `json:"ends,omitempty"`
	// Points are the whole series. Hops makes its one point jump from stop to stop.
	Points [][]point `json:"points,omitempty"`
	Hops   bool      `json:"hops,omitempty"`
}

// stopsOf returns the step counts at which playback of the first n steps can stop.
func stopsOf(c *sampler.Chain, n int) []int {
	stops := collect(min(n, singleSteps)+1, func(i int) int { return i })
	stride := max(1, int(niceStep(float64(n)/laterStops)))
	for step := stride; step < n; step += stride {
		stops = append(stops, step)
	}
	stops = append(stops, n, min(c.Burn, n))
	slices.Sort(stops)
	return slices.Compact(stops)
}

// player starts a figure that plays the first walkers of c, shown at one of its stops.
func player(c *sampler.Chain, walkers int, stops []int, shown int) (Figure, live) {
	f, data := Figure{Player: Player{Steps: stops[len(stops)-1], At: stops[shown]}}, live{Stops: stops}
	moved := collect(walkers, c.Moved)
	moves, done := 0, 0
	rates := collect(len(stops), func(i int) string {
		for ; done < stops[i]; done++ {
			for _, walker := range moved {
				if walker[done] {
					moves++
				}
			}
		}
		if done == 0 {
			return "–"
		}
		return numfmt.Rate.Text(float64(moves) / float64(done*walkers))
	})
	f.read(&data, "step", "Step", collect(len(stops), func(i int) string { return count(stops[i]) }), shown)
	f.read(&data, "accept", "Accept rate", rates, shown)
	return f, data
}

// playable makes a figure that plays a whole chain. view draws it from a step on;
// the reader switches between the view from the start and that from the burn-in's end.
func playable(c *sampler.Chain, walkers, steps int, dropped bool, view func(from int, stops []int) *chart) (Figure, error) {
	stops := stopsOf(c, steps)
	f, data := player(c, walkers, stops, len(stops)-1)
	views, shown := [][]*chart{{view(0, stops)}}, 0
	if c.Burn > 0 && c.Burn < steps {
		views = append(views, []*chart{view(c.Burn, stops)})
		f.Player.Burn, f.Player.Dropped = c.Burn, dropped
		if dropped {
			shown = 1
		}
	}
	return f.assemble(data, shown, views...)
}

// walkersOf cuts the steps of all walkers, one after another, into each walker's.
func walkersOf(c *sampler.Chain, path []float64) [][]float64 {
	return slices.Collect(slices.Chunk(path, c.Steps))
}

// tally returns, per stop, the count in each bin and in all, over the steps from from on.
func tally(series string, b bins, walkers [][]float64, from int, stops []int) reel {
	r := reel{Series: series}
	counts, total, step := make([]int, b.Count), 0, from
	for _, stop := range stops {
		for ; step < stop; step++ {
			for _, path := range walkers {
				if i := b.index(path[step]); i >= 0 {
					counts[i]++
				}
				total++
			}
		}
		r.Counts, r.Totals = append(r.Counts, slices.Clone(counts)), append(r.Totals, total)
	}
	return r
}

// follow makes a path grow with playback, with a dot at its head. The path is
// drawn through steps, counted from 0; where gives the place of any step.
func (c *chart) follow(series, colour string, steps, stops []int, where func(step int) point) {
	ends := collect(len(stops), func(i int) int {
		n, _ := slices.BinarySearch(steps, stops[i])
		return n
	})
	heads := collect(len(stops), func(i int) []point {
		if ends[i] == 0 {
			return []point{}
		}
		return []point{where(stops[i] - 1)}
	})
	c.dots(series+" head", colour, 7, heads[len(heads)-1])
	c.reels = append(c.reels, reel{Series: series, Ends: ends, Points: heads})
}
