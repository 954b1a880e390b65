package formula

import "github.com/wander/wander/sampler/internal/portable"

var _ = define(
	operation{name: "sin", public: true, unary: portable.Sin, slopes: []string{"cos(a)"}},
	operation{name: "cos", public: true, unary: portable.Cos, slopes: []string{"-sin(a)"}},
)
