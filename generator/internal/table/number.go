package table

import (
	"math"
	"regexp"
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
	grouped       = regexp.MustCompile(`^[1-9]\d?\d?(_\d{3})+$`)
	lakhs         = regexp.MustCompile(`^[1-9]\d?(,\d\d)+,\d{3}$`) // India's 12,50,000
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
	digits, exponent := body, 0
	if e := strings.IndexAny(body, "eE"); e >= 0 {
		power, err := strconv.ParseInt(strings.Replace(body[e+1:], "−", "-", 1), 10, 16)
		if err != nil {
			return number{}, false
		}
		digits, exponent = body[:e], int(power)
	}
	if unit == "%" {
		exponent -= 2 // dividing would make 0.07 differ from 7%
	}
	n := number{unit: unit}
	mayGroup := digits == body // 1,234e5 has a decimal comma
	n.value[point] = readDigits(digits, ".", ",", exponent, mayGroup)
	if n.value[comma] = n.value[point]; strings.ContainsAny(digits, ".,") {
		n.value[comma] = readDigits(digits, ",", ".", exponent, mayGroup)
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
func readDigits(digits, decimal, thousands string, exponent int, mayGroup bool) float64 {
	whole, fraction, _ := strings.Cut(digits, decimal)
	if between, size := utf8.DecodeRuneInString(strings.TrimLeftFunc(whole, isDigit)); size > 0 && mayGroup && strings.ContainsRune(groupers+thousands, between) {
		if !grouped.MatchString(strings.ReplaceAll(whole, string(between), "_")) && !lakhs.MatchString(whole) {
			return math.NaN()
		}
		whole = strings.ReplaceAll(whole, string(between), "")
	}
	plain := whole + "." + fraction
	if exponent != 0 {
		plain += "e" + strconv.Itoa(exponent)
	}
	value, err := strconv.ParseFloat(plain, 64)
	if err != nil || strings.TrimLeftFunc(whole, isDigit) != "" || strings.TrimLeftFunc(fraction, isDigit) != "" {
		return math.NaN()
	}
	return value
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }
