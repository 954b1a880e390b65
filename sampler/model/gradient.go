package model

import (
	"math"

	"github.com/wander/wander/sampler/formula"
)

// Gradient returns the log height at Point, as Log does, and writes its derivative
// by each coordinate. That is 0 for a whole number, and wherever the height is
// zero. The first call compiles it, and later ones allocate nothing.
func (h *Height) Gradient(dst []float64) (logHeight float64) {
	if h.differentiate == nil {
		h.compileGradient()
	}
	if logHeight = h.Log(); math.IsInf(logHeight, -1) {
		clear(dst)
		return logHeight
	}
	h.differentiate()
	for j, slope := range h.slopes {
		dst[j] = *slope
	}
	return logHeight
}

func (h *Height) compileGradient() {
	inputs := make([]*formula.Operand, len(h.stretches))
	for i, s := range h.stretches {
		if inputs[i] = s.input; s.whole {
			inputs[i] = formula.Input([]float64{0}, nil) // on which nothing depends
		}
	}
	var slopes [][]float64
	h.differentiate, slopes = h.total.Differentiate(inputs)
	h.slopes = make([]*float64, len(h.Point))
	for i, s := range h.stretches {
		for k := range s.members {
			h.slopes[s.first+k] = &slopes[i][k%len(slopes[i])]
		}
	}
}
