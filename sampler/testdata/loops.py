"""Writes loops.json: where a plain NumPy loop ends up, for hand-nudged chains."""
import json
import numpy as np
from scipy import stats

y = np.array([4.1, 5.3, 3.8, 6.0, 5.1])
cases = []


def case(code, data, seed, start, nudge, height):
    rng, at, total, moves = np.random.default_rng(seed), np.array(list(start.values()), float), 0, 0
    for _ in range(2000):
        to = at + [rng.normal(0, nudge[k]) if k in nudge else (-1 if rng.random() < 0.5 else 1) for k in start]
        if height(*to) > -np.inf and np.log(rng.random()) < height(*to) - height(*at):
            at, moves = to, moves + 1
        total = total + at
    cases.append(dict(code=code, data=data, seed=seed, start=start, nudge=nudge,
                      last=at.tolist(), mean=(total / 2000).tolist(), moves=moves))


for seed in 0, 2**32 + 5, 2**64 - 1:
    case("p ~ beta(2, 2)\nheads ~ binomial(8, p)", dict(heads=3), seed, dict(p=0.9), dict(p=0.6), stats.beta(5, 7).logpdf)
case("y ~ normal(mu, sd)\nmu ~ normal(0, 10)\nsd ~ exponential(1)", dict(y=y.tolist()), 3, dict(mu=0, sd=1), dict(mu=0.5, sd=0.8),
     lambda mu, sd: stats.norm.logpdf(y, mu, sd).sum() - mu**2 / 200 - sd if sd > 0 else -np.inf)
case("n ~ poisson(10)\np ~ uniform(0, 1)\nk ~ binomial(n, p)", dict(k=6), 4, dict(n=8, p=0.5), dict(p=0.2),
     lambda n, p: stats.poisson.logpmf(n, 10) + stats.binom.logpmf(6, n, p) if 0 < p < 1 else -np.inf)

with open("loops.json", "w") as out:
    out.write("[" + ",\n".join(map(json.dumps, cases)) + "]\n")
