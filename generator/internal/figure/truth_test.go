package figure

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/stats"
)

// These tests hold what is drawn against mathematics, or against the draws themselves.

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func (s subject) chain(name string) *sampler.Chain {
	chain, err := s.results.Chain(diag.Text{Value: name})
	must(s.T, err)
	return chain
}

func TestATraceKeepsWhatEachColumnOfPixelsShows(t *testing.T) {
	for _, code := range []string{"x ~ normal(0, 1)", "x ~ bernoulli(0.003)"} {
		s := run(t, code, "", "steps: 20000, burn: 5000, walkers: 2")
		d := drawingOf(t, s.draw("trace c.x"))
		for w, series := range d.Series[1:] {
			column := func(step float64) int { return int(step) * series.Envelope / 20000 }
			full, drawn := map[int][]float64{}, map[int][]float64{}
			for step, x := range s.chain("c").Path(0)[w*20000:][:20000] {
				full[column(float64(step+1))] = append(full[column(float64(step+1))], x)
			}
			for _, p := range decode[[]chart.Point](t, series.Data) {
				drawn[column(p[0])] = append(drawn[column(p[0])], p[1])
			}
			if series.Envelope < 220 {
				t.Fatalf("%s: the band has %d columns", code, series.Envelope)
			}
			for c := range full {
				low, high := span(drawn[c])
				near(t, "a column's lowest", low, slices.Min(full[c]), 0.005)
				near(t, "a column's highest", high, slices.Max(full[c]), 0.005)
			}
		}
	}
}

func TestACurvesHeightsAreSharesOfItsPeak(t *testing.T) {
	s := run(t, "x ~ beta(8, 5)", "", "")
	beta := func(x float64) float64 { return math.Pow(x/(7.0/11), 7) * math.Pow((1-x)/(4.0/11), 4) }
	for _, line := range []string{"curve c points=5 from=0 to=1 peak=true", "curve c", "curve c from=0.8 to=0.9", "curve c points=2 from=0.1 to=0.2", "walk c"} {
		all := points(t, s.draw(line), "exact")
		for _, p := range all[1 : len(all)-1] {
			near(t, line, p[1], beta(p[0]), 0.002)
		}
	}
	near(t, "the height at 0.75", heights(t, s.draw("curve c points=5 from=0 to=1"), "exact")[3], 0.706, 0.0005)
}

func TestANarrowPeakIsDrawnWhole(t *testing.T) {
	s := run(t, "x ~ mixture([0.5, 0.5], normal(0, 1), normal(2.03, 0.004))", "", "")
	near(t, "the top of the curve", slices.Max(heights(t, s.draw("curve c"), "exact")), 1, 0.02)
}

func TestAProbabilitysAxisStaysBetweenZeroAndOne(t *testing.T) {
	s := run(t, "a ~ normal(0, 1)\nb ~ normal(1, 1)\nchance = inv_logit(a + b * ys)", upTo(3), "")
	for _, start := range []string{"-5", "0", "1", "9"} {
		f := s.draw("predict c.chance ys=-5:9:" + start)
		if x := drawingOf(t, f).XAxis[0]; x.Min < 0 || x.Max > 1 {
			t.Errorf("from %s the axis runs from %g to %g", start, x.Min, x.Max)
		}
		near(t, "the bars' sum", stats.Sum(heights(t, f, "pile")), 1, 0.003)
	}
}

func TestAScattersAxesFitItsDots(t *testing.T) {
	f := run(t, "x ~ cauchy(0, 1)\ny ~ cauchy(0, 1)", "", "steps: 8000").draw("scatter c.x c.y")
	low, high := span(coordinates(0, points(t, f, "pile")))
	axis := drawingOf(t, f).XAxis[0]
	near(t, "the share of the axis that the dots fill", (high-low)/(axis.Max-axis.Min), 0.93, 0.01)
}

// The region of a two-dimensional normal that holds a share s lies within a Mahalanobis distance of sqrt(-2 ln(1 - s)).
func TestContoursHoldTheirShares(t *testing.T) {
	const ridge = "x ~ normal(0, 1)\ny ~ normal(30 * x, 1)"
	for name, c := range map[string]struct {
		code, keys, note string
		tolerance        float64
	}{
		"the height, from a walker that hardly moved": {ridge, "steps: 5, start: {x: 3, y: 0}, nudge: {x: 0.001, y: 0.001}", "of the hill", 0.025},
		"the pile": {ridge + "\nz ~ normal(0, 1)", "steps: 8000", "of the pile", 0.07},
	} {
		f := run(t, c.code, "", c.keys).draw("contour c.x c.y")
		if checkFigure(t, f); !says(f, c.note) {
			t.Errorf("%s: the legend is %s", name, legend(f))
		}
		for i, share := range contourShares {
			var held []float64
			for _, p := range decode[[]chart.Point](t, drawingOf(t, f).Series[i].Data) {
				if p != nil {
					off := p[1] - 30*p[0]
					held = append(held, 1-math.Exp(-(p[0]*p[0]+off*off)/2))
				}
			}
			near(t, name, stats.Mean(held), share, c.tolerance)
		}
	}
}

func TestAContourHasItsHolesAndStopsAtABound(t *testing.T) {
	ring := run(t, "x ~ normal(0, 9)\ny ~ normal(0, 9)\nys ~ normal(sqrt(x^2 + y^2), 0.3)", "[2]", "").draw("contour c.x c.y")
	// With the hole taken away, the 95% region is the ring within 1.96 sd of the radius.
	area, outline := 0.0, points(t, ring, "pile")
	for i, p := range outline[1:] {
		if q := outline[i]; p != nil && q != nil {
			area += (q[0]*p[1] - p[0]*q[1]) / 2
		}
	}
	near(t, "the ring's area", area, 2*math.Pi*2*2*1.96*0.3, 0.6)
	for _, more := range []string{"", "\nz ~ normal(0, 1)"} {
		low, _ := span(coordinates(0, points(t, run(t, "x ~ exponential(1)\ny ~ normal(0, 1)"+more, "", "").draw("contour c.x c.y"), "pile")))
		near(t, "the left edge", low, 0.005, 0.006)
	}
}

func TestEachMethodIsPlayedAsItMoves(t *testing.T) {
	for method, keys := range map[string]string{
		"metropolis": "nudge: {x: 1, y: 1}", "gibbs": "method: gibbs", "nuts": "method: nuts", "hmc": "step_size: 0.1, leapfrogs: 12",
	} {
		s := run(t, "x ~ normal(0, 1)\ny ~ normal(x, 0.5)", "", "steps: 400, start: {x: -1, y: 1}, "+keys)
		data := decode[draft](t, []byte(s.draw("contour c.x c.y play=true steps=50").Data))
		var sent [][][]chart.Point
		for _, track := range data.Views[0][0].Tracks {
			if track.Points != nil {
				sent = append(sent, track.Points)
			}
		}
		taken, places := sent[len(sent)-2], sent[len(sent)-1]
		if len(data.Stops) != 51 || !slices.Equal(places[0][0], chart.At(-1, 1)) {
			t.Fatalf("%s: %d stops, from %v", method, len(data.Stops), places[0])
		}
		for stop := 1; stop <= 50; stop++ {
			near(t, method+"'s place", places[stop][0][0], s.chain("c").Path(0)[stop-1], 0.002)
			route, stays := taken[stop], slices.Equal(places[stop][0], places[stop-1][0])
			switch n := len(route) - 1; {
			case method == "nuts":
			case stays != strings.HasPrefix(data.Texts["verdict"][stop], "Stay") || stays != (n < 0):
				t.Errorf("%s: step %d says %q of the route %v", method, stop, data.Texts["verdict"][stop], route)
			case !stays && n != map[string]int{"metropolis": 2, "gibbs": 3, "hmc": 13}[method]:
				t.Errorf("%s: step %d has the route %v", method, stop, route)
			case method == "gibbs" && (route[0][1] != route[1][1] || route[1][0] != route[2][0]):
				t.Errorf("Gibbs does not move along the axes: %v", route)
			}
		}
	}
}

func TestEveryFigureTakesEveryMethod(t *testing.T) {
	for _, method := range sampler.Methods() {
		s := run(t, coin, threeHeads, "steps: 400, method: "+method)
		for _, line := range append(anyChain, "acf c.x", "forest c", "histogram c.x prior=true") {
			checkFigure(t, s.draw(line))
		}
		if _, rate := decode[draft](t, []byte(s.draw("walk c").Data)).Texts["accept"]; rate != (method == "metropolis" || method == "hmc") {
			t.Errorf("%s: an accept rate is shown: %v", method, rate)
		}
	}
}

func TestAVerdictFollowsFromTheNumbersShown(t *testing.T) {
	for _, keys := range []string{"nudge: {x: 0.003}", "nudge: {x: 0.1}", "nudge: {x: 0.5}"} {
		s := run(t, "x ~ beta(1.2, 6)", "", "steps: 300, start: {x: 0.01}, "+keys)
		reads := decode[draft](t, []byte(s.draw("walk c format=0.00").Data)).Texts
		for i, verdict := range reads["verdict"][1:] {
			number := func(name string) float64 {
				x, _ := strconv.ParseFloat(strings.TrimPrefix(reads[name][i+1], ">"), 64)
				return x
			}
			want := "Stay: random is over the ratio."
			switch {
			case number("proposal") < 0 || number("proposal") > 1:
				want = "Stay: there is no height there."
			case number("ratio") >= 1:
				want = "Move: the ratio is 1 or more."
			case number("random") < number("ratio"):
				want = "Move: random is under the ratio."
			}
			if verdict != want {
				t.Errorf("proposal %s, ratio %s, random %s: %q", reads["proposal"][i+1], reads["ratio"][i+1], reads["random"][i+1], verdict)
			}
		}
	}
}

func TestAProposalPastTheEdgeIsNoDot(t *testing.T) {
	data := decode[draft](t, []byte(run(t, isles, upTo(3), "steps: 60, start: {x: 3}").draw("walk c").Data))
	scene, seas := data.Views[0][0], 0
	for stop, proposal := range data.Texts["proposal"][1:] {
		dots, arrows := len(scene.Tracks[1].Points[stop+1]), len(scene.Tracks[2].Points[stop+1])+len(scene.Tracks[3].Points[stop+1])
		if sea := proposal == "Sea"; sea != (arrows == 1) || dots+arrows != 1 || sea != strings.Contains(data.Texts["verdict"][stop+1], "sea") {
			t.Errorf("proposal %s has %d dots and %d arrows", proposal, dots, arrows)
		}
		seas += arrows
	}
	if seas == 0 {
		t.Error("no proposal was the sea")
	}
}
