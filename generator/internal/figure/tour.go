package figure

import (
	"cmp"
	"math"
	"slices"

	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/query"
)

// A tour is the first steps of a chain's first walker, over two quantities.
type tour struct {
	pair
	chain *sampler.Chain
	// steps is empty unless both are unknowns, so that each step can be replayed over them.
	steps []sampler.Step
	// places has where the walker stood at each stop, and routes the way that the step to it explored.
	places []chart.Point
	routes [][]chart.Point
	// shown is the stop of the still picture.
	shown int
	play  bool
}

// usualSteps is how many steps of a method show its manner, and do not yet hide the hill.
func usualSteps(method string) int {
	return cmp.Or(map[string]int{"metropolis": 60, "gibbs": 20}[method], 8)
}

// tour reads steps= and at=, and replays that many steps.
func (p pair) tour(play bool) tour {
	_, x, y := p.walkedPair()
	if p.Err == nil && x.chain != y.chain {
		p.Fail(p.Errorf("a walker's way needs x and y from one chain").Try("take both from %s", x.Of.Chain))
	}
	if p.Err != nil {
		return tour{}
	}
	t, most := tour{pair: p, chain: x.chain, play: play}, min(x.chain.Steps, singleSteps)
	t.shown = min(most, usualSteps(t.chain.Method()))
	if play {
		most = p.Whole("steps", 1, most, most)
		t.shown = p.Whole("at", 0, most, min(t.shown, most))
	} else {
		most = p.Whole("steps", 1, most, t.shown)
		t.shown = most
	}
	_, i := p.unknownOf(p.x.Value)
	_, j := p.unknownOf(p.y.Value)
	if i < 0 || j < 0 {
		if play {
			p.Fail(p.Arg("play").Errorf("playing a method's moves needs two of the chain's unknowns, not formulas of them").Try("use path=true, or scatter with play=true"))
		}
		t.shown = min(most, t.chain.Steps-1)
		t.places = seq.Of(t.shown+1, func(step int) chart.Point { return chart.At(x.each[0].at(step), y.each[0].at(step)) })
		t.routes = seq.Of(t.shown+1, func(stop int) []chart.Point { return slices.Clone(t.places[max(stop-1, 0) : stop+1]) })
		return t
	}
	var err error
	if t.steps, err = t.chain.Replay(p.Ctx, seq.Indices(most)); err != nil {
		p.Fail(err)
		return t
	}
	place := func(at []float64) chart.Point { return chart.At(at[i], at[j]) }
	t.places, t.routes = []chart.Point{place(t.steps[0].From)}, [][]chart.Point{nil}
	for _, s := range t.steps {
		t.places, t.routes = append(t.places, place(landing(s))), append(t.routes, route(s, place))
	}
	return t
}

// route returns the way that a step explored, as far as it is finite.
func route(s sampler.Step, place func([]float64) chart.Point) (points []chart.Point) {
	const mostPieces = 40
	way := s.Path
	if way == nil {
		way = [][]float64{s.From, s.Proposal}
	}
	for _, at := range way {
		if p := place(at); math.Abs(p[0])+math.Abs(p[1]) < 1e100 {
			points = append(points, p)
		}
	}
	points = slices.CompactFunc(points, slices.Equal) // Gibbs moves the other unknowns too
	return seq.Pick(points, sample(len(points), mostPieces+1))
}

// layers draws the way so far. In playback, the latest steps leave their routes behind, and every step a dot.
func (t tour) layers() []chart.Layer {
	const recent = 20
	stops, method := len(t.places), t.chain.Method()
	earlier, lately := stops, stops
	if t.play {
		earlier, lately = max(t.shown, usualSteps(method)), recent
	}
	taken, refused, crosses, visits := make([][]chart.Point, stops), make([][]chart.Point, stops), make([][]chart.Point, stops), make([][]chart.Point, stops)
	for stop, route := range t.routes {
		visits[stop] = t.places[stop : stop+1]
		if stop == 0 || len(route) == 0 {
			continue
		}
		if t.steps != nil && proposes(t.chain) && !t.steps[stop-1].Moved {
			refused[stop], crosses[stop] = append(slices.Clip(route), nil), route[len(route)-1:]
		} else {
			taken[stop] = append(slices.Clip(route), nil)
		}
	}
	var layers []chart.Layer
	add := func(l chart.Layer, kind string, points [][]chart.Point, earlier int, again bool) {
		if l = l.Playing(chart.Track{Kind: kind, Points: points, Earlier: earlier, Again: again}, t.shown); !t.play {
			l.Track = chart.Track{}
		}
		layers = append(layers, l)
	}
	add(chart.Layer{Mark: chart.Cloud, Colour: "ink", Size: 3.2, Clear: 0.3, Tip: t.y.Label}, "arrives", visits, stops, false)
	if len(slices.Concat(refused...)) > 0 {
		add(chart.Layer{Colour: "bad", Size: 0.75, Clear: 0.55}, "arrives", refused, lately, false)
		if t.play {
			add(chart.Layer{Mark: chart.Dashes, Colour: "bad", Size: 2}, "unrolls", refused, 0, true)
		}
		add(chart.Layer{Mark: chart.Crosses, Colour: "bad", Size: 6.5, Key: t.say("contour_refused")}, "arrives", crosses, lately, false)
	}
	add(chart.Layer{Colour: "ink", Size: 1, Clear: 0.45}, "arrives", taken, earlier, false)
	if t.play {
		add(chart.Layer{Colour: "exact", Size: 2.5, Key: t.say("contour_" + method)}, "unrolls", taken, 0, true)
	}
	if t.play && (method == "hmc" || method == "nuts") {
		add(chart.Layer{Mark: chart.Cloud, Colour: "exact", Size: 4.5}, "unrolls", taken, 0, true)
	}
	line := len(layers) - 1
	layers = append(layers, chart.Layer{Mark: chart.Diamonds, Colour: "versus", Size: 10, Points: t.places[:1], Key: t.say("contour_start"), Tip: t.y.Label, Texts: []string{t.tell(t.say("contour_start"), t.places[0], numfmt.Format.Text)}})
	if t.play {
		kind := "leads"
		if method == "nuts" { // it explores both ways before it picks a place, so its walker does not follow the route
			kind = "arrives"
		}
		add(chart.Layer{Mark: chart.Dots, Colour: "exact", Size: 10, Tip: t.y.Label}, kind, visits, 0, false)
		layers[len(layers)-1].Track.Follows = len(layers) - 1 - line
	}
	return layers
}

// inView returns the x, at 0, or the y, at 1, that the axes must hold. A few later places may
// stray off them, or no two walkers on one hill would have the same axes.
func (t tour) inView(which int) []float64 {
	all := coordinates(which, t.places)
	return append(query.Value{Numbers: all}.Quantiles(0.02, 0.98), all[:t.shown+1]...)
}

// controls returns the playback of a tour, if it has any.
func (t tour) controls() draft {
	if !t.play {
		return draft{}
	}
	d := t.player(t.chain, 1, seq.Indices(len(t.places)), t.shown)
	d.Animated = cmp.Or(map[string]int{"metropolis": 300, "gibbs": 500}[t.chain.Method()], 800)
	t.verdicts(&d, t.chain, t.steps, t.shown, false)
	return d
}

func (t tour) alt() string {
	moves := 0
	for stop := 1; stop <= t.shown; stop++ {
		if !slices.Equal(t.places[stop], t.places[stop-1]) {
			moves++
		}
	}
	from, to, x, y := t.places[0], t.places[t.shown], t.x.Format, t.y.Format
	return t.say("contour_way_alt", "Count", t.shown, "Moves", moves, "FromX", x.Text(from[0]), "FromY", y.Text(from[1]), "ToX", x.Text(to[0]), "ToY", y.Text(to[1]))
}
