package dist

var _ = define(Family{
	Name: "bernoulli", Params: []string{"p"}, Whole: true,
	LogHeight: "xlogy(x, p) + xlogy(1 - x, 1 - p)",
	Rules:     []Rule{chance, {"x == 0 or x == 1", "a value of 0 or 1"}},
	Low:       "0", High: "1",
})
