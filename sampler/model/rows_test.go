package model_test

import (
	"math"
	"slices"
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
		"length(died) ~ exponential(rate)":                                                        {1, 4},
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
		"count(died) ~ poisson(rate)":                                           "length(died)",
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

func derived(t *testing.T, m *model.Model, name string, given ...model.Given) []float64 {
	t.Helper()
	q := must(m.Quantity(name, 0, given...))
	for i := range q.Point {
		q.Point[i] = float64(i + 1)
	}
	return q.Eval()
}

func same(t *testing.T, what string, got []float64, want ...float64) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestAListOfMembersStaysOneWhenAsManyRowsAreLeft(t *testing.T) {
	data := fixture.Columns{"id": []float64{3, 1, 2, 3}, "w": []float64{50, 60, 70}, "y": []float64{1, 2, 3, 4}}.Data()
	const code = "a[id] ~ normal(0, 1)\ny ~ normal(a[id], 1)\nplain[id] = w\npicked[id] = w[id]\nrows = (2 * w)[id]"
	for _, m := range []*model.Model{
		must(model.Source{Code: code, Data: data, Where: "y < 4"}.Compile()), must(must(model.Compile(code, data)).WithRows(3)),
	} {
		same(t, "plain", derived(t, m, "plain"), 50, 60, 70)
		same(t, "picked", derived(t, m, "picked"), 50, 60, 70)
		same(t, "rows", derived(t, m, "rows"), 140, 100, 120)
	}
}

var pairs = fixture.Columns{
	"g": []string{"A", "B", "A", "B", "B"}, "y": []float64{1, 11, 3, 13, 15}, "u": []float64{2, 5, 2, 5, 5},
	"id": []float64{1, 1, 2, 2, 2}, "w": []float64{5, 5, 7, 7, 7}, "rank": []float64{2, 1, 3, 5, 4},
}

func TestSummariesAndNewDataByMember(t *testing.T) {
	m := fixture.Model(t, `a[g] ~ normal(mean(y), 1)
y ~ normal(a[g], 1)
middle[g] = mean(y)
n[g] = count(y)
miss[g] = sum(y - a[g])
centred[g] = 10 * (u - mean(u))
d[g] = a[g] * u
placed = w[id + 0]`, pairs)
	same(t, "middle", derived(t, m, "middle"), 2, 13)
	same(t, "n", derived(t, m, "n"), 2, 3)
	same(t, "miss", derived(t, m, "miss"), 2, 33)
	fixture.Near(t, "centred", derived(t, m, "centred")[0], -18, 1e-12)
	same(t, "d for B", derived(t, m, "d", model.Given{Name: "g", Text: "B"}), 10)
	same(t, "placed", derived(t, m, "placed"), 5, 5, 5, 5, 5)
}

func TestTwoReadingsAreRefused(t *testing.T) {
	for line, want := range map[string]string{
		"gap[g] = a - mean(y)": "m[g] = mean(y) for each",
		"se[g] = a / count(y)": "m[g] = count(y) for each",
		"e = w[id]":            "w[id + 0]",
		"e = y[rank]":          "y[rank + 0]",
		"U ~ normal(a, 1)":     "write u to observe",
	} {
		_, err := model.Compile("a ~ normal(0, 1)\ny ~ normal(a, 1)\n"+line, pairs.Data())
		fixture.Fault(t, err, want)
	}
	fixture.Model(t, "a ~ normal(0, 1)\nY ~ normal(a, 1)", pairs)
}

func TestASummaryOnAGroupsLineIsOfEachMemberOrRefused(t *testing.T) {
	alone := fixture.Columns{"town": []float64{1, 2, 3}, "y": []float64{1, 9, 5}}
	m := fixture.Model(t, "own[town] = mean(y)\nshare[town] = y / sum(y)\na ~ flat()\ntarget += a * (own[2] + share[3])", alone)
	fixture.Near(t, "one row each", logHeight(t, m, 1), 9+5.0/15, 1e-12)

	shared := fixture.Columns{"town": []float64{1, 2, 1, 2}, "y": []float64{1, 10, 3, 20}}
	for code, want := range map[string]string{
		"v[town] = mean(y[y < 15])":       "sum(y * (condition))",
		"v[town] = mean(y[y < 15]) + 1":   "sum(y * (condition))",
		"v[town] = mean((y - mean(y))^2)": "m[town] = mean(y) for each",
	} {
		_, err := model.Compile("a ~ normal(0, 1)\n"+code, shared.Data())
		fixture.Fault(t, err, want)
	}
}
