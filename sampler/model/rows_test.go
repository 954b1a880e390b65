package model_test

import (
	"math"
	"testing"

	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/model"
)

var lifetimes = fixture.Columns{"t": []float64{1, 20, 30, 40}, "died": []float64{1, 0, 1, 0}, "seen": []float64{1, 1, 1, 1}}

// With a flat prior, d deaths in a total time T give the log height d log(rate) - T rate.
func TestConditionsKeepRowsAndTailsCensorThem(t *testing.T) {
	for code, want := range map[string][2]float64{
		"t[seen == 1] ~ exponential(rate)":                                                        {4, 91},
		"t[died == 1] ~ exponential(rate)":                                                        {2, 31},
		"long = t > 25\nt[long] ~ exponential(rate)":                                              {2, 70},
		"mean(t[t > 0]) ~ exponential(rate)":                                                      {1, 22.75},
		"target += died ? exponential_lpdf(t | rate) : exponential_lccdf(t | rate)":               {2, 91},
		"t[died == 1] ~ exponential(rate)\ntarget += exponential_lccdf(t[died == 0] | rate)":      {2, 91},
		"t[died == 1] ~ exponential(rate)\ntarget += log(1 - exponential_cdf(t[not died], rate))": {2, 91},
	} {
		m := fixture.Model(t, "rate ~ half_flat()\n"+code, lifetimes)
		fixture.Near(t, code, logHeight(t, m, 0.05), want[0]*math.Log(0.05)-want[1]*0.05, 1e-12)
	}
}

func TestDoubtfulRowsAreRefused(t *testing.T) {
	for code, want := range map[string]string{
		"t[seen] ~ exponential(rate)":                                           "t[seen == 1]",
		"t[died] ~ exponential(rate)":                                           "t[died == 1]",
		"t ~ exponential([rate, 1][seen == 1])":                                 "seen == 1 ? a : b",
		"1 ~ normal(mean(t[t > rate]), 1)":                                      "sum(t * (t > rate))",
		"t[t > 99] ~ exponential(rate)":                                         "never holds",
		"target += exponential_lpdf(t | rate) + normal_lpdf(rate | 0, 1)":       "once for each row",
		"target += exponential_ccdf(t | rate)":                                  "exponential_lccdf",
		"target += weibull_lccdf(t | rate)":                                     "weibull_lccdf(x | shape, scale)",
		"t ~ exponential(rate)\nboth = max(died | seen, 0)":                     "join conditions",
		"t ~ exponential(rate)\nboth = exponential_cdf(t | rate | died) + rate": "join conditions",
	} {
		_, err := model.Compile("rate ~ half_flat()\n"+code, lifetimes.Data())
		fixture.Fault(t, err, want)
	}
}

func TestAPriorNeedsAnObservationToLeaveOut(t *testing.T) {
	_, err := fixture.Model(t, "rate ~ gamma(2, 1)\ndeaths = 10\ntarget += deaths * log(rate) - 100 * rate", nil).Prior()
	fixture.Fault(t, err, "no observation to leave out")
}

// No index could be meant in these, until the data has a spare column that could name groups.
func TestOneCoinUnderAHyperpriorIsSound(t *testing.T) {
	for _, code := range []string{
		"mode ~ beta(2, 2)\ntheta ~ beta(1 + 98 * mode, 1 + 98 * (1 - mode))\ny ~ bernoulli(theta)",
		"m ~ normal(0, 5)\ntheta ~ normal(m, 2)\ns ~ half_normal(1)\ny ~ normal(theta, s)",
	} {
		data := fixture.Columns{"y": []float64{1, 0, 1, 1}}
		fixture.Model(t, code, data)
		data["coin"] = []float64{1, 1, 2, 2}
		_, err := model.Compile(code, data.Data())
		fixture.Fault(t, err, "theta[column]")
	}
}
