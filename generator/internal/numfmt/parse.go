package numfmt

import (
	"regexp"
	"strings"

	"github.com/wander/wander/fault"
)

var (
	pattern  = regexp.MustCompile(`^(|.*?[^\d.,#])([0#]+(?:,[0#]+)*)(?:\.(0+))?([eE][-+]?0{1,3})?(|[^\d#].*)$`)
	currency = regexp.MustCompile(`\p{Lu}{0,3}\p{Sc}\pZ?$`)
	// A scale is a word of its own, straight after the digits: 0km is in kilometres.
	scale = regexp.MustCompile(`^\pZ?[%‰]|^\pL+`)
	// foreign is what other tools' patterns have after the digits: more of them, a
	// pattern for negatives, commas that divide by 1,000, or a letter that is a verb.
	foreign = regexp.MustCompile(`^(?:[.,][\d#]|[\pZ'’_][0#]{3}|;.*0|,(?:[,"kKM]|$)|"|_|[ao]$)`)
	printf  = regexp.MustCompile(`^[dfegi](\PL|$)`)
	// commaDecimals is two or more decimals in much of the world.
	commaDecimals = regexp.MustCompile(`,00$|^0,000+$`)
)

// shifts are the powers of ten that a word after the digits applies. Those of
// moneyShifts are also units, so they scale only beside a currency.
var (
	shifts      = map[string]int{"%": 2, "‰": 3, "k": -3, "M": -6, "mn": -6, "bn": -9}
	moneyShifts = map[string]int{"K": -3, "m": -6, "b": -9, "B": -9, "T": -12, "tn": -12}
	money       = regexp.MustCompile(`\p{Sc}`)
)

// Parse reads a pattern. The empty pattern is the zero Format.
func Parse(text string) (Format, error) {
	if text == "" {
		return Format{}, nil
	}
	m := pattern.FindStringSubmatch(text)
	if m == nil || foreign.MatchString(m[5]) || len(m[3]) > mostDecimals || strings.Contains(m[1], "%") && printf.MatchString(m[5]) {
		return Format{}, fault.New("%q is not a number format", text).Try(`write it with zeros, like "0.00", "0,0", "$0,0", "0.0%%", "$0.0M" or "0.00E+00"`)
	}
	f := Format{Prefix: m[1], Suffix: m[5], Fixed: true, Decimals: len(m[3]), Exponent: m[4], Ungrouped: !strings.Contains(m[2], ",")}
	if f.Decimals == 0 && commaDecimals.MatchString(m[2]) && (strings.HasSuffix(m[2], ",00") || !money.MatchString(f.Prefix)) {
		return Format{}, fault.New("the comma in %q could mark decimals or thousands", text).
			Try(`write %q for decimals, which print as the page's language has them, or "0,0" for thousands`, strings.Replace(text, ",", ".", 1))
	}
	if f.Decimals == 0 && twofold.MatchString(m[2]) && !currency.MatchString(f.Prefix) && !price.MatchString(f.Suffix) {
		f.Twofold = text
	}
	switch at := f.signAt(); {
	case strings.HasSuffix(f.Prefix[:at], "+"):
		f.Prefix, f.Signed = f.Prefix[:at-1]+f.Prefix[at:], true
	case f.Prefix[:at] == "-" || f.Prefix[:at] == "−":
		return Format{}, fault.New("%q would print a minus before any number", text).Try("leave it out: a negative number gets its own")
	}
	return f, f.setShift(text)
}

func (f *Format) setShift(text string) error {
	word := scale.FindString(f.Suffix)
	switch word = strings.TrimLeft(word, " \u00a0\u202f\u2009"); {
	case shifts[word] != 0:
		f.Shift = shifts[word]
	case moneyShifts[word] != 0 && money.MatchString(f.Prefix+f.Suffix):
		f.Shift = moneyShifts[word]
	case word == "K" || word == "B":
		return fault.New("the %s in %q could be a unit or a multiple", word, text).
			Try("put a space before a unit; for thousands write k, for millions M, and for billions bn")
	case strings.HasSuffix(f.Prefix, "%"):
		f.Shift = 2
	}
	return nil
}

// signAt returns where in the prefix a sign goes: before the currency or the percent sign, if any.
func (f Format) signAt() int {
	if at := currency.FindStringIndex(f.Prefix); at != nil {
		return at[0]
	}
	return len(strings.TrimSuffix(f.Prefix, "%"))
}
