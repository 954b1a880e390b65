"""Writes heights.json: SciPy's log density of each distribution, null where it is zero."""
import json
import numpy as np
from scipy import stats

real, whole = [-3.5, 0.02, 0.7, 4, 250], [-1, 0, 1, 3, 9, 400]
families = [
    ("uniform", lambda lo, hi: stats.uniform(lo, hi - lo), [[0, 1], [-4, 300]]),
    ("normal", stats.norm, [[0, 1], [100, 0.5]]),
    ("student_t", stats.t, [[1, 0, 1], [7.5, 2, 30], [9999, 0, 2], [1e4, 0, 2], [1e18, 1, 3]]),
    ("cauchy", stats.cauchy, [[0, 1], [-2, 0.1]]),
    ("lognormal", lambda mu, sigma: stats.lognorm(sigma, scale=np.exp(mu)), [[0, 1], [3, 0.2]]),
    ("exponential", lambda rate: stats.expon(scale=1 / rate), [[1], [0.03]]),
    ("gamma", lambda shape, rate: stats.gamma(shape, scale=1 / rate), [[1, 1], [0.3, 2], [50, 0.2]]),
    ("beta", stats.beta, [[1, 1], [0.5, 0.5], [40, 6]]),
    ("half_normal", lambda sd: stats.halfnorm(scale=sd), [[1], [20]]),
    ("half_cauchy", lambda scale: stats.halfcauchy(scale=scale), [[1], [2.5]]),
    ("bernoulli", stats.bernoulli, [[0.3], [0], [1]]),
    ("binomial", stats.binom, [[8, 0.4], [9, 1], [3, 0], [10000, 0.03]]),
    ("poisson", stats.poisson, [[2.5], [0], [380]]),
]
cases = []
for name, family, settings in families:
    for args in settings:
        d = family(*args)
        x = whole if hasattr(d, "pmf") else real
        logs = d.logpmf(x) if x is whole else d.logpdf(x)
        cases.append(dict(name=name, args=args, x=x, logs=[v if np.isfinite(v) else None for v in logs]))

with open("heights.json", "w") as out:
    out.write("[" + ",\n".join(map(json.dumps, cases)) + "]\n")
