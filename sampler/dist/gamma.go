package dist

var _ = define(Family{
	Name: "gamma", Params: []string{"shape", "rate"},
	LogHeight: "shape * log(rate) - lgamma(shape) + (shape - 1) * log(x) - rate * x",
	Rules:     []Rule{{"shape > 0", "a shape above 0"}, positiveRate, positive},
	Low:       "0", Spread: "shape / rate",
})
