package dist

// A binomial, by the log odds of each trial.
var _ = define(Family{
	Name: "binomial_logit", Params: []string{"n", "log_odds"}, Whole: true, Means: "binomial(n, inv_logit(log_odds))",
})
