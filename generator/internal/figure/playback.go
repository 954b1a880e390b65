package figure

import (
	"slices"

	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler"
)

const (
	// singleSteps is how many steps playback shows one by one, at the start of a chain.
	singleSteps = 300
	// laterStops is how many places it can stop at after those.
	laterStops = 200
	// nothing stands in a readout that has no value yet.
	nothing = "–"
)

// stopsOf returns the step counts at which playback of the first n steps can stop.
func stopsOf(c *sampler.Chain, n int) []int {
	stops := seq.Indices(min(n, singleSteps) + 1)
	stride := max(1, int(chart.NiceStep(float64(n)/laterStops)))
	for step := stride; step < n; step += stride {
		stops = append(stops, step)
	}
	stops = append(stops, n, min(c.Burn, n))
	return seq.Distinct(stops)
}

// player starts a figure that plays the first walkers of a chain, shown at one of its stops.
func (c call) player(chain *sampler.Chain, walkers int, stops []int, shown int) draft {
	d := draft{Control: "player", Stops: stops}
	d.Player = Player{Steps: stops[len(stops)-1], At: stops[shown]}
	d.read("step", c.say("figure_step"), seq.Map(stops, c.Locale.Count), shown)
	if !proposes(chain) {
		return d
	}
	moved := seq.Of(walkers, chain.Moved)
	moves, done := 0, 0
	rates := seq.Of(len(stops), func(i int) string {
		for ; done < stops[i]; done++ {
			for _, walker := range moved {
				if walker[done] {
					moves++
				}
			}
		}
		if done == 0 {
			return nothing
		}
		return c.Locale.Format(numfmt.Rate).Text(float64(moves) / float64(done*walkers))
	})
	d.read("accept", c.say("figure_accept"), rates, shown)
	return d
}

// playable makes a figure that plays a whole chain. view draws it from a step on;
// the reader switches between the view from the start and that from the burn-in's end.
func (c call) playable(chain *sampler.Chain, walkers, steps int, dropped bool, view func(from int, stops []int) *chart.Chart) Figure {
	stops := stopsOf(chain, steps)
	d, views := c.player(chain, walkers, stops, len(stops)-1), [][]*chart.Chart{{view(0, stops)}}
	if chain.Burn > 0 && chain.Burn < steps {
		views = append(views, []*chart.Chart{view(chain.Burn, stops)})
		if d.Player.Burn, d.Player.Dropped = chain.Burn, dropped; dropped {
			d.Shown = 1
		}
	}
	return c.finish(d, views...)
}

// tally returns, per stop, the count in each bin and in all, over the steps from from on.
func tally(b bins, walkers []walker, from int, stops []int) chart.Track {
	t := chart.Track{Kind: "counts"}
	counts, total, step := make([]int, b.Count), 0, from
	for _, stop := range stops {
		for ; step < stop; step++ {
			for _, w := range walkers {
				if i := b.index(w.at(step)); i >= 0 {
					counts[i]++
				}
				total++
			}
		}
		t.Counts, t.Totals = append(t.Counts, slices.Clone(counts)), append(t.Totals, total)
	}
	return t
}

// through draws a path through some steps, counted from 0; where gives the place of any
// step. With stops, it grows with playback and has a dot of another colour at its head.
func through(path chart.Layer, colour string, steps, stops []int, where func(step int) chart.Point) []chart.Layer {
	path.Points = seq.Map(steps, where)
	if stops == nil {
		return []chart.Layer{path}
	}
	path.Track.Kind = "path"
	var head []chart.Point
	for _, stop := range stops {
		end, _ := slices.BinarySearch(steps, stop)
		if head = []chart.Point{}; end > 0 {
			head = append(head, where(stop-1))
		}
		path.Track.Ends, path.Track.Points = append(path.Track.Ends, end), append(path.Track.Points, head)
	}
	return []chart.Layer{path, {Mark: chart.Dots, Colour: colour, Size: 7, Points: head}}
}
