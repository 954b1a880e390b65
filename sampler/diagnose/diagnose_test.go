package diagnose_test

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/diagnose"
	"github.com/wander/wander/sampler/draws"
	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/pockets"
	"github.com/wander/wander/sampler/rng"
	"github.com/wander/wander/sampler/walk"
)

// made returns four walks of standard normals, each draw correlated with the last by
// memory, so that n of them are worth n(1-memory)/(1+memory). Spoil may alter a draw.
func made(t *testing.T, unknowns, steps int, memory float64, spoil func(walker, step int, at []float64) draws.Stats) *diagnose.Chain {
	p := &walk.Plan{Steps: steps, Walkers: 4, Work: 100, Method: "nuts"}
	var members []float64
	for j := range unknowns {
		p.Free, members = append(p.Free, j), append(members, float64(j+1))
	}
	p.Model = fixture.Model(t, "x[g] ~ normal(0, 1)", fixture.Columns{"g": members})
	table := draws.New(p.Names(), steps, 0, p.Walkers)
	for walker := range p.Walkers {
		random, at, shown := rng.New("numpy", 1, walker), make([]float64, unknowns), make([]float64, unknowns)
		for step := -50; step < steps; step++ {
			for j := range at {
				at[j] = memory*at[j] + math.Sqrt(1-memory*memory)*random.Normal()
			}
			stats := draws.Moved
			if copy(shown, at); spoil != nil {
				stats |= spoil(walker, step, shown)
			}
			if step >= 0 {
				table.Record(walker, step, shown, stats)
			}
		}
	}
	return &diagnose.Chain{Table: table, Plan: p, Pockets: func() (*pockets.Map, error) { return pockets.Find(t.Context(), p) }}
}

// apart moves the first walker's first unknown.
func apart(by float64) func(int, int, []float64) draws.Stats {
	return func(walker, _ int, at []float64) draws.Stats {
		if walker == 0 {
			at[0] += by
		}
		return 0
	}
}

func TestAnEstimateIsHeldToMoreThanAnExhibit(t *testing.T) {
	// A walker that lingers in the far tail leaves the bulk nearly as it was.
	lingers := func(_, step int, at []float64) draws.Stats {
		if at[0] = min(at[0], 1.5); step%1000 < 60 {
			at[0] = 1.6 + float64(step%1000)/1000 + math.Abs(at[1])/1e4
		}
		return 0
	}
	for want, c := range map[string]*diagnose.Chain{
		"has ESS 2":     made(t, 2, 1300, 0.9, nil),
		"R-hat 1.02":    made(t, 2, 2000, 0, apart(0.47)),
		"in its tails)": made(t, 2, 3000, 0, lingers),
	} {
		fixture.Fault(t, c.Mixing(), want)
		if _, factor, ok := diagnose.Longer(c.Mixing()); !ok || factor < 2 {
			t.Errorf("%s: walking on %v times is advised: %v", want, factor, ok)
		}
		if c.Plan.Exhibit = true; c.Mixing() != nil {
			t.Errorf("%s: an exhibit fails too: %v", want, c.Mixing())
		}
	}
}

func TestOneDivergenceFails(t *testing.T) {
	err := made(t, 2, 1000, 0, func(walker, step int, _ []float64) draws.Stats {
		if walker == 2 && step == 500 {
			return draws.Diverged
		}
		return 0
	}).Mixing()
	fixture.Fault(t, err, "1 of its 4000 kept steps diverged")
	if _, _, ok := diagnose.Longer(err); ok {
		t.Error("walking on is advised")
	}
}

func TestThousandsOfUnknownsRaiseNoAlarmByChance(t *testing.T) {
	c, strays := made(t, 2000, 600, 0.4, nil), 0
	for j := range c.Names() {
		if c.Pile(j).Rhat() > 1.01 {
			strays++
		}
	}
	if err := c.Mixing(); err != nil || strays == 0 {
		t.Errorf("with %d R-hats over 1.01: %v", strays, err)
	}
	fixture.Fault(t, made(t, 400, 600, 0, apart(0.7)).Mixing(), "x[1] has ESS")
}

func TestWholeNumbersThatTheDataPinsDownNeedNotMove(t *testing.T) {
	m := fixture.Model(t, "a ~ poisson(3)\nb ~ bernoulli(0.5)\n7 ~ normal(2 * a + b, 0.01)", nil)
	c, err := sampler.Run(t.Context(), m, sampler.Settings{Steps: 200, Burn: -1}, nil)
	if err != nil {
		t.Fatal(err)
	}
	if err := c.Mixing(); err != nil || c.Pile(0).Modes()[0] != 3 || c.Pile(1).Modes()[0] != 1 {
		t.Errorf("a is %v and b is %v: %v", c.Pile(0).Modes()[0], c.Pile(1).Modes()[0], err)
	}
}

func TestAdviceStaysWithinTheLimits(t *testing.T) {
	for _, work := range []int{100, 1e6, 4e6, 9e6, walk.MaxWork / 4 / 1000} {
		c := made(t, 2, 1000, 0.97, nil)
		c.Plan.Work = work
		remedy := fixture.Fault(t, c.Mixing(), "not mixed").Remedy
		if steps := number(remedy, "steps"); steps > c.Plan.MostSteps() || steps > 0 && steps <= c.Steps || steps == 0 && work == 100 {
			t.Errorf("with at most %d steps: %s", c.Plan.MostSteps(), remedy)
		}
	}
}

// number returns the value that a remedy gives a setting, or 0.
func number(remedy, setting string) (n int) {
	if found := regexp.MustCompile(setting + `: (\d+)`).FindStringSubmatch(remedy); found != nil {
		n, _ = strconv.Atoi(found[1])
	}
	return n
}

// follow makes the first change that a remedy offers, and reports whether it knew how.
func follow(s *sampler.Settings, remedy string) bool {
	resize := func(by float64) {
		for name := range s.Nudge {
			s.Nudge[name] *= by
		}
		s.StepSize *= by
	}
	switch first, _, _ := strings.Cut(remedy, ", or "); {
	case number(first, "steps") > 0:
		if s.Steps = number(first, "steps"); number(first, "burn") > 0 {
			s.Burn = number(first, "burn")
		}
	case strings.Contains(first, "try a smaller"):
		resize(0.2)
	case strings.Contains(first, "try a larger"):
		resize(5)
	case strings.Contains(first, "remove steps and burn"):
		s.Steps, s.Burn = 0, -1
	case strings.Contains(first, "method: gibbs"):
		s.Method = "gibbs"
	default:
		return false
	}
	return true
}

func TestFollowingTheAdviceEndsInAChainThatMixes(t *testing.T) {
	codes := []string{
		"a ~ beta(2, 5)",
		"a ~ normal(0, 1)\nb ~ normal(a, 0.3)",
		"a ~ normal(0, 2)\nb ~ lognormal(0, 0.5)\n[1, 2, 4] ~ normal(a, b)",
		"a ~ poisson(40)",
		"a ~ categorical([1, 2, 0, 3])",
	}
	random, advised := rng.New("numpy", 1, 0), 0
	pick := func(n int) int { return int(random.Uniform() * float64(n)) }
	for seed := range uint64(50) {
		m := fixture.Model(t, codes[pick(len(codes))], nil)
		s := sampler.Settings{Seed: seed, Steps: []int{3, 30, 200, 700}[pick(4)], Burn: -pick(2), Walkers: 1 + pick(4)}
		size := math.Pow(10, 3*random.Uniform()-2.3)
		switch whole := m.Unknowns()[0].Whole; pick(4) {
		case 0:
			if s.Start = map[string]float64{"a": 1}; !whole {
				s.Start, s.Nudge = nil, map[string]float64{}
				for _, u := range m.Unknowns() {
					s.Nudge[u.Name] = size
				}
			}
		case 1:
			if !whole {
				s.StepSize, s.Leapfrogs = size/4, 5
			}
		default:
			s.Method = sampler.Methods()[pick(len(sampler.Methods()))]
			if whole {
				s.Method = ""
			}
		}
		story := fmt.Sprintf("%s\n%+v", m.Code(), s)
		for turn := 0; ; turn++ {
			c, err := sampler.Run(t.Context(), m, s, nil)
			if err != nil {
				t.Fatalf("%s\nis refused: %v", story, err)
			}
			if err = c.Mixing(); err == nil {
				break
			}
			advised, story = advised+1, story+"\n"+err.Error()
			if !follow(&s, fixture.Fault(t, err, "").Remedy) || turn == 5 {
				t.Errorf("the advice leads nowhere:\n%s", story)
				break
			}
		}
	}
	if advised < 25 {
		t.Errorf("only %d chains were given advice", advised)
	}
}
