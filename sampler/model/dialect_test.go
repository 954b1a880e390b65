package model_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/model"
)

var trial = fixture.Columns{
	"N": 4, "y": []float64{2, 0, 5, 1}, "x": []float64{1, 2, 3, 4}, "n": []float64{6, 6, 7, 9}, "site": []float64{1, 2, 1, 2},
}

// followRemedies changes each line as its fault says to.
func followRemedies(t *testing.T, code string) string {
	t.Helper()
	_, err := model.Compile(code, trial.Data())
	lines := strings.Split(code, "\n")
	for _, e := range fault.Split(err) {
		f, ok := errors.AsType[*fault.Fault](e)
		if !ok || !strings.HasPrefix(f.Remedy, "write ") && !strings.HasPrefix(f.Remedy, "delete ") {
			t.Fatalf("no line is given for %v", e)
		}
		line, written := strings.CutPrefix(f.Remedy, "write ")
		if !written {
			line = ""
		}
		lines[strings.Count(code[:f.Offset], "\n")] = line
	}
	for i := range lines {
		lines[i] = strings.Trim(lines[i], " ;")
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" || line == "}" }), "\n")
}

func TestOtherToolsModelsGetWandersLines(t *testing.T) {
	for name, c := range map[string][2]string{
		"BUGS": {`model {
  for (i in 1:N) {
    y[i] ~ dbin(p[i], n[i])
    logit(p[i]) <- a[site[i]] + b * (x[i] - mean(x[]))
  }
  for (j in 1:2) { a[j] ~ dnorm(mu.a, tau.a) }
  mu.a ~ dnorm(0, 1.0E-4)
  tau.a ~ dgamma(0.01, 0.01)
  b ~ dt(0, 0.16, 3) T(0,)
  up <- step(b - 1)
}`, `y ~ binomial(n, p)
p = inv_logit(a[site] + b * (x - mean(x)))
a[site] ~ normal(mu_a, 1 / sqrt(tau_a))
mu_a ~ normal(0, 100)
tau_a ~ gamma(0.01, 0.01)
b ~ student_t(3, 0, 2.5) T[0, ]
up = b - 1 >= 0`},
		"an effect per row": {"for (i in 1:N) {\ny[i] ~ dpois(r[i])\nr[i] ~ dexp(1)\n}", "y ~ poisson(r[row])\nr[row] ~ exponential(1)"},
		"no loop":           {"m ~ flat()\ny[i] ~ normal(m * x[i], 1)", "m ~ flat()\ny ~ normal(m * x, 1)"},
		"either dbinom":     {"p ~ dunif(0, 1)\ny ~ dbinom(p, n)\nx ~ dbinom(n, p)", "p ~ uniform(0, 1)\ny ~ binomial(n, p)\nx ~ binomial(n, p)"},
		"Stan": {`data {
  int<lower=0> N;
  int J;
  vector[N] y;
}
parameters {
  real mu; // the mean
  real<lower=0> sigma;
  real<lower=-1, upper=1> rho;
  real<lower=0> a;
  real<lower=0> b;
  vector[J] z;
}
model {
  z ~ std_normal();
  a ~ normal(0, 1);
  b ~ exponential(1);
  vector[N] m = mu + rho * square(x) .* z[site];
  target += normal_lpdf(y | m, sqrt(sigma));
}
generated quantities {
  array[N] real again = normal_rng(m, sigma);
}`, `mu ~ flat()
sigma ~ half_flat()
rho ~ flat() T[-1, 1]
z[site] ~ std_normal()
a ~ normal(0, 1) T[0, ]
b ~ exponential(1)
m = mu + rho * x ^ 2 * z[site]
y ~ normal(m, sqrt(sigma))
again = simulate(y)`},
		"PyMC": {`with pm.Model() as m:
    a = pm.Normal("a", mu=0, sigma=10, dims="site")
    s = pm.HalfNormal("s", 1)
    b = pm.TruncatedNormal("b", sigma=2, lower=0)
    rate = pm.Deterministic("rate", pm.math.exp(a[site] + b * x))
    pm.NegativeBinomial("seen", alpha=s, mu=rate, observed=df["y"])
    idata = pm.sample(1000)`, `a[site] ~ normal(0, 10)
s ~ half_normal(1)
b ~ normal(0, 2) T[0, ]
rate = exp(a[site] + b * x)
y ~ neg_binomial_2(rate, s)`},
		"keywords": {"m ~ Normal(mu=0, tau=0.25)\ns ~ HalfCauchy(5)\ny ~ normal(sd=s, mean=m)", "m ~ normal(0, 2)\ns ~ half_cauchy(5)\ny ~ normal(m, s)"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := followRemedies(t, c[0]); got != c[1] {
				t.Errorf("the remedies give\n%s\nwant\n%s", got, c[1])
			}
			fixture.Model(t, c[1], trial)
		})
	}
}

func TestAHierarchyOfOneIsRefused(t *testing.T) {
	const parents = "mu ~ normal(0, 5)\ntau ~ half_normal(5)\n"
	for _, code := range []string{
		parents + "theta ~ normal(mu, tau)\ny ~ normal(theta, x)",
		parents + "theta ~ normal(0, 1)\ny ~ normal(mu + tau * theta, x)",
		parents + "theta ~ normal(0, tau)\ny ~ poisson(exp(mu + theta))",
		"mu ~ normal(0, 5)\ntheta ~ normal(mu, 2)\ny ~ normal(theta, x)",
		"a ~ exponential(1)\nb ~ exponential(1)\ntheta ~ beta(a, b)\ny ~ binomial(n, theta)",
		"b ~ exponential(1)\ntheta ~ gamma(2, b)\ny ~ poisson(theta * x)",
	} {
		_, err := model.Compile(code, trial.Data())
		fixture.Fault(t, err, "theta[row]")
		for _, index := range []string{"[row]", "[site]", "[all]"} {
			fixture.Model(t, strings.ReplaceAll(code, "theta", "theta"+index), trial)
		}
	}
	for _, sound := range []string{
		"s ~ half_normal(1)\nm ~ normal(0, s)\ny ~ normal(m, s)",
		parents + "slope ~ normal(0, tau)\ny ~ normal(mu + slope * x, 1)",
		parents + "s ~ half_normal(tau)\ny ~ normal(mu, s)",
		"on ~ bernoulli(0.5)\nm ~ normal(0, on ? 1 : 0.01)\ny ~ normal(m, 1)",
		"v ~ normal(0, 3)\nneck ~ normal(0, exp(v / 2))\ny ~ normal(v, 1)",
		"m ~ flat()\ntheta ~ normal(m, 1)\nN ~ normal(theta, 1)",
		"r ~ exponential(1)\ntotal ~ poisson(r)\np ~ beta(1, 1)\ny ~ binomial(total, p)",
	} {
		fixture.Model(t, sound, trial)
	}
}

func TestAPrecisionIsNoSD(t *testing.T) {
	_, err := model.Compile("m ~ flat()\nprec ~ gamma(1, 1)\ny ~ normal(m, prec)", trial.Data())
	fixture.Fault(t, err, "write 1 / sqrt(prec)")
}
