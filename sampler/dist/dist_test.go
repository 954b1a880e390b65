package dist_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/wander/wander/sampler/dist"
	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/model"
)

func logHeight(t *testing.T, code string, data fixture.Columns, at ...float64) float64 {
	t.Helper()
	h, err := fixture.Model(t, code, data).Height(nil, model.Own)
	if err != nil {
		t.Fatal(err)
	}
	return h.At(at)
}

// Each distribution is compiled three ways, since each way takes other short cuts.
func TestAgainstSciPy(t *testing.T) {
	for _, c := range fixture.JSON[[]struct {
		Name    string
		Args, X []float64
		Logs    []*float64
	}](t, "testdata/heights.json") {
		var numbers, scalars, lists []string
		var unknowns string
		for i, arg := range c.Args {
			numbers, scalars, lists = append(numbers, fmt.Sprint(arg)), append(scalars, fmt.Sprint("a", i)), append(lists, fmt.Sprint("one * a", i))
			unknowns += fmt.Sprintf("a%d ~ flat()\n", i)
		}
		draw := func(args []string) string { return "x ~ " + c.Name + "(" + strings.Join(args, ", ") + ")" }
		var rows, ones []float64
		sum := 0.0
		for i, x := range c.X {
			want := math.Inf(-1)
			if c.Logs[i] != nil {
				want = *c.Logs[i]
				rows, ones, sum = append(rows, x), append(ones, 1), sum+want
			}
			fixture.Near(t, fmt.Sprint(draw(numbers), " at ", x), logHeight(t, draw(numbers), nil, x), want, 1e-10*min(1e6, 1+math.Abs(want)))
		}
		for _, args := range [][]string{scalars, lists} {
			got := logHeight(t, unknowns+draw(args), fixture.Columns{"x": rows, "one": ones}, c.Args...)
			fixture.Near(t, fmt.Sprint(draw(args), " at ", c.Args), got, sum, 1e-10*(1+math.Abs(sum)))
		}
	}
}

func TestThoseSciPyLacks(t *testing.T) {
	zero := math.Inf(-1)
	for _, c := range []struct {
		code    string
		x, want float64
	}{
		{"x ~ flat()", -1e9, 0}, {"x ~ half_flat()", 1e9, 0}, {"x ~ half_flat()", -1, zero},
		{"x ~ categorical([1, 0, 3])", 3, math.Log(0.75)}, {"x ~ categorical([1, 0, 3])", 2, zero},
		{"x ~ categorical([1, 0, 3])", 0, zero}, {"x ~ categorical([1, 0, 3])", 4, zero},
	} {
		fixture.Near(t, c.code, logHeight(t, c.code, nil, c.x), c.want, 1e-14)
	}
}

// On the open scale, with its Jacobian, every proper prior still has an area of 1.
func TestOpenScaleKeepsTheArea(t *testing.T) {
	priors := []string{
		"uniform(-2, 5)", "normal(3, 2)", "student_t(9, 1, 4)", "cauchy(2, 3)", "lognormal(1, 0.5)", "exponential(4)", "gamma(3, 2)",
		"beta(2, 5)", "half_normal(3)", "half_cauchy(2)", "bernoulli(0.3)", "binomial(9, 0.4)", "poisson(6)", "categorical([1, 2, 4])",
	}
	if improper := 2; len(priors)+improper != len(dist.Names()) {
		t.Error("a distribution is missing from this test")
	}
	for _, prior := range priors {
		h, err := fixture.Model(t, "x ~ "+prior, nil).Height(nil, model.Open)
		if err != nil {
			t.Fatal(err)
		}
		const step = 2e-4
		area := 0.0
		for s := -12.0; s < 12; s += step {
			area += math.Exp(h.At([]float64{math.Sinh(s)})) * math.Cosh(s) * step
		}
		fixture.Near(t, "the area of "+prior, area, 1, 1e-3)
	}
}
