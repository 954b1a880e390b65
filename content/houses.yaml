# Forty house sales: shared by the islands lesson and the workbench.
models:
  house:
    data: sales.csv
    code: |
      base ~ normal(300000, 150000)
      per_sqm ~ normal(8000, 4000)
      per_bed ~ normal(35000, 20000)
      per_km ~ normal(-7000, 5000)
      noise = 60000
      expected = base + per_sqm * sqm + per_bed * beds + per_km * km
      price ~ normal(expected, noise)
      sale = simulate(price)
    show:
      base: {label: Base price, format: "$0,0k"}
      per_sqm: {label: Price per square metre, format: "$0,0"}
      per_bed: {label: Price per bedroom, format: "$0,0"}
      per_km: {label: Price per km from the city, format: "$0,0"}
      noise: {format: "$0,0"}
      expected: {label: Average price of such a house, format: "$0,0k"}
      sale: {label: Price of one such house, format: "$0,0k"}
      price: {label: Sale price, format: "$0,0"}
      sqm: {label: Size (sqm)}
      beds: {label: Bedrooms}
      km: {label: Distance (km)}

chains:
  short:
    model: house
    rng: mulberry32
    seed: 11
    steps: 3000
    burn: 500
    start: {base: 150000, per_sqm: 3000, per_bed: 10000, per_km: 0}
    nudge: {base: 15000, per_sqm: 400, per_bed: 3000, per_km: 400}
    rough: true
  long: {like: short, steps: 30000}
  tuned: {model: house, seed: 1}

let:
  # The weights that the sales were made from.
  true_base: 300000
  true_per_sqm: 7500
  true_per_bed: 40000
  true_per_km: -8000
  sales: count(house.price)
  # Whether each of them lies inside the short chain's 90% range.
  truth_inside: >-
    quantile(short.base, 0.05) < true_base < quantile(short.base, 0.95) and
    quantile(short.per_sqm, 0.05) < true_per_sqm < quantile(short.per_sqm, 0.95) and
    quantile(short.per_bed, 0.05) < true_per_bed < quantile(short.per_bed, 0.95) and
    quantile(short.per_km, 0.05) < true_per_km < quantile(short.per_km, 0.95)
  short_worth: "[ess(short.base), ess(short.per_sqm), ess(short.per_bed), ess(short.per_km)]"
  long_worth: "[ess(long.base), ess(long.per_sqm), ess(long.per_bed), ess(long.per_km)]"
