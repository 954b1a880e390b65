package figure

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/query"
)

// Walk draws a chain's first walker a step at a time: above, where it stands and
// what it is offered; below, the pile so far. path has every step of the
// unknown. The still picture is the stop nearest to step shown.
func Walk(ctx context.Context, h Hill, path []float64, sizes *Quantity, shown int) (Figure, error) {
	c := h.Chain
	path = path[:c.Steps]
	stops := stopsOf(c, c.Steps)
	shown, _ = slices.BinarySearch(stops, min(shown, c.Steps))
	steps, err := c.Replay(ctx, collect(len(stops)-1, func(i int) int { return stops[i+1] - 1 }))
	if err != nil {
		return Figure{}, err
	}
	p, err := h.profile(h.span(bulk(query.Value{Numbers: path}), steps[0].From))
	if err != nil {
		return Figure{}, err
	}
	scene, err := p.scene(steps, sizes, shown)
	if err != nil {
		return Figure{}, err
	}
	if slices.ContainsFunc(steps, h.corrected) {
		scene.key("note", "", "This tuned walker's ratio also allows for how it proposes")
	}
	f, data := player(c, 1, stops, shown)
	f.verdicts(&data, steps, h.Of.Format, shown)
	return f.assemble(data, 0, []*chart{scene, p.growingPile(path, stops, shown)})
}

// corrected reports whether a step's ratio is other than that of the two heights, which the reader can see.
func (h Hill) corrected(s sampler.Step) bool {
	plain := math.Exp(h.Chain.LogHeight(s.Proposal) - h.Chain.LogHeight(s.From))
	return math.Abs(min(plain, 1)-min(s.Ratio, 1)) > 0.005
}

// scene draws the walker and its proposal on the islands or the curve. steps
// holds the step that led to each stop but the first.
func (p profile) scene(steps []sampler.Step, sizes *Quantity, shown int) (*chart, error) {
	c, ground := p.chart(), func(x float64) point {
		return at(min(max(x, p.x.low), p.x.high), numfmt.Digits(p.of(x), 4))
	}
	c.plot, c.y.high = shortPlot+10, 1.4 // room for the walker on the peak
	if p.isIslands() {
		var err error
		if c, err = p.islands(sizes); err != nil {
			return nil, err
		}
		ground = p.ashore
	}
	walker, offer, leap := [][]point{{ground(steps[0].From[0])}}, [][]point{{}}, [][]point{{}}
	for _, s := range steps {
		from, to := ground(s.From[0]), ground(s.Proposal[0])
		stands := from
		if s.Moved {
			stands = to
		}
		walker, offer, leap = append(walker, []point{stands}), append(offer, []point{to}), append(leap, []point{from, to})
	}
	c.stacked = true
	c.dashes("leap", "truth", leap[shown]...)
	c.dots("offer", "truth", 9, offer[shown])
	c.walker(walker[shown])
	c.key("dot", "truth", "Proposal")
	c.reels = []reel{{Series: "leap", Points: leap}, {Series: "offer", Points: offer}, {Series: "walker", Points: walker, Hops: true}}
	return c, nil
}

func (p profile) growingPile(path []float64, stops []int, shown int) *chart {
	const floor = 5
	low, high := p.x.low, p.x.high
	if p.x.Whole {
		low, high = low+0.5, high-0.5
	}
	b := binsOver(low, high, p.x.Whole, len(path))
	r := tally("pile", b, [][]float64{path}, 0, stops)
	_, outside := shares(query.Value{Numbers: path}, b)
	r.Totals, r.Floor = nil, floor
	counts := collect(b.Count, func(i int) float64 { return float64(r.Counts[shown][i]) })
	x := p.x
	x.low, x.high = min(x.low, b.Low), max(x.high, b.high())
	c := newChart(x, axis{"Steps spent here", numfmt.Count, true, 0, ceiling(max(floor, slices.Max(counts)))})
	c.plot = shortPlot
	c.bars("pile", "pile", b, counts)
	c.tip("pile", "Steps")
	c.beyond(outside)
	c.reels = []reel{r}
	c.alt = fmt.Sprintf("The pile after step %s.", count(stops[shown]))
	if tallest := slices.Index(counts, slices.Max(counts)); counts[tallest] > 0 {
		c.alt += fmt.Sprintf(" Its tallest bar, at %s, holds %s.", x.Format.Text(b.centre(tallest)), numfmt.Count.Text(counts[tallest]))
	}
	return c
}

// verdicts adds to the readout how each step was decided.
func (f *Figure) verdicts(data *live, steps []sampler.Step, format numfmt.Format, shown int) {
	const narrowest = 54 // pixels of a label that, in the readout's type, fill a quarter of a phone
	first, widest := len(f.Reads), 0.0
	column := func(name, label, atStart string, text func(sampler.Step) string) {
		texts := append([]string{atStart}, collect(len(steps), func(i int) string { return text(steps[i]) })...)
		widest = max(widest, widestOf(texts))
		f.read(data, name, label, texts, shown)
	}
	column("from", "Stood at", format.Text(steps[0].From[0]), func(s sampler.Step) string { return format.Text(s.From[0]) })
	column("proposal", "Proposal", "–", func(s sampler.Step) string { return format.Text(s.Proposal[0]) })
	column("ratio", "Ratio", "–", func(s sampler.Step) string {
		if s.Ratio > 999 {
			return ">999"
		}
		return apart(s).Text(s.Ratio)
	})
	column("random", "Random", "–", func(s sampler.Step) string {
		if math.IsNaN(s.U) {
			return "–"
		}
		return apart(s).Text(s.U)
	})
	for i := first; i < len(f.Reads); i++ {
		f.Reads[i].Narrow = widest <= narrowest
	}
	column("verdict", "Verdict", "Ready. Take a step.", func(s sampler.Step) string {
		switch {
		case math.IsNaN(s.U):
			return "Stay: there is no height there."
		case s.Moved && s.Ratio >= 1:
			return "Move: the ratio is 1 or more."
		case s.Moved:
			return "Move: random is under the ratio."
		}
		return "Stay: random is over the ratio."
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
