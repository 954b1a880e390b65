"""Writes cases.json: posteriors with several pockets or a hidden one, and the true
share of each that has an unknown at or below a cut, by symmetry, closed form or a grid."""
import itertools
import json
import numpy as np
from scipy import stats
from scipy.special import logsumexp

rng = np.random.default_rng(1)
cases = []


def case(name, code, data, *shares):
    data = {key: np.asarray(value).tolist() for key, value in data.items()}
    cases.append(dict(name=name, code=code, data=data,
                      shares=[dict(unknown=u, cut=float(cut), share=float(share)) for u, cut, share in shares]))


def below(grid, log, cut):
    """The share of a log density, whose first axis is an even grid, at or below a cut."""
    mass = np.exp(log - log.max()).reshape(len(grid), -1).sum(axis=1)
    return mass[grid <= cut].sum() / mass.sum()


def evidence(y, covariance):
    return stats.multivariate_normal(np.zeros(len(y)), covariance).logpdf(y)


def middles(low, high, n):
    return low + (np.arange(n) + 0.5) * (high - low) / n


# Waves sampled at random times. Amplitudes with normal priors integrate out exactly.
t = np.sort(rng.uniform(20, 400, 24)).round(1)
zigzag = lambda period: 4 * np.abs(t / period - np.round(t / period)) - 1
y = (1.6 * zigzag(3.1) + rng.normal(0, 0.5, len(t))).round(1)
periods = middles(1, 12, 1_100_000)
waves = zigzag(periods[:, None])
precision, pull = (waves**2).sum(axis=1) / 0.25 + 1 / 9, waves @ y / 0.25
log = pull**2 / precision / 2 - np.log(precision) / 2 + stats.norm.logcdf(pull / np.sqrt(precision))
case("a zigzag's period", "period ~ uniform(1, 12)\namp ~ half_normal(3)\n"
     "y ~ normal(amp * (4 * abs(t / period - round(t / period)) - 1), 0.5)", dict(t=t, y=y),
     *[("period", cut, below(periods, log, cut)) for cut in (3.09, 3.1, 3.11)])


def sines(t, y, periods, sd):
    s, c = np.sin(2 * np.pi * t / periods[:, None]), np.cos(2 * np.pi * t / periods[:, None])
    ss, cc, sc = (s * s).sum(1) / sd**2 + 1 / 4, (c * c).sum(1) / sd**2 + 1 / 4, (s * c).sum(1) / sd**2
    ys, yc, determinant = s @ y / sd**2, c @ y / sd**2, ss * cc - sc**2
    return (cc * ys**2 - 2 * sc * ys * yc + ss * yc**2) / determinant / 2 - np.log(determinant) / 2


WAVE = "a ~ normal(0, 2)\nb ~ normal(0, 2)\ny ~ normal(a * sin(6.283185307179586 * t / period) + b * cos(6.283185307179586 * t / period), 0.5)"
y = (1.5 * np.sin(2 * np.pi * t / 1.7 + 2) + rng.normal(0, 0.5, len(t))).round(1)
log = sines(t, y, periods, 0.5)
case("a wave of any phase", "period ~ uniform(1, 12)\n" + WAVE, dict(t=t, y=y),
     *[("period", cut, below(periods, log, cut)) for cut in (1.69, 1.7, 1.71)])

nights = np.sort(rng.choice(90, 30, replace=False)) + rng.normal(0, 0.012, 30).round(3)
y = (1.5 * np.sin(2 * np.pi * nights / 4.3) + rng.normal(0, 0.5, 30)).round(1)
periods = middles(0.6, 10, 940_000)
log = sines(nights, y, periods, 0.5)
case("a wave and its aliases", "period ~ uniform(0.6, 10)\n" + WAVE, dict(t=nights, y=y),
     *[("period", cut, below(periods, log, cut)) for cut in (1, 2)])

# Unknowns that can swap roles.
y = np.concatenate([rng.normal(20, 2, 6), rng.normal(40, 2, 6)]).round(1)
case("labels that swap", "z[row] ~ bernoulli(0.5)\na ~ normal(30, 15)\nb ~ normal(30, 15)\ny ~ normal(z[row] ? a : b, 2)",
     dict(y=y), ("a", 30, 0.5), ("z[1]", 0, 0.5))
y = np.concatenate([rng.normal(m, 1, 20) for m in (-10, 0, 10)]).round(2)
case("three parts that swap", "a ~ normal(0, 10)\nb ~ normal(0, 10)\nc ~ normal(0, 10)\ns ~ half_normal(3)\n"
     "y ~ mixture([1, 1, 1], normal(a, s), normal(b, s), normal(c, s))", dict(y=y), ("a", -5, 1 / 3), ("c", 5, 2 / 3))
y = np.concatenate([rng.normal(2, 0.25, 60), rng.normal(4.3, 0.25, 90)]).round(2)
parts = y[y < 3.15], y[y > 3.15]
order = lambda *means: sum(evidence(part - mean, 0.0625 * np.eye(len(part)) + 4) for part, mean in zip(parts, means))
case("many labels, under priors that lean one way", "w ~ beta(2, 2)\na ~ normal(2, 2)\nb ~ normal(4, 2)\nz[row] ~ bernoulli(w)\n"
     "y ~ normal(z[row] ? a : b, 0.25)", dict(y=y), ("a", 3.15, 1 / (1 + np.exp(order(4, 2) - order(2, 4)))))
case("a sign that the data cannot tell", "x ~ normal(1, 4)\ns ~ half_normal(1)\ny ~ normal(x^2, s)", dict(y=[35.8, 36.4, 35.6, 36.2]),
     ("x", 0, 1 / (1 + np.exp(2 * 6 / 16))))
g, size = np.repeat(np.arange(1, 51), 4), rng.normal(0, 1, 50)
case("the sign of a loading on fifty members", "k ~ normal(0, 5)\nu[g] ~ normal(0, 1)\ny ~ normal(k * u[g], 0.5)",
     dict(g=g, y=(2 * size[g - 1] + rng.normal(0, 0.5, 200)).round(1)), ("k", 0, 0.5))
case("two decays that swap", "j ~ lognormal(0, 2)\nk ~ lognormal(0, 2)\ny ~ normal(exp(-j * t) + exp(-k * t), 0.02)",
     dict(t=(t := np.arange(1, 21) / 4), y=(np.exp(-0.2 * t) + np.exp(-3 * t) + rng.normal(0, 0.02, 20)).round(3)), ("j", 1, 0.5))

# Switches, and spikes.
y = np.array([1.9, 1.2, 1.7, 1.4, 1.8, 1.1])
on = evidence(y, np.eye(6) + 2000**2) - evidence(y, np.eye(6))
case("a switch on a vague effect", "z ~ bernoulli(0.5)\nb ~ normal(0, 2000)\ny ~ normal(z * b, 1)", dict(y=y), ("z", 0, 1 / (1 + np.exp(on))))
x = rng.normal(size=(4, 30)).round(1)
y = (np.array([0.7, 0.6, 0, 2]) @ x + rng.normal(0, 1, 30)).round(1)
switches = np.array(list(itertools.product([0, 1], repeat=4)))
log = np.array([evidence(y, np.eye(30) + 100**2 * (x.T * z) @ x) for z in switches])
case("four switches", "".join(f"z{i} ~ bernoulli(0.5)\nb{i} ~ normal(0, 100)\n" for i in range(4)) +
     "y ~ normal(" + " + ".join(f"z{i} * b{i} * x{i}" for i in range(4)) + ", 1)", dict(y=y, **{f"x{i}": x[i] for i in range(4)}),
     *[(f"z{i}", 0, np.exp(logsumexp(log[switches[:, i] == 0]) - logsumexp(log))) for i in range(3)])
y = np.array([0.3, -0.4, 0.2, 0.1])
spike = 1 / (1 + np.exp(evidence(y, np.eye(4) + 1) - evidence(y, np.eye(4))))
case("a spike in the middle of a slab", "b ~ mixture([0.5, 0.5], normal(0, 0.00001), normal(0, 1))\nw ~ normal(0, 1)\ny ~ normal(b, 1)",
     dict(y=y), ("b", -0.001, (1 - spike) * stats.norm(y.sum() / 5, 5**-0.5).cdf(-0.001)))
for name, other in ("a spike on a slope", ""), ("a spike on a slope, among several unknowns", "\nw ~ normal(0, 1)"):
    root = 7 ** (1 / 3)
    mass = stats.norm(0, 3).pdf(root) * 1e6 * np.sqrt(np.pi) * 1e-5 / (3 * root**2)
    case(name, "x ~ normal(0, 3)\ntarget += log(1 + 1000000 * exp(-((x^3 - 7) / 0.00001)^2))" + other, {},
         ("x", 1.9, stats.norm(0, 3).cdf(1.9) / (1 + mass)))
case("two switches that must flip together", "a ~ bernoulli(0.3)\nb ~ bernoulli(0.5)\ny ~ normal(a == b ? 0 : 50, 1)", dict(y=0.2), ("a", 0, 0.7))

# A prior at odds with the data, and tails that let the data be set aside.
y = (20 + rng.normal(0, 1, 40)).round(1)
mus, logs = middles(-10, 30, 4000), middles(-3, 6, 900)
squares = ((y - mus[:, None]) ** 2).sum(axis=1)[:, None]
log = stats.norm(0, 1.25).logpdf(mus)[:, None] + stats.halfcauchy(0, 5).logpdf(np.exp(logs)) + logs - 40 * logs - squares / 2 / np.exp(2 * logs)
case("a prior at odds with the data", "s ~ half_cauchy(5)\nmu ~ normal(0, 1.25)\ny ~ normal(mu, s)", dict(y=y), ("mu", 12, below(mus, log, 12)))
y, places = np.array([-40.2, -40, -39.9, 61, 61.1, 61.4]), middles(-60, 80, 140_000)
log = stats.norm(0, 50).logpdf(places) + stats.cauchy(places[:, None], 0.2).logpdf(y).sum(axis=1)
case("two camps of a Cauchy", "m ~ normal(0, 50)\nw ~ normal(m, 1)\ny ~ cauchy(m, 0.2)", dict(y=y), ("m", 0, below(places, log, 0)))

# Labels that the data leaves no choice in, among those that it does.
y = rng.binomial(4, 0.35, 120) * (rng.random(120) < 0.6)
grid = middles(0, 1, 500)
log = sum(np.log(grid[:, None] * stats.binom(4, grid).pmf(seen) + (1 - grid[:, None]) * (seen == 0)) for seen in y)
case("occupied sites", "psi ~ uniform(0, 1)\np ~ uniform(0, 1)\nz[row] ~ bernoulli(psi)\ny ~ binomial(4, z[row] * p)", dict(y=y),
     ("psi", 0.6, below(grid, log, 0.6)))

with open("cases.json", "w") as out:
    out.write("[" + ",\n".join(map(json.dumps, cases)) + "]\n")
