package dist

var _ = define(Family{
	Name:      "half_flat",
	LogHeight: "0",
	Rules:     []Rule{positive},
	Low:       "0",
})
