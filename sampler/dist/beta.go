package dist

var _ = define(Family{
	Name: "beta", Params: []string{"a", "b"},
	LogHeight: "lgamma(a + b) - lgamma(a) - lgamma(b) + (a - 1) * log(x) + (b - 1) * log(1 - x)",
	Rules:     []Rule{{"a > 0", "a above 0"}, {"b > 0", "b above 0"}, {"0 < x < 1", "a value between 0 and 1"}},
	Low:       "0", High: "1",
})
