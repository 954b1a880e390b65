package pockets_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/wander/wander/internal/long"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/model"
)

type values = map[string]float64

func checked(t *testing.T, m *model.Model, s sampler.Settings) (*sampler.Chain, error) {
	c, err := sampler.Run(t.Context(), m, s, nil)
	if err != nil {
		return nil, err
	}
	return c, c.Mixing()
}

type posterior struct {
	Name, Code string
	Data       fixture.Columns
	Shares     []struct {
		Unknown    string
		Cut, Share float64
	}
}

func (p posterior) match(t *testing.T, c *sampler.Chain) {
	t.Helper()
	for _, s := range p.Shares {
		pile := c.Pile(slices.Index(c.Names(), s.Unknown))
		se := math.Sqrt(s.Share * (1 - s.Share) / pile.ShareESS(s.Cut))
		if got := pile.Share(s.Cut); math.Abs(got-s.Share) > 4*se+0.004 {
			t.Errorf("seed %d by %s: %.4f of %s is at or below %g, want %.4f", c.Seed(), c.Method(), got, s.Unknown, s.Cut, s.Share)
		}
	}
}

func TestPocketsAreFoundAndWeighed(t *testing.T) {
	for _, p := range fixture.JSON[[]posterior](t, "testdata/cases.json") {
		t.Run(p.Name, func(t *testing.T) {
			m := fixture.Model(t, p.Code, p.Data)
			if len(m.Unknowns()) > 20 && !long.Wanted() {
				t.Skip("a large model: set WANDER_LONG=1")
			}
			for seed := range long.Or[uint64](1, 4) {
				c, err := checked(t, m, sampler.Settings{Seed: seed, Burn: -1})
				if err != nil {
					t.Errorf("seed %d: %v", seed, err)
					continue
				}
				p.match(t, c)
			}
		})
	}
}

func TestEveryMethodCrossesBetweenPockets(t *testing.T) {
	chosen := []string{"a zigzag's period", "a sign that the data cannot tell", "a switch on a vague effect", "two camps of a Cauchy"}
	for _, p := range fixture.JSON[[]posterior](t, "testdata/cases.json") {
		for _, method := range sampler.Methods() {
			if !slices.Contains(chosen, p.Name) {
				continue
			}
			t.Run(p.Name+" by "+method, func(t *testing.T) {
				for seed := range long.Or[uint64](1, 3) {
					c, err := checked(t, fixture.Model(t, p.Code, p.Data), sampler.Settings{Seed: seed, Burn: -1, Method: method})
					if err != nil && p.Name == chosen[2] && (method == "hmc" || method == "nuts") {
						fixture.Fault(t, err, "try method: gibbs") // no one step size suits both pockets
						continue
					} else if err != nil {
						t.Fatalf("seed %d: %v", seed, err)
					}
					p.match(t, c)
				}
			})
		}
	}
}

func TestAnExhibitIsHeldAgainstTheSearch(t *testing.T) {
	squares := fixture.Model(t, "x ~ normal(0, 10)\ns ~ half_normal(1)\ny ~ normal(x^2, s)", fixture.Columns{"y": []float64{35.1, 36.3, 37, 35.6}})
	lopsided := fixture.Model(t, "x ~ normal(3, 4)\ns ~ half_normal(1)\ny ~ normal(x^2, s)", fixture.Columns{"y": []float64{35.1, 36.3, 37, 35.6}})
	conflict := fixture.Model(t, "mu ~ normal(0, 1)\ns ~ half_cauchy(5)\ny ~ normal(mu, s)", fixture.Columns{"y": slices.Repeat([]float64{49, 51}, 200)})
	for name, c := range map[string]struct {
		model    *model.Model
		settings sampler.Settings
	}{
		"one of two":       {squares, sampler.Settings{Start: values{"x": 6, "s": 1}, Nudge: values{"x": 0.06, "s": 0.4}}},
		"by hand-set HMC":  {squares, sampler.Settings{Start: values{"x": 6, "s": 1}, StepSize: 0.02, Leapfrogs: 15, Steps: 4000}},
		"the heavier":      {lopsided, sampler.Settings{Start: values{"x": 6, "s": 1}, Nudge: values{"x": 0.06, "s": 0.4}}},
		"one with no mass": {conflict, sampler.Settings{Start: values{"mu": 10, "s": 40}, Nudge: values{"mu": 1, "s": 1.5}}},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := checked(t, c.model, c.settings)
			fixture.Fault(t, err, "lacks part of the posterior")
			c.settings.Nudge, c.settings.StepSize, c.settings.Leapfrogs, c.settings.Steps, c.settings.Burn = nil, 0, 0, 0, -1
			if _, err := checked(t, c.model, c.settings); err != nil {
				t.Errorf("the remedy of having it tuned gave: %v", err)
			}
		})
	}
}

func TestASoundExhibitRaisesNoAlarm(t *testing.T) {
	for code, nudge := range map[string]values{
		"x ~ normal(0, 2)\ns ~ half_normal(1)\n[1.2, 0.3, 2.2] ~ normal(x^2, s)":           {"x": 1, "s": 0.4},
		"m ~ normal(0, 5)\ns ~ half_normal(2)\n[1.2, 0.3, 2.2, 9, 1] ~ student_t(3, m, s)": {"m": 1, "s": 0.8},
	} {
		for seed := range long.Or[uint64](3, 50) {
			if _, err := checked(t, fixture.Model(t, code, nil), sampler.Settings{Seed: seed, Burn: -1, Walkers: 1, Nudge: nudge}); err != nil {
				t.Errorf("%s, seed %d: %v", code, seed, err)
			}
		}
	}
}

func TestAMirrorImageAmongGroupsIsRefused(t *testing.T) {
	var item, person, y []float64
	for i := range 400 {
		item, person = append(item, float64(i%8)), append(person, float64(i/8))
		y = append(y, (1+float64(i%8)/8)*math.Sin(float64(i/8))+0.4*math.Cos(float64(i*i)))
	}
	code := "score[person] ~ normal(0, 1)\ny ~ normal(load[item] * score[person], 0.4)\nload[item] ~ normal(0, 2)"
	data, settings := fixture.Columns{"item": item, "person": person, "y": y}, sampler.Settings{Steps: 1500, Burn: -1, Method: "nuts"}
	_, err := checked(t, fixture.Model(t, code, data), settings)
	fixture.Fault(t, err, "opposite sign of score and load")
	if _, err := checked(t, fixture.Model(t, code+" T[0, ]", data), settings); err != nil {
		t.Errorf("the remedy gave: %v", err)
	}
}

func TestTooManyPocketsAreRefused(t *testing.T) {
	code := ""
	for i := range 8 {
		code += fmt.Sprintf("x%d ~ normal(0, 10)\n2%[1]d ~ normal(x%[1]d^2, 0.5)\n", i)
	}
	_, err := checked(t, fixture.Model(t, code, nil), sampler.Settings{Burn: -1})
	fixture.Fault(t, err, "too many to find")
}
