package figure

import (
	"math"
	"slices"

	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler"
)

var _ = define("walk", "of", "label format sizes at from to xlabel ylabel", walk)

// walk draws a chain's first walker a step at a time: above, where it stands and what
// it is offered; below, the pile so far. The still picture is the stop nearest to step at=.
func walk(c call) Figure {
	h := c.hill()
	if c.Err != nil {
		return Figure{}
	}
	w, stops := walksOf(h.of, h.chain, 0), stopsOf(h.chain, h.chain.Steps)
	shown, _ := slices.BinarySearch(stops, c.Whole("at", 0, h.chain.Steps, h.chain.Steps))
	steps, err := h.chain.Replay(c.Ctx, seq.Of(len(stops)-1, func(i int) int { return stops[i+1] - 1 }))
	if err != nil {
		return c.refuse(err)
	}
	p := h.profile(bulk(w.Value), steps[0].From)
	sizes := c.sizes(p)
	if c.Err != nil {
		return Figure{}
	}
	scene := p.scene(steps, sizes, shown)
	if h.chain.Method() == "hmc" {
		scene.Notes = []string{c.say("walk_momentum")}
	} else if proposes(h.chain) && slices.ContainsFunc(steps, h.corrected) {
		scene.Notes = []string{c.say("walk_corrected")}
	}
	d := c.player(h.chain, 1, stops, shown)
	d.Animated = 260
	c.verdicts(&d, h.chain, steps, shown, p.isIslands(), p.places(steps)...)
	return c.finish(d, []*chart.Chart{scene, p.growingPile(w.each[0], stops, shown)})
}

// corrected reports whether a step's ratio is other than that of the two heights, which the reader can see.
func (h hill) corrected(s sampler.Step) bool {
	plain := math.Exp(h.chain.LogHeight(s.Proposal) - h.chain.LogHeight(s.From))
	return math.Abs(min(plain, 1)-min(s.Ratio, 1)) > 0.005
}

// scene draws the walker and its proposal on the islands or the curve. steps
// holds the step that led to each stop but the first.
func (p profile) scene(steps []sampler.Step, sizes results.Quantity, shown int) *chart.Chart {
	ch, ground := p.chart(), func(x float64) chart.Point { return chart.At(x, p.at(x)) }
	ch.Height, ch.Y.High = chart.Short+10, 1.4 // room for the walker on the peak
	if p.isIslands() {
		ch, ground = p.islands(sizes), p.ashore
	}
	inView := func(x float64) float64 { return min(max(x, p.x.Low), p.x.High) }
	track := func(kind string) chart.Track {
		return chart.Track{Kind: kind, Points: make([][]chart.Point, len(steps)+1)}
	}
	stands, moves, offers, lefts, rights := track("hops"), track("points"), track("points"), track("points"), track("points")
	stand := func(stop int, x float64) {
		if x == inView(x) {
			stands.Points[stop] = []chart.Point{ground(x)}
		}
	}
	stand(0, steps[0].From[0])
	beyond := false
	for i, s := range steps {
		stand(i+1, landing(s)[0])
		x, mark := s.Proposal[0], offers
		if math.IsNaN(x) { // a path that diverged
			continue
		}
		if x != inView(x) { // an arrowhead points on from the edge
			if mark, beyond = lefts, true; x > p.x.High {
				mark = rights
			}
		}
		to := chart.At(inView(x), ground(x)[1])
		moves.Points[i+1], mark.Points[i+1] = []chart.Point{ground(inView(s.From[0])), to}, []chart.Point{to}
	}
	ch.Stacked = true
	ch.Add(
		chart.Layer{Mark: chart.Dashes, Colour: "truth"}.Playing(moves, shown),
		chart.Layer{Mark: chart.Dots, Colour: "truth", Size: 9, Key: p.say("walk_proposal")}.Playing(offers, shown),
	)
	if beyond {
		ch.Add(
			chart.Layer{Mark: chart.Lefts, Colour: "truth", Size: 11}.Playing(lefts, shown),
			chart.Layer{Mark: chart.Rights, Colour: "truth", Size: 11}.Playing(rights, shown),
		)
	}
	ch.Add(figurine(nil).Playing(stands, shown))
	return ch
}

func (p profile) growingPile(w walker, stops []int, shown int) *chart.Chart {
	const floor = 5
	x, low, high := p.x, p.x.Low, p.x.High
	if x.Whole {
		low, high = low+0.5, high-0.5
	}
	b := binsOver(low, high, x.Whole, p.chain.Steps)
	x.Low, x.High = min(x.Low, b.Low), max(x.High, b.high())
	track := tally(b, []walker{w}, 0, stops)
	track.Totals, track.Floor = nil, floor
	counts := seq.Of(b.Count, func(i int) float64 { return float64(track.Counts[shown][i]) })
	bars, most := b.bars(counts, p.say("walk_steps")), slices.Max(counts)
	bars.Track = track
	ch := &chart.Chart{
		X: x, Y: chart.Axis{Title: p.say("walk_axis"), Format: p.Locale.Format(numfmt.Count), Whole: true, High: chart.Ceiling(max(floor, most))},
		Layers: []chart.Layer{bars}, Height: chart.Short, Alt: p.say("walk_pile_alt", "Step", stops[shown]),
	}
	if most > 0 {
		ch.Alt += " " + p.say("walk_tallest_alt", "Value", x.Format.Text(b.centre(slices.Index(counts, most))), "Count", int(most))
	}
	inside := 0
	for _, n := range track.Counts[len(stops)-1] {
		inside += n
	}
	p.beyond(ch, 1-float64(inside)/float64(p.chain.Steps))
	return ch
}

// places returns the readout's columns for where the walker stood and what it was offered.
func (p profile) places(steps []sampler.Step) []column {
	f := p.of.Format
	return []column{
		{"from", f.Text(steps[0].From[0]), func(s sampler.Step) string { return f.Text(s.From[0]) }},
		{"proposal", nothing, func(s sampler.Step) string {
			switch x := s.Proposal[0]; {
			case math.IsNaN(x - x):
				return nothing
			case !math.IsInf(p.logHeight(x), -1):
				return f.Text(x)
			case p.isIslands():
				return p.say("walk_sea")
			default:
				return p.offTheHill(x)
			}
		}},
	}
}

// offTheHill writes a value that has no height, with enough digits that every value which
// reads the same has none either: -0.003, where 0.00 would seem to be on the hill's edge.
func (p profile) offTheHill(x float64) string {
	f := p.of.Format
	if p.x.Whole || x == 0 {
		return f.Text(x)
	}
	if !f.Fixed {
		f.Fixed, f.Decimals = true, max(0, 2-int(math.Floor(math.Log10(math.Abs(x)))))
	}
	for ; f.Decimals < mostDecimals; f.Decimals++ {
		unit := math.Pow10(-f.Decimals - f.Shift)
		if shown := math.Round(x/unit) * unit; math.IsInf(max(p.logHeight(shown-unit/2), p.logHeight(shown+unit/2)), -1) {
			break
		}
	}
	return f.Text(x)
}
