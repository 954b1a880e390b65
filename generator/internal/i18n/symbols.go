package i18n

import (
	"strings"
	"unicode"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"

	"github.com/wander/wander/generator/internal/numfmt"
)

// symbols reads a language's way with numbers off two that x/text has written,
// since it exports neither its symbols nor a way to round as a spreadsheet does.
// It leaves out whatever is as in English, which keeps figures' data small.
func symbols(tag language.Tag, span string) numfmt.Symbols {
	var s numfmt.Symbols
	unlike := func(english, own string) string {
		if own == english {
			return ""
		}
		return own
	}
	s.Span = unlike(numfmt.EnglishSpan, span)
	if tag == language.English {
		return s
	}
	base, _ := tag.Base()
	s.SpacedMarks = base.String() == "fr"
	printer := message.NewPrinter(tag)
	sample := printer.Sprint(number.Decimal(1_000_000.5))
	groups, marks := strings.FieldsFunc(sample, func(r rune) bool { return !unicode.IsDigit(r) }), strings.FieldsFunc(sample, unicode.IsDigit)
	s.Point, s.Group = unlike(".", marks[len(marks)-1]), unlike(",", marks[0])
	if len(marks) == 1 {
		s.Group = "\u202f" // no mark at all would read as the English comma
	}
	s.Zero = unlike("0", string([]rune(groups[len(groups)-2])[1]))
	s.Lakhs = len([]rune(groups[0])) == 2
	s.SpacedPercent = strings.ContainsFunc(printer.Sprint(number.Percent(0.5)), unicode.IsSpace)
	return s
}
