package table

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// A mark is a way to write decimals. The other character then groups thousands.
type mark int

const (
	point mark = iota
	comma
	marks
	unsettled = marks
)

// A number is a cell read with each decimal mark. 1,234 has two values.
type number struct {
	value [marks]float64 // NaN where the cell cannot be read so
	unit  string         // "%", a currency, unitTruth or ""
}

const (
	unitTruth = "TRUE or FALSE"
	spaces    = " \u00a0\u202f\u2009"
	groupers  = spaces + "'’"
	minuses   = "-−–"
	// The first byte of ７１ and the other characters that East Asian keyboards type.
	fullwidthLead = 0xef
)

var (
	truths        = map[string]float64{"true": 1, "false": 0, "wahr": 1, "falsch": 0, "vrai": 1, "faux": 0, "verdadero": 1, "falso": 0}
	currencyWords = []string{"USD", "EUR", "GBP", "CHF", "JPY", "CNY", "INR", "CAD", "AUD", "NZD", "SEK", "NOK", "DKK", "PLN", "CZK", "BRL",
		"US$", "CA$", "AU$", "NZ$", "HK$", "A$", "C$", "R$", "kr.", "kr", "zł", "Kč"}
	missingWords = []string{"", "na", "n/a", "n.a.", "nan", "<na>", "null", `\n`, "-", "--", "–", "—", "?", ".", "..",
		"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
)

func isMissing(cell string) bool {
	return slices.ContainsFunc(missingWords, func(word string) bool { return len(word) == len(cell) && strings.EqualFold(word, cell) }) ||
		strings.HasPrefix(cell, "####") && strings.Trim(cell, "#") == "" // too wide for its column when it was copied
}

func isNumber(cell string) bool {
	_, ok := parseNumber(cell)
	return ok
}

// needs returns the only mark with which n can be read, if there is just one.
func (n number) needs() mark {
	switch {
	case math.IsNaN(n.value[comma]):
		return point
	case math.IsNaN(n.value[point]):
		return comma
	}
	return unsettled
}

func parseNumber(cell string) (number, bool) {
	if strings.IndexByte(cell, fullwidthLead) >= 0 {
		cell = width.Narrow.String(cell)
	}
	if !strings.ContainsAny(cell, "0123456789") {
		truth, ok := truths[strings.ToLower(cell)]
		return number{[marks]float64{truth, truth}, unitTruth}, ok
	}
	body, negative, unit := stripAffixes(cell)
	digits, exponent, scientific := body, 0, false
	if e := strings.IndexAny(body, "eE"); e >= 0 {
		power, err := strconv.ParseInt(strings.Replace(body[e+1:], "−", "-", 1), 10, 16)
		if err != nil {
			return number{}, false
		}
		digits, exponent, scientific = body[:e], int(power), true
	}
	if unit == "%" {
		exponent -= 2 // dividing would make 0.07 differ from 7%
	}
	n := number{unit: unit}
	n.value[point] = readDigits(digits, ".", ",", exponent, scientific)
	if n.value[comma] = n.value[point]; strings.ContainsAny(digits, ".,") {
		n.value[comma] = readDigits(digits, ",", ".", exponent, scientific)
	}
	if (unit == "$" || unit == "£") && strings.Contains(digits, ",") && n.needs() == unsettled && !strings.HasSuffix(cell, unit) {
		n.value[comma] = math.NaN() // $1,250 is nowhere a dollar and a quarter
	}
	if negative {
		n.value[point], n.value[comma] = 0-n.value[point], 0-n.value[comma]
	}
	return n, !math.IsNaN(n.value[point]) || !math.IsNaN(n.value[comma])
}

// stripAffixes takes one sign and one unit from round a number's digits, in any
// order: -$5, $-5, ($5), $ (5), 5 €, 5-.
func stripAffixes(cell string) (body string, negative bool, unit string) {
	// Both keep a spreadsheet from reformatting the cell.
	body = strings.TrimPrefix(cell, "'")
	if inner, ok := strings.CutPrefix(body, `="`); ok {
		body = strings.TrimSuffix(inner, `"`)
	}
	for signed := false; ; body = strings.Trim(body, spaces) {
		first, firstSize := utf8.DecodeRuneInString(body)
		last, lastSize := utf8.DecodeLastRuneInString(body)
		switch {
		case unicode.IsDigit(first) && unicode.IsDigit(last):
			return body, negative, unit
		case !signed && first == '(' && last == ')':
			body, negative, signed = body[1:len(body)-1], true, true
		case !signed && (first == '+' || strings.ContainsRune(minuses, first)):
			body, negative, signed = body[firstSize:], first != '+', true
		case !signed && last == '-' && len(body) > 1 && unicode.IsDigit(rune(body[len(body)-2])):
			body, negative, signed = body[:len(body)-1], true, true
		case unit != "":
			return body, negative, unit
		case unicode.Is(unicode.Sc, first):
			body, unit = body[firstSize:], string(first)
		case last == '%' || unicode.Is(unicode.Sc, last):
			body, unit = body[:len(body)-lastSize], string(last)
		default:
			i := slices.IndexFunc(currencyWords, func(word string) bool { return strings.HasPrefix(body, word) || strings.HasSuffix(body, word) })
			if i < 0 {
				return body, negative, unit
			}
			unit = currencyWords[i]
			body = strings.TrimSuffix(strings.TrimPrefix(body, unit), unit)
		}
	}
}

// readDigits returns the value of digits times ten to the exponent, or NaN.
func readDigits(digits, decimal, thousands string, exponent int, scientific bool) float64 {
	whole, fraction, _ := strings.Cut(digits, decimal)
	plain := digits
	if !allDigits(whole) {
		if whole = ungroup(whole, thousands); whole == "" || scientific {
			return math.NaN()
		}
		plain = whole + "." + fraction
	} else if decimal != "." {
		plain = whole + "." + fraction
	}
	if exponent != 0 {
		plain += "e" + strconv.Itoa(exponent)
	}
	if !allDigits(fraction) {
		return math.NaN()
	}
	value, err := strconv.ParseFloat(plain, 64)
	if err != nil {
		return math.NaN()
	}
	return value
}

// ungroup returns the digits of 1,250,000 or 1 250 000 or India's 12,50,000, or else "".
func ungroup(whole, thousands string) string {
	between, _ := utf8.DecodeRuneInString(strings.TrimLeft(whole, "0123456789"))
	if !strings.ContainsRune(groupers+thousands, between) {
		return ""
	}
	groups := strings.Split(whole, string(between))
	first, middle, last := groups[0], groups[1:len(groups)-1], groups[len(groups)-1]
	size := 3
	if between == ',' && len(middle) > 0 && len(middle[0]) == 2 {
		size = 2
	}
	digits := strings.Join(groups, "")
	if first == "" || first[0] == '0' || len(first) > size || len(last) != 3 || !allDigits(digits) ||
		slices.ContainsFunc(middle, func(group string) bool { return len(group) != size }) {
		return ""
	}
	return digits
}

func allDigits(s string) bool {
	for i := range len(s) {
		if s[i] < '0' || s[i] > '9' {
			return false
		}
	}
	return true
}
