package figure

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/query"
)

const (
	coin       = "x ~ uniform(0, 1)\nys ~ binomial(8, x)"
	threeHeads = "[3]"
	isles      = "x ~ categorical(ys)"
)

// anyChain are the figures that suit any chain of one unknown.
var anyChain = []string{
	"histogram c.x exact=true level=0.9", "histogram c.x exact=true level=0.9 play=true", "trace c.x", "trace c.x play=true",
	"scatter c.x c.x", "scatter c.x c.x play=true", "curve c visits=50", "walk c",
}

func upTo(n int) string {
	return "[" + strings.Join(seq.Of(n, func(i int) string { return strconv.Itoa(i + 1) }), ", ") + "]"
}

func TestOddChainsStayInsideLabelledAxes(t *testing.T) {
	for name, c := range map[string]struct{ code, ys, keys string }{
		"never moves":         {coin, threeHeads, "start: {x: 0.5}, nudge: {x: 1e9}"},
		"one step":            {coin, threeHeads, "steps: 1, burn: 0, start: {x: 0.5}, nudge: {x: 0.1}"},
		"three steps":         {coin, threeHeads, "steps: 3, burn: 2, start: {x: 0.5}, nudge: {x: 0.1}"},
		"eight walkers":       {coin, threeHeads, "walkers: 8"},
		"two heads in 10,000": {code: "x ~ uniform(0, 1)\nys ~ binomial(10000, x)", ys: "[2]"},
		"one island":          {code: isles, ys: upTo(1)},
		"a sunken island":     {isles, "[5, 0, 3, 4]", "start: {x: 3}"},
		"ten islands":         {code: isles, ys: upTo(10)},
		"thirty islands":      {code: isles, ys: upTo(30)},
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
			s := run(t, c.code, c.ys, c.keys)
			for _, line := range anyChain {
				t.Run(line, func(t *testing.T) { checkFigure(t, subject{t, s.results}.draw(line)) })
			}
		})
	}
}

// checkFigure checks every chart of every view. No axis was chosen, so each point must lie on its axes.
func checkFigure(t *testing.T, f Figure) {
	t.Helper()
	for _, s := range f.Stills {
		if strings.Contains(s.Alt, "NaN") || strings.Contains(s.Alt, "Inf") || strings.Contains(s.Alt, "<no value>") || !strings.ContainsAny(s.Alt, "0123456789") {
			t.Errorf("the text alternative is %q", s.Alt)
		}
	}
	for _, p := range slices.Concat(decode[draft](t, []byte(f.Data)).Views...) {
		d := decode[drawing](t, p.Option)
		var labels []string
		for _, tick := range d.XAxis[len(d.XAxis)-1].Ticks {
			labels = append(labels, tick[1].(string))
		}
		if len(labels) == 0 || len(slices.Compact(slices.Clone(labels))) < len(labels) {
			t.Errorf("the axis is labelled %q", labels)
		}
		within := func(v, low, high float64) bool { return v >= low-(high-low)/1000 && v <= high+(high-low)/1000 }
		for i, s := range d.Series {
			if s.Label != nil || s.Tall || s.Color == "var(--sea)" { // text, and marks that the engine fits to the axes
				continue
			}
			points, across, up := decode[[]chart.Point](t, s.Data), d.XAxis[s.XAxisIndex], d.YAxis[s.XAxisIndex]
			for _, track := range p.Tracks {
				if track.Series == i {
					points = append(points, slices.Concat(track.Points...)...)
				}
			}
			if i := slices.IndexFunc(points, func(p chart.Point) bool {
				return p != nil && (!within(p[0], across.Min, across.Max) || !within(p[1], up.Min, up.Max))
			}); i >= 0 {
				t.Errorf("%s has %v, outside %v to %v by %v to %v", s.Color, points[i], across.Min, across.Max, up.Min, up.Max)
			}
		}
	}
}

func TestAFiguresBytesDoNotGrowWithItsSteps(t *testing.T) {
	const walk = ", start: {x: 0.5}, nudge: {x: 0.3}"
	short, long := run(t, coin, threeHeads, "steps: 4000"+walk), run(t, coin, threeHeads, "steps: 400000"+walk)
	for _, line := range anyChain {
		// Counts get more digits, and that is all. The data holds the still picture's option too.
		if before, after := len(short.draw(line).Data), len(long.draw(line).Data); after > before*3/2 {
			t.Errorf("%s: %d bytes, and %d with a hundred times the steps", line, before, after)
		}
	}
}

func TestPredictSendsASampleOfALongChainAndTheWholeOnesNumbers(t *testing.T) {
	f := run(t, "x ~ normal(0, 1)\nline = x * ys", upTo(3), "steps: 300000, burn: 0, start: {x: 0}, nudge: {x: 2}").draw("predict c.line ys=0:4:2")
	checkFigure(t, f)
	p := decode[draft](t, []byte(f.Data)).Predict
	if len(f.Data) > 60_000 || len(p.Anchors) != len(p.Inputs[0].Anchored) || !slices.Contains(p.Inputs[0].Anchored, 2) {
		t.Fatalf("%d bytes are sent, with %d anchors at %v", len(f.Data), len(p.Anchors), p.Inputs[0].Anchored)
	}
	for i, ys := range p.Inputs[0].Anchored {
		for k, z := range []float64{0, -1.645, 1.645} {
			if math.Abs(p.Anchors[i][k]-z*ys) > 0.03*ys {
				t.Errorf("at %g the mean and range are %v", ys, p.Anchors[i])
			}
		}
	}
}

func TestASweepAndPairsTakeEndsAndTitles(t *testing.T) {
	s := run(t, "x ~ normal(0, 1)\ny ~ normal(5, 1)", upTo(3), "steps: 2000, start: {x: 0, y: 5}, nudge: {x: 1, y: 1}")
	for line, want := range map[string]string{
		"sweep c.x seed=1:2 from=-1 to=2 xlabel=Place ylabel=Part": "Step 0 2000, Place -1 2; Place -1 2, Part",
		"pairs c from=[-1,4] to=7":                                 "x -1 7, Share",
	} {
		var axes []string
		for _, p := range decode[struct{ Views [][]seenPanel }](t, []byte(s.draw(line).Data)).Views[0] {
			x, y := p.Option.XAxis[0], p.Option.YAxis[0]
			axes = append(axes, fmt.Sprint(p.Axes[0][0].Title, " ", x.Min, x.Max, ", ", p.Axes[0][1].Title, " ", y.Min, y.Max))
		}
		if got := strings.Join(axes, "; "); !strings.HasPrefix(got, want) {
			t.Errorf("%s has the axes %s, want %s", line, got, want)
		}
	}
}

type seenPanel struct {
	Option struct{ XAxis, YAxis []struct{ Min, Max float64 } }
	Axes   [][2]struct{ Title string }
}

func TestASingleRowIsDrawn(t *testing.T) {
	s := run(t, "x ~ normal(0, 1)\nys ~ normal(x, 1)", "[2.5]", "")
	checkFigure(t, s.draw("scatter m.ys m.ys"))
	f := s.draw("histogram m.ys level=0.9")
	if checkFigure(t, f); slices.Max(heights(t, f, "pile")) != 1 {
		t.Errorf("the bars are %v", heights(t, f, "pile"))
	}
}

func TestBinsCountAsNumPyDoes(t *testing.T) {
	file, err := os.ReadFile("../../../themes/testdata/cases.json")
	must(t, err)
	for _, pile := range decode[struct {
		Piles []struct {
			Values, Counts []float64
			Bins           bins
		}
	}](t, file).Piles {
		inside, _ := shares(query.Value{Numbers: pile.Values}, pile.Bins)
		if want := seq.Of(len(pile.Counts), func(i int) float64 { return pile.Counts[i] / float64(len(pile.Values)) }); !slices.Equal(inside, want) {
			t.Errorf("%v: got %v, want %v", pile.Values, inside, want)
		}
	}
}

func TestHeavyTailsAreLeftOffAndOwnedUpTo(t *testing.T) {
	s := run(t, "x ~ cauchy(0, 1)", "", "steps: 8000, burn: 1000")
	for _, line := range []string{"histogram c.x exact=true", "walk c"} {
		f := s.draw(line)
		if axis := drawingOf(t, f).XAxis[0]; axis.Min < -30 || axis.Max > 30 || !says(f, "beyond the axis") {
			t.Errorf("%s: the axis runs from %g to %g, with the legend %v", line, axis.Min, axis.Max, legend(f))
		}
	}
	if f := run(t, "x ~ exponential(1)", "", "").draw("histogram c.x exact=true"); says(f, "beyond the axis") {
		t.Errorf("an ordinary tail is cut off: %v", legend(f))
	}
}

func TestHornsRiseToTheirEdges(t *testing.T) {
	s := run(t, "x ~ beta(0.5, 0.5)", "", "")
	for _, line := range []string{"histogram c.x exact=true", "walk c"} {
		ys := heights(t, s.draw(line), "exact")
		if n := len(ys); ys[0] <= ys[1] || ys[n-1] <= ys[n-2] {
			t.Errorf("%s: the curve falls at an edge: %v", line, ys)
		}
	}
}

func TestZerosAreDrawn(t *testing.T) {
	if got := heights(t, run(t, coin, "[4]", "").draw("curve c from=0 to=1 points=3"), "exact"); !slices.Equal(got, []float64{0, 1, 0}) {
		t.Errorf("the grid scores %v", got)
	}
	// The walker cannot cross the second island to reach the first.
	if got := heights(t, run(t, isles, "[5, 0, 3]", "start: {x: 3}").draw("histogram c.x exact=true"), "pile"); !slices.Equal(got, []float64{0, 0, 1}) {
		t.Errorf("the bars are %v", got)
	}
}

func TestIslandSizesAreShortenedToFit(t *testing.T) {
	for _, c := range []struct {
		islands      int
		format, want string
	}{{3, "0,0", "300,000"}, {10, "0,0", "1,000k"}, {10, "0,0 people", ""}} {
		people := strings.NewReplacer(",", "00000,", "]", "00000]").Replace(upTo(c.islands))
		f := declare(t, fmt.Sprintf("models: {m: {code: %q, data: {ys: %s}, show: {ys: {format: %q}}}}\nchains: {c: {model: m, seed: 0}}", isles, people, c.format)).
			draw("islands c sizes=m.ys")
		last := ""
		for _, s := range drawingOf(t, f).Series {
			if s.Label != nil {
				last = decode[[]struct{ Name string }](t, s.Data)[c.islands-1].Name
			}
		}
		if last != c.want || !strings.Contains(f.Stills[0].Alt, "3 has 300,000") {
			t.Errorf("%+v: the last island reads %q, and the text alternative %q", c, last, f.Stills[0].Alt)
		}
	}
	run(t, isles, upTo(30), "").refuses("islands c", "at most 10")
}

func TestAWalkSaysWhenItsRatioIsNotThatOfTheHeights(t *testing.T) {
	const note = "allows for how it proposes"
	if f := run(t, coin, threeHeads, "start: {x: 0.5}, nudge: {x: 0.5}").draw("walk c"); says(f, note) {
		t.Errorf("a plain walk has the legend %v", legend(f))
	}
	if f := run(t, coin, threeHeads, "").draw("walk c"); !says(f, note) {
		t.Errorf("a tuned walk has the legend %v", legend(f))
	}
}

func TestTwoQuantitiesShareAnAxisThatIsTrueOfBoth(t *testing.T) {
	s := run(t, "a ~ normal(0, 1)\nb ~ normal(1, 1)\ng = a * ys", upTo(3), "steps: 500, start: {a: 0, b: 1}, nudge: {a: 1, b: 1}")
	for line, want := range map[string]string{
		"histogram c.g[1] versus=c.g[2]":       "g; g[1] g[2]",
		"histogram c.a versus=c.b":             "a, b; a b",
		"histogram c.a versus=c.b xlabel=Both": "Both; a b",
		"acf c.g[1] versus=c.g[3]":             "Autocorrelation of g; g[1] g[3]",
	} {
		f := s.draw(line)
		titles := decode[struct{ Views [][]seenPanel }](t, []byte(f.Data)).Views[0][0].Axes[0]
		title, keys := titles[strings.Count(line, "acf")].Title, f.Stills[0].Legend
		if got := title + "; " + keys[0].Label + " " + keys[1].Label; got != want {
			t.Errorf("%s is labelled %s, want %s", line, got, want)
		}
	}
}
