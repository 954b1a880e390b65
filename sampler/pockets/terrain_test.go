package pockets_test

import (
	"math"
	"testing"

	"github.com/wander/wander/internal/long"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/internal/fixture"
)

// The two centres can swap, so each lies below the gap in the data half of the time.
func TestLabelsSwapAboveAGroupOfTrueValues(t *testing.T) {
	var y []float64
	for i := range 44 {
		y = append(y, float64(7*(i%2))+math.Sin(float64(i)))
	}
	m := fixture.Model(t, `a ~ normal(3, 10)
b ~ normal(3, 10)
z[row] ~ bernoulli(0.5)
u[row] ~ normal(z[row] == 1 ? a : b, 0.7)
y ~ normal(u[row], 0.7)`, fixture.Columns{"y": y})
	for seed := range long.Or[uint64](1, 5) {
		c, err := checked(t, m, sampler.Settings{Seed: seed, Burn: -1})
		if err != nil {
			t.Fatal(err)
		}
		fixture.Near(t, "the share of a below the gap", c.Pile(0).Share(3.5), 0.5, 0.08)
	}
}
