package dist

var _ = define(Family{
	Name: "binomial", Params: []string{"n", "p"}, Whole: true,
	LogHeight: "lgamma(n + 1) - lgamma(x + 1) - lgamma(n - x + 1) + xlogy(x, p) + xlogy(n - x, 1 - p)",
	Rules: []Rule{
		{"n == round(n) and n >= 0", "a whole number of trials n"}, chance, whole,
		{"0 <= x <= n", "a value from 0 to the number of trials"},
	},
	Low: "0", High: "n",
})
