"""Times the Metropolis loop that a lesson's reader would write in NumPy."""
import time

import numpy as np

STEPS = 100_000

sales = np.loadtxt("content/sales.csv", delimiter=",", skiprows=1)
features, prices = np.c_[np.ones(len(sales)), sales[:, :3]], sales[:, 3]
prior_mean, prior_sd = np.array([3e5, 8e3, 35e3, -7e3]), np.array([15e4, 4e3, 2e4, 5e3])


def coin(p):
    return 3 * np.log(p) + 5 * np.log(1 - p) if 0 < p < 1 else -np.inf


def houses(weights):
    misses, offsets = (prices - features @ weights) / 6e4, (weights - prior_mean) / prior_sd
    return -(misses @ misses + offsets @ offsets) / 2


def steps_per_second(log_height, here, nudge):
    rng, path, began = np.random.default_rng(7), [], time.perf_counter()
    height, size = log_height(here), np.shape(here) or None
    for _ in range(STEPS):
        there = here + nudge * rng.standard_normal(size)
        proposed = log_height(there)
        if proposed > -np.inf and np.log(rng.random()) < proposed - height:
            here, height = there, proposed
        path.append(here)
    return STEPS / (time.perf_counter() - began)


print("NumPyCoin", steps_per_second(coin, 0.5, 0.12), "steps/s")
print("NumPyHouses", steps_per_second(houses, np.array([15e4, 3e3, 1e4, 0]), np.array([15e3, 400, 3e3, 400])), "steps/s")
