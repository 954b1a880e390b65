"""Writes posteriors.json: awkward posteriors, with means and sds from NumPy.

Each density is written by hand, on a scale that suits it, and sampled by
differential evolution. Run it in this folder.
"""
import json
import numpy as np
from scipy.special import gammaln

r = np.random.default_rng(1)
cases = []


def normal(x, mean, sd):
    return (-0.5 * ((x - mean) / sd) ** 2 - np.log(sd)).sum(1)


def case(name, code, data, start, height, own=lambda u: u):
    n, d = 200, len(start)
    u = start + 0.01 * r.normal(size=(2, n, d))
    log, kept = np.array([height(u[0]), height(u[1])]), []
    for step in range(8000):
        a, b = step % 2, 1 - step % 2
        size = r.choice([0.1, 0.5, 1], (n, 1)) * 2.38 / np.sqrt(2 * d)
        to = u[a] + size * (u[b][r.permutation(n)] - u[b][r.permutation(n)])
        with np.errstate(all="ignore"):
            new = height(to)
        move = np.log(r.random(n)) < new - log[a]
        u[a][move], log[a][move] = to[move], new[move]
        if step in (1000, 2000):  # walkers stranded early on would pass for a heavy tail
            best = np.argsort(-log, axis=1)[:, np.arange(n) % (n // 2)]
            u, log = np.take_along_axis(u, best[..., None], 1), np.take_along_axis(log, best, 1)
        if step > 3000 and step % 5 == 0:
            kept.append(own(u[a].copy()))
    draws = np.concatenate(kept)
    cases.append(dict(name=name, code=code, data={k: np.asarray(v).tolist() for k, v in data.items()},
                      mean=[float(f"{x:.7g}") for x in draws.mean(0)], sd=[float(f"{x:.4g}") for x in draws.std(0)]))


def exp_at(*columns):
    def own(u):
        u[:, columns] = np.exp(u[:, columns])
        return u
    return own


def members(u):
    return np.c_[u[:, 0], np.exp(u[:, 1]), u[:, :1] + np.exp(u[:, 1:2]) * u[:, 2:]]


g = np.arange(10)
y = r.normal(3, 11, 10).round()
case("funnel", "mu ~ normal(0, 10)\ntau ~ half_normal(10)\ntheta[g] ~ normal(mu, tau)\ny ~ normal(theta[g], 10)",
     dict(g=g + 1, y=y), np.zeros(12),
     lambda u: normal(u[:, :1], 0, 10) + normal(np.exp(u[:, 1:2]), 0, 10) + u[:, 1] + normal(u[:, 2:], 0, 1)
     + normal(y, members(u)[:, 2:], 10), members)

g = np.repeat(np.arange(8), 6)
y = (r.normal(50, 10, 8)[g] + r.normal(0, 1, 48)).round(1)
start = np.r_[50, 2, 0, [y[g == k].mean() for k in range(8)]]
priors = "mu ~ normal(0, 100)\ntau ~ half_normal(20)\nsigma ~ exponential(1)\n"
def pinned(u):
    tau, sigma = np.exp(u[:, 1:2]), np.exp(u[:, 2:3])
    return (normal(u[:, :1], 0, 100) + normal(tau, 0, 20) - sigma[:, 0] + u[:, 1] + u[:, 2]
            + normal(u[:, 3:], u[:, :1], tau) + normal(y, u[:, 3:][:, g], sigma))
case("pinned members", priors + "a[g] ~ normal(mu, tau)\ny ~ normal(a[g], sigma)", dict(g=g + 1, y=y), start, pinned, exp_at(1, 2))
case("pinned offsets", priors + "z[g] ~ normal(0, 1)\ny ~ normal(mu + tau * z[g], sigma)", dict(g=g + 1, y=y), start, pinned,
     lambda u: np.c_[u[:, 0], np.exp(u[:, 1:3]), (u[:, 3:] - u[:, :1]) / np.exp(u[:, 1:2])])

n = r.integers(10, 200, 10)
y = r.binomial(n, r.beta(4, 12, 10))
def rates(u):
    m, k, p = 1 / (1 + np.exp(-u[:, :1])), np.exp(u[:, 1:2]), 1 / (1 + np.exp(-u[:, 2:]))
    a, b = m * k, (1 - m) * k
    each = gammaln(k) - gammaln(a) - gammaln(b) + (a + y) * np.log(p) + (b + n - y) * np.log1p(-p)
    return each.sum(1) + (np.log(m * (1 - m) * k) - 0.02 * k)[:, 0]
case("beta binomial", "m ~ uniform(0, 1)\nk ~ exponential(0.02)\np[g] ~ beta(m * k, (1 - m) * k)\ny ~ binomial(n, p[g])",
     dict(g=np.arange(10) + 1, n=n, y=y), np.r_[-1, 3, -np.ones(10)], rates,
     lambda u: np.c_[1 / (1 + np.exp(-u[:, 0])), np.exp(u[:, 1]), 1 / (1 + np.exp(-u[:, 2:]))])

x = np.c_[np.ones(60), r.normal(50000, 9000, 60).round(), r.normal(0.02, 0.004, 60).round(4)]
y = (r.random(60) < 1 / (1 + np.exp(-x @ [-3, 1.5e-4, -220]))) * 1
def logistic(u):
    odds = (u * [1, 1e-4, 100]) @ x.T
    return (y * odds - np.logaddexp(0, odds)).sum(1)
case("logistic", "a ~ flat()\nb ~ flat()\nc ~ flat()\ny ~ bernoulli(inv_logit(a + b * income + c * rate))",
     dict(income=x[:, 1], rate=x[:, 2], y=y), np.zeros(3), logistic, lambda u: u * [1, 1e-4, 100])

g, x = np.repeat(np.arange(9), 3), r.normal(0, 1, 27).round(2)
y = r.poisson(np.exp(1.5 + r.normal(0, 0.4, 9)[g] + 0.3 * x))
def counts(u):
    log = u[:, 2:11][:, g] + u[:, 11:] * x
    return (normal(u[:, [0, 11]], 0, 5) - np.exp(u[:, 1]) + u[:, 1] + normal(u[:, 2:11], u[:, :1], np.exp(u[:, 1:2]))
            + (y * log - np.exp(log)).sum(1))
case("poisson groups", "mu ~ normal(0, 5)\ntau ~ exponential(1)\na[g] ~ normal(mu, tau)\nb ~ normal(0, 5)\ny ~ poisson(exp(a[g] + b * x))",
     dict(g=g + 1, x=x, y=y), np.r_[1.5, -0.5, 1.5 + np.linspace(-0.5, 0.5, 9), 0], counts, exp_at(1))

x = np.arange(1990, 2020)
y = (2 * (x - 2000) + 3 * r.standard_t(2, 30)).round(1)
def robust(u):
    s, df = np.exp(u[:, 2:3]), np.exp(u[:, 3:4])
    z = (y - u[:, :1] - u[:, 1:2] * (x - 2000)) / s
    each = gammaln((df + 1) / 2) - gammaln(df / 2) - np.log(df * s * s) / 2 - (df + 1) / 2 * np.log1p(z * z / df)
    return each.sum(1) + (np.log(s / (25 + s * s)) + 2 * np.log(df) - 0.1 * df)[:, 0]
case("heavy tails", "a ~ flat()\nb ~ flat()\ns ~ half_cauchy(5)\ndf ~ gamma(2, 0.1)\ny ~ student_t(df, a + b * year, s)",
     dict(year=x, y=y), np.r_[0, 2, 1, 1], robust, lambda u: np.c_[u[:, 0] - 2000 * u[:, 1], u[:, 1], np.exp(u[:, 2:])])

y = r.uniform(340, 410, 15).round()
case("moving bounds", "lo ~ uniform(0, 1000)\nhi ~ uniform(lo, 1000)\ny ~ uniform(lo, hi)", dict(y=y), np.r_[y.min() - 1, y.max() + 1],
     lambda u: np.where((u[:, 0] > 0) & (u[:, 0] < y.min()) & (u[:, 1] > y.max()) & (u[:, 1] < 1000),
                        -np.log(1000 - u[:, 0]) - 15 * np.log(u[:, 1] - u[:, 0]), -np.inf))

x = np.array([1, 2, 3, 4, 6, 8, 10, 12.0])
y = (200 * x / (9 + x) + r.normal(0, 6, 8)).round()
case("curved ridge", "top ~ half_normal(500)\nk ~ half_normal(30)\ns ~ half_normal(10)\ny ~ normal(top * x / (k + x), s)",
     dict(x=x, y=y), np.log([200, 9, 6]),
     lambda u: normal(np.exp(u), 0, np.array([500, 30, 10])) + u.sum(1)
     + normal(y, np.exp(u[:, :1]) * x / (np.exp(u[:, 1:2]) + x), np.exp(u[:, 2:])), exp_at(0, 1, 2))

x = np.arange(1900, 1960)
y = r.poisson(np.where(x < 1925, 3, 1.4))
def change(u):
    rate = np.exp(np.where(x < 1899 + np.floor(u[:, :1]), u[:, 1:2], u[:, 2:]))
    log = (y * np.log(rate) - rate).sum(1) + (u[:, 1:] - np.exp(u[:, 1:])).sum(1)
    return np.where((u[:, 0] >= 1) & (u[:, 0] < 61), log, -np.inf)
case("change point", "k ~ categorical(year > 0)\nearly ~ exponential(1)\nlate ~ exponential(1)\ny ~ poisson(year < year[k] ? early : late)",
     dict(year=x, y=y), np.r_[25, 1, 0], change, lambda u: np.c_[np.floor(u[:, 0]), np.exp(u[:, 1:])])
# Those walkers lose a small pocket in the last years, but the rates integrate out exactly.
k = np.arange(1, 61)
before = np.r_[0, y.cumsum()[:-1]]
gammas = [(before + 1, k), (y.sum() - before + 1, 62 - k)]
mass = np.exp(sum(gammaln(shape) - shape * np.log(rate) for shape, rate in gammas))
first, second = (np.average(moments, axis=1, weights=mass) for moments in
                 ([k] + [a / b for a, b in gammas], [k**2] + [a * (a + 1) / b**2 for a, b in gammas]))
cases[-1].update(mean=first.round(6).tolist(), sd=np.sqrt(second - first**2).round(4).tolist())

y = r.binomial(70, 0.4, 8)
def trials(u):
    n, p = np.floor(np.exp(u[:, :1])), u[:, 1:] / np.exp(u[:, :1])
    each = gammaln(n + 1) - gammaln(n - y + 1) + y * np.log(p) + (n - y) * np.log1p(-p)
    return np.where(n[:, 0] >= y.max(), each.sum(1) + (n * np.log(80) - gammaln(n + 1))[:, 0], -np.inf)
case("unknown trials", "n ~ poisson(80)\np ~ uniform(0, 1)\ny ~ binomial(n, p)", dict(y=y), np.r_[4.4, 28], trials,
     lambda u: np.c_[np.floor(np.exp(u[:, 0])), u[:, 1] / np.exp(u[:, 0])])

g, x = np.repeat(np.arange(7), 10), r.normal(0, 1, 70).round(2)
y = (5 + r.normal(0, 3, 7)[g] + x + r.normal(0, 1, 70)).round(1)
def offsets(u):
    tau, s = np.exp(u[:, 2:3]), np.exp(u[:, 3:4])
    return (normal(u[:, :2], 0, 10) + normal(np.c_[tau, s], 0, 5) + u[:, 2] + u[:, 3] + normal(u[:, 4:], u[:, :1], tau)
            + normal(y, u[:, 4:][:, g] + u[:, 1:2] * x, s))
case("random intercepts", "a ~ normal(0, 10)\nb ~ normal(0, 10)\ntau ~ half_normal(5)\ns ~ half_normal(5)\nu[g] ~ normal(0, tau)\n"
     "y ~ normal(a + b * x + u[g], s)", dict(g=g + 1, x=x, y=y), np.r_[5, 1, 1, 0, [y[g == k].mean() for k in range(7)]], offsets,
     lambda u: np.c_[u[:, :2], np.exp(u[:, 2:4]), u[:, 4:] - u[:, :1]])

with open("posteriors.json", "w") as out:
    out.write("[" + ",\n".join(json.dumps(c, separators=(",", ":")) for c in cases) + "]\n")
