package dist

var _ = define(Family{
	Name:      "flat",
	LogHeight: "0",
})
