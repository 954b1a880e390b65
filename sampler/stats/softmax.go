package stats

import "github.com/wander/wander/sampler/internal/portable"

// Softmax turns logs into shares that add up to 1, and returns the log of their sum.
func Softmax(logs []float64) float64 {
	top, sum := logs[0], 0.0
	if len(logs) == 1 {
		logs[0] = 1
		return top
	}
	for _, x := range logs {
		top = max(top, x)
	}
	for k := range logs {
		logs[k] = portable.Exp(logs[k] - top)
		sum += logs[k]
	}
	for k := range logs {
		logs[k] /= sum
	}
	return top + portable.Log(sum)
}
