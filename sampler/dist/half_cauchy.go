package dist

var _ = define(Family{
	Name: "half_cauchy", Params: []string{"scale"},
	LogHeight: "-log(1 + (x / scale)^2) - log(scale) + (" + ln2 + " - " + lnPi + ")",
	Rules:     []Rule{positiveScale, notNegative},
	Low:       "0", Spread: "scale",
})
