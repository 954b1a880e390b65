package dist

var _ = define(Family{
	Name: "cauchy", Params: []string{"mean", "scale"},
	LogHeight: "-log(1 + ((x - mean) / scale)^2) - log(scale) - " + lnPi,
	Rules:     []Rule{positiveScale},
	Centre:    "mean", Spread: "scale",
})
