package dist

// The same height everywhere. It is improper, and so has no draws.
var _ = define(Family{
	Name: "flat", Maths: "Flat",
	LogHeight: "0",
	Concave:   []string{"x"},
})
