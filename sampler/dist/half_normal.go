package dist

var _ = define(Family{
	Name: "half_normal", Params: []string{"sd"},
	LogHeight: "-0.5 * (x / sd)^2 - log(sd) + (" + ln2 + " - " + lnSqrt2Pi + ")",
	Rules:     []Rule{positiveSD, notNegative},
	Low:       "0", Spread: "sd",
})
