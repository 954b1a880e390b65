package numfmt

import (
	"math"
	"regexp"
	"strings"

	"github.com/wander/wander/fault"
)

var (
	// twofold is digits whose one comma has no three places after it, as thousands would.
	twofold = regexp.MustCompile(`^[0#]+,[0#]{1,2}$`)
	// price is a currency straight after the digits. Nobody writes a price to one decimal.
	price = regexp.MustCompile(`^\pZ?\p{Lu}{0,2}\p{Sc}`)
)

// CheckComma refuses a pattern such as "0,0", which means thousands, if in a language
// with a decimal comma it could as well mean one decimal: most of the numbers are under
// a limit, so that it groups nothing, and it would round one of those.
func (f Format) CheckComma(numbers []float64, limit float64) error {
	if f.Point != "," || f.Twofold == "" {
		return nil
	}
	small, worst, lost := 0, 0.0, 1e-9
	for _, x := range numbers {
		size := math.Abs(x) * math.Pow10(f.Shift)
		if f.Exponent != "" && size > 0 {
			size /= math.Pow10(magnitude(size))
		}
		if size < limit {
			if small++; math.Abs(size-math.Round(size)) > lost {
				worst, lost = x, math.Abs(size-math.Round(size))
			}
		}
	}
	if worst == 0 || 2*small < len(numbers) {
		return nil
	}
	m := pattern.FindStringSubmatch(f.Twofold)
	_, places, _ := strings.Cut(m[2], ",")
	return fault.New("the comma in %q marks thousands, so %s would print as %s", f.Twofold, Format{Symbols: f.Symbols}.text(worst, 2*significant), f.Text(worst)).
		Try("write %q for decimals, which print with a comma, or %q for whole numbers",
			m[1]+"0."+strings.Repeat("0", len(places))+m[4]+m[5], m[1]+"#,##0"+m[4]+m[5])
}
