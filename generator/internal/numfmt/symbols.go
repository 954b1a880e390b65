package numfmt

import (
	"cmp"
	"regexp"
	"strings"
)

// The places of a range's ends in [Symbols.Span].
const (
	Low, High   = "{0}", "{1}"
	EnglishSpan = Low + " to " + High
)

// Symbols are how a language writes numbers. Each that is empty is as in English.
type Symbols struct {
	Point string `json:"point,omitempty"`
	Group string `json:"group,omitempty"`
	// Zero is the first of the language's ten digits.
	Zero string `json:"zero,omitempty"`
	// Lakhs groups digits in twos, after the first three.
	Lakhs         bool   `json:"lakhs,omitempty"`
	SpacedPercent bool   `json:"spacedPercent,omitempty"`
	Span          string `json:"span,omitempty"`
	// SpacedMarks puts a no-break space before a semicolon, as French does.
	SpacedMarks bool `json:"-"`
}

// spell rewrites English digits, points and commas.
func (s Symbols) spell(english string) string {
	if s.Point == "" && s.Group == "" && s.Zero == "" {
		return english
	}
	zero := []rune(cmp.Or(s.Zero, "0"))[0]
	var b strings.Builder
	for _, r := range english {
		switch {
		case r == '.':
			b.WriteString(cmp.Or(s.Point, "."))
		case r == ',':
			b.WriteString(cmp.Or(s.Group, ","))
		case r >= '0' && r <= '9':
			b.WriteRune(zero + r - '0')
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

var typedDigits = regexp.MustCompile(`[\d.,]*\d`)

// Respell writes the number in a cell such as "$1,200.50" in the language's digits and marks.
func (s Symbols) Respell(cell string) string { return typedDigits.ReplaceAllStringFunc(cell, s.spell) }

// Between joins the texts of a range's ends.
func (s Symbols) Between(low, high string) string {
	return strings.NewReplacer(Low, low, High, high).Replace(cmp.Or(s.Span, EnglishSpan))
}

// Join lists the texts of numbers, with semicolons where a comma is the decimal mark.
func (s Symbols) Join(texts []string) string {
	if s.Point == "," && s.SpacedMarks {
		return strings.Join(texts, "\u00a0; ")
	} else if s.Point == "," {
		return strings.Join(texts, "; ")
	}
	return strings.Join(texts, ", ")
}
