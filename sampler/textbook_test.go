package sampler_test

import (
	"math"
	"path/filepath"
	"testing"

	"github.com/wander/wander/internal/long"
	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/stats"
)

// matchTruth runs a model with only a seed, and wants each known mean within
// 0.15 sd and each known sd within 10%.
func matchTruth(t *testing.T, m *model.Model, seeds int, truth map[string][2]float64) {
	for seed := range seeds {
		c, compared := run(t, m, onlySeed(seed)), 0
		if err := c.Mixing(); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
		for j, name := range c.Names() {
			if want, known := truth[name]; known {
				fixture.Near(t, "the mean of "+name, stats.Mean(c.Pile(j).Values), want[0], 0.15*want[1])
				fixture.Near(t, "the sd of "+name, stats.SD(c.Pile(j).Values), want[1], 0.1*want[1])
				compared++
			}
		}
		if compared == 0 {
			t.Fatal("no unknown has a known answer")
		}
	}
}

func TestKindsOfTextbookModel(t *testing.T) {
	for _, p := range fixture.JSON[[]struct {
		Name, Code string
		Data       fixture.Columns
		Truth      map[string][2]float64
	}](t, "testdata/textbook.json") {
		t.Run(p.Name, func(t *testing.T) { matchTruth(t, fixture.Model(t, p.Code, p.Data), long.Or(1, 5), p.Truth) })
	}
}

func TestTextbookModelsMatchStan(t *testing.T) {
	dirs, _ := filepath.Glob("../../shared/textbook/*/model.txt")
	if dirs == nil || !long.Wanted() {
		t.Skip("this needs WANDER_LONG=1, and the reference posteriors beside this checkout")
	}
	for _, code := range dirs {
		dir := filepath.Dir(code)
		t.Run(filepath.Base(dir), func(t *testing.T) {
			truth := map[string][2]float64{}
			for name, p := range fixture.JSON[struct {
				Parameters map[string]struct{ Mean, SD float64 }
			}](t, dir+"/reference.json").Parameters {
				truth[name] = [2]float64{p.Mean, p.SD}
			}
			matchTruth(t, fixture.Model(t, fixture.Read(t, code), fixture.CSV(t, dir+"/data.csv")), 3, truth)
		})
	}
}

func TestAsManyUnknownsAsAllowed(t *testing.T) {
	y := make([]float64, long.Or(300, model.MaxUnknowns-1))
	for i := range y {
		y[i] = 3 + 2*math.Sin(float64(i))
	}
	// With the members integrated out, each y is normal(m, sqrt(2)).
	m := fixture.Model(t, "m ~ flat()\nx[row] ~ normal(m, 1)\ny ~ normal(x[row], 1)", fixture.Columns{"y": y})
	matchTruth(t, m, 1, map[string][2]float64{"m": {stats.Mean(y), math.Sqrt(2 / float64(len(y)))}})
}
