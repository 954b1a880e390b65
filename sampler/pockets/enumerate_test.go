package pockets_test

import (
	"testing"

	"github.com/wander/wander/internal/long"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/internal/fixture"
)

// Only 1, 7, 13 and 91 divide 91, and each is as likely.
func TestLonePointsOfWholeNumbersAreFound(t *testing.T) {
	m := fixture.Model(t, "a ~ discrete_uniform(1, 100)\nb ~ discrete_uniform(1, 100)\n91 ~ normal(a * b, 0.1)", nil)
	for seed := range long.Or[uint64](2, 10) {
		c, err := checked(t, m, sampler.Settings{Seed: seed, Burn: -1})
		if err != nil {
			t.Fatal(err)
		}
		for i, a := range []float64{1, 7, 13} {
			fixture.Near(t, "the share up to a divisor", c.Pile(0).Share(a), float64(i+1)/4, 0.04)
		}
	}
}
