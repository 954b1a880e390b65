package dist

import (
	"math"

	"github.com/wander/wander/sampler/rng"
)

// Student's t: a bell with tails that fall as the power -(df + 1).
var _ = define(Family{
	Name: "student_t", Params: []string{"df", "mean", "scale"}, Maths: "StudentT",
	LogHeight: studentPeak + " - log(scale) - (df + 1) / 2 * log1p(((x - mean) / (scale * sqrt(df)))^2)",
	Rules:     []Rule{{"df > 0", "df above 0"}, positiveScale},
	Centre:    "mean", Spread: "scale",
	Below: standardised(studentBelow, "(x - mean) / scale"), Above: standardised(studentBelow, "(mean - x) / scale"),
	Typical: []string{"mean"},
	Draw: draw3(func(r rng.Stream, df, mean, scale float64) float64 {
		return mean + float64(scale*(r.Normal()/math.Sqrt(gamma(r, df/2)*2/df)))
	}),
	Rescale: "mean + scale * x", Standard: map[string]float64{"mean": 0, "scale": 1},
})

const (
	// A wide prior takes df to where rounding swamps the difference of two lgammas,
	// so a series takes over.
	studentPeak = "(df < 1e4 ? lgamma((df + 1) / 2) - lgamma(df / 2) - (log(df) + " + lnPi + ") / 2 : -0.25 / df - " + lnSqrt2Pi + ")"
	studentTail = "(log_beta_i(df / 2, 0.5, df / (df + z^2)) - " + ln2 + ")"
	// The tail's formula has no slope at the very centre, where a half-t is cut.
	studentBelow = "df > 1e7 ? log_phi(z) : abs(z) < 1e-4 ? log(0.5 + z * exp(" + studentPeak + ")) : z < 0 ? " + studentTail + " : log_diff_exp(0, " + studentTail + ")"
)
