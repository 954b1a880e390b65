"""Writes heights.json: SciPy's log density of each distribution (null where it is zero),
and its CDF at some of its own quantiles."""
import json
import numpy as np
from scipy import special, stats

real, whole = [-3.5, 0.02, 0.7, 4, 250], [-1, 0, 1, 3, 9, 400]
families = [
    ("uniform", lambda lo, hi: stats.uniform(lo, hi - lo), [[0, 1], [-4, 300]]),
    ("normal", stats.norm, [[0, 1], [100, 0.5]]),
    ("std_normal", stats.norm, [[]]),
    ("student_t", stats.t, [[1, 0, 1], [7.5, 2, 30], [9999, 0, 2], [1e4, 0, 2], [1e18, 1, 3]]),
    ("cauchy", stats.cauchy, [[0, 1], [-2, 0.1]]),
    ("double_exponential", stats.laplace, [[0, 1], [3, 20]]),
    ("logistic", stats.logistic, [[0, 1], [3, 20]]),
    ("lognormal", lambda mu, sigma: stats.lognorm(sigma, scale=np.exp(mu)), [[0, 1], [3, 0.2]]),
    ("exponential", lambda rate: stats.expon(scale=1 / rate), [[1], [0.03]]),
    ("gamma", lambda shape, rate: stats.gamma(shape, scale=1 / rate), [[1, 1], [0.3, 2], [50, 0.2]]),
    ("inv_gamma", lambda shape, scale: stats.invgamma(shape, scale=scale), [[0.5, 1], [12, 3]]),
    ("weibull", lambda shape, scale: stats.weibull_min(shape, scale=scale), [[0.5, 2], [3, 40]]),
    ("beta", stats.beta, [[1, 1], [0.5, 0.5], [40, 6]]),
    ("half_normal", lambda sd: stats.halfnorm(scale=sd), [[1], [20]]),
    ("half_cauchy", lambda scale: stats.halfcauchy(scale=scale), [[1], [2.5]]),
    ("bernoulli", stats.bernoulli, [[0.3], [0], [1]]),
    ("bernoulli_logit", lambda a: stats.bernoulli(special.expit(a)), [[-1.5], [3]]),
    ("binomial", stats.binom, [[8, 0.4], [9, 1], [3, 0], [10000, 0.03]]),
    ("binomial_logit", lambda n, a: stats.binom(n, special.expit(a)), [[12, -0.5]]),
    ("beta_binomial", stats.betabinom, [[12, 0.5, 2], [500, 30, 8], [10, 2e6, 3e6]]),
    ("poisson", stats.poisson, [[2.5], [0], [40], [380]]),
    ("poisson_log", lambda a: stats.poisson(np.exp(a)), [[-1], [5]]),
    ("neg_binomial_2", lambda mean, phi: stats.nbinom(phi, phi / (mean + phi)), [[3, 0.5], [200, 7], [4, 2e6]]),
    ("discrete_uniform", lambda lo, hi: stats.randint(lo, hi + 1), [[1, 6], [-3, 400], [3, 3]]),
]
shares = np.array([0.002, 0.03, 0.2, 0.4, 0.5, 0.7, 0.9, 0.995])


def case(name, args, tail, x, logs, at, cdf):
    return dict(name=name, args=args, tail=tail, x=x, logs=[v if np.isfinite(v) else None for v in logs], at=list(at), cdf=list(cdf))


def is_whole(d):
    return hasattr(d, "pmf")


def log_height(d, x):
    return d.logpmf(x) if is_whole(d) else d.logpdf(x)


def truncated(name, args, d, low, high):
    below = -np.inf if low is None else low - is_whole(d)
    top = np.inf if high is None else high
    far = d.cdf(below) > 0.5
    kept = d.sf(below) - d.sf(top) if far else d.cdf(top) - d.cdf(below)
    at = d.isf(d.sf(below) - shares * kept) if far else d.ppf(d.cdf(below) + shares * kept)
    cdf = (d.sf(below) - d.sf(at) if far else d.cdf(at) - d.cdf(below)) / kept
    x = np.array([*at[::3], *(whole if is_whole(d) else real)])
    logs = np.where((x > below) & (x <= top), log_height(d, x) - np.log(kept), -np.inf)
    tail = " T[%s, %s]" % tuple("" if end is None else repr(float(end)) for end in (low, high))
    return case(name, args, tail, list(x), logs, at, cdf)


cases = []
for name, family, settings in families:
    for args in settings:
        d = family(*args)
        x, at = whole if is_whole(d) else real, d.ppf(shares)
        cases.append(case(name, args, "", x, log_height(d, x), at, d.cdf(at)))
    args = settings[0]
    d = family(*args)
    for ends in [(0.5, None), (None, 0.3), (0.1, 0.8), (0.9999, None), (0.9, 0.999)]:
        cases.append(truncated(name, args, d, *[end and d.ppf(end) for end in ends]))
cases.append(truncated("normal", [0, 1], stats.norm(), 30, None))
cases.append(truncated("normal", [0, 1], stats.norm(), 20, 20.1))
cases.append(truncated("student_t", [3, 0, 2], stats.t(3, 0, 2), 0, None))

with open("heights.json", "w") as out:
    out.write("[\n" + ",\n".join(json.dumps(c) for c in cases) + "\n]\n")
