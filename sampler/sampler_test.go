package sampler_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/stats"
	"github.com/wander/wander/sampler/walk"
)

func TestSameChainAsANumPyLoop(t *testing.T) {
	for _, loop := range fixture.JSON[[]struct {
		Code         string
		Data         fixture.Columns
		Seed         uint64
		Start, Nudge values
		Last, Mean   []float64
		Moves        float64
	}](t, "testdata/loops.json") {
		c := run(t, fixture.Model(t, loop.Code, loop.Data), sampler.Settings{Seed: loop.Seed, Steps: 2000, Start: loop.Start, Nudge: loop.Nudge})
		fixture.Near(t, "the accept rate", c.Accept(), loop.Moves/2000, 0)
		for j, name := range c.Names() {
			fixture.Near(t, "the last "+name, c.Path(j)[1999], loop.Last[j], 1e-11)
			fixture.Near(t, "the mean "+name, stats.Mean(c.Path(j)), loop.Mean[j], 1e-11)
		}
	}
}

// The checksum is our own, and claims only that every processor gets the same
// one. It changes whenever tuning does, and with it the numbers on readers' pages.
func TestSameBitsEverywhere(t *testing.T) {
	const want = 0xf21ca58a
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 4} {
		runtime.GOMAXPROCS(cores)
		sum := crc32.NewIEEE()
		for i, p := range fixture.JSON[[]posterior](t, "testdata/posteriors.json") {
			s := sampler.Settings{Seed: 1, Steps: 100, Burn: 0, Rough: true, Method: sampler.Methods()[i%4], RNG: []string{"numpy", "mulberry32"}[i/4%2]}
			if s.Method == "metropolis" {
				s.Steps, s.Burn = 1500, 1000
			}
			if err := run(t, fixture.Model(t, p.Code, p.Data), s).WriteCSV(sum); err != nil {
				t.Fatal(err)
			}
		}
		if got := sum.Sum32(); got != want {
			t.Errorf("on %d cores the checksum is %#x, want %#x", cores, got, want)
		}
	}
}

func TestSettingsFaults(t *testing.T) {
	coin, houses, islands := fixture.Coin(t), fixture.Houses(t), fixture.Islands(t)
	for _, c := range []struct {
		model     *model.Model
		settings  sampler.Settings
		key, want string
	}{
		{coin, sampler.Settings{Steps: 10, Burn: 10}, "burn", "burn is 10"},
		{coin, sampler.Settings{Steps: math.MaxInt}, "steps", "choose from 1 to"},
		{coin, sampler.Settings{Walkers: 65}, "walkers", "walkers is 65"},
		{houses, sampler.Settings{Steps: walk.MaxSteps}, "steps", "values, and the limit"},
		{coin, sampler.Settings{RNG: "numpi"}, "rng", `did you mean "numpy"`},
		{coin, sampler.Settings{Start: values{"p": 1.5}}, "start", "p = 1.5 has zero height"},
		{coin, sampler.Settings{Start: values{"p": 0}}, "start", "p = 0 has zero height"},
		{coin, sampler.Settings{Nudge: values{"q": 1}}, "nudge q", `did you mean "p"`},
		{coin, sampler.Settings{Nudge: values{"p": -1}}, "nudge p", "is -1"},
		{coin, sampler.Settings{Start: values{"p": math.NaN()}}, "start p", "NaN"},
		{coin, sampler.Settings{Fix: values{"p": 0.5}}, "fix", "every unknown is fixed"},
		{houses, sampler.Settings{Nudge: values{"base": 1}}, "nudge", "no nudge for per_sqm, per_bed, per_km"},
		{islands, sampler.Settings{Nudge: values{"island": 1}}, "nudge island", "takes no nudge"},
		{islands, sampler.Settings{Start: values{"island": 1.5}}, "start island", "whole number"},
		{islands, sampler.Settings{Start: values{"island": 6}}, "start", "island is 6"},
		{fixture.Model(t, "s ~ flat()\nx ~ normal(0, s)", nil), sampler.Settings{Fix: values{"s": -1}}, "fix", "s is -1"},
		{fixture.Model(t, "p ~ uniform(0, 1)", nil), sampler.Settings{Start: values{"p": 0}}, "start", "very edge"},
		{fixture.Model(t, "d = 1", nil), sampler.Settings{}, "model", "no unknown"},
		{fixture.Model(t, "a ~ normal(0, 1)\nb ~ flat()", nil), sampler.Settings{}, "", "as b goes to an extreme"},
		{fixture.Model(t, "s ~ half_flat()", nil), sampler.Settings{}, "", "improper"},
		{fixture.Model(t, "m ~ uniform(0, 1)\ny ~ uniform(0, m)", fixture.Columns{"y": 2}), sampler.Settings{}, "", "no point was found"},
	} {
		t.Run(c.want, func(t *testing.T) {
			_, err := sampler.Run(t.Context(), c.model, c.settings, nil)
			if key := strings.Join(fixture.Fault(t, err, c.want).Key, " "); key != c.key {
				t.Errorf("the fault is in %q, want %q", key, c.key)
			}
		})
	}
}

func TestGroupSettings(t *testing.T) {
	m := fixture.Model(t, "z[g] ~ normal(0, 1)", fixture.Columns{"g": []float64{1, 2, 3}})
	c := run(t, m, sampler.Settings{Steps: 1, Start: values{"z": 1, "z[3]": 2}, Nudge: values{"z": 1e-9}, Fix: values{"z[2]": 0}})
	if names := c.Names(); !slices.Equal(names, []string{"z[1]", "z[3]"}) || c.Walkers != 1 {
		t.Fatalf("%d walkers walk over %v", c.Walkers, names)
	}
	fixture.Near(t, "z[1]", c.Path(0)[0], 1, 1e-8)
	fixture.Near(t, "z[3]", c.Path(1)[0], 2, 1e-8)
	fixture.Near(t, "the log height", c.LogHeight([]float64{1, 2}), -2.5-1.5*math.Log(2*math.Pi), 1e-14)
}

func TestReplay(t *testing.T) {
	loud := coinWalk
	loud.Nudge = values{"p": 0.5}
	every := make([]int, loud.Steps)
	for i := range every {
		every[i] = i
	}
	for _, s := range []sampler.Settings{loud, {Steps: loud.Steps, Burn: -1}} {
		c := run(t, fixture.Coin(t), s)
		steps, err := c.Replay(t.Context(), every)
		if err != nil || len(steps) != len(every) {
			t.Fatalf("got %d steps and %v", len(steps), err)
		}
		for i, step := range steps {
			from, to, at := step.From[0], step.Proposal[0], step.From[0]
			if step.Moved {
				at = to
			}
			if at != c.Path(0)[i] || step.Moved != c.Moved(0)[i] || step.Moved != (step.U < step.Ratio) {
				t.Fatalf("step %d is %+v, but the walker went to %v", i, step, c.Path(0)[i])
			}
			if to < 0 || to > 1 {
				if step.Ratio != 0 || !math.IsNaN(step.U) {
					t.Fatalf("step %d, off the edge, is %+v", i, step)
				}
			} else if !c.Tuned() {
				fixture.Near(t, "the ratio", step.Ratio, math.Exp(3*math.Log(to/from)+5*math.Log((1-to)/(1-from))), 1e-12*step.Ratio)
			}
		}
	}
}

func TestEncode(t *testing.T) {
	m, s := fixture.Houses(t), sampler.Settings{Seed: 1, Steps: 50, Burn: -1}
	c := run(t, m, s)
	b := c.Encode()
	back, err := sampler.Decode(m, s, b)
	if err != nil || !slices.Equal(back.Path(3), c.Path(3)) || !slices.Equal(back.Moved(3), c.Moved(3)) {
		t.Fatalf("the chain did not come back: %v", err)
	}
	for i := 0; i < len(b); i += 7 {
		damaged := slices.Clone(b)
		damaged[i]++
		for _, bad := range [][]byte{damaged, b[:i]} {
			if _, err := sampler.Decode(m, s, bad); err == nil {
				t.Fatalf("damage at byte %d went unnoticed", i)
			}
		}
	}
	s.Seed++
	if _, err := sampler.Decode(m, s, b); err == nil {
		t.Error("another seed's chain was accepted")
	}
}

func TestWriteCSV(t *testing.T) {
	c := run(t, fixture.Model(t, "draw ~ normal(0, 1)", nil), sampler.Settings{Steps: 3, Burn: 1, Walkers: 2})
	var out bytes.Buffer
	x := c.Path(0)
	want := fmt.Sprintf("chain,draw_,draw\n1,1,%v\n1,2,%v\n2,1,%v\n2,2,%v\n", x[1], x[2], x[4], x[5])
	if err := c.WriteCSV(&out); err != nil || out.String() != want {
		t.Errorf("got %q and %v, want %q", &out, err, want)
	}
}

func TestProgressAndStopping(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var furthest atomic.Int64
	_, err := sampler.Run(ctx, fixture.Coin(t), sampler.Settings{Steps: 2_000_000}, func(done, total int) {
		furthest.Store(int64(100 * done / total))
		stop()
	})
	if percent := furthest.Load(); !errors.Is(err, context.Canceled) || percent < 1 || percent > 20 {
		t.Errorf("the run ended at %d%% with %v", percent, err)
	}
}

func TestAStepAllocatesNothing(t *testing.T) {
	hierarchy := fixture.JSON[[]posterior](t, "testdata/posteriors.json")[0]
	for m, s := range map[*model.Model]sampler.Settings{
		fixture.Houses(t): houseWalk, fixture.Model(t, hierarchy.Code, hierarchy.Data): {Burn: 200, Walkers: 1},
	} {
		allocations := func(steps int) float64 {
			s.Steps = steps
			return testing.AllocsPerRun(1, func() { run(t, m, s) })
		}
		fixture.Near(t, "the allocations of 20,000 more steps", allocations(21_000)-allocations(1000), 0, 50)
	}
}

// FuzzModel takes any text as far as it goes: to a fault, or to a checked chain.
func FuzzModel(f *testing.F) {
	data := fixture.Columns{
		"n": 8, "k": 3, "x": []float64{-1, 0, 2.5, 4, 1, 1}, "y": []float64{0, 1, 1, 0, 1, 0},
		"g": []float64{2, 1, 2, 1, 3, 3}, "t": []string{"a", "b", "a", "b", "b", "a"},
	}.Data()
	for _, code := range []string{
		"p ~ beta(1, 2)\nk ~ binomial(n, p)",
		"m ~ flat()\ns ~ half_cauchy(1)\nz[g] ~ normal(0, 1)\nh[g] = m + s * z[g]\nx ~ student_t(3, h[g], 1) # c",
		"b[t] ~ normal(0, 2)\ny ~ bernoulli(inv_logit(b[t] * (x - mean(x)) + (t == \"a\")))",
		"c ~ categorical([1, 2, n])\nr ~ gamma(2, 1)\ng ~ poisson(x > x[c] ? r : exp(r^2))",
		"u ~ uniform(-5, 9)\nlog(g) ~ normal(u * x / 2, max(1, sd(x)))",
	} {
		f.Add(code)
	}
	f.Fuzz(func(t *testing.T, code string) {
		ctx, stop := context.WithTimeout(t.Context(), time.Second)
		defer stop()
		m, err := model.Compile(code, data)
		var c *sampler.Chain
		if err == nil {
			c, err = sampler.Run(ctx, m, sampler.Settings{Steps: 140, Burn: 100, Walkers: 2}, nil)
		}
		if err == nil {
			for j := range c.Names() {
				if sum := slices.Max(c.Path(j)) + slices.Min(c.Path(j)); math.IsNaN(sum) {
					t.Fatal("a draw is not a number")
				}
			}
			if err = c.Mixing(); len(c.Names()) == 1 {
				_, err = c.Exact()
			}
		}
		for _, e := range fault.Split(err) {
			if !errors.Is(e, context.DeadlineExceeded) && fixture.Fault(t, e, "").Offset > len(code) {
				t.Fatalf("%v lies beyond the text", e)
			}
		}
	})
}
