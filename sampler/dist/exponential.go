package dist

var _ = define(Family{
	Name: "exponential", Params: []string{"rate"},
	LogHeight: "log(rate) - rate * x",
	Rules:     []Rule{positiveRate, notNegative},
	Low:       "0", Spread: "1 / rate",
})
