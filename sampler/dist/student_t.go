package dist

var _ = define(Family{
	Name: "student_t", Params: []string{"df", "mean", "scale"},
	// A wide prior takes df to where rounding swamps the difference of two lgammas,
	// so a series takes over.
	LogHeight: "(df < 1e4 ? lgamma((df + 1) / 2) - lgamma(df / 2) - (log(df) + " + lnPi + ") / 2 : -0.25 / df - " + lnSqrt2Pi + ")" +
		" - log(scale) - (df + 1) / 2 * log1p(((x - mean) / (scale * sqrt(df)))^2)",
	Rules:  []Rule{{"df > 0", "df above 0"}, positiveScale},
	Centre: "mean", Spread: "scale",
})
