// Package portable has the functions and sums that a chain depends on, giving
// the same bits on every processor.
//
// Package math does not promise that, and tuning can turn a difference in the
// last bit into another chain. For the same reason a product that feeds a sum is
// written float64(a*b) throughout the sampler: the conversion forbids the
// compiler to fuse the two operations, as it otherwise does on arm64.
package portable

import "math"

// Ln 2 in two parts. The first has so few bits that its multiples are exact.
const (
	ln2High = 0x1.62e42feep-1
	ln2Low  = math.Ln2 - ln2High
)

const lnSqrt2Pi = 0.91893853320467274178

const (
	expSlots = 128
	logSlots = 128
)

// Filling the tables takes a few microseconds, less than guarding every use would.
var (
	powersOfTwo = tabulatePowers()
	logs        = tabulateLogs()
)

// tabulatePowers returns the bits of 2^(i/expSlots), by Taylor's series.
func tabulatePowers() (table [expSlots]uint64) {
	for i := range table {
		x, sum := float64(i)*(math.Ln2/expSlots), 1.0
		for n := 18.0; n > 0; n-- {
			sum = 1 + float64(sum*(x/n))
		}
		table[i] = math.Float64bits(sum)
	}
	return table
}

type logEntry struct{ log, inverse float64 }

// tabulateLogs covers i/logSlots from 0.75 to 1.5, by the series of 2 atanh.
func tabulateLogs() (table [2 * logSlots]logEntry) {
	for i := logSlots * 3 / 4; i <= logSlots*3/2; i++ {
		s, sum := float64(i-logSlots)/float64(i+logSlots), 0.0
		for n := 25.0; n > 1; n -= 2 {
			sum = float64((sum + 2/n) * (s * s))
		}
		table[i] = logEntry{s + s + float64(s*sum), logSlots / float64(i)}
	}
	return table
}

// Exp returns e^x.
func Exp(x float64) float64 {
	if !(x > -700 && x < 700) {
		return extremeExp(x)
	}
	return growBy(splitExp(x))
}

// splitExp writes e^x as scale * e^r with a tiny r. It and growBy are kept small
// enough for the compiler to inline.
func splitExp(x float64) (scale, r float64) {
	const shift = 3 << 51 // adding it leaves the nearest whole number in the low bits
	k := float64(x*(expSlots/math.Ln2)) + shift
	slot := math.Float64bits(k)
	k -= shift
	return math.Float64frombits(powersOfTwo[slot%expSlots] + (slot/expSlots)<<52),
		x - float64(k*(ln2High/expSlots)) - float64(k*(ln2Low/expSlots))
}

func growBy(scale, r float64) float64 {
	r2 := float64(r * r)
	tail := 0.5 + float64(r*(1.0/6)) + float64(r2*(1.0/24+float64(r*(1.0/120))))
	return scale + float64(scale*(r+float64(r2*tail)))
}

func extremeExp(x float64) float64 {
	switch {
	case x > 710:
		return math.Inf(1)
	case x < -746:
		return 0
	case math.IsNaN(x):
		return x
	}
	half := Exp(x / 2)
	return half * half
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	if !ordinary(x) {
		return extremeLog(x)
	}
	return logSeries(splitLog(x))
}

// ordinary reports whether x is above 0, finite, and has all its digits.
func ordinary(x float64) bool {
	const smallest, infinity = 1 << 52, 0x7ff << 52
	return math.Float64bits(x)-smallest < infinity-smallest
}

// splitLog writes x as 2^k * e^slot * (1+r) with a tiny r. It and logSeries are kept
// small enough for the compiler to inline.
func splitLog(x float64) (k, slot, r float64) {
	const threeQuarters, shift = 0x3fe8 << 48, (3 << 51) / logSlots
	// x is m * 2^power with m in [0.75, 1.5), and m is within 1/256 of a slot.
	power := int64(math.Float64bits(x)-threeQuarters) >> 52
	m := math.Float64frombits(math.Float64bits(x) - uint64(power)<<52)
	entry := &logs[uint8(math.Float64bits(m+shift))]
	return float64(power), entry.log, float64((m - (m + shift - shift)) * entry.inverse)
}

// logSeries takes the series of ln(1+r) in pairs of terms that need not wait for each other.
func logSeries(k, slot, r float64) float64 {
	r2 := float64(r * r)
	return float64(k*ln2High) + slot + (float64(r2*(float64(r*(1.0/3))-0.5)) + (r + float64(k*ln2Low))) +
		float64(r2*r2*(float64(r*0.2)-0.25+float64(r2*(float64(r*(1.0/7))-1.0/6))))
}

// A Term is a weight times some function of Shift + Sign * *Value.
type Term struct {
	Weight, Shift, Sign float64
	Value               *float64
}

// Argument returns what the function is taken of.
func (t *Term) Argument() float64 { return t.Shift + float64(t.Sign**t.Value) }

// AddLogs adds terms that are logarithms to a sum, with no call for each.
func AddLogs(sum float64, terms []Term) float64 {
	for i := range terms {
		if x := terms[i].Argument(); ordinary(x) {
			sum += float64(terms[i].Weight * logSeries(splitLog(x)))
		} else {
			sum += float64(terms[i].Weight * extremeLog(x))
		}
	}
	return sum
}

func extremeLog(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case x < 0:
		return math.NaN()
	case x < 1:
		return Log(x*(1<<54)) - 54*math.Ln2
	}
	return x
}

// Log1p returns ln(1+x), keeping the digits of a small x.
func Log1p(x float64) float64 {
	sum := 1 + x
	if sum == 1 || math.IsInf(x, 1) {
		return x
	}
	return float64(Log(sum) * (x / (sum - 1)))
}

// Logit returns the log odds of p.
func Logit(p float64) float64 { return Log(p / (1 - p)) }

// InvLogit returns the chance whose log odds are x.
func InvLogit(x float64) float64 { return 1 / (1 + Exp(-x)) }

// LogInvLogit returns ln InvLogit(x), without rounding a small chance to zero.
func LogInvLogit(x float64) float64 { return min(x, 0) - Log1p(Exp(-math.Abs(x))) }

// Pow returns x^y. Whole powers are exact wherever the result can be.
func Pow(x, y float64) float64 {
	switch {
	case math.IsNaN(x):
		return x
	case y == 0.5:
		return math.Sqrt(x)
	case y != math.Trunc(y) || math.Abs(y) > 1<<53:
		return Exp(y * Log(x))
	case y < 0:
		return 1 / Pow(x, -y)
	}
	result := 1.0
	for n := uint64(y); n > 0; n, x = n/2, x*x {
		if n%2 == 1 {
			result *= x
		}
	}
	return result
}

// Lgamma returns ln Γ(x) for a positive x.
func Lgamma(x float64) float64 {
	if n := int(x); x >= 0 && x < float64(len(wholeLgammas)) && float64(n) == x {
		return wholeLgammas[n]
	}
	return stirling(x)
}

// wholeLgammas serves the factorials of unknown counts, which cannot be worked out beforehand.
var wholeLgammas = func() (table [256]float64) {
	for n := range table {
		table[n] = stirling(float64(n))
	}
	return table
}()

func stirling(x float64) float64 {
	switch {
	case x == 1 || x == 2:
		return 0
	case !(x > 0):
		return math.NaN()
	}
	skipped := 1.0
	for ; x < 12; x++ {
		skipped *= x
	}
	series := 0.0
	for _, c := range [...]float64{-691.0 / 360360, 1.0 / 1188, -1.0 / 1680, 1.0 / 1260, -1.0 / 360, 1.0 / 12} {
		series = c + series/(x*x)
	}
	return float64((x-0.5)*Log(x)) - x + lnSqrt2Pi + series/x - Log(skipped)
}

// Digamma returns the derivative of [Lgamma].
func Digamma(x float64) float64 {
	if !(x > 0) {
		return math.NaN()
	}
	skipped := 0.0
	for ; x < 12; x++ {
		skipped += 1 / x
	}
	series, inverse := 0.0, 1/(x*x)
	for _, c := range [...]float64{-691.0 / 32760, 1.0 / 132, -1.0 / 240, 1.0 / 252, -1.0 / 120, 1.0 / 12} {
		series = float64((c + series) * inverse)
	}
	return Log(x) - 0.5/x - series - skipped
}

// CosTurn returns cos(2πt) for t in [0, 1], as the sine of an angle within a
// quarter turn of zero.
func CosTurn(t float64) float64 {
	x, sum := (math.Abs(t-0.5)-0.25)*(2*math.Pi), 1.0
	for n := 20.0; n > 0; n -= 2 {
		sum = 1 - float64(sum*(x*x/(n*(n+1))))
	}
	return x * sum
}

// Finite reports whether x is neither infinite nor NaN.
func Finite(x float64) bool { return x-x == 0 }

// NotFinite is the opposite of [Finite], for searching lists.
func NotFinite(x float64) bool { return !Finite(x) }
