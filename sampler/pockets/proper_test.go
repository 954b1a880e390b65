package pockets_test

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/wander/wander/internal/long"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/dist"
	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/model"
)

// survey compiles a model on some of a small set of columns.
func survey(t *testing.T, code string) *model.Model {
	var g, far []float64
	for i := range 60 {
		g, far = append(g, float64(i%12)), append(far, 40*math.Sin(float64(i%12))+math.Cos(float64(i*i)))
	}
	columns := fixture.Columns{}
	for name, column := range (fixture.Columns{
		"site": []float64{1, 2, 3, 4, 5, 6, 7}, "effect": []float64{25, 9, -4, 6, 0, 17, 11}, "error": []float64{14, 10, 15, 11, 9, 10, 17},
		"pair": []float64{1, 2}, "trio": []float64{1, 2, 3}, "clan": g, "far": far,
		"dose": []float64{-2, -1, 0, 0, 1, 2}, "split": []float64{0, 0, 0, 1, 1, 1}, "mixed": []float64{0, 1, 0, 1, 0, 1},
	}) {
		if strings.Contains(code, name) {
			columns[name] = column
		}
	}
	return fixture.Model(t, strings.ReplaceAll(code, "; ", "\n"), columns)
}

// Which of these have a finite integral is in Gelman (2006), Hobert and Casella (1996), or a line of calculus.
func TestImproperPosteriorsAreRefused(t *testing.T) {
	for code, name := range map[string]string{
		"mu ~ flat(); lt ~ flat(); u[site] ~ normal(mu, exp(lt)); effect ~ normal(u[site], error)":                        "lt",
		"mu ~ normal(0, 9); lt ~ flat(); u[site] ~ normal(0, 1); effect ~ normal(mu + exp(lt) * u[site], error)":          "lt",
		"mu ~ flat(); lt ~ flat(); u[clan] ~ normal(mu, exp(lt)); far ~ normal(u[clan], 1)":                               "lt",
		"mu ~ flat(); lt ~ flat(); u[trio] ~ normal(mu, exp(lt)); [30, -20, 5] ~ normal(u[trio], 4)":                      "lt",
		"mu ~ flat(); tau ~ half_flat(); target += -log(tau); u[site] ~ normal(mu, tau); effect ~ normal(u[site], error)": "tau",
		"mu ~ flat(); tau ~ half_flat(); u[pair] ~ normal(mu, tau); [3, 9] ~ normal(u[pair], 1)":                          "tau",
		"mu ~ flat(); s ~ half_flat(); [4.1, 5.3] ~ normal(mu, s)":                                                        "s",
		"s ~ half_flat(); w ~ normal(0, 1); [4.1] ~ normal(w, s)":                                                         "s",
		"a ~ flat(); b ~ flat(); s ~ half_flat(); [1, 3, 4] ~ normal(a + b * trio, s)":                                    "s",
		"a ~ flat(); b ~ flat(); effect ~ normal(a + b, 1)":                                                               "",
		"a ~ flat(); u[trio] ~ flat(); [1, 3, 4] ~ normal(a + u[trio], 1)":                                                "",
		"a ~ flat(); b ~ flat(); split ~ bernoulli_logit(a + b * dose)":                                                   "b",
		"a ~ flat(); b ~ normal(0, 1); [0, 0, 0] ~ poisson_log(a + b * trio)":                                             "a",
		"top ~ half_flat(); w ~ normal(0, 1); [4.1] ~ uniform(0, top)":                                                    "top",
		"df ~ half_flat(); m ~ normal(0, 9); effect ~ student_t(df, m, 9)":                                                "df",
		"phi ~ half_flat(); m ~ exponential(0.1); [3, 19, 0, 8, 2, 30] ~ neg_binomial_2(m, phi)":                          "phi",
		"phi ~ half_flat(); m ~ normal(0, 5); [0, 0, 1, 12, 3, 0, 25, 2, 0, 7, 1, 40] ~ neg_binomial_2(exp(m), phi)":      "phi",
		"a ~ half_flat(); b ~ half_flat(); [0, 1, 2, 3, 5, 9, 0, 12, 15, 0, 1, 18, 20, 19] ~ beta_binomial(20, a, b)":     "a",
		"a ~ half_flat(); b ~ half_flat(); u[site] ~ beta(a, b); [0, 1, 2, 5, 9, 12, 3] ~ binomial(20, u[site])":          "a",
		"a ~ flat(); u[clan] ~ flat(); s ~ half_normal(3); far ~ normal(a + u[clan], s)":                                  "",
		"a ~ flat(); b ~ normal(0, 5); effect ~ mixture([1, 1], normal(a, 9), normal(b, 9))":                              "a",
		"a ~ flat(); b ~ flat(); effect ~ normal(a * b, 5)":                                                               "",
		"z ~ bernoulli(0.5); b ~ flat(); effect ~ normal(z * b, 9)":                                                       "b",
		"mu ~ normal(0, 9); s ~ half_normal(1); [5, 5, 5] ~ normal(mu, s)":                                                "s",
		"a ~ normal(0, 9); b ~ normal(0, 9); s ~ exponential(1); 1 + 2 * dose ~ normal(a + b * dose, s)":                  "s",
	} {
		t.Run(code, func(t *testing.T) {
			for seed := range long.Or[uint64](1, 10) {
				_, err := sampler.Run(t.Context(), survey(t, code), sampler.Settings{Seed: seed, Burn: -1, Steps: 40}, nil)
				if f := fixture.Fault(t, err, "improper"); !strings.Contains(f.What, " "+name) {
					t.Errorf("seed %d blames another unknown: %v", seed, err)
				}
			}
		})
	}
}

func TestProperPosteriorsAreNot(t *testing.T) {
	for _, code := range []string{
		"mu ~ flat(); tau ~ half_flat(); u[site] ~ normal(mu, tau); effect ~ normal(u[site], error)",
		"mu ~ flat(); tau ~ half_flat(); u[trio] ~ normal(mu, tau); [30, -20, 5] ~ normal(u[trio], 4)",
		"mu ~ flat(); tau ~ half_flat(); s ~ half_flat(); u[clan] ~ normal(mu, tau); far ~ normal(u[clan], s)",
		"mu ~ flat(); ls ~ flat(); [4.1, 5.3] ~ normal(mu, exp(ls))",
		"mu ~ flat(); s ~ half_flat(); target += -log(s); [4.1, 5.3, 5] ~ normal(mu, s)",
		"mu ~ flat(); s ~ half_flat(); [4.1, 5.3, 5] ~ normal(mu, s)",
		"mu ~ flat(); s ~ half_flat(); effect * 1e20 ~ normal(mu, s)",
		"mu ~ flat(); s ~ half_flat(); effect * 1e-12 ~ normal(mu, s)",
		"a ~ flat(); b ~ normal(0, 1e6); effect ~ normal(a + b, 1)",
		"a ~ flat(); b ~ flat(); mixed ~ bernoulli_logit(a + b * dose)",
		"a ~ flat(); b ~ cauchy(0, 2.5); split ~ bernoulli_logit(a + b * dose)",
		"u[clan] ~ flat(); s ~ half_flat(); far ~ normal(u[clan], s)",
		"top ~ half_flat(); w ~ normal(0, 1); [4.1, 2] ~ uniform(0, top)",
		"m ~ flat(); w ~ normal(0, 1); [0] ~ cauchy(m, 1)",
		"m ~ flat(); w ~ normal(0, 1); [-300, 900] ~ cauchy(m, 1)",
		"m ~ flat(); w ~ normal(0, 1); [5000.5, 4999.5] ~ uniform(m - 1, m + 1)",
		"a ~ half_flat(); b ~ half_flat(); target += -2.5 * log(a + b); u[site] ~ beta(a, b); [0, 1, 2, 5, 9, 12, 3] ~ binomial(20, u[site])",
		"x ~ flat(); y ~ flat(); target += -(1 - x)^2 / 20 - 5 * (y - x^2)^2",
		"v ~ normal(0, 3); u[site] ~ normal(0, exp(v / 2))",
		"mu ~ normal(0, 1000); p ~ gamma(0.001, 0.001); effect ~ normal(mu, 1 / sqrt(p))",
		"mu ~ normal(0, 1000); v ~ inv_gamma(0.001, 0.001); u[site] ~ normal(mu, sqrt(v)); effect ~ normal(u[site], error)",
		"a ~ normal(1, 1); b ~ normal(4, 1); s ~ half_normal(1); r ~ half_normal(1); [1, 1, 1, 2, 0, 4, 4, 5, 3] ~ mixture([1, 1], normal(a, s), normal(b, r))",
	} {
		t.Run(code, func(t *testing.T) {
			for seed := range long.Or[uint64](1, 10) {
				if _, err := sampler.Run(t.Context(), survey(t, code), sampler.Settings{Seed: seed, Burn: -1, Steps: 40, Method: "metropolis"}, nil); err != nil {
					t.Fatalf("seed %d: %v", seed, err)
				}
			}
		})
	}
}

func TestShapes(t *testing.T) {
	for want, codes := range map[model.ShapeKind][]string{
		model.LogConcave: {
			"p ~ uniform(0, 1); 3 ~ binomial(8, p)",
			"p ~ beta(0.5, 0.5); split ~ bernoulli(p)",
			"r ~ gamma(2, 1); site ~ poisson(r * error)",
			"a ~ normal(0, 5); b ~ half_normal(2); fit = a + b * (dose - mean(dose)) / 2; mixed ~ normal(fit, 3)",
			"a ~ flat(); b ~ double_exponential(0, 1); mixed ~ bernoulli_logit(a - b * dose^2)",
			"m ~ normal(0, 5); u[clan] ~ normal(m, 2); far ~ normal(u[clan], 1)",
		},
		model.Scaled: {
			"m ~ normal(0, 5); s ~ half_cauchy(5); effect ~ normal(m, s)",
			"m ~ normal(0, 5); tau ~ cauchy(0, 5); u[site] ~ normal(m, tau); effect ~ normal(u[site], error)",
			"m ~ normal(0, 5); tau ~ half_normal(5); u[site] ~ std_normal(); error ~ poisson_log(m + tau * u[site])",
			"m ~ beta(1, 1); k ~ exponential(0.1); p[site] ~ beta(m * k, (1 - m) * k); site ~ binomial(error, p[site])",
			"a[site] ~ lognormal(0, 1); u[trio] ~ normal(0, 1); effect ~ normal(a[site] * u[1], 1)",
			"m ~ normal(0, 99); p ~ gamma(1, 1); effect ~ normal(m, 1 / sqrt(p))",
		},
		model.Rugged: {
			"x ~ normal(0, 5); effect ~ normal(x^2, 1)",
			"x ~ half_normal(5); effect ~ normal(x - x * x, 1)",
			"x ~ gamma(2, 1); effect ~ normal(x + 1 / x, 1)",
			"x ~ normal(0, 5); effect ~ normal(0, x * x)",
			"a ~ uniform(-5, 5); u[site] ~ normal(0, 1); effect ~ normal(a * u[site], 1)",
			"a ~ half_normal(5); b ~ half_normal(5); effect ~ normal(exp(-a * site) + exp(-b * site), 1)",
			"a[site] ~ half_normal(1); effect ~ normal(a[site] * (3 - a[site]), 1)",
			"m ~ normal(0, 5); effect ~ cauchy(m, 1)",
			"m ~ cauchy(0, 0.1); effect ~ normal(m, 9)",
			"m ~ normal(0, 5); effect ~ mixture([1, 1], normal(m, 1), normal(0, 9))",
			"k ~ poisson(3); effect ~ normal(k, 9)",
			"x ~ normal(0, 1); target += abs(x)",
		},
	} {
		for _, code := range codes {
			if got := survey(t, code).Shape(nil).Kind; got != want {
				t.Errorf("%s has shape %d, want %d", code, got, want)
			}
		}
	}
}

// The search trusts each distribution's list of the arguments in which it is concave.
func TestWhatIsSaidToBeConcaveIs(t *testing.T) {
	links := map[string]string{"": "%s", "exp": "exp(%s)", "inv_logit": "inv_logit(%s)"}
	for _, name := range dist.Names() {
		family := dist.Find(name)
		for _, entry := range family.Concave {
			link, arg, linked := strings.Cut(strings.TrimSuffix(entry, ")"), "(")
			if !linked {
				link, arg = "", link
			}
			args := make([]string, len(family.Params))
			for i, param := range family.Params {
				// Shapes below 1 are the ones that could break it.
				if args[i] = cmp.Or(map[string]string{"n": "9", "hi": "3", "lo": "-3"}[param], "0.6"); param == arg {
					args[i] = fmt.Sprintf(links[link], "t")
				}
			}
			law, scale := name+"("+strings.Join(args, ", ")+")", model.Own
			code := "t ~ flat()\n1 ~ " + law
			if arg == "x" {
				if code = "t ~ " + law; linked {
					scale = model.Open
				}
			}
			height, err := fixture.Model(t, code, nil).Height(nil, scale)
			if err != nil {
				t.Fatal(err)
			}
			for x := -4.0; x < 4; x += 0.07 {
				if bend := height.At([]float64{x - 0.1}) + height.At([]float64{x + 0.1}) - 2*height.At([]float64{x}); bend > 1e-9 {
					t.Fatalf("%s bends up in %s at %g", name, entry, x)
				}
			}
		}
	}
}
