package figure

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/sampler/draws"
	"github.com/wander/wander/sampler/query"
	"github.com/wander/wander/sampler/stats"
)

// groups lists its rows out of the members' order. With these priors each member's posterior is normal,
// with a mean of sum / (n + 1) and an sd of 1 / sqrt(n + 1).
const groups = `
models:
  m:
    data: {beds: [3, 1, 3, 2, 3], y: [4, -2, 6, 1, 2], town: [c, a, c, b, c]}
    code: |
      z[beds] ~ normal(0, 1)
      y ~ normal(z[beds], 1)
chains: {c: {model: m, seed: 1, steps: 4000, rough: true}}`

func TestAForestsRowsAreItsMembers(t *testing.T) {
	s := declare(t, groups)
	f := s.draw("forest of=c.z versus=m.y names=m.town")
	checkFigure(t, f)
	ranges, raw := points(t, f, "path"), points(t, f, "exact")
	for i, want := range []struct {
		name          string
		mean, sd, raw float64
	}{{"a", -1, math.Sqrt(0.5), -2}, {"b", 0.5, math.Sqrt(0.5), 1}, {"c", 3, 0.5, 4}} {
		near(t, "a mean", points(t, f, "ink")[i][0], want.mean, 0.05)
		near(t, "the top of a range", ranges[3*i+1][0], want.mean+1.645*want.sd, 0.08)
		if name := drawingOf(t, f).YAxis[0].Ticks[i][1]; name != want.name || !slices.Equal(raw[i], chart.At(want.raw, float64(-i))) {
			t.Errorf("row %d is %v, with the raw value %v", i, name, raw[i])
		}
	}
	if first := drawingOf(t, s.draw("forest of=c.z sort=true")).YAxis[0].Ticks[0][1]; first != "3" {
		t.Errorf("sorted, the first row is %v", first)
	}
	checkFigure(t, s.draw("forest of=c versus=c.z truth=[1,2,3] unknowns=z"))
	s.refuses("forest of=c.z versus=[1,2]", "2 values, but the forest has 3 rows")
	s.refuses("forest m.y", "needs a chain's draws")
	s.refuses("forest of=c unknowns=zz", `no unknown "zz"`)
}

func TestALongForestIsSampled(t *testing.T) {
	f := run(t, "z[ys] ~ normal(0, 1)", upTo(130), "steps: 40, walkers: 1, method: gibbs").draw("forest c.z")
	if rows := len(points(t, f, "ink")); rows != mostRows || !says(f, "100 of 130 rows") {
		t.Errorf("%d rows, with the legend %s", rows, legend(f))
	}
}

func TestPairsMarkDivergences(t *testing.T) {
	s := run(t, "v ~ normal(0, 3)\nx ~ normal(0, exp(v / 2))", "", "steps: 600, start: {v: 0, x: 1}, step_size: 0.6, leapfrogs: 10")
	for _, line := range []string{"pairs c", "contour c.v c.x", "scatter c.v c.x"} {
		f, chain := s.draw(line), s.chain("c")
		first := slices.Index(chain.Where(draws.Diverged, 0)[chain.Burn:], true)
		near(t, line+": the first divergence", points(t, f, "bad")[0][0], chain.Pile(0).Values[first], 0.02)
		if checkFigure(t, f); !says(f, fmt.Sprint(chain.Divergences(), " divergences")) {
			t.Errorf("%s: the legend is %s", line, legend(f))
		}
	}
	many := declare(t, groups)
	checkFigure(t, many.draw("pairs of=c unknowns=z~exp(c.z[1]) truth=[0,1,2,3]"))
	many.refuses("pairs of=c unknowns=z~z", "at most 4")
	many.refuses("pairs of=c unknowns=z[1]", "at least two")
}

// Under Gibbs, one of two normals with correlation r is autoregressive, with r squared at lag 1.
func TestAutocorrelationIsThatOfGibbs(t *testing.T) {
	s := run(t, "x ~ normal(0, 1)\ny ~ normal(x, 0.5)", "", "steps: 30000, start: {x: 0, y: 0}, method: gibbs")
	for lag, r := range heights(t, s.draw("acf of=c.x to=10"), "pile") {
		near(t, fmt.Sprint("lag ", lag), r, math.Pow(0.8, float64(lag)), 0.05)
	}
	checkFigure(t, s.draw("acf of=c.x versus=c.y"))
	run(t, coin, threeHeads, "start: {x: 0.5}, nudge: {x: 1e9}").refuses("acf c.x", "never changes")
}

func TestThePriorUnderAPile(t *testing.T) {
	const seen = "\nys ~ normal(x, 1)"
	normal := func(x, sd float64) float64 { return math.Exp(-x*x/sd/sd/2) / sd / math.Sqrt(2*math.Pi) }
	for name, c := range map[string]struct {
		code, of string
		sd       float64
	}{
		"exact":                  {"x ~ normal(0, 2)" + seen, "c.x", 2},
		"of a formula":           {"x ~ normal(0, 2)" + seen, "3*c.x", 6},
		"through a parent":       {"mu ~ normal(0, 3)\nx ~ normal(mu, 4)" + seen, "c.x", 5},
		"beside an improper one": {"x ~ normal(0, 2)\nw ~ flat()\nys ~ normal(x + w, 1)", "c.x", 2},
	} {
		f := run(t, c.code, "[1]", "").draw("histogram prior=true of=" + c.of)
		bars, prior := points(t, f, "pile"), points(t, f, "soft")
		for _, p := range prior[1 : len(prior)-1] {
			near(t, name, p[1], normal(p[0], c.sd)*(bars[1][0]-bars[0][0]), 0.004)
		}
	}
	if f := run(t, "x ~ normal(0, 1000)"+seen, "[1]", "").draw("histogram of=c.x prior=true"); !says(f, "of the prior lies beyond") || drawingOf(t, f).XAxis[0].Max > 20 {
		t.Errorf("a wide prior has the legend %s", legend(f))
	}
	run(t, "x ~ flat()"+seen, "[1]", "").refuses("histogram of=c.x prior=true", "no proper prior")
}

const putts = `
models:
  m:
    data: {far: [1, 2, 3, 1, 2, 30], holed: [9, 5, 2, 8, 3, 0], tried: [10, 10, 8, 10, 12, 5], wind: [calm, calm, calm, gusty, gusty, calm]}
    code: |
      a[wind] ~ normal(0, 3)
      b ~ normal(0, 3)
      chance = inv_logit(a[wind] + b * far)
      holed ~ binomial(tried, chance)
      again = simulate(holed)
      most = max(again)
      wave = sin(9 * far) + b / 100
chains: {c: {model: m, seed: 1, steps: 2000, rough: true}}`

func TestABandStandsOverItsOwnRows(t *testing.T) {
	s := declare(t, putts)
	f := s.draw("band of=c.chance far=0:4 wind=calm data=true lines=7")
	if got := fmt.Sprint(points(t, f, "exact")); got != "[[1 0.9] [2 0.5] [3 0.25]]" || !says(f, "wind: calm") || !says(f, "7 draws") {
		t.Errorf("the points are %s, with the legend %s", got, legend(f))
	}
	mean, err := s.results.Eval(diag.Text{Value: `mean(at(c.chance, {far: 4, wind: "calm"}))`})
	must(t, err)
	line := points(t, f, "ink")
	near(t, "the mean at 4", line[len(line)-1][1], mean.Numbers[0], 0.001)
	checkFigure(t, f)
	checkFigure(t, s.draw("band of=c.again far=0:4 wind=gusty tried=10 data=true"))
	s.refuses("band of=c.again far=0:4 wind=gusty tried=10 lines=3", "not a line")
	s.refuses("band of=c.wave far=0:4 data=true", "does not say what data")
}

func TestABandFollowsABendingCurve(t *testing.T) {
	line := points(t, declare(t, putts).draw("band of=c.wave far=0:4"), "ink")
	for i, p := range line[1:] {
		q := line[i]
		near(t, "the line between two places", (p[1]+q[1])/2, math.Sin(9*(p[0]+q[0])/2), 0.05)
	}
}

func TestTheBandOfASimulationIsSmooth(t *testing.T) {
	f := run(t, "x ~ normal(0, 1)\nys ~ normal(x, 1)\nnoise = simulate(ys)\nagain = noise + 2 * ys", upTo(3), "").draw("band of=c.again ys=0:4")
	edge := points(t, f, "pile")
	for _, p := range edge[:len(edge)/2] {
		near(t, "the upper edge", p[1]-2*p[0], edge[0][1], 0.01)
	}
}

func TestReplicasLieUnderTheData(t *testing.T) {
	s := declare(t, putts)
	f := s.draw("replicas of=c.again lines=9")
	for i, share := range heights(t, f, "ink") {
		if seen := slices.Contains([]int{9, 5, 2, 8, 3, 0}, i); seen != (share > 0) {
			t.Errorf("%d has the share %v", i, share)
		}
	}
	near(t, "the shares of nine sets", stats.Sum(coordinates(1, points(t, f, "pile"))), 9, 0.01)
	above, err := s.results.Eval(diag.Text{Value: "share(c.most >= 9)"})
	must(t, err)
	if f := s.draw("replicas c.most"); !says(f, "Observed: 9") || !says(f, fmt.Sprintf("%.0f%% of the sets", 100*above.Numbers[0])) {
		t.Errorf("the legend is %s", legend(f))
	}
	s.refuses("replicas c.chance", "not simulated")
}

// Each count is binomial with a chance that is all but fixed, so SciPy's binom.ppf([0.05, 0.95], n, 0.1) gives its range.
const wards = `
models:
  m:
    data: {ward: [Ayr, Saint-Étienne-du-Rouvray, Rye], n: [50, 810, 200], dead: [0, 46, 31]}
    code: |
      p[row] ~ beta(100000, 900000)
      dead ~ binomial(n, p[row])
      again = simulate(dead)
chains: {c: {model: m, seed: 1, steps: 2000, rough: true}, d: {model: m, seed: 2, steps: 2000, rough: true}}`

func TestAFewReplicasAreARangeForEachRow(t *testing.T) {
	s := declare(t, wards)
	f := s.draw("replicas c.again")
	checkFigure(t, f)
	for i, want := range [][3]float64{{2, 9, 0}, {67, 95, 46}, {13, 27, 31}} {
		near(t, "a range's foot", points(t, f, "path")[3*i][0], want[0], 1.01)
		near(t, "a range's top", points(t, f, "path")[3*i+1][0], want[1], 1.01)
		near(t, "the observed count", points(t, f, "exact")[i][0], want[2], 0)
	}
	f = s.draw("replicas of=c.again rows=false")
	if x, curve := drawingOf(t, f).XAxis[0], points(t, f, "ink"); curve[0][0] != x.Min || curve[len(curve)-1][0] != x.Max {
		t.Errorf("the observed curve runs from %v to %v, and not the length of its axis", curve[0], curve[len(curve)-1])
	}
	s.refuses("replicas of=c.again rows=true lines=3", "whole sets")
}

func TestRowsAndLegendsHaveWordsNotCode(t *testing.T) {
	s := declare(t, wards)
	f := s.draw("forest of=c.p versus=m.dead/m.n format=0.00%")
	d := drawingOf(t, f)
	if names := fmt.Sprint(d.YAxis[0].Ticks); names != "[[0 Ayr] [-1 Saint-Étienne-du-\nRouvray] [-2 Rye]]" || len(d.XAxis[0].Ticks) < 3 {
		t.Errorf("the rows are %q, over the ticks %v", names, d.XAxis[0].Ticks)
	}
	for line, want := range map[string]string{
		"forest of=c.p versus=m.dead/m.n": "From the data", "forest of=c.p versus=d.p": "Chain d", "acf of=c.p[1] versus=d.p[1]": "Chain c; Chain d",
		"pairs c": "lies beyond the axis", "histogram of=m.dead versus=m.n": "dead; n", "histogram of=m.dead prior=c.again[1]": "Observed; Prior", "histogram of=c.p[1] versus=2*c.p[1]": "2*c.p[1]",
	} {
		if f := s.draw(line); !says(f, want) {
			t.Errorf("%s has the legend %s", line, legend(f))
		}
	}
}

// SciPy: k = gaussian_kde(x, 0.9 * min(sd, IQR / 1.34) * 6**-0.2 / sd); k(at) + k(2 - at) + k(18 - at), at 1, 3 and 8.
func TestADensityIsSciPysMirroredAtItsEnds(t *testing.T) {
	curve := density(query.Value{Numbers: []float64{1, 2, 2.5, 3, 4.5, 9}}, []float64{1, 9}, -5, 20, 1)
	for i, want := range map[int]chart.Point{0: {1, 0.276277}, 14: {3, 0.207359}, 49: {8, 0.080389}} {
		near(t, "the place", curve[i][0], want[0], 1e-9)
		near(t, "the density", curve[i][1], want[1], 1e-5)
	}
}

func TestEndsAndTitlesAreTheAuthors(t *testing.T) {
	s := declare(t, putts)
	for line, upright := range map[string]bool{
		"histogram of=c.b": false, "trace of=c.b": true, "scatter x=c.b y=c.a[1]": false, "contour x=c.b y=c.a[1]": false, "forest of=c": false,
		"band of=c.chance far=0:4 wind=calm": true, "predict of=c.chance far=0:4:1 wind=calm": false, "replicas of=c.most": false,
	} {
		f := s.draw(line + " from=-2 to=20 xlabel=Across ylabel=Up")
		axis := drawingOf(t, f).XAxis[0]
		if upright {
			axis = drawingOf(t, f).YAxis[0]
		}
		if option := f.Stills[0].Option; axis.Min < -2.5 || axis.Min > -2 || axis.Max < 20 || axis.Max > 20.5 || !strings.Contains(option, `"Across"`) || !strings.Contains(option, `"Up"`) {
			t.Errorf("%s runs from %g to %g in %.400s", line, axis.Min, axis.Max, option)
		}
	}
	if f := s.draw("histogram of=c.b truth=-1 truth_name=Guess"); !says(f, "Guess: -1") {
		t.Errorf("the legend is %s", legend(f))
	}
	s.refuses("trace of=c.b from=100 to=200", "nothing to show")
}
