package portable

import "slices"

// Dot returns the sum of the products of a and the start of b.
func Dot(a, b []float64) float64 {
	b = b[:len(a)]
	var even, odd float64 // two sums, so that one addition need not wait for the last
	i := 1
	for ; i < len(a); i += 2 {
		even += float64(a[i-1] * b[i-1])
		odd += float64(a[i] * b[i])
	}
	if i == len(a) {
		even += float64(a[i-1] * b[i-1])
	}
	return even + odd
}

// AddScaled sets dst to a + scale*b.
func AddScaled(dst, a []float64, scale float64, b []float64) {
	a, b = a[:len(dst)], b[:len(dst)]
	for i := range dst {
		dst[i] = a[i] + float64(scale*b[i])
	}
}

// ShiftScaled sets dst to shift + scale*b.
func ShiftScaled(dst []float64, shift, scale float64, b []float64) {
	for i, x := range b[:len(dst)] {
		dst[i] = shift + float64(scale*x)
	}
}

// Scale sets dst to scale*b.
func Scale(dst []float64, scale float64, b []float64) {
	for i, x := range b[:len(dst)] {
		dst[i] = scale * x
	}
}

// Multiply sets dst to the products of the elements of a and b.
func Multiply(dst, a, b []float64) {
	a, b = a[:len(dst)], b[:len(dst)]
	for i := range dst {
		dst[i] = a[i] * b[i]
	}
}

// Sum returns the sum of a list.
func Sum(values []float64) float64 {
	var a, b, c, d float64
	for ; len(values) >= 4; values = values[4:] {
		a, b, c, d = a+values[0], b+values[1], c+values[2], d+values[3]
	}
	for _, x := range values {
		a += x
	}
	return a + b + (c + d)
}

// Relative turns logs into heights as shares of the highest, and returns the log of that.
func Relative(logs []float64) (top float64) {
	top = slices.Max(logs)
	for i, log := range logs {
		if logs[i] = 1; log != top {
			logs[i] = Exp(log - top)
		}
	}
	return top
}

// Exps sets dst to e to the power of each x.
func Exps(dst, x []float64) {
	for i, x := range x[:len(dst)] {
		if x > -700 && x < 700 {
			dst[i] = growBy(splitExp(x))
		} else {
			dst[i] = extremeExp(x)
		}
	}
}
