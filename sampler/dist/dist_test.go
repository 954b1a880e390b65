package dist_test

import (
	"fmt"
	"math"
	"slices"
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

// A reference is what SciPy says of one distribution, perhaps truncated.
type reference struct {
	Name, Tail       string
	Args, X, At, CDF []float64
	Logs             []*float64
}

func references(t *testing.T) []reference {
	return fixture.JSON[[]reference](t, "testdata/heights.json")
}

func (c reference) law(args []string) string {
	if args == nil {
		for _, arg := range c.Args {
			args = append(args, fmt.Sprint(arg))
		}
	}
	return c.Name + "(" + strings.Join(args, ", ") + ")" + c.Tail
}

// Each distribution is compiled three ways, since each way takes other short cuts.
func TestAgainstSciPy(t *testing.T) {
	for _, c := range references(t) {
		var numbers, scalars, lists []string
		var unknowns string
		for i, arg := range c.Args {
			numbers, scalars, lists = append(numbers, fmt.Sprint(arg)), append(scalars, fmt.Sprint("a", i)), append(lists, fmt.Sprint("one * a", i))
			unknowns += fmt.Sprintf("a%d ~ flat()\n", i)
		}
		draw := func(args []string) string { return "x ~ " + c.law(args) }
		within := 1e-10
		if slices.ContainsFunc(c.Args, func(arg float64) bool { return arg > 1e6 }) {
			within = 1e-7 // SciPy's own rounding
		}
		var rows, ones []float64
		sum := 0.0
		for i, x := range c.X {
			want := math.Inf(-1)
			if c.Logs[i] != nil {
				want = *c.Logs[i]
				rows, ones, sum = append(rows, x), append(ones, 1), sum+want
			}
			fixture.Near(t, fmt.Sprint(draw(numbers), " at ", x), logHeight(t, draw(numbers), nil, x), want, within*min(1e6, 1+math.Abs(want)))
		}
		for _, args := range [][]string{scalars, lists} {
			if args == nil {
				break // an observation needs an unknown
			}
			got := logHeight(t, unknowns+draw(args), fixture.Columns{"x": rows, "one": ones}, c.Args...)
			fixture.Near(t, fmt.Sprint(draw(args), " at ", c.Args), got, sum, within*(1+math.Abs(sum)))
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
		{"x ~ categorical([1, 2, 3, 4]) T[2, 3]", 3, math.Log(0.6)}, {"x ~ categorical([1, 2, 3, 4]) T[2, ]", 1, zero},
		{"x ~ flat() T[1, 3]", 2, 0}, {"x ~ flat() T[1, 3]", 4, zero},
		{"x ~ mixture([1, 3], uniform(0, 2), exponential(1))", 1, math.Log(0.25/2 + 0.75/math.E)},
		{"x ~ mixture([1, 3], uniform(0, 2), exponential(1))", 3, math.Log(0.75) - 3},
		{"x ~ mixture([1, 3], uniform(0, 2), exponential(1))", -1, zero},
		{"x ~ mixture([0, 1], uniform(0, 2), exponential(1))", 1, -1},
		{"x ~ mixture([1, 1], categorical([1, 3]), mixture([1, 1], bernoulli(0.5), discrete_uniform(1, 4)))", 1, math.Log(0.125 + 0.125 + 0.0625)},
	} {
		fixture.Near(t, c.code, logHeight(t, c.code, nil, c.x), c.want, 1e-14)
	}
}

// On the open scale, with its Jacobian, every proper prior still has an area of 1.
func TestOpenScaleKeepsTheArea(t *testing.T) {
	priors := []string{
		"uniform(-2, 5)", "normal(3, 2)", "student_t(9, 1, 4)", "cauchy(2, 3)", "lognormal(1, 0.5)", "exponential(4)", "gamma(3, 2)",
		"beta(2, 5)", "half_normal(3)", "half_cauchy(2)", "bernoulli(0.3)", "binomial(9, 0.4)", "poisson(6)", "categorical([1, 2, 4])",
		"std_normal()", "inv_gamma(3, 2)", "double_exponential(1, 2)", "logistic(1, 2)", "weibull(2, 3)", "neg_binomial_2(4, 2)",
		"beta_binomial(7, 2, 3)", "bernoulli_logit(1)", "binomial_logit(4, 1)", "poisson_log(1)", "discrete_uniform(-2, 3)",
		"normal(1, 2) T[ , 0]", "poisson(2) T[0.5, 4.5]", "categorical([1, 2, 4]) T[2, ]", "beta_binomial(7, 2, 3) T[1, 5]", "mixture([1, 3], normal(-4, 1), gamma(3, 1)) T[-5, ]",
		"mixture([0.2, 0.8], discrete_uniform(0, 0), poisson(3) T[2, ])",
	}
	for _, name := range dist.Names() {
		if !strings.HasSuffix(name, "flat") && !slices.ContainsFunc(priors, func(prior string) bool { return strings.HasPrefix(prior, name+"(") }) {
			t.Errorf("%s is missing from this test", name)
		}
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

func TestFunctionsAgainstSciPy(t *testing.T) {
	for _, c := range references(t) {
		if c.Tail != "" {
			continue
		}
		near := func(suffix string, x, want float64, of func(float64) float64) {
			call := fmt.Sprintf("%s_%s(x | %s", c.Name, suffix, strings.TrimPrefix(c.law(nil), c.Name+"("))
			got := of(logHeight(t, "x ~ flat()\ntarget += "+call, nil, x))
			fixture.Near(t, fmt.Sprint(call, " at ", x), got, want, 1e-7*min(1e6, 1+math.Abs(want)))
		}
		same := func(x float64) float64 { return x }
		density := map[bool]string{false: "lpdf", true: "lpmf"}[dist.Find(c.Name).Whole]
		for i, x := range c.X {
			if c.Logs[i] == nil {
				near(density, x, math.Inf(-1), same)
			} else {
				near(density, x, *c.Logs[i], same)
			}
		}
		for i, x := range c.At {
			near("cdf", x, c.CDF[i], same)
			near("lcdf", x, c.CDF[i], math.Exp)
			near("lccdf", x, 1-c.CDF[i], math.Exp)
		}
	}
	fixture.Near(t, "Phi", logHeight(t, "x ~ flat()\ntarget += Phi(x)", nil, -1.96), 0.024997895148220435, 1e-15)
	fixture.Near(t, "a CDF with an sd below 0", logHeight(t, "s ~ flat()\ntarget += log(1 - normal_cdf(0 | 1, s))", nil, -1), math.Inf(-1), 0)
}
