package figure

import (
	"math"
	"slices"

	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/query"
)

var _ = define("walk", "of", "label format sizes at", walk)

// walk draws a chain's first walker a step at a time: above, where it stands and what
// it is offered; below, the pile so far. The still picture is the stop nearest to step at=.
func walk(c call) Figure {
	h := c.hill()
	if c.Err != nil {
		return Figure{}
	}
	path, stops := h.chain.Path(0)[:h.chain.Steps], stopsOf(h.chain, h.chain.Steps)
	shown, _ := slices.BinarySearch(stops, c.Whole("at", 0, h.chain.Steps, h.chain.Steps))
	steps, err := h.chain.Replay(c.Ctx, collect(len(stops)-1, func(i int) int { return stops[i+1] - 1 }))
	if err != nil {
		return c.refuse(err)
	}
	p := h.profile(bulk(query.Value{Numbers: path}), steps[0].From)
	sizes := c.sizes(p)
	if c.Err != nil {
		return Figure{}
	}
	scene := p.scene(steps, sizes, shown)
	if slices.ContainsFunc(steps, h.corrected) {
		scene.Notes = []string{c.say("walk_corrected")}
	}
	d := c.player(h.chain, 1, stops, shown)
	d.Animated = true
	h.verdicts(&d, steps, shown)
	return c.finish(d, []*chart.Chart{scene, p.growingPile(path, stops, shown)})
}

// corrected reports whether a step's ratio is other than that of the two heights, which the reader can see.
func (h hill) corrected(s sampler.Step) bool {
	plain := math.Exp(h.chain.LogHeight(s.Proposal) - h.chain.LogHeight(s.From))
	return math.Abs(min(plain, 1)-min(s.Ratio, 1)) > 0.005
}

// scene draws the walker and its proposal on the islands or the curve. steps
// holds the step that led to each stop but the first.
func (p profile) scene(steps []sampler.Step, sizes results.Quantity, shown int) *chart.Chart {
	ch, ground := p.chart(), func(x float64) chart.Point {
		return chart.At(min(max(x, p.x.Low), p.x.High), numfmt.Digits(p.at(x), 4))
	}
	ch.Height, ch.Y.High = chart.Short+10, 1.4 // room for the walker on the peak
	if p.isIslands() {
		ch, ground = p.islands(sizes), p.ashore
	}
	stands, offers, moves := [][]chart.Point{{ground(steps[0].From[0])}}, [][]chart.Point{{}}, [][]chart.Point{{}}
	for _, s := range steps {
		from, to := ground(s.From[0]), ground(s.Proposal[0])
		place := from
		if s.Moved {
			place = to
		}
		stands, offers, moves = append(stands, []chart.Point{place}), append(offers, []chart.Point{to}), append(moves, []chart.Point{from, to})
	}
	ch.Stacked = true
	ch.Add(
		chart.Layer{Mark: chart.Dashes, Colour: "truth"}.Playing("points", moves, shown),
		chart.Layer{Mark: chart.Dots, Colour: "truth", Size: 9, Key: p.say("walk_proposal")}.Playing("points", offers, shown),
		walker(nil).Playing("hops", stands, shown),
	)
	return ch
}

func (p profile) growingPile(path []float64, stops []int, shown int) *chart.Chart {
	const floor = 5
	x, low, high := p.x, p.x.Low, p.x.High
	if x.Whole {
		low, high = low+0.5, high-0.5
	}
	b := binsOver(low, high, x.Whole, len(path))
	x.Low, x.High = min(x.Low, b.Low), max(x.High, b.high())
	track := tally(b, [][]float64{path}, 0, stops)
	track.Totals, track.Floor = nil, floor
	counts := collect(b.Count, func(i int) float64 { return float64(track.Counts[shown][i]) })
	bars, most := b.bars(counts, p.say("walk_steps")), slices.Max(counts)
	bars.Track = track
	ch := &chart.Chart{
		X: x, Y: chart.Axis{Title: p.say("walk_axis"), Format: p.Locale.Format(numfmt.Count), Whole: true, High: chart.Ceiling(max(floor, most))},
		Layers: []chart.Layer{bars}, Height: chart.Short, Alt: p.say("walk_pile_alt", "Step", stops[shown]),
	}
	if most > 0 {
		ch.Alt += " " + p.say("walk_tallest_alt", "Value", x.Format.Text(b.centre(slices.Index(counts, most))), "Count", int(most))
	}
	_, outside := shares(query.Value{Numbers: path}, b)
	p.beyond(ch, outside)
	return ch
}

// verdicts adds to the readout how each step was decided.
func (h hill) verdicts(d *draft, steps []sampler.Step, shown int) {
	const narrowest = 54 // pixels of a label that, in the readout's type, fill a quarter of a phone
	first, widest, f := len(d.Reads), 0.0, h.of.Format
	column := func(name, atStart string, text func(sampler.Step) string) {
		texts := append([]string{atStart}, collect(len(steps), func(i int) string { return text(steps[i]) })...)
		widest = max(widest, chart.TextWidth(texts...))
		d.read(name, h.say("walk_"+name), texts, shown)
	}
	column("from", f.Text(steps[0].From[0]), func(s sampler.Step) string { return f.Text(s.From[0]) })
	column("proposal", nothing, func(s sampler.Step) string { return f.Text(s.Proposal[0]) })
	column("ratio", nothing, func(s sampler.Step) string {
		if s.Ratio > 999 {
			return ">" + h.Locale.Count(999)
		}
		return h.Locale.Format(apart(s)).Text(s.Ratio)
	})
	column("random", nothing, func(s sampler.Step) string {
		if math.IsNaN(s.U) {
			return nothing
		}
		return h.Locale.Format(apart(s)).Text(s.U)
	})
	for i := first; i < len(d.Reads); i++ {
		d.Reads[i].Narrow = widest <= narrowest
	}
	column("verdict", h.say("walk_ready"), func(s sampler.Step) string {
		switch {
		case math.IsNaN(s.U):
			return h.say("walk_no_height")
		case s.Moved && s.Ratio >= 1:
			return h.say("walk_uphill")
		case s.Moved:
			return h.say("walk_under")
		}
		return h.say("walk_over")
	})
}

// apart returns a format in which a step's ratio and its random number differ.
func apart(s sampler.Step) numfmt.Format {
	f := numfmt.Rate
	for f.Decimals < 6 && !math.IsNaN(s.U) && s.Ratio <= 1 && f.Text(s.Ratio) == f.Text(s.U) {
		f.Decimals++
	}
	return f
}
