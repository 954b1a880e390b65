package sampler_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/samplemv"

	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/model"
)

const benchSteps = 100_000

var (
	coinWalk  = sampler.Settings{Seed: 7, Steps: 4000, Burn: 1000, Start: values{"p": 0.5}, Nudge: values{"p": 0.12}}
	houseWalk = sampler.Settings{
		Seed: 11, Steps: 3000, Burn: 500,
		Start: values{"base": 150000, "per_sqm": 3000, "per_bed": 10000, "per_km": 0},
		Nudge: values{"base": 15000, "per_sqm": 400, "per_bed": 3000, "per_km": 400},
	}
)

func reportSteps(b *testing.B) {
	b.ReportMetric(float64(benchSteps*b.N)/b.Elapsed().Seconds(), "steps/s")
}

// benchWalk times the whole way from a model's text to its chain.
func benchWalk(b *testing.B, compile func(testing.TB) *model.Model, s sampler.Settings) {
	s.Steps = benchSteps
	for b.Loop() {
		run(b, compile(b), s)
	}
	reportSteps(b)
}

func BenchmarkCoin(b *testing.B)   { benchWalk(b, fixture.Coin, coinWalk) }
func BenchmarkHouses(b *testing.B) { benchWalk(b, fixture.Houses, houseWalk) }

type handWritten func(x []float64) float64

func (h handWritten) LogProb(x []float64) float64 { return h(x) }

func benchGonum(b *testing.B, start, nudge []float64, height handWritten) {
	spread := mat.NewSymDense(len(start), nil)
	for j, sd := range nudge {
		spread.SetSym(j, j, sd*sd)
	}
	for b.Loop() {
		source := rand.NewPCG(7, 7)
		proposal, _ := samplemv.NewProposalNormal(spread, source)
		walk := samplemv.MetropolisHastingser{Initial: start, Target: height, Proposal: proposal, Src: source}
		walk.Sample(mat.NewDense(benchSteps, len(start), nil))
	}
	reportSteps(b)
}

func BenchmarkGonumCoin(b *testing.B) {
	benchGonum(b, []float64{0.5}, []float64{0.12}, func(x []float64) float64 {
		if x[0] <= 0 || x[0] >= 1 {
			return math.Inf(-1)
		}
		return 3*math.Log(x[0]) + 5*math.Log(1-x[0])
	})
}

func BenchmarkGonumHouses(b *testing.B) {
	sqm, beds, km, price := fixture.Sales()
	square := func(x float64) float64 { return x * x }
	benchGonum(b, []float64{150000, 3000, 10000, 0}, []float64{15000, 400, 3000, 400}, func(w []float64) float64 {
		misses := 0.0
		for i, y := range price {
			misses += square(y - w[0] - w[1]*sqm[i] - w[2]*beds[i] - w[3]*km[i])
		}
		priors := square((w[0]-300000)/150000) + square((w[1]-8000)/4000) + square((w[2]-35000)/20000) + square((w[3]+7000)/5000)
		return -0.5 * (misses/(60000*60000) + priors)
	})
}

// BenchmarkTuned times a default chain and its mixing check.
func BenchmarkTuned(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	var u, v, y, yes []float64
	for i := range 10_000 {
		u, v = append(u, random.NormFloat64()), append(v, random.NormFloat64())
		y = append(y, 1+u[i]-v[i]/2+random.NormFloat64())
		yes = append(yes, math.Max(0, math.Copysign(1, y[i])))
	}
	rows := func(code string) *model.Model {
		return fixture.Model(b, "a ~ flat()\nb ~ flat()\nc ~ flat()\n"+code, fixture.Columns{"u": u, "v": v, "y": y, "yes": yes})
	}
	for _, bench := range []struct {
		name  string
		model *model.Model
	}{
		{"coin", fixture.Coin(b)},
		{"houses", fixture.Houses(b)},
		{"line on 10000 rows", rows("s ~ half_flat()\ny ~ normal(a + b * u + c * v, s)")},
		{"logistic on 10000 rows", rows("yes ~ bernoulli(inv_logit(a + b * u + c * v))")},
	} {
		b.Run(bench.name, func(b *testing.B) {
			for b.Loop() {
				if err := run(b, bench.model, onlySeed(1)).Mixing(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
