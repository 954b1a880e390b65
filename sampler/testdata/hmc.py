"""Writes hmc.json: the first steps of hand-set HMC, by the loop that docs/chains.md describes."""
import json
import numpy as np

cases = []


def case(code, data, seed, start, step_size, leapfrogs, height, gradient):
    rng, at, path = np.random.default_rng(seed), np.array(list(start.values()), float), []
    for _ in range(100):
        m, to = rng.normal(size=len(at)), at
        old = m @ m / 2 - height(*at)
        for _ in range(leapfrogs):
            m = m + step_size / 2 * np.array(gradient(*to))
            to = to + step_size * m
            new = np.inf
            if height(*to) == -np.inf:
                break
            m = m + step_size / 2 * np.array(gradient(*to))
            new = m @ m / 2 - height(*to)
            if new - old >= 1000:
                break
        if np.log(rng.random()) < old - new:
            at = to
        path.append([float(f"{x:.13g}") for x in at])
    cases.append(dict(code=code, data=data, seed=seed, start=start, stepSize=step_size, leapfrogs=leapfrogs, path=path))


case("p ~ uniform(0, 1)\nheads ~ binomial(8, p)", dict(heads=1), 7, dict(p=0.5), 0.07, 4,
     lambda p: np.log(p) + 7 * np.log(1 - p) if 0 < p < 1 else -np.inf, lambda p: [1 / p - 7 / (1 - p)])
y = np.array([4.1, 5.3, 3.8, 6.0, 5.1])
case("y ~ normal(mu, sd)\nmu ~ normal(0, 10)\nsd ~ exponential(1)", dict(y=y.tolist()), 3, dict(mu=4, sd=1), 0.1, 7,
     lambda mu, sd: -((y - mu) ** 2).sum() / (2 * sd**2) - 5 * np.log(sd) - mu**2 / 200 - sd if sd > 0 else -np.inf,
     lambda mu, sd: [(y - mu).sum() / sd**2 - mu / 100, ((y - mu) ** 2).sum() / sd**3 - 5 / sd - 1])
case("a ~ normal(0, 1)\nb ~ normal(a, 0.2)", {}, 2**40, dict(a=-2, b=-1), 0.25, 10,
     lambda a, b: -(a**2) / 2 - (b - a) ** 2 / 0.08, lambda a, b: [-a + (b - a) / 0.04, (a - b) / 0.04])

with open("hmc.json", "w") as out:
    out.write("[" + ",\n".join(map(json.dumps, cases)) + "]\n")
