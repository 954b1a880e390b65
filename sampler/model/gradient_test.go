package model_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/wander/wander/internal/property"
	"github.com/wander/wander/sampler/dist"
	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/model"
)

type failer interface {
	Helper()
	Fatalf(string, ...any)
}

// checkGradient holds the gradient at a point against central differences.
func checkGradient(t failer, m *model.Model, h *model.Height, point []float64) {
	t.Helper()
	const step = 1e-5
	slopes := make([]float64, len(point))
	copy(h.Point, point)
	if got, want := h.Gradient(slopes), h.At(point); got != want || math.IsInf(got, 0) {
		t.Fatalf("at %v, Gradient gives a log height of %v, and Log %v", point, got, want)
	}
	for j, name := range h.Names {
		want := 0.0
		if !m.Unknowns()[slices.IndexFunc(m.Unknowns(), func(u model.Unknown) bool { return u.Name == name })].Whole {
			h.Point[j] = point[j] + step
			ahead := h.Log()
			h.Point[j] = point[j] - step
			want, h.Point[j] = (ahead-h.Log())/(2*step), point[j]
		}
		if !(math.Abs(slopes[j]-want) <= 1e-5*(1+math.Abs(want))) {
			t.Fatalf("at %v, the slope along %s is %v, want %v", point, name, slopes[j], want)
		}
	}
}

// everyScale returns a model's heights, each with Point at the same random unknowns.
func everyScale(t testing.TB, m *model.Model, held map[int]float64, random *rand.Rand) []*model.Height {
	build := func(scale model.Scale) *model.Height {
		h, err := m.Height(held, scale)
		if err != nil {
			t.Fatal(err)
		}
		return h
	}
	open := build(model.Open)
	point, own := make([]float64, len(open.Point)), make([]float64, len(open.Point))
	for j := range point {
		point[j] = random.Float64() - 0.5
	}
	open.At(point)
	open.Own(own)
	mixed := build(model.Mixed)
	mixed.Locate(own)
	all := []*model.Height{build(model.Own), open, mixed, build(mixed.Anchored([][]float64{slices.Clone(mixed.Point)}))}
	for _, h := range all {
		h.Locate(own)
	}
	return all
}

func survey() fixture.Columns {
	random := rand.New(rand.NewPCG(1, 2))
	columns := fixture.Columns{}
	for name, cell := range map[string]func(i int) float64{
		"g": func(i int) float64 { return float64(1 + i%4) }, "other": func(i int) float64 { return float64(1 + i/3%4) },
		"row": func(i int) float64 { return float64(1 + i) }, "dose": func(i int) float64 { return float64(i % 3) },
		"yes": func(i int) float64 { return float64(i * i % 7 % 2) }, "n": func(i int) float64 { return float64(i * i % 5) },
	} {
		values := make([]float64, 48)
		for i := range values {
			values[i] = cell(i)
		}
		columns[name] = values
	}
	for _, name := range []string{"x", "y"} {
		values := make([]float64, 48)
		for i := range values {
			values[i] = random.NormFloat64()
		}
		columns[name] = values
	}
	return columns
}

// named leaves out the columns that code does not name.
func named(columns fixture.Columns, code string) fixture.Columns {
	words := strings.FieldsFunc(code, func(r rune) bool { return r < 'a' || r > 'z' })
	maps.DeleteFunc(columns, func(name string, _ any) bool { return !slices.Contains(words, name) })
	return columns
}

func surveyModel(t testing.TB, code string) *model.Model {
	return fixture.Model(t, code, named(survey(), code))
}

const threePriors = "a ~ normal(0, 1)\nb ~ uniform(-2, 2)\ns ~ half_normal(1)\n"

var surveyModels = []string{
	"y ~ normal(a + b * x, s)",
	"y ~ student_t(2 + s, a + b * x, exp(b * dose))",
	"z[g] ~ normal(a, s)\nw[g] ~ normal(0, s)\ny ~ normal(z[g] + w[g] * x + b * dose, s)",
	"z[g] ~ normal(0, 1)\ny ~ normal(a + s * z[g] - b * z[other], 1)",
	"z[g] ~ normal(a, s)\nyes ~ bernoulli(inv_logit(b * z[g] - dose))",
	"z[g] ~ student_t(4, a, s)\nn ~ binomial(6, inv_logit(z[g] + b * x))",
	"z[row] ~ normal(0, s)\nn ~ poisson(exp(a + b * x + z[row]))",
	"z[g] ~ gamma(s + 1, exp(a))\nn ~ poisson(z[g] * (dose + 1) * exp(b))",
	"z[g] ~ beta(s + 1, exp(a))\nyes ~ bernoulli(z[g] * inv_logit(b))",
	"z[g] ~ lognormal(a, s)\ny ~ normal(b * (z[g] - mean(z)) / sd(z) + min(z) * sum(z), max(z))",
	"k[row] ~ categorical([s, 1, exp(b)])\nz[g] ~ normal(a, 1)\ny ~ normal(z[k[row]], [s, 2, s + 1][k[row]])",
	"k ~ binomial(48, inv_logit(a))\nn ~ poisson(row <= k ? s : exp(b))",
	"top ~ uniform(b, 3 + s)\ny ~ cauchy(top * a, 1)",
	// What is not chosen, or is multiplied by no data, has no slope to give.
	"y ~ normal(x + a > 0 ? sqrt(x + a) : log(b - x - a + 2), s)",
	"y ~ normal(a > 5 ? log(a - 5) * x : b, s)",
	"y ~ normal(a * (dose / s)^inv_logit(b) + sqrt(dose * s), 1)",
	"y ~ normal(sqrt([s, -s])[1] + a + b, s)",
}

func TestGradientOnEveryScale(t *testing.T) {
	for _, code := range surveyModels {
		t.Run(code, func(t *testing.T) {
			m, random := surveyModel(t, threePriors+code), rand.New(rand.NewPCG(3, 4))
			for _, held := range []map[int]float64{nil, nil, {0: 0.25, len(m.Unknowns()) - 1: 0.5}} {
				if m.Unknowns()[len(m.Unknowns())-1].Whole {
					delete(held, len(m.Unknowns())-1)
				}
				for _, h := range everyScale(t, m, held, random) {
					checkGradient(t, m, h, slices.Clone(h.Point))
					slopes := make([]float64, len(h.Point))
					if n := testing.AllocsPerRun(2, func() { h.Gradient(slopes) }); n > 0 {
						t.Errorf("a gradient allocates %v times", n)
					}
				}
			}
		})
	}
}

func TestGradientOfEveryDistribution(t *testing.T) {
	for _, name := range dist.Names() {
		family := dist.Find(name)
		if family.Whole {
			continue
		}
		var code string
		var args []string
		for i := range family.Params {
			code, args = code+fmt.Sprintf("a%d ~ uniform(%d, %d)\n", i, 2*i+1, 2*i+2), append(args, fmt.Sprint("a", i))
		}
		m := surveyModel(t, fmt.Sprintf("%sz[g] ~ %s(%s)\ny ~ normal(z[g], 3)", code, name, strings.Join(args, ", ")))
		t.Run(name, func(t *testing.T) {
			heights := everyScale(t, m, nil, rand.New(rand.NewPCG(7, 8)))
			open := heights[1]
			property.Check(t, func(r *rapid.T) {
				random, own := rand.New(rand.NewPCG(rapid.Uint64().Draw(r, "seed"), 0)), make([]float64, len(open.Point))
				for j := range open.Point {
					open.Point[j] = 3*random.Float64() - 1.5
				}
				open.Log()
				open.Own(own)
				h := heights[random.IntN(len(heights))]
				h.Locate(own)
				checkGradient(r, m, h, slices.Clone(h.Point))
			})
		})
	}
}

func TestGradientIsZeroWhereTheHeightIs(t *testing.T) {
	h, err := fixture.Coin(t).Height(nil, model.Own)
	if err != nil {
		t.Fatal(err)
	}
	slope := []float64{7}
	h.Point[0] = 0.25
	h.Gradient(slope)
	fixture.Near(t, "the slope", slope[0], 3/0.25-5/0.75, 1e-12)
	if h.Point[0] = 1.5; !math.IsInf(h.Gradient(slope), -1) || slope[0] != 0 {
		t.Errorf("outside the range, the slope is %v", slope[0])
	}
}

func TestRoundingMakesNoPeaks(t *testing.T) {
	h, err := surveyModel(t, "s ~ half_flat()\nz[g] ~ gamma(s, s / 6)").Height(nil, model.Own)
	if err != nil {
		t.Fatal(err)
	}
	for shape := 1e12; shape < 1e30; shape *= 1.37 {
		// At its mean, each member has the height of a normal with an sd of 6/sqrt(shape).
		want := 4 * math.Log(math.Sqrt(shape/2/math.Pi)/6)
		if got := h.At([]float64{shape, 6, 6, 6, 6}); got > want+0.01 {
			t.Fatalf("with a shape of %g the log height is %v, above the true %v", shape, got, want)
		}
	}
}
