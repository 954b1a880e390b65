package sampler_test

import (
	"testing"

	"github.com/wander/wander/internal/long"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/model"
)

func TestMixingCatches(t *testing.T) {
	coin := fixture.Coin(t)
	pockets := "x ~ normal(0, 100)\ny ~ normal(abs(x), 1)\n"
	far := fixture.Columns{"y": 30}
	for _, c := range []struct {
		model    *model.Model
		settings sampler.Settings
		want     string
	}{
		{coin, sampler.Settings{Start: values{"p": 0.5}, Nudge: values{"p": 0.001}}, "crawls, so try a larger nudge"},
		{coin, sampler.Settings{Start: values{"p": 0.5}, Nudge: values{"p": 1e6}}, "the walker never moved"},
		{coin, sampler.Settings{Start: values{"p": 0.5}, Nudge: values{"p": 100}}, "try a smaller nudge"},
		{coin, sampler.Settings{Steps: 3}, "too few"},
		{fixture.Houses(t), houseWalk, "per_sqm has ESS"},
		{fixture.Model(t, pockets+"w ~ normal(0, 1)", far), sampler.Settings{Nudge: values{"x": 1, "w": 1}}, "walkers disagree"},
		{fixture.Model(t, pockets, far), sampler.Settings{Start: values{"x": 30}, Nudge: values{"x": 2}}, "stuck in one pocket"},
		{fixture.Model(t, "x ~ normal(2, 6)\ny ~ normal(abs(x), 1)", far), sampler.Settings{Start: values{"x": 30}, Nudge: values{"x": 2}}, "exact answer"},
		{fixture.Model(t, "k ~ categorical([1, 1, 0, 1])", nil), sampler.Settings{Start: values{"k": 1}}, "cannot cross"},
		{fixture.Model(t, "a ~ poisson(3)\nb ~ poisson(3)", nil), sampler.Settings{Start: values{"a": 1, "b": 1}}, "half of their pairs"},
		// SciPy puts 47% of gamma(0.001, 3.001) below the least float, and 71% of beta(8.01, 0.01) above the last before 1.
		{fixture.Model(t, "r ~ gamma(0.001, 0.001)\n[0, 0, 0] ~ poisson(r)", nil), onlySeed(1), "r lies closer to 0"},
		{fixture.Model(t, "w ~ normal(0, 1)\np ~ beta(0.01, 0.01)\n8 ~ binomial(8, p)", nil), onlySeed(1), "p lies closer to 1"},
		{fixture.Model(t, "a ~ flat()\nb ~ flat()\ny ~ normal(a + b, 1)", far), onlySeed(1), ""},
		{fixture.Model(t, "b ~ flat()\ny ~ bernoulli(inv_logit(b))", fixture.Columns{"y": 1}), onlySeed(1), ""},
	} {
		t.Run(c.want, func(t *testing.T) {
			chain, err := sampler.Run(t.Context(), c.model, c.settings, nil)
			if err == nil {
				err = chain.Mixing()
			}
			fixture.Fault(t, err, c.want)
		})
	}
}

func TestMixingRaisesFewFalseAlarms(t *testing.T) {
	seeds := long.Or(20, 200)
	for name, c := range map[string]struct {
		model    *model.Model
		settings sampler.Settings
	}{
		"coin":    {fixture.Coin(t), coinWalk},
		"islands": {fixture.Islands(t), sampler.Settings{Steps: 10000, Start: values{"island": 1}}},
		"one weight": {fixture.Houses(t), sampler.Settings{
			Steps: 3000, Burn: 500, Start: values{"per_sqm": 5000}, Nudge: values{"per_sqm": 150},
			Fix: values{"base": 300000, "per_bed": 40000, "per_km": -8000},
		}},
		"tuned coin":   {fixture.Coin(t), sampler.Settings{Steps: 1000, Burn: -1}},
		"tuned houses": {fixture.Houses(t), sampler.Settings{Steps: 1000, Burn: -1}},
	} {
		var alarms []error
		for seed := range uint64(seeds) {
			c.settings.Seed = seed
			if err := run(t, c.model, c.settings).Mixing(); err != nil {
				alarms = append(alarms, err)
			}
		}
		if t.Logf("%s: %d alarms", name, len(alarms)); len(alarms) > seeds/100 {
			t.Errorf("%s raised %d alarms in %d seeds, such as: %v", name, len(alarms), seeds, alarms[0])
		}
	}
}

func TestMixingAllowsCertainty(t *testing.T) {
	if err := run(t, fixture.Model(t, "k ~ categorical([0, 1, 0])", nil), onlySeed(1)).Mixing(); err != nil {
		t.Error(err)
	}
}

func TestMixingAllowsASpikeThatNumbersCanHold(t *testing.T) {
	m := fixture.Model(t, "r ~ gamma(0.05, 1)\np ~ beta(0.5, 0.5)\n8 ~ binomial(8, p)\nk ~ bernoulli(p)", nil)
	if err := run(t, m, onlySeed(1)).Mixing(); err != nil {
		t.Error(err)
	}
}
