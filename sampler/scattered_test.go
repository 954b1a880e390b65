package sampler_test

import (
	"fmt"
	"testing"

	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/internal/fixture"
)

// scatteredData is the same as columns in testdata/scattered.py.
func scatteredData(rows int) fixture.Columns {
	var x, g, k, yes, y []float64
	for i := range rows {
		n := (i*i%7 + i*37%199/40) / 2
		x, g, k = append(x, float64(i*37%199-99)/100), append(g, float64(1+i%4)), append(k, float64(n))
		yes, y = append(yes, float64(min(1, n/2))), append(y, float64(1+10*n+i%9)/16)
	}
	return fixture.Columns{"x": x, "g": g, "k": k, "yes": yes, "y": y}
}

// An exhibit with no start sets out from where climbs end. They follow the last bits of
// the height, and in a large model their number hangs on its work.
func TestScatteredExhibitsKeepTheFirstReleasesBits(t *testing.T) {
	for _, c := range fixture.JSON[[]struct {
		Code         string
		Rows         int
		Seed         uint64
		Nudge, Start values
		Last         []float64
	}](t, "testdata/scattered.json") {
		m := fixture.Model(t, c.Code, scatteredData(c.Rows))
		chain := run(t, m, sampler.Settings{Seed: c.Seed, Steps: 20, Walkers: 2, Rough: true, Nudge: c.Nudge, Start: c.Start})
		for j, name := range chain.Names() {
			_, kept := chain.Walk(j, 1)
			fixture.Near(t, fmt.Sprintf("%s\non %d rows, the last %s", c.Code, c.Rows, name), kept[len(kept)-1], c.Last[j], 0)
		}
	}
}
