package dist

// The same height at every positive value. It is improper, and so has no draws.
var _ = define(Family{
	Name: "half_flat", Maths: "HalfFlat",
	LogHeight: "0",
	Rules:     []Rule{positive},
	Low:       "0",
	Concave:   []string{"x"},
})
