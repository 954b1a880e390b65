package dist_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/wander/wander/internal/long"
	"github.com/wander/wander/sampler/dist"
	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/rng"
)

// checkDraws holds the share of draws up to each of some values against the CDF there.
func checkDraws(t *testing.T, law string, at, cdf []float64) {
	t.Helper()
	n := long.Or(1000, 10_000)
	draw, err := fixture.Model(t, "x ~ "+law, nil).PriorDraws(nil)
	if err != nil {
		t.Fatal(err)
	}
	counts, r := make([]float64, len(at)), rng.New("numpy", 1, len(law))
	for range n {
		x := draw(r)[0]
		for i, edge := range at {
			if x <= edge {
				counts[i]++
			}
		}
	}
	for i, want := range cdf {
		fixture.Near(t, fmt.Sprint("the share of ", law, " up to ", at[i]), counts[i]/float64(n), want, 4.5*math.Sqrt(want*(1-want)/float64(n))+1/float64(n))
	}
}

func TestDrawsFollowSciPysCDF(t *testing.T) {
	untested := slices.DeleteFunc(dist.Names(), func(name string) bool { return name == "flat" || name == "half_flat" || name == "categorical" })
	for _, c := range references(t) {
		checkDraws(t, c.law(nil), c.At, c.CDF)
		untested = slices.DeleteFunc(untested, func(name string) bool { return name == c.Name })
	}
	if len(untested) > 0 {
		t.Errorf("heights.py leaves out %v", untested)
	}
	checkDraws(t, "categorical([1, 0, 3, 4])", []float64{0, 1, 2, 3, 4}, []float64{0, 0.125, 0.125, 0.5, 1})
	checkDraws(t, "mixture([1, 3], uniform(0, 1), uniform(2, 4))", []float64{0.5, 1.5, 3}, []float64{0.125, 0.25, 0.625})
	checkDraws(t, "mixture([1, 3], uniform(0, 1), uniform(2, 4)) T[0.999, 2.002]", []float64{0.9995, 1.5, 2.001}, []float64{0.125, 0.25, 0.625})
}

// A truncation's constant depends on the unknowns, and so do a mixture's shares.
func TestGradientsOfTruncationsAndMixtures(t *testing.T) {
	for _, law := range []string{
		"normal(a, b) T[0, ]", "normal(a, b) T[0.5, c + 4]", "student_t(c, a, b) T[0, ]", "student_t(c, 0, b) T[0, ]", "cauchy(a, b) T[ , 9]",
		"gamma(a, b) T[0.5, 9]", "gamma(a, b) T[0, 9]", "inv_gamma(a, b) T[0.5, ]", "weibull(a, b) T[ , 9]", "lognormal(a, b) T[0, 5]", "logistic(a, b) T[0, ]",
		"double_exponential(a, b) T[0, ]", "half_cauchy(b) T[ , 5]", "poisson(a) T[1, ]", "neg_binomial_2(a, b) T[1, ]", "binomial(9, a / 4) T[1, 8]",
		"beta_binomial(9, a, b)", "mixture([a, b, 1], normal(a, c), uniform(0, 2.5), gamma(b, c))", "mixture([a, 1], discrete_uniform(1, 1), poisson(b))",
		"mixture([a, 1], discrete_uniform(1, 1), lognormal(b, c))", "mixture([a, 1], normal(b, 1), exponential(c)) T[0.5, 7]",
	} {
		h, err := fixture.Model(t, "a ~ half_flat()\nb ~ half_flat()\nc ~ half_flat()\nx ~ "+law, fixture.Columns{"x": []float64{1, 2, 4}}).Height(nil, model.Own)
		if err != nil {
			t.Fatal(err)
		}
		point, slopes := []float64{1.3, 0.8, 2.5}, make([]float64, 3)
		copy(h.Point, point)
		h.Gradient(slopes)
		for j, x := range point {
			h.Point[j] = x + 1e-5
			ahead := h.Log()
			h.Point[j] = x - 1e-5
			fixture.Near(t, fmt.Sprint("slope ", j, " of ", law), slopes[j], (ahead-h.Log())/2e-5, 1e-5)
			h.Point[j] = x
		}
	}
}
