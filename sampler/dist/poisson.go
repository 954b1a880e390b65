package dist

var _ = define(Family{
	Name: "poisson", Params: []string{"rate"}, Whole: true,
	LogHeight: "xlogy(x, rate) - rate - lgamma(x + 1)",
	Rules:     []Rule{{"rate >= 0", "a rate of 0 or more"}, whole, notNegative},
	Low:       "0", Spread: "rate + 0.5",
})
