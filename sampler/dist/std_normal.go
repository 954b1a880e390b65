package dist

// The normal with mean 0 and sd 1.
var _ = define(Family{
	Name: "std_normal", Means: "normal(0, 1)",
})
