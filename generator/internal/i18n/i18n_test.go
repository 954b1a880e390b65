package i18n

import (
	"strings"
	"testing"

	"golang.org/x/text/language"

	"github.com/wander/wander/generator/internal/numfmt"
)

// The expected texts are CLDR's, as JavaScript's Intl.NumberFormat gives them. x/text holds
// an older CLDR, with a wider French space and a curly Swiss mark, and the percent sign stays as typed.
func TestNumbersAreWrittenAsTheLocaleDoes(t *testing.T) {
	for code, want := range map[string][2]string{
		"en":    {"1,234,567.89", "12.5%"},
		"en-GB": {"1,234,567.89", "12.5%"},
		"de":    {"1.234.567,89", "12,5\u00a0%"},
		"de-CH": {"1’234’567.89", "12.5%"},
		"fr":    {"1\u00a0234\u00a0567,89", "12,5\u00a0%"},
		"es":    {"1.234.567,89", "12,5\u00a0%"},
		"es-MX": {"1,234,567.89", "12.5"},
		"en-IN": {"12,34,567.89", "12.5%"},
		"fa":    {"۱٬۲۳۴٬۵۶۷٫۸۹", "۱۲٫۵%"},
	} {
		l := New(language.MustParse(code), English().messages, nil)
		number, share := l.Format(numfmt.Rate).Text(1234567.891), l.Format(numfmt.Share).Text(0.125)
		if number != want[0] || !strings.HasPrefix(share, want[1]) {
			t.Errorf("%s writes %q and %q, want %q", code, number, share, want)
		}
	}
}

func TestPluralsFollowTheLanguage(t *testing.T) {
	english := Messages{"steps": {"one": "{{.Count}} step", "other": "{{.Count}} steps"}, "rows": {"one": "a row", "other": "{{.Count}} rows"}}
	french := New(language.French, english, Messages{"steps": {"one": "{{.Count}} tour", "other": "{{.Count}} tours"}})
	for _, c := range [][2]string{
		{french.Say("steps", "Count", 0), "0 tour"},
		{french.Say("steps", "Count", 2), "2 tours"},
		{french.Say("steps", "Count", 1_000_000), "1\u00a0000\u00a0000 tours"},
		{french.Say("rows", "Count", 0), "0 rows"},
		{New(language.English, english, nil).Say("steps", "Count", 1), "1 step"},
		{New(language.Make("qaa"), english, Messages{"steps": {"other": "{{.Count}} zib"}}).Say("steps", "Count", 1), "1 zib"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
