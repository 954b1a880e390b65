package dist

import "github.com/wander/wander/sampler/rng"

// Every value from lo to hi is as likely as the next.
var _ = define(Family{
	Name: "uniform", Params: []string{"lo", "hi"}, Maths: "Uniform",
	LogHeight: "-log(hi - lo)",
	Rules:     []Rule{{"lo < hi", "lo below hi"}, fromLoToHi},
	Low:       "lo", High: "hi",
	Below:   "log(x - lo) - log(hi - lo)",
	Typical: []string{"(lo + hi) / 2"},
	Draw:    draw2(func(r rng.Stream, lo, hi float64) float64 { return lo + float64((hi-lo)*r.Uniform()) }),
	Rescale: "lo + (hi - lo) * x", Standard: map[string]float64{"lo": 0, "hi": 1},
	Concave: []string{"x"},
})
