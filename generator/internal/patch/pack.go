package patch

import (
	"encoding/json"
	"strconv"
	"strings"
)

// Pack halves the long lists of [x, y] within a value, in place. Each becomes
// {"packed": text}, where the text has whole numbers between commas: the decimals
// of x and of y, and then each point less the one before, in units of those.
func Pack(value any) any {
	switch value := value.(type) {
	case map[string]any:
		for key, v := range value {
			value[key] = Pack(v)
		}
	case []any:
		if text, ok := packed(value); ok {
			return map[string]any{"packed": text}
		}
		for i, v := range value {
			value[i] = Pack(v)
		}
	}
	return value
}

func packed(points []any) (string, bool) {
	// With no more digits than this, a browser's division gives back the very same number.
	const fewest, mostDigits = 8, 15
	if len(points) < fewest {
		return "", false
	}
	var decimals [2]int
	numbers := make([]string, 0, 2*len(points))
	for _, point := range points {
		pair, _ := point.([]any)
		for i, coordinate := range pair {
			number, _ := coordinate.(json.Number)
			if len(pair) != 2 || number == "" {
				return "", false
			}
			_, fraction, _ := strings.Cut(string(number), ".")
			numbers, decimals[i] = append(numbers, string(number)), max(decimals[i], len(fraction))
		}
	}
	text, last := []byte(strconv.Itoa(decimals[0])+","+strconv.Itoa(decimals[1])), [2]int64{}
	for i, number := range numbers {
		whole, fraction, _ := strings.Cut(number, ".")
		digits := whole + fraction + strings.Repeat("0", decimals[i%2]-len(fraction))
		units, err := strconv.ParseInt(digits, 10, 64)
		if err != nil || len(digits) > mostDigits {
			return "", false
		}
		text, last[i%2] = strconv.AppendInt(append(text, ','), units-last[i%2], 10), units
	}
	return string(text), len(numbers) == 2*len(points)
}
