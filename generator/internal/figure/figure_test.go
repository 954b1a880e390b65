package figure

import (
	"slices"
	"strings"
	"testing"

	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/sampler"
)

const (
	coin    = "x ~ uniform(0, 1)\nys ~ binomial(8, x)"
	islands = "x ~ categorical(ys)"
)

var threeHeads = []float64{3}

func upTo(n int) []float64 { return collect(n, func(i int) float64 { return float64(i + 1) }) }

func TestOddChainsStayInsideLabelledAxes(t *testing.T) {
	for name, c := range map[string]struct {
		code     string
		ys       []float64
		settings sampler.Settings
	}{
		"never moves":         {coin, threeHeads, sampler.Settings{Start: x(0.5), Nudge: x(1e9)}},
		"one step":            {coin, threeHeads, sampler.Settings{Steps: 1, Start: x(0.5), Nudge: x(0.1)}},
		"three steps":         {coin, threeHeads, sampler.Settings{Steps: 3, Burn: 2, Start: x(0.5), Nudge: x(0.1)}},
		"eight walkers":       {coin, threeHeads, sampler.Settings{Walkers: 8}},
		"two heads in 10,000": {code: "x ~ uniform(0, 1)\nys ~ binomial(10000, x)", ys: []float64{2}},
		"one island":          {code: islands, ys: upTo(1)},
		"a sunken island":     {islands, []float64{5, 0, 3, 4}, sampler.Settings{Start: x(3)}},
		"ten islands":         {code: islands, ys: upTo(10)},
		"thirty islands":      {code: islands, ys: upTo(30)},
		"a small count":       {code: "x ~ poisson(0.3)"},
		"a large count":       {code: "x ~ poisson(90000)"},
		"heavy tails":         {code: "x ~ cauchy(0, 1)"},
		"one heavy tail":      {code: "x ~ lognormal(0, 3)"},
		"two horns":           {code: "x ~ beta(0.5, 0.5)"},
		"near 1e9":            {code: "x ~ normal(1e9, 3)"},
		"near -1e9":           {code: "x ~ normal(-1e9, 1e8)"},
		"near 1e-9":           {code: "x ~ normal(1e-9, 1e-10)"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for kind, f := range run(t, c.code, c.ys, c.settings).figures() {
				t.Run(kind, func(t *testing.T) { checkFigure(t, f) })
			}
		})
	}
}

// checkFigure checks every chart of every view. Nothing clips a chart, so each point must lie on its axes.
func checkFigure(t *testing.T, f Figure) {
	for _, s := range f.Stills {
		if strings.Contains(s.Alt, "NaN") || strings.Contains(s.Alt, "Inf") || !strings.ContainsAny(s.Alt, "0123456789") {
			t.Errorf("the text alternative is %q", s.Alt)
		}
	}
	for _, p := range slices.Concat(decode[live](t, []byte(f.Data)).Views...) {
		d := decode[drawing](t, p.Option)
		var labels []string
		for _, tick := range decode[[][2]any](t, []byte(d.XAxis[0].AxisLabel.Formatter)) {
			labels = append(labels, tick[1].(string))
		}
		if len(labels) == 0 || len(slices.Compact(slices.Clone(labels))) < len(labels) {
			t.Errorf("the axis is labelled %q", labels)
		}
		series := map[string][]point{}
		for _, s := range d.Series {
			if s.Name != "sizes" { // those are text
				series[s.Name] = decode[[]point](t, s.Data)
			}
		}
		for _, r := range p.Reels {
			series[r.Series] = append(series[r.Series], slices.Concat(r.Points...)...)
		}
		within := func(v, low, high float64) bool { return v >= low-(high-low)/1000 && v <= high+(high-low)/1000 }
		across, up := d.XAxis[0], d.YAxis[0]
		for name, points := range series {
			if i := slices.IndexFunc(points, func(p point) bool {
				return p != nil && (!within(p[0], across.Min, across.Max) || !within(p[1], up.Min, up.Max))
			}); i >= 0 {
				t.Errorf("%s has %v, outside %v to %v by %v to %v", name, points[i], across.Min, across.Max, up.Min, up.Max)
			}
		}
	}
}

func TestAFiguresBytesDoNotGrowWithItsSteps(t *testing.T) {
	walk := func(steps int) map[string]Figure {
		return run(t, coin, threeHeads, sampler.Settings{Steps: steps, Burn: steps / 4, Start: x(0.5), Nudge: x(0.3)}).figures()
	}
	short := walk(4000)
	for kind, long := range walk(400_000) {
		// Counts get more digits, and that is all. The data holds the still picture's option too.
		if before, after := len(short[kind].Data), len(long.Data); after > before*3/2 {
			t.Errorf("%s: %d bytes, and %d with a hundred times the steps", kind, before, after)
		}
	}
}

func TestPredictThinsAVeryLongChainAndSaysSo(t *testing.T) {
	s := run(t, "x ~ normal(0, 1)\nline = x * ys", upTo(3), sampler.Settings{Steps: 300_000, Start: x(0), Nudge: x(1)})
	predictor := must(s.scope.Predictor("c.line", map[string]string{"ys": ""}))(t)
	f := must(Predict(Forecast{Predictor: predictor, Level: DefaultLevel, Inputs: []Input{{Name: "ys", High: 4, Start: 2}}}))(t)
	checkFigure(t, f)
	if sent := len(decode[live](t, []byte(f.Data)).Predict.Draws["x"]); sent == 0 || sent > mostDistinct || !says(f, "of the 300,000 kept steps") {
		t.Errorf("%d draws are sent, with the legend %v", sent, f.Legend)
	}
}

func TestASingleRowIsDrawn(t *testing.T) {
	var row Quantity
	row.Numbers = []float64{2.5}
	checkFigure(t, must(Scatter(Pair{X: row, Y: row}))(t))
	f := must(Histogram(Pile{Of: row, Level: DefaultLevel}))(t)
	if checkFigure(t, f); slices.Max(heights(t, f, "pile")) != 1 {
		t.Errorf("the bars are %v", heights(t, f, "pile"))
	}
}

func TestHeavyTailsAreLeftOffAndOwnedUpTo(t *testing.T) {
	s := run(t, "x ~ cauchy(0, 1)", nil, sampler.Settings{Steps: 8000, Burn: 1000})
	for kind, f := range map[string]Figure{"histogram": s.histogram(), "walk": s.walk()} {
		if axis := drawingOf(t, f).XAxis[0]; axis.Min < -30 || axis.Max > 30 || !says(f, "beyond the axis") {
			t.Errorf("%s: the axis runs from %g to %g, with the legend %v", kind, axis.Min, axis.Max, f.Legend)
		}
	}
	if f := run(t, "x ~ exponential(1)", nil, sampler.Settings{}).histogram(); says(f, "beyond the axis") {
		t.Errorf("an ordinary tail is cut off: %v", f.Legend)
	}
}

func TestHornsRiseToTheirEdges(t *testing.T) {
	s := run(t, "x ~ beta(0.5, 0.5)", nil, sampler.Settings{})
	for _, ys := range [][]float64{heights(t, s.histogram(), "exact"), heights(t, s.walk(), "height")} {
		if n := len(ys); ys[0] <= ys[1] || ys[n-1] <= ys[n-2] {
			t.Errorf("the curve falls at an edge: %v", ys)
		}
	}
}

func TestZerosAreDrawn(t *testing.T) {
	h := run(t, coin, threeHeads, sampler.Settings{}).hill()
	h.Grid = Grid{From: new(0.0), To: new(1.0), Points: 3}
	if got := heights(t, must(Curve(h))(t), "height"); !slices.Equal(got, []float64{0, 1, 0}) {
		t.Errorf("the grid scores %v", got)
	}
	// The walker cannot cross the second island to reach the first.
	f := run(t, islands, []float64{5, 0, 3}, sampler.Settings{Start: x(3)}).histogram()
	if got := heights(t, f, "pile"); !slices.Equal(got, []float64{0, 0, 1}) {
		t.Errorf("the bars are %v", got)
	}
}

func TestIslandSizesAreShortenedToFit(t *testing.T) {
	for _, c := range []struct {
		islands    int
		unit, want string
	}{{3, "", "300,000"}, {10, "", "1,000k"}, {10, " people", ""}} {
		s := run(t, islands, upTo(c.islands), sampler.Settings{})
		sizes := s.eval("100000 * m.ys")
		sizes.Format = numfmt.Format{Suffix: c.unit}
		f := must(Islands(t.Context(), s.hill(), &sizes))(t)
		last := ""
		for _, written := range decode[[]struct{ Name string }](t, drawingOf(t, f).data("sizes")) {
			last = written.Name
		}
		if last != c.want || !strings.Contains(f.Stills[0].Alt, "3 has 300,000") {
			t.Errorf("%+v: the last island reads %q, and the text alternative %q", c, last, f.Stills[0].Alt)
		}
	}
	if _, err := Islands(t.Context(), run(t, islands, upTo(30), sampler.Settings{}).hill(), nil); err == nil || !strings.Contains(err.Error(), "at most 10") {
		t.Errorf("thirty islands gave %v", err)
	}
}

func TestAWalkSaysWhenItsRatioIsNotThatOfTheHeights(t *testing.T) {
	const note = "allows for how it proposes"
	if f := run(t, coin, threeHeads, sampler.Settings{Start: x(0.5), Nudge: x(0.5)}).walk(); says(f, note) {
		t.Errorf("a plain walk has the legend %v", f.Legend)
	}
	if f := run(t, coin, threeHeads, sampler.Settings{}).walk(); !says(f, note) {
		t.Errorf("a tuned walk has the legend %v", f.Legend)
	}
}
