package listing_test

import (
	"errors"
	"testing"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/i18n"
	"github.com/wander/wander/generator/internal/listing"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/rng"
)

// Whatever an author types is refused with a remedy, or can be put to every use.
func FuzzEveryUseOfAModel(f *testing.F) {
	for i := range 6 {
		f.Add(randomCode(5*i, true), "x > -1 or missing(town)")
	}
	f.Add("model {\nfor (i in 1:N) { y[i] ~ dnorm(a.b[town[i]], 1) T(0,) }\nreal<lower=0> s;\np = pm.Beta('p', mu=1, nu=2)", "")
	f.Fuzz(func(t *testing.T, code, where string) {
		check := func(err error) bool {
			for _, e := range fault.Split(err) {
				if f, ok := errors.AsType[*fault.Fault](e); !ok || f.Remedy == "" {
					t.Fatalf("%v is no fault with a remedy", e)
				}
			}
			return err == nil
		}
		m, err := model.Source{Code: code, Data: survey(code + " " + where), Where: where}.Compile()
		if !check(err) {
			return
		}
		listing.Maths(m, i18n.English())
		for _, name := range m.Declared() {
			m.Observed(name)
			for _, given := range [][]model.Given{nil, {{Name: "x"}}, {{Name: "x", Open: true}}} {
				if q, err := m.Quantity(name, 0, given...); check(err) {
					q.Eval()
				}
			}
		}
		if q, err := m.LogLikelihood(0); check(err) {
			q.Eval()
		}
		_, err = m.Prior()
		check(err)
		if draw, err := m.PriorDraws(nil); check(err) {
			draw(rng.New("numpy", 1, 0))
		}
		s := sampler.Settings{Steps: 4, Burn: 1, Rough: true, Start: map[string]float64{}, Nudge: map[string]float64{}}
		for _, u := range m.Unknowns() {
			if s.Start[u.Group] = 1; !u.Whole {
				s.Start[u.Group], s.Nudge[u.Group] = 0.7, 0.3
			}
		}
		if c, err := sampler.Run(t.Context(), m, s, nil); check(err) {
			_, err = listing.NumPy(t.Context(), c, "walk", i18n.English())
			check(err)
			_, err = listing.Stan(c)
			check(err)
		}
	})
}
