package model_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/model"
)

// When all of a block moves at once, each conditional changes as the whole height
// would if that coordinate had moved alone.
func TestConditionalsAgreeWithTheHeight(t *testing.T) {
	for _, code := range slices.Concat(surveyModels, []string{
		"k ~ binomial(48, 0.5)\ny ~ normal(k > row ? a * x : b, row >= k ? s : 2)",
		"k ~ binomial(48, 0.5)\nj ~ binomial(48, 0.4)\nn ~ poisson([s, 2, exp(a + b)][1 + (row > k) + (j < row)])",
		"k ~ binomial(3, 0.5)\nyes ~ bernoulli(inv_logit(a + b * (dose < k) + s * (dose <= k)))",
		"k[row] ~ bernoulli(inv_logit(a))\nn ~ poisson(k[row] ? s : exp(b))",
		"k[g] ~ poisson(9 + s)\nn ~ binomial(k[g] + 4, inv_logit(a + b))",
		"z[g] ~ normal(a, s)\ny ~ normal(b + z[g] - z[1], 1)",
	}) {
		t.Run(code, func(t *testing.T) {
			m, random := surveyModel(t, threePriors+code), rand.New(rand.NewPCG(5, 6))
			for _, held := range []map[int]float64{nil, {1: 0.5}} {
				for i, h := range everyScale(t, m, held, random) {
					checkBlocks(t, h, random, i != 1)
				}
			}
		})
	}
}

func checkBlocks(t *testing.T, h *model.Height, random *rand.Rand, wholeStaysWhole bool) {
	point := slices.Clone(h.Point)
	here := h.At(point)
	var covered []int
	for _, b := range h.Blocks() {
		covered = append(covered, b.Coords...)
		for range 3 {
			before, after, moved := make([]float64, len(b.Coords)), make([]float64, len(b.Coords)), slices.Clone(point)
			for _, j := range b.Coords {
				if moved[j] += 1.5 * random.NormFloat64(); b.Whole && wholeStaysWhole {
					moved[j] = math.Round(moved[j])
				}
			}
			h.At(make([]float64, len(point))) // so that nothing is left over from the point
			copy(h.Point, point)
			b.Prepare()
			b.Log(before)
			copy(h.Point, moved)
			b.Log(after)
			for k, j := range b.Coords {
				copy(h.Point, point)
				h.Point[j] = moved[j]
				want := h.Log() - here
				fixture.Near(t, "the change by "+h.Names[j], after[k]-before[k], want, 1e-9*min(1e6, 1+math.Abs(want)))
			}
		}
	}
	if slices.Sort(covered); len(covered) != len(point) || len(slices.Compact(covered)) != len(point) {
		t.Errorf("the blocks hold %v", covered)
	}
}

func TestBlocksAreAsLargeAsTheyCanBe(t *testing.T) {
	for code, want := range map[string]string{
		"k[row] ~ categorical([1, 2])\ny ~ normal([a, b][k[row]], s)": "[1 1 1 48]",
		"z[g] ~ normal(a, s)\ny ~ normal(b + z[g] - z[1], 1)":         "[1 1 1 1 3]",
		"z[g] ~ normal(a, s)\ny ~ normal(b + z[g] - mean(z), 1)":      "[1 1 1 1 1 1 1]",
	} {
		h, err := surveyModel(t, threePriors+code).Height(nil, model.Mixed)
		if err != nil {
			t.Fatal(err)
		}
		var sizes []int
		for _, b := range h.Blocks() {
			sizes = append(sizes, len(b.Coords))
		}
		if got := fmt.Sprint(sizes); got != want {
			t.Errorf("%s has blocks of %s, want %s", code, got, want)
		}
	}
}

func TestABlockKnowsItsBounds(t *testing.T) {
	h, err := fixture.Model(t, "n ~ poisson(5)\nk ~ binomial(2 * n, 0.5)", nil).Height(nil, model.Own)
	if err != nil {
		t.Fatal(err)
	}
	h.Point[0] = 7
	b := h.Blocks()[1]
	b.Prepare()
	if low, high := b.Range(0); low != 0 || high != 14 {
		t.Errorf("k goes from %v to %v, want 0 to 14", low, high)
	}
}
