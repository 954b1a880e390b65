package formula

import "github.com/wander/wander/sampler/internal/portable"

// The standard normal CDF, and its log.
var _ = define(
	operation{name: "Phi", public: true, unary: func(z float64) float64 { return portable.Exp(portable.LogPhi(z)) }, slopes: []string{"exp(" + logBell + ")"}},
	operation{name: "log_phi", unary: portable.LogPhi, slopes: []string{"exp(" + logBell + " - y)"}},
)

const logBell = "-a * a / 2 - 0.9189385332046728"
