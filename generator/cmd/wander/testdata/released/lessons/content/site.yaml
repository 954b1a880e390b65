title: MCMC, on foot
description: Short, hands-on lessons about Markov chain Monte Carlo.
language: en
