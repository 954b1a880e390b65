"""Prints line.json: what ArviZ makes of a hand-nudged chain, which NumPy can walk too."""
import json

import arviz as az
import numpy as np
from arviz_stats.base import array_stats
from scipy.special import logsumexp
from scipy.stats import norm

x = np.arange(12.0)
y = np.array([0.3, 1.9, 1.4, 3.6, 3.1, 5.9, 5.2, 7.7, 7.1, 9.8, 9.3, 12.4])
seed, steps, burn, walkers = 5, 4000, 1000, 2


def log_height(a, b, sd):
    return norm.logpdf(a, 0, 5) + norm.logpdf(b, 0, 5) + norm.logpdf(y, a + b * x, sd).sum()


def walk(k, sd=1):
    rng = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=[k] if k else []))
    here, path = np.array([0.0, 1.0]), []
    for _ in range(steps):
        there = here + np.array([0.5, 0.08]) * rng.normal(size=2)
        if np.log(rng.random()) < log_height(*there, sd) - log_height(*here, sd):
            here = there
        path.append(here)
    return np.array(path[burn:])


draws = np.array([walk(k) for k in range(walkers)])
a, b = draws[..., 0], draws[..., 1]
line = a[..., None] + b[..., None] * x
rows = norm.logpdf(y, line, 1)
data = az.from_dict({"posterior": {"a": a, "b": b}, "log_likelihood": {"y": rows}})
wide = np.array([walk(k, 2) for k in range(walkers)])
other = az.from_dict({"posterior": {"a": wide[..., 0], "b": wide[..., 1]},
                      "log_likelihood": {"y": norm.logpdf(y, wide[..., :1] + wide[..., 1:] * x, 2)}})
compared = az.compare({"c": data, "wide": other}, round_to="none")
print(json.dumps({"data": {"x": x.tolist(), "y": y.tolist()}, "figures": {
    "loo(c)": [az.loo(data).elpd],
    "se(loo(c))": [float(az.loo(data).se)],
    "loo(c) - loo(wide)": [float(compared.elpd["c"] - compared.elpd["wide"])],
    "se(loo(c) - loo(wide))": [float(compared.dse["wide"])],
    "waic(c)": [(logsumexp(rows, (0, 1), b=1 / a.size) - rows.var((0, 1))).sum()],  # as ArviZ had it before 1.0
    "hdi(c.b, 0.9)": array_stats.hdi(b.ravel(), 0.9).tolist(),
    "mcse(c.b)": [float(az.mcse(b))],
    "ess_tail(c.a)": [float(az.ess(a, method="tail", prob=0.05))],
    "acf(c.a, [0, 1, 20])": array_stats.autocorr(a).mean(0)[[0, 1, 20]].tolist(),
    "var(c.b)": [b.var(ddof=1)],
    "mean(c.a[c.b > 1])": [a[b > 1].mean()],
    "mean(c.line)": line.mean((0, 1)).tolist(),
    "quantile(c.line - m.y, 0.9)": np.quantile(line - y, 0.9, axis=(0, 1)).tolist(),
    "share(c.line > m.y)[m.x > 8]": (line > y).mean((0, 1))[x > 8].tolist(),
    "sd(c.line[c.a > 0])": line[a > 0].std(0, ddof=1).tolist(),
}}))
