// Package numfmt makes the text of a number, from a pattern such as "$0,0k".
// The browser has a twin in the theme's format.ts; both run the cases in
// themes/testdata/cases.json.
package numfmt

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/wander/wander/sampler/formula"
)

// A Format is a parsed pattern. The zero Format gives three significant digits,
// and a number's whole part in full.
type Format struct {
	Prefix string `json:"prefix,omitempty"`
	Suffix string `json:"suffix,omitempty"`
	// Fixed says that Decimals is set. Below 0 it rounds to tens, hundreds and so on.
	Fixed    bool `json:"fixed,omitempty"`
	Decimals int  `json:"decimals,omitempty"`
	// Ungrouped leaves out the commas between thousands.
	Ungrouped bool `json:"ungrouped,omitempty"`
	// Shift is the power of ten applied first: 2 for %, -3 for k.
	Shift int `json:"shift,omitempty"`
	// Exponent is how a power of ten is always written, such as "E+00".
	Exponent string `json:"exponent,omitempty"`
	// Signed puts a plus before a number above 0.
	Signed bool `json:"signed,omitempty"`
	// Twofold is the pattern, if its comma might be meant as a decimal one. See [Format.CheckComma].
	Twofold string `json:"-"`
	Symbols
}

// Formats for the figures that wander adds itself.
var (
	Count = Format{Fixed: true}
	Share = Format{Fixed: true, Decimals: 1, Suffix: "%", Shift: 2}
	Rate  = Format{Fixed: true, Decimals: 2}
)

const (
	significant  = 3
	mostDecimals = 15
	// With no pattern, numbers beyond these sizes take an exponent.
	tiny, huge = 1e-6, 1e21
)

// Text formats x.
func (f Format) Text(x float64) string { return f.text(x, significant) }

func (f Format) text(x float64, digits int) string {
	size := math.Abs(x) * math.Pow10(f.Shift)
	var body string
	switch {
	case f.Exponent != "":
		mantissa, power := scientific(size, f.Decimals)
		body = mantissa + exponent(f.Exponent, power)
	case f.Fixed && size < huge:
		body = f.group(round(size, f.Decimals))
	case size == 0:
		body = "0"
	case size < tiny || size >= huge:
		mantissa, power := scientific(size, digits-1)
		body = trimZeros(mantissa) + exponent("e0", power)
	default:
		to := func(x float64) string { return round(size, max(0, digits-1-magnitude(x))) }
		// 0.99996 is "1.00": a bare "1" would say that it is whole.
		if body = trimZeros(to(size)); !strings.Contains(body, ".") && math.Abs(size-math.Round(size)) >= tiny*size {
			body = to(math.Round(size))
		}
		body = f.group(body)
	}
	prefix := f.Prefix
	if (x < 0 || f.Signed) && strings.ContainsAny(body, "123456789") {
		at, sign := f.signAt(), "+"
		if x < 0 {
			sign = "-"
		}
		prefix = prefix[:at] + sign + prefix[at:]
	}
	suffix := f.Suffix
	if f.SpacedPercent && strings.HasPrefix(suffix, "%") {
		suffix = "\u00a0" + suffix
	}
	return prefix + f.spell(body) + suffix
}

// scientific rounds a size to some decimals after its first digit.
func scientific(size float64, decimals int) (mantissa string, power int) {
	power = magnitude(size)
	if mantissa = round(size/math.Pow10(power), decimals); strings.HasPrefix(mantissa, "10") {
		return round(1, decimals), power + 1
	}
	return mantissa, power
}

// exponent writes a power of ten as a pattern such as "E+00" does.
func exponent(pattern string, power int) string {
	sign := ""
	if power < 0 {
		sign, power = "-", -power
	} else if strings.Contains(pattern, "+") {
		sign = "+"
	}
	return fmt.Sprintf("%s%s%0*d", pattern[:1], sign, strings.Count(pattern, "0"), power)
}

// Exact formats x with every digit that it was written with.
func (f Format) Exact(x float64) string { return f.text(x, mostDecimals) }

// Range formats "A to B". With no pattern it adds digits until the ends differ.
func (f Format) Range(low, high float64) string {
	digits := significant
	for !f.Fixed && low != high && digits < mostDecimals && f.rounded(low, digits) == f.rounded(high, digits) {
		digits++
	}
	return f.Between(f.text(low, digits), f.text(high, digits))
}

// rounded returns the number that x is printed as.
func (f Format) rounded(x float64, digits int) float64 {
	y, _ := strconv.ParseFloat(Format{Shift: f.Shift, Ungrouped: true}.text(x, digits), 64) // it is plain digits
	return y
}

// Stepped returns the format for ticks that lie step apart: the same units, in
// as few digits as tell the ticks apart.
func (f Format) Stepped(step float64) Format {
	if f.Exponent != "" {
		return f
	}
	if f.Suffix == "" && f.Shift == 0 && step >= 1e4 {
		f.Suffix, f.Shift = "k", -3
		if step >= 1e6 {
			f.Suffix, f.Shift = "M", -6
		}
	}
	f.Decimals = max(0, -magnitude(step)-f.Shift)
	f.Fixed = f.Decimals <= mostDecimals
	return f
}

// magnitude returns the power of ten of x's first digit.
func magnitude(x float64) int {
	_, digits, _ := strings.Cut(strconv.FormatFloat(x, 'e', 14, 64), "e")
	power, _ := strconv.Atoi(digits) // strconv wrote it
	return power
}

// round rounds as a spreadsheet does: halves go up, and 1.005 is such a half.
func round(size float64, decimals int) string {
	if decimals < 0 {
		if whole := round(size/math.Pow10(-decimals), 0); whole != "0" {
			return whole + strings.Repeat("0", -decimals)
		}
		return "0"
	}
	if scaled := size * math.Pow10(decimals); scaled < 1e14 {
		size = math.Round(formula.Significant(scaled, 15)) / math.Pow10(decimals)
	}
	return strconv.FormatFloat(size, 'f', decimals, 64)
}

func trimZeros(digits string) string {
	if !strings.Contains(digits, ".") {
		return digits
	}
	return strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
}

func (f Format) group(digits string) string {
	if f.Ungrouped {
		return digits
	}
	whole, _, _ := strings.Cut(digits, ".")
	stride := 3
	if f.Lakhs {
		stride = 2
	}
	for at := len(whole) - 3; at > 0; at -= stride {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}
