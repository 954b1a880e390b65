package dist

// A bernoulli, by its log odds.
var _ = define(Family{
	Name: "bernoulli_logit", Params: []string{"log_odds"}, Whole: true, Means: "bernoulli(inv_logit(log_odds))",
})
