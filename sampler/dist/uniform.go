package dist

var _ = define(Family{
	Name: "uniform", Params: []string{"lo", "hi"},
	LogHeight: "-log(hi - lo)",
	Rules:     []Rule{{"lo < hi", "lo below hi"}, {"lo <= x <= hi", "a value from lo to hi"}},
	Low:       "lo", High: "hi",
})
