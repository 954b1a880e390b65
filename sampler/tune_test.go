package sampler_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/stats"
)

type values = map[string]float64

func run(t testing.TB, m *model.Model, s sampler.Settings) *sampler.Chain {
	t.Helper()
	c, err := sampler.Run(t.Context(), m, s, nil)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func onlySeed(seed int) sampler.Settings { return sampler.Settings{Seed: uint64(seed), Burn: -1} }

// matchReference runs a model with only a seed, several times, and wants every
// mean within 0.15 sd and every sd within 10% of a reference sampler's.
func matchReference(t *testing.T, m *model.Model, seeds int, means, sds []float64) {
	var worstMean, worstSD float64
	var slowest time.Duration
	leastESS := math.Inf(1)
	for seed := range seeds {
		began := time.Now()
		c := run(t, m, onlySeed(seed))
		if err := c.Mixing(); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
		slowest = max(slowest, time.Since(began))
		for j := range c.Names() {
			pile := c.Pile(j)
			worstMean = max(worstMean, math.Abs(stats.Mean(pile.Values)-means[j])/sds[j])
			worstSD = max(worstSD, math.Abs(stats.SD(pile.Values)/sds[j]-1))
			leastESS = min(leastESS, pile.ESS())
		}
	}
	t.Logf("mean off by %.3f sd, sd by %.1f%%, ESS %.0f, %v", worstMean, 100*worstSD, leastESS, slowest.Round(time.Millisecond))
	fixture.Near(t, "the worst mean's error in sds", worstMean, 0, 0.15)
	fixture.Near(t, "the worst sd's relative error", worstSD, 0, 0.1)
}

func TestPosteriorDB(t *testing.T) {
	const root = "../../shared/posteriordb"
	if _, err := os.Stat(root); err != nil {
		t.Skip("the reference posteriors are not beside this checkout")
	}
	for _, name := range []string{"eight_schools", "kidiq", "kilpisjarvi", "mesquite"} {
		t.Run(name, func(t *testing.T) {
			dir := filepath.Join(root, name)
			m := fixture.Model(t, fixture.Read(t, dir+"/model.txt"), fixture.CSV(t, dir+"/data.csv"))
			reference := fixture.JSON[struct {
				Parameters map[string]struct{ Mean, SD float64 }
			}](t, dir+"/reference.json")
			var means, sds []float64
			for _, u := range m.Unknowns() {
				means, sds = append(means, reference.Parameters[u.Name].Mean), append(sds, reference.Parameters[u.Name].SD)
			}
			matchReference(t, m, 10, means, sds)
		})
	}
}

type posterior struct {
	Name, Code string
	Data       fixture.Columns
	Mean, SD   []float64
}

func TestAwkwardPosteriors(t *testing.T) {
	for _, p := range fixture.JSON[[]posterior](t, "testdata/posteriors.json") {
		t.Run(p.Name, func(t *testing.T) { matchReference(t, fixture.Model(t, p.Code, p.Data), 3, p.Mean, p.SD) })
	}
}

func TestManyGroups(t *testing.T) {
	var g, y []float64
	for i := range 240 {
		g, y = append(g, float64(i%60)), append(y, math.Sin(float64(i%60))+math.Cos(float64(i*i)))
	}
	m := fixture.Model(t, "m ~ flat()\ntau ~ half_normal(5)\nu[g] ~ normal(m, tau)\ny ~ normal(u[g], 1)", fixture.Columns{"g": g, "y": y})
	c := run(t, m, onlySeed(1))
	if err := c.Mixing(); err != nil {
		t.Error(err)
	}
	// With groups of one size, the posterior of m is symmetric about the mean of the data.
	fixture.Near(t, "the mean of m", stats.Mean(c.Pile(0).Values), stats.Mean(y), 0.01)
}

// The height has no top here: it grows without end as the members close in on their mean.
func TestFunnelWithNoTop(t *testing.T) {
	m := fixture.Model(t, "mean ~ exponential(0.1)\nshape ~ half_cauchy(5)\nrate[g] ~ gamma(shape, shape / mean)\ny ~ poisson(rate[g])",
		fixture.Columns{"g": []float64{1, 2, 3, 4, 5, 6, 7, 8}, "y": []float64{3, 9, 2, 6, 14, 4, 7, 5}})
	for seed := range 3 {
		c := run(t, m, onlySeed(seed))
		if err := c.Mixing(); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
		// From a grid over SciPy's negative binomial, which has the rates integrated out.
		fixture.Near(t, "the mean", stats.Mean(c.Pile(0).Values), 6.53, 0.1)
		fixture.Near(t, "the share of shapes up to 5", c.Pile(1).Share(5), 0.433, 0.04)
	}
}

// strays returns by how many Monte Carlo errors a pile's mean or variance misses the truth.
func strays(c *sampler.Chain, j int, mean, sd float64) float64 {
	draws := c.Pile(j).Values
	squares := make([]float64, len(draws))
	for i, x := range draws {
		squares[i] = (x - mean) * (x - mean)
	}
	errors := func(values []float64, want float64) float64 {
		return math.Abs(stats.Mean(values)-want) / stats.SD(values) * math.Sqrt(stats.NewPile(values, c.Walkers).MeanESS())
	}
	return max(errors(draws, mean), errors(squares, sd*sd))
}

const allowedErrors = 4

func betaMoments(a, b float64) (mean, sd float64) {
	return a / (a + b), math.Sqrt(a*b/(a+b+1)) / (a + b)
}

func TestKnownPosteriors(t *testing.T) {
	beta46, sd46 := betaMoments(4, 6)
	beta53, sd53 := betaMoments(5.5, 3.5)
	rare, rareSD := betaMoments(3, 9999)
	for _, p := range []posterior{
		{"binomial", "p ~ uniform(0, 1)\nk ~ binomial(8, p)", fixture.Columns{"k": 3}, []float64{beta46}, []float64{sd46}},
		{"rare heads", "p ~ beta(1, 1)\nk ~ binomial(10000, p)", fixture.Columns{"k": 2}, []float64{rare}, []float64{rareSD}},
		{"bernoulli", "p ~ beta(0.5, 0.5)\ny ~ bernoulli(p)", fixture.Columns{"y": []float64{1, 1, 0, 1, 0, 1, 1, 0}}, []float64{beta53}, []float64{sd53}},
		{"poisson", "r ~ gamma(2, 1)\ny ~ poisson(r)", fixture.Columns{"y": []float64{3, 0, 4}}, []float64{9.0 / 4}, []float64{3.0 / 4}},
		{"normal", "m ~ normal(0, 2)\ny ~ normal(m, 2)", fixture.Columns{"y": []float64{1, 2, 5}}, []float64{2}, []float64{1}},
		{"a million apart", "a ~ flat()\nb ~ flat()\nx ~ normal(a, 1e-5)\ny ~ normal(b, 1e6)", fixture.Columns{"x": 0.003, "y": 5e9}, []float64{0.003, 5e9}, []float64{1e-5, 1e6}},
		{"correlation 0.9999999", "a ~ flat()\nb ~ flat()\nx ~ normal(a + b, 1000)\ny ~ normal(a - b, 0.2)", fixture.Columns{"x": 0, "y": 0}, []float64{0, 0}, []float64{500, 500}},
		{"two pockets", "x ~ normal(0, 100)\ny ~ normal(abs(x), 1)", fixture.Columns{"y": 30}, []float64{0}, []float64{math.Hypot(30/1.0001, 1)}},
		{"narrow window", "m ~ flat()\ny ~ uniform(m - 1, m + 1)", fixture.Columns{"y": []float64{5000.5, 4999.5}}, []float64{5000}, []float64{1 / math.Sqrt(12)}},
		{"wide whole number", "n ~ poisson(10000)", nil, []float64{10000}, []float64{100}},
		{"two whole numbers", "a ~ poisson(3)\nb ~ binomial(a, 0.5)", nil, []float64{3, 1.5}, []float64{math.Sqrt(3), math.Sqrt(1.5)}},
		{"normal prior on an sd", "s ~ normal(0, 1)\nx ~ normal(0, s)", nil, []float64{math.Sqrt(2 / math.Pi), 0}, []float64{math.Sqrt(1 - 2/math.Pi), 1}},
		{"switches", "on[g] ~ bernoulli(0.2)", fixture.Columns{"g": []float64{1, 2, 3, 4, 5, 6, 7, 8}}, slices.Repeat([]float64{0.2}, 8), slices.Repeat([]float64{0.4}, 8)},
	} {
		t.Run(p.Name, func(t *testing.T) {
			c := run(t, fixture.Model(t, p.Code, p.Data), onlySeed(1))
			if err := c.Mixing(); err != nil {
				t.Error(err)
			}
			for j, name := range c.Names() {
				fixture.Near(t, name+"'s miss in Monte Carlo errors", strays(c, j, p.Mean[j], p.SD[j]), 0, allowedErrors)
			}
		})
	}
}

// Leaving out the Jacobian of the logit would turn Beta(4, 6) into Beta(3, 5).
func TestKnownPosteriorsWouldCatchAMissingJacobian(t *testing.T) {
	m := fixture.Model(t, "odds ~ flat()\nk ~ binomial(8, inv_logit(odds))", fixture.Columns{"k": 3})
	const trigamma4, trigamma6 = 0.28382295573711525, 0.18132295573711532
	mean, sd := -1.0/4-1.0/5, math.Sqrt(trigamma4+trigamma6) // of the logit of Beta(4, 6)
	if miss := strays(run(t, m, onlySeed(1)), 0, mean, sd); miss < 3*allowedErrors {
		t.Errorf("a walk without the Jacobian missed by only %.1f Monte Carlo errors", miss)
	}
}

func TestHousesMatchLinearAlgebra(t *testing.T) {
	sqm, beds, km, price := fixture.Sales()
	x := mat.NewDense(4, 40, slices.Concat(slices.Repeat([]float64{1}, 40), sqm, beds, km))
	var precision, covariance mat.Dense
	var pull, mean mat.VecDense
	precision.Mul(x, x.T())
	pull.MulVec(x, mat.NewVecDense(40, price))
	for j, prior := range [][2]float64{{300000, 150000}, {8000, 4000}, {35000, 20000}, {-7000, 5000}} {
		weight := 60000 * 60000 / (prior[1] * prior[1])
		precision.Set(j, j, precision.At(j, j)+weight)
		pull.SetVec(j, pull.AtVec(j)+weight*prior[0])
	}
	if err := covariance.Inverse(&precision); err != nil {
		t.Fatal(err)
	}
	mean.MulVec(&covariance, &pull)
	c := run(t, fixture.Houses(t), onlySeed(1))
	for j, name := range c.Names() {
		miss := strays(c, j, mean.AtVec(j), 60000*math.Sqrt(covariance.At(j, j)))
		fixture.Near(t, name+"'s miss in Monte Carlo errors", miss, 0, allowedErrors)
	}
}
