// Package dist describes the distributions that a model can use.
//
// Each is written in the expression language, with x for its value, so package
// formula compiles it along with the model and works out the constant parts once.
package dist

import (
	"slices"
	"strings"
)

// A Family is a distribution, with Stan's parameters.
type Family struct {
	Name   string
	Params []string
	// Whole says that its values are whole numbers.
	Whole bool
	// ListParam says that its parameter is one list, not a value per row.
	ListParam bool
	// LogHeight is the log density, or log mass, wherever the rules hold.
	// Beyond the authors' functions it may use lgamma, log1p and xlogy (x ln y).
	LogHeight string
	Rules     []Rule
	// Low and High bound its values. Each is empty where there is no bound.
	Low, High string
	// Centre and Spread say roughly where the values lie: around Centre, or with
	// a lower bound alone, about Spread above it. Empty means 0 and 1.
	Centre, Spread string
}

// A Rule is a condition on the parameters or the value.
type Rule struct {
	Holds string
	Needs string // completes "normal needs ..."
}

// Usage shows how the distribution is written, as in "normal(mean, sd)".
func (f *Family) Usage() string { return f.Name + "(" + strings.Join(f.Params, ", ") + ")" }

// Find returns the named distribution, or nil.
func Find(name string) *Family {
	if i := slices.IndexFunc(families, func(f Family) bool { return f.Name == name }); i >= 0 {
		return &families[i]
	}
	return nil
}

// Names lists the distributions.
func Names() []string {
	names := make([]string, len(families))
	for i, f := range families {
		names[i] = f.Name
	}
	return names
}

const (
	ln2       = "0.6931471805599453"
	lnPi      = "1.1447298858494002"
	lnSqrt2Pi = "0.9189385332046728"
)

var (
	positiveSD    = Rule{"sd > 0", "an sd above 0"}
	positiveScale = Rule{"scale > 0", "a scale above 0"}
	positiveRate  = Rule{"rate > 0", "a rate above 0"}
	chance        = Rule{"0 <= p <= 1", "a chance p from 0 to 1"}
	positive      = Rule{"x > 0", "a value above 0"}
	notNegative   = Rule{"x >= 0", "a value of 0 or more"}
	whole         = Rule{"x == round(x)", "a whole number"}
)

var families = []Family{{
	Name: "uniform", Params: []string{"lo", "hi"},
	LogHeight: "-log(hi - lo)",
	Rules:     []Rule{{"lo < hi", "lo below hi"}, {"lo <= x <= hi", "a value from lo to hi"}},
	Low:       "lo", High: "hi",
}, {
	Name: "normal", Params: []string{"mean", "sd"},
	LogHeight: "-0.5 * ((x - mean) / sd)^2 - log(sd) - " + lnSqrt2Pi,
	Rules:     []Rule{positiveSD},
	Centre:    "mean", Spread: "sd",
}, {
	Name: "student_t", Params: []string{"df", "mean", "scale"},
	// A wide prior takes df to where rounding swamps the difference of two lgammas,
	// so a series takes over.
	LogHeight: "(df < 1e4 ? lgamma((df + 1) / 2) - lgamma(df / 2) - (log(df) + " + lnPi + ") / 2 : -0.25 / df - " + lnSqrt2Pi + ")" +
		" - log(scale) - (df + 1) / 2 * log1p(((x - mean) / (scale * sqrt(df)))^2)",
	Rules:  []Rule{{"df > 0", "df above 0"}, positiveScale},
	Centre: "mean", Spread: "scale",
}, {
	Name: "cauchy", Params: []string{"mean", "scale"},
	LogHeight: "-log(1 + ((x - mean) / scale)^2) - log(scale) - " + lnPi,
	Rules:     []Rule{positiveScale},
	Centre:    "mean", Spread: "scale",
}, {
	Name: "lognormal", Params: []string{"mu", "sigma"},
	LogHeight: "-0.5 * ((log(x) - mu) / sigma)^2 - log(sigma) - log(x) - " + lnSqrt2Pi,
	Rules:     []Rule{{"sigma > 0", "a sigma above 0"}, positive},
	Low:       "0", Spread: "exp(mu)",
}, {
	Name: "exponential", Params: []string{"rate"},
	LogHeight: "log(rate) - rate * x",
	Rules:     []Rule{positiveRate, notNegative},
	Low:       "0", Spread: "1 / rate",
}, {
	Name: "gamma", Params: []string{"shape", "rate"},
	LogHeight: "shape * log(rate) - lgamma(shape) + (shape - 1) * log(x) - rate * x",
	Rules:     []Rule{{"shape > 0", "a shape above 0"}, positiveRate, positive},
	Low:       "0", Spread: "shape / rate",
}, {
	Name: "beta", Params: []string{"a", "b"},
	LogHeight: "lgamma(a + b) - lgamma(a) - lgamma(b) + (a - 1) * log(x) + (b - 1) * log(1 - x)",
	Rules:     []Rule{{"a > 0", "a above 0"}, {"b > 0", "b above 0"}, {"0 < x < 1", "a value between 0 and 1"}},
	Low:       "0", High: "1",
}, {
	Name: "half_normal", Params: []string{"sd"},
	LogHeight: "-0.5 * (x / sd)^2 - log(sd) + (" + ln2 + " - " + lnSqrt2Pi + ")",
	Rules:     []Rule{positiveSD, notNegative},
	Low:       "0", Spread: "sd",
}, {
	Name: "half_cauchy", Params: []string{"scale"},
	LogHeight: "-log(1 + (x / scale)^2) - log(scale) + (" + ln2 + " - " + lnPi + ")",
	Rules:     []Rule{positiveScale, notNegative},
	Low:       "0", Spread: "scale",
}, {
	Name:      "flat",
	LogHeight: "0",
}, {
	Name:      "half_flat",
	LogHeight: "0",
	Rules:     []Rule{positive},
	Low:       "0",
}, {
	Name: "bernoulli", Params: []string{"p"}, Whole: true,
	LogHeight: "xlogy(x, p) + xlogy(1 - x, 1 - p)",
	Rules:     []Rule{chance, {"x == 0 or x == 1", "a value of 0 or 1"}},
	Low:       "0", High: "1",
}, {
	Name: "binomial", Params: []string{"n", "p"}, Whole: true,
	LogHeight: "lgamma(n + 1) - lgamma(x + 1) - lgamma(n - x + 1) + xlogy(x, p) + xlogy(n - x, 1 - p)",
	Rules: []Rule{
		{"n == round(n) and n >= 0", "a whole number of trials n"}, chance, whole,
		{"0 <= x <= n", "a value from 0 to the number of trials"},
	},
	Low: "0", High: "n",
}, {
	Name: "poisson", Params: []string{"rate"}, Whole: true,
	LogHeight: "xlogy(x, rate) - rate - lgamma(x + 1)",
	Rules:     []Rule{{"rate >= 0", "a rate of 0 or more"}, whole, notNegative},
	Low:       "0", Spread: "rate + 0.5",
}, {
	Name: "categorical", Params: []string{"weights"}, Whole: true, ListParam: true,
	LogHeight: "log(weights[x]) - log(sum(weights))",
	Rules: []Rule{
		{"weights >= 0", "weights of 0 or more"}, {"max(weights) > 0", "a weight above 0"}, whole,
		{"1 <= x <= count(weights)", "a value from 1 to the number of weights"},
	},
	Low: "1", High: "count(weights)",
}}
