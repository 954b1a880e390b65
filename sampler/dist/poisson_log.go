package dist

// A poisson, by the log of its rate.
var _ = define(Family{
	Name: "poisson_log", Params: []string{"log_rate"}, Whole: true, Means: "poisson(exp(log_rate))",
})
