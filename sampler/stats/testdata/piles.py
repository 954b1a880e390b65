"""Writes piles.json: NumPy's and ArviZ's figures for walks that the test can repeat."""
import json
import arviz as az
import numpy as np

shares = [0, 0.05, 0.333, 0.5, 0.95, 1]
cases = []
for walkers, steps, memory, apart, grain in [
    (4, 1000, 0.5, 0, 0), (2, 501, 0.9, 0, 0), (4, 2000, 0.998, 0, 0), (3, 400, 0.3, 2, 0), (4, 600, 0.8, 0, 2),
    (2, 300, -0.7, 0, 0), (2, 9, 0.5, 0, 0), (2, 4, 0, 0, 0), (1, 3000, 0.95, 0, 0),
]:
    x = np.random.default_rng(len(cases)).normal(size=(walkers, steps))
    for t in range(1, steps):
        x[:, t] += memory * x[:, t - 1]
    x[0] *= 1 + apart
    grain = grain or 2**-20  # or the last bit would decide whether the two middle draws tie when folded
    x = np.floor(x / grain) * grain
    cases.append(dict(walkers=walkers, steps=steps, memory=memory, apart=apart, grain=grain, shares=shares,
                      quantiles=np.quantile(x, shares).tolist(), sd=x.std(ddof=1), ess=float(az.ess(x, method="bulk")),
                      rhat=float(az.rhat(x)) if walkers > 1 else 0))

with open("piles.json", "w") as out:
    out.write("[" + ",\n".join(map(json.dumps, cases)) + "]\n")
