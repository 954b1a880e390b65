# Eight coins: shared by the home page and the sketchbook.
models:
  coin:
    data: {heads: 3, flips: 8}
    code: |
      p ~ uniform(0, 1)
      heads ~ binomial(flips, p)
    show:
      p: {label: "P, the chance of heads", format: "0.00"}

chains:
  walk: {model: coin, rng: numpy, seed: 7, steps: 4000, burn: 1000, start: {p: 0.5}, nudge: {p: 0.12}}
