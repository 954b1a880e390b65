package figure

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/internal/property"
)

// Whatever an author gives a figure, it is drawn on its axes or refused with a remedy.
func TestAnyArgumentsAreDrawnOrRefused(t *testing.T) {
	s := declare(t, `
models:
  m:
    data: {g: [a, b, a], t: [1, 2, 2], y: [1, 0, 3], one: 2}
    code: |
      x ~ normal(0, 1)
      k ~ bernoulli(0.5)
      z[g] ~ normal(x, 1)
      line = x * t + z[g] + k
      plain = x * one
      y ~ poisson(exp(line))
      again = simulate(y)
      top = max(again)
  two: {code: "x ~ normal(0, 1)\ny ~ exponential(1)"}
  one: {code: "x ~ beta(2, 3)"}
chains:
  c: {model: m, seed: 1, steps: 60, walkers: 2, rough: true}
  d: {model: two, seed: 1, steps: 40, start: {x: 0, y: 1}, step_size: 2.5, leapfrogs: 300, rough: true}
  stuck: {model: two, seed: 1, steps: 3, start: {x: 0, y: 1}, nudge: {x: 1e9, y: 1e9}, rough: true}
  e: {model: one, seed: 1, steps: 1, burn: 0, method: nuts, rough: true}`)
	expressions := strings.Fields(`c d stuck e m c.x c.k c.z c.z[1] c.line c.plain c.again c.top c.x>0 c.x*0 c.x*1e300 c.x*1e-300 mean(c.z) m.y m.g m.one
		d.x d.y stuck.x stuck.y e.x exact(e.x) path(c.x) path(c.z) first(c.x,2) [1,2] 1 nothing`)
	values := map[string][]string{
		"level": {"0.2", "0.999"}, "truth": {"0", "[1,2]", "m.g", "c.x", "m.y"}, "from": {"0", "-1e9", "0.5"}, "to": {"1", "3", "1e9"}, "yfrom": {"0"}, "yto": {"0.5"},
		"versus": expressions, "names": expressions, "sizes": expressions, "data": append([]string{"true", "true"}, expressions...), "prior": append([]string{"true", "true"}, expressions...),
		"unknowns": {"x~k", "z", "c.z~c.line", "m.y~x", "x~d.x", ""}, "exact": {"true"}, "play": {"true"}, "path": {"true"}, "sort": {"true"}, "peak": {"true"},
		"steps": {"1", "2"}, "at": {"0", "1"}, "lines": {"1", "100"}, "visits": {"3"}, "points": {"2"}, "format": {"0%"},
	}
	kinds := slices.DeleteFunc(slices.Sorted(maps.Keys(Kinds)), func(kind string) bool { return kind == "sweep" })
	property.Check(t, func(r *rapid.T) {
		kind := rapid.SampledFrom(kinds).Draw(r, "kind")
		line := kind
		for _, name := range Kinds[kind].Positional {
			line += " " + name + "=" + rapid.SampledFrom(expressions).Draw(r, name)
		}
		for _, name := range Kinds[kind].Named {
			if values[name] != nil && rapid.IntRange(0, 5).Draw(r, "odds") == 3 {
				line += " " + name + "=" + rapid.SampledFrom(values[name]).Draw(r, name)
			}
		}
		if Kinds[kind].Inputs {
			line += rapid.SampledFrom([]string{" t=0:3 g=a", " t=0:3 g=b", " t=1:2", " one=1:3", " t=0:1e3 g=a", " no=1:2", ""}).Draw(r, "inputs")
		}
		r.Log(line)
		f, err := s.try(line)
		for _, e := range fault.Split(err) {
			if m, ok := errors.AsType[*diag.Mistake](e); !ok || m.Remedy == "" {
				r.Fatalf("%s: %v has no place or no remedy", line, e)
			}
		}
		if text := legend(f) + f.Data; err == nil && (len(f.Stills) == 0 || strings.Contains(text, "NaN") || strings.Contains(text, "Inf") || strings.Contains(text, "no value")) {
			r.Fatalf("%s: %.600s", line, text)
		}
	})
}
