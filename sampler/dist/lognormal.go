package dist

var _ = define(Family{
	Name: "lognormal", Params: []string{"mu", "sigma"},
	LogHeight: "-0.5 * ((log(x) - mu) / sigma)^2 - log(sigma) - log(x) - " + lnSqrt2Pi,
	Rules:     []Rule{{"sigma > 0", "a sigma above 0"}, positive},
	Low:       "0", Spread: "exp(mu)",
})
