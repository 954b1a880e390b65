package query_test

import (
	"math"
	"strings"
	"sync"
	"testing"

	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/query"
)

type values = map[string]float64

func newScope() *query.Scope {
	return &query.Scope{
		Models: map[string]*model.Model{}, Chains: map[string]func() (*sampler.Chain, error){}, Lets: map[string]string{},
		ModelOf: map[string]string{},
	}
}

func addChain(t testing.TB, s *query.Scope, name, of string, settings sampler.Settings) {
	ctx := t.Context()
	s.ModelOf[name] = of
	s.Chains[name] = sync.OnceValues(func() (*sampler.Chain, error) { return sampler.Run(ctx, s.Models[of], settings, nil) })
}

func lessons(t testing.TB) *query.Scope {
	s := newScope()
	s.Models = map[string]*model.Model{"coin": fixture.Coin(t), "isles": fixture.Islands(t), "house": fixture.Houses(t)}
	addChain(t, s, "walk", "coin", sampler.Settings{Seed: 7, Steps: 4000, Burn: 1000, Start: values{"p": 0.5}, Nudge: values{"p": 0.12}})
	addChain(t, s, "hop", "isles", sampler.Settings{Seed: 7, Steps: 10000, Start: values{"island": 1}})
	addChain(t, s, "single", "house", sampler.Settings{
		Seed: 7, Steps: 3000, Burn: 500, Start: values{"per_sqm": 5000}, Nudge: values{"per_sqm": 150},
		Fix: values{"base": 300000, "per_bed": 40000, "per_km": -8000},
	})
	short := sampler.Settings{
		Seed: 11, RNG: "mulberry32", Steps: 3000, Burn: 500,
		Start: values{"base": 150000, "per_sqm": 3000, "per_bed": 10000, "per_km": 0},
		Nudge: values{"base": 15000, "per_sqm": 400, "per_bed": 3000, "per_km": 400},
	}
	long := short
	long.Steps = 30000
	addChain(t, s, "short", "house", short)
	addChain(t, s, "long", "house", long)
	addChain(t, s, "tuned", "house", sampler.Settings{Seed: 1, Burn: -1})
	s.Lets["ends"] = "[0.05, 0.95]"
	return s
}

type expectation struct {
	src    string
	within float64
	want   []float64
}

func is(src string, within float64, want ...float64) expectation {
	return expectation{src, within, want}
}

func expect(t *testing.T, s *query.Scope, all ...expectation) {
	t.Helper()
	for _, e := range all {
		v, err := s.Eval(e.src)
		if err != nil || len(v.Numbers) != len(e.want) {
			t.Errorf("%s has %d numbers and the error %v, want %v", e.src, len(v.Numbers), err, e.want)
			continue
		}
		for i, want := range e.want {
			fixture.Near(t, e.src, v.Numbers[i], want, e.within)
		}
	}
}

// The figures are those of the same loops in NumPy, and of SciPy and ArviZ.
func TestLessons(t *testing.T) {
	expect(t, lessons(t),
		is("accept(walk)", 0, 0.765),
		is("mean(walk.p)", 1e-13, 0.39047624856420715),
		is("quantile(walk.p, ends)", 1e-7, 0.1743717, 0.6480175),
		is("first(path(walk.p), 8)", 5e-4, 0.5, 0.467, 0.413, 0.42, 0.361, 0.42, 0.432, 0.429),
		is("ess(walk.p)", 0.05, 285.5),
		is("quantile(exact(walk.p), ends)", 1e-7, 0.1687505, 0.6550586),
		is("[mean(exact(walk.p)), sd(exact(walk.p))]", 1e-9, 0.4, math.Sqrt(24.0/1100)),
		is("mode(exact(walk.p))", 0, 0.375),
		is("[steps(walk), burn(walk), walkers(walk), count(walk.p), count(path(walk.p))]", 0, 4000, 1000, 1, 3000, 4000),

		is("[share(hop.island == 1), share(hop.island == 3), share(hop.island == 5)]", 1e-12, 0.0666, 0.1958, 0.343),
		is("[share(exact(hop.island) == 5), mean(exact(hop.island))]", 1e-12, 1.0/3, 11.0/3),
		is("[share(moves(hop.island) == 1), share(moves(hop.island) == 4), share(moves(hop.island) == 5)]", 0.015, 0.05, 0.35, 0.2),
		is("[mode(hop.island), mode(exact(hop.island)), median(exact(hop.island))]", 0, 5, 5, 4),
		is("isles.people[3] / isles.people[4]", 0, 0.75),

		is("first(house.price, 2)", 0, 879683, 1294994),
		is("quantile(single.per_sqm, ends)", 0.005, 7231.65, 7515.47),
		is("quantile(exact(single.per_sqm), ends)", 0.005, 7226.73, 7523.58),
		is("[mean(single.base), sd(single.base)]", 0, 300000, 0),
		is("quantile(short.per_sqm, ends)", 0.005, 6690.02, 8122.29),
		is("accept(short)", 5e-5, 0.2403),
		is("quantile(at(short.expected, {sqm: 90, beds: 3, km: 10}), ends)", 0.5, 980388, 1024919),
		is("quantile(at(short.expected, {sqm: 90, beds: 3, km: 40}), ends)", 0.5, 704349, 839050),
		is("quantile(long.per_sqm, ends)", 0.005, 6855.76, 8136.41),
		is("quantile(at(long.expected, {sqm: 90, beds: 3, km: 10}), ends)", 0.5, 981584, 1019670),
		is("quantile(tuned.per_sqm, ends)", 25, 6865.6, 8165.7),
		is("quantile(at(tuned.expected, {sqm: 90, beds: 3, km: 40}), ends)", 2500, 699144, 833069),
	)
}

func TestSettingsComeBack(t *testing.T) {
	s := lessons(t)
	expect(t, s, is("[seed(short), unknowns(short), unknowns(single), start(walk.p), nudge(short.per_bed), start(hop.island)]", 0, 11, 4, 1, 0.5, 3000, 1))
	expect(t, s, is(`[rng(short) == "mulberry32", rng(walk) == "mulberry32", rng(walk) == "numpy"]`, 0, 1, 0, 1))
	for _, unset := range []string{"nudge(tuned.base)", "start(tuned.base)", "nudge(hop.island)", "start(single.base)", "start(walk.p + 1)", "start(coin.heads)"} {
		if v, err := s.Eval(unset); err == nil || !strings.Contains(err.Error(), "set by hand") {
			t.Errorf("%s gave %v, %v", unset, v.Numbers, err)
		}
	}
}
