package dist

var _ = define(Family{
	Name: "categorical", Params: []string{"weights"}, Whole: true, ListParam: true,
	LogHeight: "log(weights[x]) - log(sum(weights))",
	Rules: []Rule{
		{"weights >= 0", "weights of 0 or more"}, {"max(weights) > 0", "a weight above 0"}, whole,
		{"1 <= x <= count(weights)", "a value from 1 to the number of weights"},
	},
	Low: "1", High: "count(weights)",
})
