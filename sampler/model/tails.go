package model

import (
	"math"
	"slices"

	"github.com/wander/wander/sampler/internal/portable"
)

// flared is nearly straight within 2 of zero and exponential beyond: 2 sinh(t / 2).
// It turns a tail that falls as a power, which no walker gets far into, into one
// that falls exponentially.
var flared = link{"exp(t / 2) - exp(-t / 2)", "log_sum_exp(t / 2, -t / 2) - log(2)", "", func(x float64) float64 {
	half := math.Abs(x) / 2
	return math.Copysign(2*portable.Log(half+math.Sqrt(float64(half*half)+1)), x)
}}

// heavyTailed reports whether an unknown's prior has such a tail, and every line
// that reads it could leave that tail standing. Where the data cuts the tail off,
// flaring would only bend the posterior's ridges.
func (m *Model) heavyTailed(s *statement) bool {
	heavy := []string{"cauchy", "student_t"}
	if m.source.frozen || !slices.Contains(heavy, s.family.Name) {
		return false
	}
	return !slices.ContainsFunc(m.statements, func(other *statement) bool {
		return other.family != nil && other.observes() && !slices.Contains(append(heavy, "bernoulli", "binomial"), other.family.Name) &&
			slices.Contains(m.reads(other.right), s)
	})
}
