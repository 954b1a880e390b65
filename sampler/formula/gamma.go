package formula

import "github.com/wander/wander/sampler/internal/portable"

var _ = define(
	operation{name: "lgamma", public: true, unary: portable.Lgamma, slopes: []string{"digamma(a)"}},
	operation{name: "digamma", unary: portable.Digamma, slopes: []string{noSlope}},
)
