package rng_test

import (
	"testing"

	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/rng"
)

func TestNumPy(t *testing.T) {
	for _, c := range fixture.JSON[[]struct {
		Seed        uint64
		Branch      int
		Uniforms    []float64
		Last, Cubes float64
	}](t, "testdata/streams.json") {
		stream := rng.New("numpy", c.Seed, c.Branch)
		for _, want := range c.Uniforms {
			fixture.Near(t, "a uniform", stream.Uniform(), want, 0)
		}
		var last, cubes float64
		for range 200_000 {
			last = stream.Normal()
			cubes += last * last * last
		}
		fixture.Near(t, "the last normal", last, c.Last, 1e-13)
		fixture.Near(t, "the sum of cubes", cubes, c.Cubes, 1e-8)
	}
}

// The values are those of the usual JavaScript function, run in Node.
func TestMulberry32(t *testing.T) {
	for _, seed := range []uint64{11, 1<<32 + 11} {
		stream := rng.New("mulberry32", seed, 0)
		fixture.Near(t, "the first uniform", stream.Uniform(), 0.5115870486479253, 0)
		fixture.Near(t, "the next normal", stream.Normal(), -0.8767410268604969, 1e-15)
	}
	if rng.New("mulberry32", 11, 1).Uniform() == rng.New("mulberry32", 11, 2).Uniform() {
		t.Error("two branches begin alike")
	}
}
