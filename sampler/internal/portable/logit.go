package portable

import "math"

// The logistic likelihood of s successes and f failures at log odds x is written
// here with lead = (s-f)/2, each = (s+f)/2 and divisor = 1 + e^-|x|, as
//
//	lead*x - each*|x| - 2*each*ln(divisor)
//
// which neither overflows nor branches on the sign of x.

// LogitParts sets the divisors. It returns the sum of lead*x - each*|x|, and that
// of ln(divisor), for which it takes one logarithm in a thousand rows.
func LogitParts(divisors, x, lead, each []float64) (straight, logs float64) {
	const batch = 1000    // no divisor is over 2
	const negligible = 40 // e to the minus this is lost beside 1
	for from := 0; from < len(x); from += batch {
		x := x[from:min(from+batch, len(x))]
		divisors, lead, each, product := divisors[from:][:len(x)], lead[from:][:len(x)], each[from:][:len(x)], 1.0
		for i, odds := range x {
			size, divisor := math.Abs(odds), 1.0
			if size < negligible {
				divisor += decay(size)
			}
			straight += float64(lead[i]*odds) - float64(each[i]*size)
			divisors[i], product = divisor, product*divisor
		}
		logs += Log(product)
	}
	return straight, logs
}

// LogitSlopes sets dst to the slopes of the likelihood by x.
func LogitSlopes(dst, x, divisors, lead, each []float64) {
	x, divisors, lead, each = x[:len(dst)], divisors[:len(dst)], lead[:len(dst)], each[:len(dst)]
	for i := range dst {
		const signBit = 1 << 63
		lean := math.Float64bits(2/divisors[i]-1) | math.Float64bits(x[i])&signBit
		dst[i] = lead[i] - float64(each[i]*math.Float64frombits(lean))
	}
}

const (
	decaySlots = 1024
	decayStep  = math.Ln2 / decaySlots
)

// finePowers holds the bits of 2^(i/decaySlots).
var finePowers = func() (table [decaySlots]uint64) {
	for i := range table {
		table[i] = math.Float64bits(Exp(float64(float64(i) * decayStep)))
	}
	return table
}()

// decay returns e^-x, for x from 0 to 700, in half the time of [Exp]. It is as good
// only when added to 1, since its relative error grows with x.
func decay(x float64) float64 {
	const shift = 3 << 51 // as in splitExp
	steps := float64(x * (-1 / decayStep))
	slot, r := math.Float64bits(steps+shift), steps-(steps+shift-shift)
	return float64(math.Float64frombits(finePowers[slot%decaySlots]+slot/decaySlots<<52) *
		(1 + float64(r*(decayStep+float64(r*(decayStep*decayStep/2+float64(r*(decayStep*decayStep*decayStep/6))))))))
}
