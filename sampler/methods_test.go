package sampler_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/wander/wander/internal/long"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/draws"
	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/stats"
)

func by(method string, seed int) sampler.Settings {
	return sampler.Settings{Seed: uint64(seed), Burn: -1, Method: method}
}

func count(n int) (rows []float64) {
	for i := range n {
		rows = append(rows, float64(i+1))
	}
	return rows
}

func TestHandSetHMCIsANumPyLoop(t *testing.T) {
	for _, loop := range fixture.JSON[[]struct {
		Code      string
		Data      fixture.Columns
		Seed      uint64
		Start     values
		StepSize  float64
		Leapfrogs int
		Path      [][]float64
	}](t, "testdata/hmc.json") {
		c := run(t, fixture.Model(t, loop.Code, loop.Data),
			sampler.Settings{Seed: loop.Seed, Steps: 100, Start: loop.Start, StepSize: loop.StepSize, Leapfrogs: loop.Leapfrogs})
		if c.Method() != "hmc" || c.Estimate() {
			t.Errorf("the method is %s, and it is an estimate: %v", c.Method(), c.Estimate())
		}
		for step, want := range loop.Path {
			for j, name := range c.Names() {
				fixture.Near(t, fmt.Sprint(name, " at step ", step), c.Path(j)[step], want[j], 1e-9)
			}
		}
	}
}

func TestEveryMethodFindsKnownPosteriors(t *testing.T) {
	beta, betaSD := betaMoments(4, 6)
	even := func(n float64) float64 { return math.Sqrt((n*n - 1) / 12) }
	for _, p := range []posterior{
		{"binomial", "p ~ uniform(0, 1)\nk ~ binomial(8, p)", fixture.Columns{"k": 3}, []float64{beta}, []float64{betaSD}},
		{"a million apart", "a ~ flat()\nb ~ flat()\nx ~ normal(a, 1e-5)\ny ~ normal(b, 1e6)", fixture.Columns{"x": 0.003, "y": 5e9}, []float64{0.003, 5e9}, []float64{1e-5, 1e6}},
		{"a pole", "r ~ gamma(0.5, 2)", nil, []float64{0.25}, []float64{math.Sqrt(0.125)}},
		{"edges", "m ~ flat()\ny ~ uniform(m - 1, m + 1)", fixture.Columns{"y": []float64{50.5, 49.5}}, []float64{50}, []float64{1 / math.Sqrt(12)}},
		{"a label", "z ~ bernoulli(0.25)\nx ~ normal(2 * z, 1)", nil, []float64{0.25, 0.5}, []float64{math.Sqrt(0.1875), math.Sqrt(1.75)}},
		// A sum of Poisson counts over a gamma rate is negative binomial.
		{"an unbounded count", "r ~ gamma(6, 2)\nn ~ poisson(r)", nil, []float64{3, 3}, []float64{math.Sqrt(1.5), math.Sqrt(4.5)}},
		{"a long range", "x ~ normal(0, 1)\nk ~ discrete_uniform(1, 300)\nn ~ binomial(200, 0.3)", nil, []float64{0, 150.5, 60}, []float64{1, even(300), math.Sqrt(42)}},
	} {
		for _, method := range sampler.Methods()[1:] {
			t.Run(p.Name+" by "+method, func(t *testing.T) {
				for seed := range long.Or(1, 5) {
					s := by(method, seed)
					s.Steps = 2000
					c := run(t, fixture.Model(t, p.Code, p.Data), s)
					for j, name := range c.Names() {
						fixture.Near(t, name+"'s miss in Monte Carlo errors", strays(c, j, p.Mean[j], p.SD[j]), 0, allowedErrors+0.5)
					}
				}
			})
		}
	}
}

// Written as an observation, this funnel has no scale that would straighten it.
const funnel = "v ~ normal(0, 1.5)\nx ~ flat()\nzero ~ normal(x, exp(v))"

func TestNUTSGoesDownAFunnelWhereOneStepSizeDiverges(t *testing.T) {
	m := fixture.Model(t, funnel, fixture.Columns{"zero": 0})
	s := by("nuts", 1)
	s.Steps, s.Rough = 20_000, true
	c := run(t, m, s)
	fixture.Near(t, "the share of v two sds down", c.Pile(0).Share(-3), 0.02275, 0.006)
	fixture.Near(t, "v's miss in Monte Carlo errors", strays(c, 0, 0, 1.5), 0, allowedErrors)
	plain := run(t, m, sampler.Settings{Steps: 2000, Start: values{"v": 0, "x": 0}, StepSize: 0.4, Leapfrogs: 10})
	if 100*c.Divergences() > plain.Divergences() || plain.Divergences() == 0 {
		t.Errorf("nuts diverged %d times in 60,000 steps, and hand-set hmc %d in 2,000", c.Divergences(), plain.Divergences())
	}
}

func TestTheDefaultSuitsTheModel(t *testing.T) {
	groups := fixture.Columns{"g": count(30)}
	for code, want := range map[string]string{
		"p ~ beta(2, 2)": "metropolis",
		"s ~ half_normal(1)\nx[g] ~ normal(0, s)":    "nuts",
		"p ~ beta(20, 20)\non[g] ~ bernoulli(p)":     "nuts",
		"on[g] ~ bernoulli(0.2)":                     "gibbs",
		"x ~ normal(0, 100)\n30 ~ normal(abs(x), 1)": "metropolis",
	} {
		if c := run(t, fixture.Model(t, code, groups), onlySeed(1)); c.Method() != want || c.Mixing() != nil {
			t.Errorf("%s\nwalked by %s, want %s: %v", code, c.Method(), want, c.Mixing())
		}
	}
}

func TestAChainWithNoStepsWalksOn(t *testing.T) {
	// Gibbs sampling takes about 400 steps to cross this ridge.
	m, s := fixture.Model(t, "a ~ normal(0, 1)\nb ~ normal(a, 0.07)", nil), by("gibbs", 1)
	c := run(t, m, s)
	if err := c.Mixing(); err != nil || c.Steps <= 10_000 {
		t.Fatalf("after %d steps: %v", c.Steps, err)
	}
	if back, err := sampler.Decode(m, s, c.Encode()); err != nil || !slices.Equal(back.Path(1), c.Path(1)) {
		t.Errorf("the longer chain did not come back: %v", err)
	}
	if s.Steps = 10_000; run(t, m, s).Mixing() == nil {
		t.Error("a chain with steps walked on")
	}
	if s.Steps, s.Rough = 0, true; run(t, m, s).Steps != 10_000 {
		t.Error("a rough chain walked on")
	}
}

func TestTheDefaultTriesAnotherMethod(t *testing.T) {
	c := run(t, fixture.Model(t, "k ~ categorical([1, 1, 0, 2])", nil), onlySeed(1))
	fixture.Near(t, "the share beyond the gap, by "+c.Method(), 1-c.Pile(0).Share(3), 0.5, 0.02)
}

func TestEachWalkerHasItsStart(t *testing.T) {
	// On so thin a ridge, a step of Gibbs sampling goes next to nowhere.
	m := fixture.Model(t, "a ~ normal(0, 1)\nb ~ normal(a, 0.001)\nc ~ normal(0, 1)", nil)
	starts := map[string][]float64{"a": {-2, 0, 1}, "b": {-2, 0, 1}}
	for _, s := range []sampler.Settings{{Method: "gibbs"}, {Nudge: values{"a": 1e-4, "b": 1e-4, "c": 1}}, {StepSize: 1e-4, Leapfrogs: 2}, {Method: "nuts"}, {Method: "metropolis"}} {
		s.Steps, s.Starts, s.Rough = 1, starts, true
		c := run(t, m, s)
		first, err := c.Replay(t.Context(), []int{0})
		if err != nil || c.Walkers != 3 {
			t.Fatalf("%s has %d walkers: %v", c.Method(), c.Walkers, err)
		}
		fixture.Near(t, "the start under "+c.Method(), first[0].From[0], -2, 1e-9)
		for walker, want := range starts["a"] {
			if !c.Tuned() || c.Method() == "gibbs" {
				fixture.Near(t, "a first step of "+c.Method(), c.Path(0)[walker], want, 0.02)
			}
		}
	}
}

func TestAWalkerComesInFromAFarStart(t *testing.T) {
	m := fixture.Model(t, "m ~ flat()\ns ~ half_normal(1)\ny ~ normal(m, s)", fixture.Columns{"y": []float64{1, 2, 3, 4, 5, 6}})
	for _, method := range sampler.Methods() {
		s := by(method, 1)
		s.Starts = map[string][]float64{"m": {-500, 500}, "s": {0.01, 50}}
		c := run(t, m, s)
		if err := c.Mixing(); err != nil {
			t.Errorf("%s: %v", method, err)
		}
		fixture.Near(t, "the mean by "+method, stats.Mean(c.Pile(0).Values), 3.5, 0.05)
	}
}

func TestReplayGivesEachMethodsPath(t *testing.T) {
	m := fixture.Model(t, "a ~ normal(0, 1)\nb ~ gamma(3, exp(a))", nil)
	every := make([]int, 200)
	for i := range every {
		every[i] = i
	}
	for _, s := range []sampler.Settings{{Method: "gibbs"}, {Method: "hmc"}, {Method: "nuts"}, {StepSize: 0.3, Leapfrogs: 5}} {
		s.Steps, s.Rough = len(every), true
		c := run(t, m, s)
		steps, err := c.Replay(t.Context(), every)
		if err != nil {
			t.Fatal(err)
		}
		for i, step := range steps {
			at, here := step.From, []float64{c.Path(0)[i], c.Path(1)[i]}
			if step.Moved {
				at = step.Proposal
			}
			onPath := func(x []float64) bool {
				return slices.ContainsFunc(step.Path, func(y []float64) bool { return slices.Equal(x, y) })
			}
			if !slices.Equal(at, here) || step.Moved != c.Where(draws.Moved, 0)[i] || !onPath(step.From) || !onPath(step.Proposal) {
				t.Fatalf("step %d of %s is %+v, but the walker went to %v", i, c.Method(), step, here)
			}
			if c.Method() == "hmc" && step.Moved != (step.U < step.Ratio) {
				t.Fatalf("step %d has the wrong verdict: %+v", i, step)
			}
			if c.Method() == "gibbs" && !slices.Equal(step.Path[1], []float64{here[0], step.From[1]}) {
				t.Fatalf("step %d has no corner: %+v", i, step)
			}
		}
	}
}

func TestMethodFaults(t *testing.T) {
	coin, nudge := fixture.Coin(t), values{"p": 0.1}
	for want, s := range map[string]sampler.Settings{
		`did you mean "gibbs"`:               {Method: "gibs"},
		"nudge is for metropolis, and the":   {Method: "nuts", Nudge: nudge},
		"step_size is for hmc":               {Nudge: nudge, StepSize: 1, Leapfrogs: 1},
		"and the method is nuts":             {Method: "nuts", StepSize: 1},
		"needs both step_size and leapfrogs": {Leapfrogs: 3},
		"step_size is -1":                    {StepSize: -1, Leapfrogs: 3},
		"leapfrogs is 20000":                 {StepSize: 1, Leapfrogs: 20000},
		"the walkers number 3":               {Walkers: 3, Starts: map[string][]float64{"p": {0.1, 0.9}}},
		"p = 9 has zero height":              {Starts: map[string][]float64{"p": {0.1, 9}}},
	} {
		_, err := sampler.Run(t.Context(), coin, s, nil)
		fixture.Fault(t, err, want)
	}
	_, err := sampler.Run(t.Context(), fixture.Islands(t), by("nuts", 1), nil)
	fixture.Fault(t, err, "whole numbers have none")
	_, err = sampler.Run(t.Context(), fixture.Model(t, "x[g] ~ normal(0, 1)", fixture.Columns{"g": count(201)}), by("metropolis", 1), nil)
	fixture.Fault(t, err, "at most 200 unknowns")
}

// Least squares gives back the coefficients of data that has next to no noise.
func TestNUTSFindsABulkThatIsFarOffAndThin(t *testing.T) {
	code, line, data := "s ~ half_flat()\n", "0", fixture.Columns{}
	y := make([]float64, 100)
	for j := range 10 {
		x := make([]float64, len(y))
		for i := range x {
			x[i] = math.Pow10(j%4) * (30 + math.Sin(float64((i+1)*(j+1))))
			y[i] += 1000*x[i] + math.Cos(float64(i*i))
		}
		code, line, data[fmt.Sprint("x", j)] = code+fmt.Sprintf("b%d ~ flat()\n", j), line+fmt.Sprintf(" + b%d * x%d", j, j), x
	}
	data["y"] = y
	c := run(t, fixture.Model(t, code+"y ~ normal("+line+", s)", data), by("nuts", 1))
	if err := c.Mixing(); err != nil || c.Steps > 5000 {
		t.Fatalf("after %d steps: %v", c.Steps, err)
	}
	fixture.Near(t, "b3", stats.Mean(c.Pile(4).Values), 1000, 0.01)
}

// A site where the bird was seen is occupied, so nearly every guess at all sites is impossible.
func TestLatentSwitchesFindAFirstPoint(t *testing.T) {
	seen := slices.Repeat([]float64{0, 1}, 50)
	c := run(t, fixture.Model(t, "here[row] ~ bernoulli(0.5)\nseen ~ bernoulli(0.5 * here[row])", fixture.Columns{"seen": seen}), onlySeed(1))
	fixture.Near(t, "the chance of a bird unseen", stats.Mean(c.Pile(0).Values), 1.0/3, 0.02)
	fixture.Near(t, "the chance of one seen", stats.Mean(c.Pile(1).Values), 1, 0)
}
