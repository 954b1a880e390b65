"""Writes piles.json: NumPy's and ArviZ's figures for walks that the test can repeat."""
import json
import arviz as az
import numpy as np
from arviz_stats.base import array_stats
from scipy.signal import lfilter
from scipy.special import logsumexp

shares = [0, 0.05, 0.333, 0.5, 0.95, 1]
cases = []
for walkers, steps, memory, apart, grain in [
    (4, 1000, 0.5, 0, 0), (2, 501, 0.9, 0, 0), (4, 2000, 0.998, 0, 0), (3, 400, 0.3, 2, 0), (4, 600, 0.8, 0, 2),
    (2, 300, -0.7, 0, 0), (2, 9, 0.5, 0, 0), (2, 4, 0, 0, 0), (1, 3000, 0.95, 0, 0),
    (4, 550_001, 0.9, 0.1, 0), (2, 1_100_000, 0.5, 0, 2),
]:
    x = lfilter([1], [1, -memory], np.random.default_rng(len(cases)).normal(size=(walkers, steps)))
    x[0] *= 1 + apart
    tied = grain > 0
    grain = grain or 2**-20  # or the last bit would decide whether the two middle draws tie when folded
    x = np.floor(x / grain) * grain
    values, counts = np.unique(x, return_counts=True)
    case = dict(walkers=walkers, steps=steps, memory=memory, apart=apart, grain=grain, shares=shares,
                quantiles=np.quantile(x, shares).tolist(), sd=x.std(ddof=1), mode=values[counts.argmax()],
                ess=float(az.ess(x, method="bulk")), tailESS=float(az.ess(x, method="tail", prob=0.05)),
                rhat=float(az.rhat(x)) if walkers > 1 else 0, mcse=float(az.mcse(x, method="mean")),
                hdi=array_stats.hdi(x.ravel(), 0.9).tolist(),
                autocorrelation=array_stats.autocorr(x).mean(axis=0)[:4].tolist())
    if steps > 100 and not tied:
        case["paretoK"] = float(array_stats.pareto_khat(np.exp(x / 4)))
    if 100 < steps < 10_000 and not tied:
        log_likelihood = -0.1 * (x.ravel() - 1) ** 2
        log_weights, k = array_stats.psislw(log_likelihood, r_eff=0.8)
        case["loo"] = [float(logsumexp(log_weights + log_likelihood)), float(k)]
    cases.append(case)

with open("piles.json", "w") as out:
    out.write("[" + ",\n".join(map(json.dumps, cases)) + "]\n")
