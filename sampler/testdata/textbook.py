"""Writes textbook.json: models of the kinds that courses teach, on made-up data, with
the true mean and sd of their top-level unknowns.

No Markov chain is involved. Latent members are summed or integrated out, and the few
unknowns that remain are found in closed form or by importance sampling.
"""
import json

import numpy as np
from scipy import optimize, special, stats

random = np.random.default_rng(1)
cases = []


def add(name, code, data, truth):
    truth = {key: [float(f"{x:.6g}") for x in pair] for key, pair in truth.items()}
    data = {key: np.asarray(column).tolist() for key, column in data.items()}
    cases.append({"name": name, "code": "\n".join(code), "data": data, "truth": truth})


def moments(values, weights):
    mean = weights @ values
    return mean, np.sqrt(weights @ (values - mean) ** 2)


def integrate(log_height, names, start, positive=(), draws=20000):
    """Importance sampling from a wide Student t at the peak, on the logs of positive unknowns."""
    logged = np.array([name in positive for name in names])
    own = lambda u: np.where(logged, np.exp(np.where(logged, u, 0)), u)
    log = lambda u: log_height(*own(u)) + u[logged].sum()
    peak = optimize.minimize(lambda u: -log(u), np.where(logged, np.log(np.abs(start) + 1e-9), start), method="Powell")
    axes = 1e-3 * np.eye(len(names))
    bend = [[log(peak.x + a - b) + log(peak.x - a + b) - log(peak.x + a + b) - log(peak.x - a - b) for a in axes] for b in axes]
    proposal = stats.multivariate_t(peak.x, 1.5 * 4e-6 * np.linalg.inv(bend), df=4, seed=2)
    points = proposal.rvs(draws)
    points = points[(np.abs(points[:, logged]) < 9).all(axis=1)]
    weights = special.softmax(np.array([log(u) for u in points]) - proposal.logpdf(points))
    assert 1 / (weights @ weights) > draws / 10
    return {name: moments(column, weights) for name, column in zip(names, own(points).T)}


def normal(x, mean, sd):
    return -0.5 * ((x - mean) / sd) ** 2 - np.log(sd)


def jointly_normal(miss, covariance):
    root = np.linalg.cholesky(covariance)
    return -0.5 * (np.linalg.solve(root, miss) ** 2).sum() - np.log(np.diag(root)).sum()


def same(group):
    return group[:, None] == group


long = random.random(272) < 0.65
y = np.round(np.where(long, random.normal(4.3, 0.42, 272), random.normal(2.0, 0.26, 272)), 2)
add("mixture",
    ["w ~ beta(2, 2)", "low ~ normal(2, 1)", "gap ~ half_normal(3)", "s1 ~ half_normal(1)", "s2 ~ half_normal(1)",
     "z[row] ~ bernoulli(w)", "y ~ normal(low + gap * z[row], z[row] == 1 ? s2 : s1)"],
    {"row": np.arange(1, 273), "y": y},
    integrate(lambda w, low, gap, s1, s2: -1e9 if w >= 1 else
              np.log(w * (1 - w)) + normal(low, 2, 1) + normal(gap, 0, 3) + normal(s1, 0, 1) + normal(s2, 0, 1)
              + np.logaddexp(np.log(1 - w) + normal(y, low, s1), np.log(w) + normal(y, low + gap, s2)).sum(),
              ["w", "low", "gap", "s1", "s2"], [0.65, 2, 2.3, 0.26, 0.42], ["w", "gap", "s1", "s2"]))

year = np.arange(1, 113)
y = random.poisson(np.where(year <= 40, 3.1, 0.9))
before, rest = np.cumsum(y), y.sum() - np.cumsum(y)
weights = special.softmax(special.gammaln(1 + before) - (1 + before) * np.log(1 + year)
                          + special.gammaln(1 + rest) - (1 + rest) * np.log(113 - year))


def gamma_mixture(shape, rate):
    mean = weights @ (shape / rate)
    return mean, np.sqrt(weights @ (shape * (shape + 1) / rate**2) - mean**2)


add("changepoint",
    ["early ~ exponential(1)", "late ~ exponential(1)", "change ~ categorical(even)", "y ~ poisson(year <= change ? early : late)"],
    {"year": year, "even": np.ones(112), "y": y},
    {"early": gamma_mixture(1 + before, 1 + year), "late": gamma_mixture(1 + rest, 113 - year), "change": moments(year, weights)})

add("funnel", ["v ~ normal(0, 3)", "x[i] ~ normal(0, exp(v / 2))"], {"i": np.arange(1, 10)}, {"v": (0, 3)})

subject, item = np.repeat(np.arange(1, 21), 8), np.tile(np.arange(1, 9), 20)
y = np.round(5 + random.normal(0, 1, 21)[subject] + random.normal(0, 0.4, 9)[item] + random.normal(0, 0.7, 160), 2)
add("crossed effects",
    ["mu ~ normal(0, 10)", "sa ~ half_normal(2)", "sb ~ half_normal(2)", "s ~ half_normal(2)",
     "a[subject] ~ normal(0, sa)", "b[item] ~ normal(0, sb)", "y ~ normal(mu + a[subject] + b[item], s)"],
    {"subject": subject, "item": item, "y": y},
    integrate(lambda mu, sa, sb, s: normal(mu, 0, 10) + normal(np.array([sa, sb, s]), 0, 2).sum()
              + jointly_normal(y - mu, sa**2 * same(subject) + sb**2 * same(item) + s**2 * np.eye(160)),
              ["mu", "sa", "sb", "s"], [5, 1, 0.4, 0.7], ["sa", "sb", "s"]))

site, x = np.repeat(np.arange(1, 31), 4), np.round(random.normal(0, 1, 120), 2)
y = random.poisson(np.exp(1 + 0.5 * x + random.normal(0, 0.6, 31)[site]))
nodes = np.linspace(-6, 6, 121)


def poisson_glmm(a, b, tau):
    log_rate = (a + b * x)[:, None] + tau * nodes
    sites = (y[:, None] * log_rate - np.exp(np.minimum(log_rate, 50))).reshape(30, 4, -1).sum(axis=1)
    return normal(a, 0, 5) + normal(b, 0, 5) - tau + special.logsumexp(sites - nodes**2 / 2, axis=1).sum()


add("poisson glmm",
    ["a ~ normal(0, 5)", "b ~ normal(0, 5)", "tau ~ exponential(1)", "u[site] ~ normal(0, tau)", "y ~ poisson(exp(a + b * x + u[site]))"],
    {"site": site, "x": x, "y": y}, integrate(poisson_glmm, ["a", "b", "tau"], [1, 0.5, 0.6], ["tau"]))

person, day = np.repeat(np.arange(1, 19), 8), np.tile(np.arange(8), 18)
y = np.round(random.normal(250, 25, 19)[person] + random.normal(10, 6, 19)[person] * day + random.normal(0, 25, 144))
add("varying slopes",
    ["ma ~ normal(0, 500)", "mb ~ normal(0, 100)", "sa ~ half_normal(100)", "sb ~ half_normal(100)", "s ~ half_normal(100)",
     "a[person] ~ normal(ma, sa)", "b[person] ~ normal(mb, sb)", "y ~ normal(a[person] + b[person] * day, s)"],
    {"person": person, "day": day, "y": y},
    integrate(lambda ma, mb, sa, sb, s: normal(ma, 0, 500) + normal(np.array([mb, sa, sb, s]), 0, 100).sum()
              + jointly_normal(y - ma - mb * day, same(person) * (sa**2 + sb**2 * np.outer(day, day)) + s**2 * np.eye(144)),
              ["ma", "mb", "sa", "sb", "s"], [250, 10, 25, 6, 25], ["sa", "sb", "s"]))

n = random.integers(10, 50, 40)
y = random.binomial(n, random.beta(2.4, 14, 40))
add("beta-binomial",
    ["m ~ uniform(0, 1)", "k ~ exponential(0.05)", "p[lab] ~ beta(m * k, (1 - m) * k)", "y ~ binomial(n, p[lab])"],
    {"lab": np.arange(1, 41), "n": n, "y": y},
    integrate(lambda m, k: -1e9 if m >= 1 else -0.05 * k + stats.betabinom.logpmf(y, n, m * k, (1 - m) * k).sum(),
              ["m", "k"], [0.15, 16], ["m", "k"]))

with open("textbook.json", "w") as out:
    out.write("[\n" + ",\n".join(json.dumps(case, separators=(",", ":")) for case in cases) + "\n]\n")
