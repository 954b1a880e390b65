package model_test

import (
	"math"
	"slices"
	"testing"

	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/rng"
	"github.com/wander/wander/sampler/stats"
)

const simulating = `m ~ flat()
expected = m * rain
y ~ normal(expected, 2)
again = simulate(y)
other = simulate(y)
lowest = min(again)
`

// simulated returns the elements of a quantity at m = 3, one list for each of some draws.
func simulated(m *model.Model, name string, draws []int, given ...model.Given) (all [][]float64) {
	q := must(m.Quantity(name, 0, given...))
	q.Point[0], q.Seed = 3, 7
	for _, q.Draw = range draws {
		all = append(all, slices.Clone(q.Eval()))
	}
	return all
}

func TestASimulationIsTheSameWhateverIsAskedFirst(t *testing.T) {
	m := fixture.Model(t, simulating, table)
	forwards, backwards := simulated(m, "again", []int{0, 1, 2}), simulated(m, "again", []int{2, 2, 0})
	if !slices.Equal(forwards[2], backwards[1]) || !slices.Equal(forwards[0], backwards[2]) || slices.Equal(forwards[0], forwards[1]) {
		t.Errorf("draws 0, 1 and 2 are %v, but 2, 2 and 0 are %v", forwards, backwards)
	}
	fixture.Near(t, "lowest", simulated(m, "lowest", []int{1})[0][0], slices.Min(forwards[1]), 0)
	if longer := fixture.Model(t, "first = simulate(y)\n"+simulating, table); !slices.Equal(simulated(longer, "again", []int{1})[0], forwards[1]) {
		t.Error("another line changed the simulation")
	}
}

func TestSimulationsAreIndependent(t *testing.T) {
	const n = 2000
	m, draws := fixture.Model(t, simulating, table), make([]int, n)
	for i := range draws {
		draws[i] = i
	}
	noise := func(name string, element int, mean float64, given ...model.Given) (values []float64) {
		for _, row := range simulated(m, name, draws, given...) {
			values = append(values, (row[element]-mean)/2)
		}
		return values
	}
	all := [][]float64{
		noise("again", 0, 21), noise("again", 1, 24), noise("other", 0, 21),
		noise("again", 0, 21, model.Given{Name: "rain", Value: 7}), noise("again", 0, 150, model.Given{Name: "rain", Value: 50}),
	}
	for i, a := range all {
		fixture.Near(t, "a mean", stats.Mean(a), 0, 4/math.Sqrt(n))
		fixture.Near(t, "an sd", stats.SD(a), 1, 3/math.Sqrt(n))
		for _, b := range all[:i] {
			product := 0.0
			for k := range a {
				product += a[k] * b[k] / n
			}
			fixture.Near(t, "a correlation", product, 0, 4/math.Sqrt(n))
		}
	}
}

func TestSlidersRescaleTheSameNoise(t *testing.T) {
	q := must(fixture.Model(t, simulating, table).Quantity("again", 0, model.Given{Name: "rain", Open: true}))
	got := q.Eval()[0] // with m at 0
	for _, noise := range q.Noise() {
		fixture.Near(t, "again", got, 2*noise, 0)
	}
	if len(q.Noise()) != 1 || got == 0 {
		t.Errorf("again is %v, with the noise %v", got, q.Noise())
	}
	_, err := fixture.Model(t, "m ~ half_flat()\ny ~ poisson(m * rain)\nagain = simulate(y)", table).Quantity("again", 0, model.Given{Name: "rain", Open: true})
	fixture.Fault(t, err, "never samples")
}

func TestObservedIsOnTheScaleOfTheQuantity(t *testing.T) {
	ln := math.Log
	for code, want := range map[string][]float64{
		"y ~ normal(m, 1)\nq = simulate(y)":                               {2, 0, 5, 1},
		"y ~ normal(m, 1)\nagain = simulate(y)\nq = max(again)":           {5},
		"q = m * rain\ny ~ student_t(3, q, 1) T[0, ]":                     {2, 0, 5, 1},
		"q = inv_logit(m * year)\ny ~ binomial_logit(10, m * year)":       {0.2, 0, 0.5, 0.1},
		"q = exp(m * year)\ny ~ poisson(q * rain)":                        {2.0 / 7, 0, 5.0 / 7, 1.0 / 9},
		"q = m * year\nrain ~ lognormal(q, 1)":                            {ln(7), ln(8), ln(7), ln(9)},
		"q = exp(m * year)\nlog(rain) ~ normal(m * year, 1)":              {7, 8, 7, 9},
		"q = m * rain\n(y > 1) ~ bernoulli_logit(q)":                      nil,
		"q = exp(m * rain)\ny ~ normal(0, q)":                             nil,
		"y ~ normal(m, 1)\nagain = simulate(y)\nq = mean(abs(again - m))": nil,
	} {
		c, found := fixture.Model(t, "m ~ flat()\n"+code, table).Observed("q")
		if found != (want != nil) || found && !slices.EqualFunc(c.Values, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
			t.Errorf("%s: got %v, want %v", code, c.Values, want)
		}
	}
}

func TestLogLikelihoodHasEveryRowAndConstant(t *testing.T) {
	q := must(fixture.Model(t, "r ~ exponential(1)\nthree ~ poisson(r)\nrain ~ uniform(0, 5 * r)", table).LogLikelihood(0))
	q.Point[0] = 2
	for i, want := range []float64{2 * math.Exp(-2), 2 * math.Exp(-2), 8.0 / 6 * math.Exp(-2), 0.1, 0.1, 0.1, 0.1} {
		fixture.Near(t, "a row's likelihood", math.Exp(q.Eval()[i]), want, 1e-12)
	}
}

func TestPriorDraws(t *testing.T) {
	const n = 4000
	// As an sd, s is above 0, which makes m + noise so too: m is then skew-normal, with mean 1/sqrt(pi).
	m := fixture.Model(t, "s ~ normal(m, 1)\nm ~ normal(0, 1)\nu ~ cauchy(0, 1)\nf ~ flat()\ng ~ normal(f, 1)\nz[town] ~ normal(g + u, s)\ny ~ uniform(0, u)", table)
	draw, r := must(m.PriorDraws(nil)), rng.New("numpy", 1, 0)
	var mean, negative float64
	for range n {
		point := draw(r)
		if mean += point[1] / n; point[2] < 0 {
			negative += 1.0 / n
		}
		if !(point[0] > 0) || !math.IsNaN(point[3]) || !math.IsNaN(point[4]) {
			t.Fatalf("drew %v", point)
		}
	}
	fixture.Near(t, "the mean of m", mean, 1/math.Sqrt(math.Pi), 0.05)
	fixture.Near(t, "the share of u below 0", negative, 0, 0)
}
