package sampler_test

import (
	"testing"

	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/internal/fixture"
)

// An exhibit with no start sets out from where climbs on the open scale end, and how
// many climbs there are depends on a height's work. The figures are the first release's.
func TestScatteredExhibitsKeepTheirDraws(t *testing.T) {
	var x, y []float64
	for i := range 2000 {
		x, y = append(x, float64(i*37%1999)/1000-1), append(y, float64(min(1, (i*i%7+i*37%1999/400)/5)))
	}
	for likelihood, want := range map[string]float64{
		"bernoulli(inv_logit(a + b * x))": 2.5335276430025426,
		"normal(a + b * x, 1)":            0.4913977359645644,
		"student_t(4, a + b * x, 1)":      0.5108245267362614,
	} {
		m := fixture.Model(t, "a ~ normal(0, 5)\nb ~ normal(0, 5)\ny ~ "+likelihood, fixture.Columns{"x": x, "y": y})
		b := run(t, m, sampler.Settings{Seed: 3, Steps: 50, Rough: true, Nudge: values{"a": 0.05, "b": 0.05}}).Pile(1).Values
		fixture.Near(t, "the last b of "+likelihood, b[len(b)-1], want, 1e-6)
	}
}
