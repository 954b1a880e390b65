"""Writes scattered.json: the last draw of hand-nudged chains with no full start, as the
first release (commit 8d1253d) gives it. Usage: python scattered.py PATH_TO_THAT_WANDER"""

import json
import pathlib
import subprocess
import sys
import tempfile

LINE = "a ~ normal(0, 5); b ~ cauchy(0, 2.5); "
GROUPS = "a ~ flat(); tau ~ half_cauchy(1); "
# Each model, with its nudged unknowns and any start.
MODELS = [
    (LINE + "yes ~ bernoulli(inv_logit(a + b * x))", "a b", {}),
    (LINE + "k ~ binomial(6, inv_logit(a + b * x))", "a b", {"a": 0.5}),
    (LINE + "k ~ poisson(exp(a + b * x) * g)", "a b", {}),
    (LINE + "s ~ cauchy(0, 5); y ~ normal(a + b * (x - mean(x)), s)", "a b s", {}),
    (LINE + "s ~ uniform(0, 10); y ~ normal(a + b * x, s * sqrt(g))", "a b s", {"s": 1}),
    (LINE + "nu ~ gamma(2, 0.1); y ~ student_t(nu, a + b * x, 1)", "a b nu", {}),
    (LINE + "y ~ cauchy(a^2 + b * x, 1)", "a b", {}),
    (LINE + "s ~ exponential(1); y ~ gamma(s, s / exp(a + b * x))", "a b s", {}),
    (LINE + "s ~ lognormal(0, 1); m ~ poisson(2); y ~ lognormal(g > m ? a : b, s)", "a b s", {}),
    ("p ~ beta(2, 3); on ~ categorical([1, 2]); yes ~ bernoulli(p / on)", "p", {}),
    (GROUPS + "z[g] ~ normal(a, tau); y ~ normal(z[g], 1)", "a tau z", {}),
    (GROUPS + "z[g] ~ normal(0, 1); k ~ poisson(exp(a + tau * z[g]))", "a tau z", {}),
]


def columns(rows):
    """The same as scatteredData in scattered_test.go."""
    k = [(i * i % 7 + i * 37 % 199 // 40) // 2 for i in range(rows)]
    return {
        "x": [(i * 37 % 199 - 99) / 100 for i in range(rows)],
        "g": [1 + i % 4 for i in range(rows)],
        "k": k,
        "yes": [min(1, n // 2) for n in k],
        "y": [(1 + 10 * n + i % 9) / 16 for i, n in enumerate(k)],
    }


cases = []
with tempfile.TemporaryDirectory() as site:
    page = pathlib.Path(site, "a.md")
    for seed, (code, nudged, start) in enumerate(MODELS):
        for rows in 20, 900, 2500:
            code, nudge = code.replace("; ", "\n"), dict.fromkeys(nudged.split(), 0.05)
            chain = {"model": "m", "seed": seed, "steps": 20, "walkers": 2, "rough": True, "nudge": nudge, "start": start}
            front = {"models": {"m": {"code": code, "data": columns(rows)}}, "chains": {"c": chain}}
            page.write_text(f"---\n{json.dumps(front)}\n---\n")
            draws = subprocess.check_output([sys.argv[1], "draws", page, "c", "--cache", f"{site}/.cache"], text=True)
            last = [float(x) for x in draws.split()[-1].split(",")[2:]]
            cases.append(json.dumps({"Code": code, "Rows": rows, "Seed": seed, "Nudge": nudge, "Start": start, "Last": last}))
pathlib.Path(__file__).with_suffix(".json").write_text("[\n" + ",\n".join(cases) + "\n]\n")
