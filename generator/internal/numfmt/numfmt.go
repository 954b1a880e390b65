// Package numfmt makes the text of a number, from a pattern such as "$0,0k".
// The browser has a twin in the theme's format.ts; both run the cases in
// themes/testdata/cases.json.
package numfmt

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/wander/wander/fault"
)

// A Format is a parsed pattern. The zero Format gives three significant digits,
// and a number's whole part in full.
type Format struct {
	Prefix string `json:"prefix,omitempty"`
	Suffix string `json:"suffix,omitempty"`
	// Fixed says that a pattern set Decimals.
	Fixed    bool `json:"fixed,omitempty"`
	Decimals int  `json:"decimals,omitempty"`
	// Ungrouped leaves out the commas between thousands.
	Ungrouped bool `json:"ungrouped,omitempty"`
	// Shift is the power of ten applied first: 2 for %, -3 for k.
	Shift int `json:"shift,omitempty"`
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
)

var (
	pattern   = regexp.MustCompile(`^(|.*?[^\d.,#])([0#]+(?:,[0#]+)*)(?:\.(0+))?(|[^\d#].*)$`)
	percent   = regexp.MustCompile(`^\pZ?%`)
	thousands = regexp.MustCompile(`^[kK](\PL|$)`)
	moreDigit = regexp.MustCompile(`^[.,][\d#]`)
)

// Parse reads a pattern. The empty pattern is the zero Format.
func Parse(text string) (Format, error) {
	if text == "" {
		return Format{}, nil
	}
	m := pattern.FindStringSubmatch(text)
	// "0,00" is two decimals in much of the world, and would be read as thousands.
	if m == nil || moreDigit.MatchString(m[4]) || len(m[3]) > mostDecimals || strings.HasSuffix(m[2], ",00") {
		return Format{}, fault.New("%q is not a number format", text).Try(`write it with zeros, like "0.00", "0,0", "$0,0", "0.0%%" or "$0,0k"`)
	}
	f := Format{Prefix: m[1], Suffix: m[4], Fixed: true, Decimals: len(m[3]), Ungrouped: !strings.Contains(m[2], ",")}
	if percent.MatchString(f.Suffix) {
		f.Shift = 2
	} else if thousands.MatchString(f.Suffix) {
		f.Shift = -3
	}
	return f, nil
}

var currency = regexp.MustCompile(`\p{Lu}{0,3}\p{Sc}\pZ?$`)

// Text formats x.
func (f Format) Text(x float64) string { return f.text(x, significant) }

func (f Format) text(x float64, digits int) string {
	size := math.Abs(x) * math.Pow10(f.Shift)
	var body string
	switch {
	case f.Fixed && size < 1e21:
		body = f.group(round(size, f.Decimals))
	case size == 0:
		body = "0"
	case size < 1e-6 || size >= 1e21:
		mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(size, 'e', digits-1, 64), "e")
		power, _ := strconv.Atoi(exponent) // strconv wrote it
		body = trimZeros(mantissa) + "e" + strconv.Itoa(power)
	default:
		body = f.group(trimZeros(round(size, max(0, digits-1-magnitude(size)))))
	}
	prefix := f.Prefix
	if x < 0 && strings.ContainsAny(body, "123456789") {
		sign := len(prefix)
		if at := currency.FindStringIndex(prefix); at != nil {
			sign = at[0]
		}
		prefix = prefix[:sign] + "-" + prefix[sign:]
	}
	suffix := f.Suffix
	if f.SpacedPercent && strings.HasPrefix(suffix, "%") {
		suffix = "\u00a0" + suffix
	}
	return prefix + f.spell(body) + suffix
}

// Exact formats x with every digit that it was written with.
func (f Format) Exact(x float64) string { return f.text(x, mostDecimals) }

// Range formats "A to B". With no pattern it adds digits until the ends differ.
func (f Format) Range(low, high float64) string {
	digits := significant
	for !f.Fixed && low != high && digits < mostDecimals && f.text(low, digits) == f.text(high, digits) {
		digits++
	}
	return f.Between(f.text(low, digits), f.text(high, digits))
}

// List formats numbers with commas between them.
func (f Format) List(xs []float64) string {
	texts := make([]string, len(xs))
	for i, x := range xs {
		texts[i] = f.Text(x)
	}
	return f.Join(texts)
}

// Stepped returns the format for ticks that lie step apart: the same units, in
// as few digits as tell the ticks apart.
func (f Format) Stepped(step float64) Format {
	if f.Suffix == "" && step >= 1e4 {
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
	_, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'e', 14, 64), "e")
	power, _ := strconv.Atoi(exponent) // strconv wrote it
	return power
}

// Digits returns x cut to n significant digits.
func Digits(x float64, n int) float64 {
	cut, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', n-1, 64), 64) // strconv wrote it
	return cut
}

// round rounds as a spreadsheet does: halves go up, and 1.005 is such a half.
func round(size float64, decimals int) string {
	if scaled := size * math.Pow10(decimals); scaled < 1e14 {
		size = math.Round(Digits(scaled, 15)) / math.Pow10(decimals)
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
