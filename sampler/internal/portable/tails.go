package portable

import "math"

// LogSumExp returns ln(e^a + e^b).
func LogSumExp(a, b float64) float64 {
	most := max(a, b)
	if math.IsInf(most, 0) {
		return most
	}
	return most + Log1p(Exp(-math.Abs(a-b)))
}

// LogDiffExp returns ln(e^a - e^b).
func LogDiffExp(a, b float64) float64 {
	if math.IsInf(b, -1) {
		return a
	}
	gap := b - a
	switch ratio := Exp(gap); {
	case ratio < 0.5:
		return a + Log1p(-ratio)
	case ratio == 1:
		return a + Log(-gap)
	default: // Kahan's way to e^gap - 1, in which the rounding of ratio cancels
		return a + Log((1-ratio)*gap/Log(ratio))
	}
}

// Atan returns the arctangent, by halving the angle until its series is short.
func Atan(x float64) float64 {
	if math.Abs(x) > 1 {
		return math.Copysign(math.Pi/2, x) - Atan(1/x)
	}
	for range 2 {
		x /= 1 + math.Sqrt(1+float64(x*x))
	}
	sum := 0.0
	for n := 23.0; n > 0; n -= 2 {
		sum = 1/n - float64(x*x*sum)
	}
	return float64(4 * x * sum)
}

// LogPhi returns the log of the standard normal CDF.
func LogPhi(z float64) float64 {
	square := float64(z * z)
	logDensity := float64(-square/2) - lnSqrt2Pi
	if square < 9 {
		sum := z
		for term, n := z, 3.0; math.Abs(term) > 1e-17*math.Abs(sum); n += 2 {
			term = float64(term * (square / n))
			sum += term
		}
		return Log(0.5 + float64(sum*Exp(logDensity)))
	}
	size := math.Abs(z)
	fraction := size // Laplace's, for the density over the tail
	for n := 8 + math.Floor(150/size); n > 0; n-- {
		fraction = size + n/fraction
	}
	tail := logDensity - Log(fraction)
	if z > 0 {
		return Log1p(-Exp(tail))
	}
	return tail
}

// mostTerms is enough for shapes up to about a hundred million. Past it, the result is NaN.
const mostTerms = 100_000

// LogGammaTails returns the logs of the regularised incomplete gamma functions P and Q.
func LogGammaTails(a, x float64) (lower, upper float64) {
	switch {
	case !(a > 0 && x >= 0):
		return math.NaN(), math.NaN()
	case math.IsInf(x, 1):
		return 0, math.Inf(-1)
	}
	front := float64(a*Log(x)) - x - Lgamma(a)
	if x < a+1 {
		term, sum := 1/a, 1/a
		for n := 1.0; term > 1e-17*sum; n++ {
			if term = float64(term * (x / (a + n))); n > mostTerms {
				return math.NaN(), math.NaN()
			}
			sum += term
		}
		lower = min(front+Log(sum), 0)
		return lower, LogDiffExp(0, lower)
	}
	upper = front - Log(continued(x+1-a, func(n float64) (top, bottom float64) { return float64(n * (a - n)), x + 1 - a + n + n }))
	return LogDiffExp(0, upper), upper
}

// LogBetaI returns the log of the regularised incomplete beta function.
func LogBetaI(a, b, x float64) float64 {
	if !(a > 0 && b > 0 && x >= 0 && x <= 1) {
		return math.NaN()
	}
	if x > (a+1)/(a+b+2) { // the fraction converges quickly on the other side
		return LogDiffExp(0, logBetaFraction(b, a, 1-x))
	}
	return logBetaFraction(a, b, x)
}

func logBetaFraction(a, b, x float64) float64 {
	front := float64(a*Log(x)) + float64(b*Log1p(-x)) + Lgamma(a+b) - Lgamma(a) - Lgamma(b)
	return min(0, front-Log(a*continued(1, func(n float64) (top, bottom float64) {
		m := math.Floor(n / 2)
		if top = m * (b - m); n > m+m {
			top = -(a + m) * (a + b + m)
		}
		return top * x / ((a + n - 1) * (a + n)), 1
	})))
}

// LogBetaBinomialP returns the log of the chance of at most x successes in n trials, whose own chance is a beta(a, b).
func LogBetaBinomialP(x, n, a, b float64) float64 {
	x, n = math.Floor(x), math.Floor(n)
	if !(a > 0 && b > 0 && x >= 0 && x <= n && n <= mostTerms) {
		return math.NaN()
	}
	// Each count's chance is a multiple of the one before. The sums stay within range by a common factor.
	term, below, all, scaledBy := 1.0, 0.0, 0.0, 0.0
	for k := 0.0; k <= n; k++ {
		if all += term; k <= x {
			below += term
		}
		if term = float64(term * ((n - k) / (k + 1) * ((k + a) / (n - k - 1 + b)))); term > 1e100 && k < n {
			if k < x {
				below /= term
			} else {
				scaledBy += Log(term)
			}
			all, term = all/term, 1
		}
	}
	return Log(below) - scaledBy - Log(all)
}

// continued returns first + top1/(bottom1 + top2/(bottom2 + ...)), by Lentz's method.
func continued(first float64, term func(n float64) (top, bottom float64)) float64 {
	value, ahead, behind := first, first, 0.0
	for n := 1.0; n < mostTerms && !math.IsNaN(value); n++ {
		top, bottom := term(n)
		ahead, behind = bottom+top/ahead, 1/(bottom+float64(top*behind))
		change := float64(ahead * behind)
		if value *= change; math.Abs(change-1) < 1e-15 {
			return value
		}
	}
	return math.NaN()
}
