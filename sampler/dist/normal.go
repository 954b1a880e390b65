package dist

var _ = define(Family{
	Name: "normal", Params: []string{"mean", "sd"},
	LogHeight: "-0.5 * ((x - mean) / sd)^2 - log(sd) - " + lnSqrt2Pi,
	Rules:     []Rule{positiveSD},
	Centre:    "mean", Spread: "sd",
})
