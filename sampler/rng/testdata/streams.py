"""Writes streams.json: the first draws of NumPy's streams, and a sum of many normals."""
import json
import numpy as np

cases = []
for seed, branch in (0, 0), (7, 0), (2**32, 0), (2**64 - 1, 0), (7, 1), (2**40, 63):
    rng = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=[branch] if branch else []))
    uniforms, normals = rng.random(3), rng.normal(size=200_000)
    cases.append(dict(seed=seed, branch=branch, uniforms=uniforms.tolist(), last=normals[-1], cubes=(normals**3).sum()))

with open("streams.json", "w") as out:
    out.write("[" + ",\n".join(map(json.dumps, cases)) + "]\n")
