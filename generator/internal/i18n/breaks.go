package i18n

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

var (
	// verbatim are the elements whose spaces are not those of prose.
	verbatim = []string{"code", "pre", "kbd", "samp", "math", "svg", "script", "style", "textarea", "title"}
	// A browser may break a line on either side of a formula, whatever stands there.
	opening     = regexp.MustCompile(`[(\[«“‘]+\x{a0}?$`)
	closing     = regexp.MustCompile(`^(?:\x{a0}?[.,;:!?)\]»”’])+`)
	spacedMarks = regexp.MustCompile(`[ \n]+[;:!?»]|«[ \n]+`)
	signed      = regexp.MustCompile(`(^|[\s(\[])([-+−]\p{Sc}?[0-9۰-۹])`)
)

// RightToLeft reports whether the language is written from the right, going by its script.
func (l *Locale) RightToLeft() bool {
	script, _ := l.Tag.Script() // the likeliest, where the code names none
	return slices.Contains([]string{"Adlm", "Arab", "Aran", "Hebr", "Mand", "Nkoo", "Rohg", "Samr", "Syrc", "Thaa"}, script.String())
}

// Unbroken returns HTML in which no line starts with punctuation: that after a
// formula, or that which the language sets off with a space. In text that runs
// from the right, a sign stays on the left of digits that run from the left.
func (l *Locale) Unbroken(markup string) string {
	rightToLeft := l.RightToLeft()
	if !l.Symbols.SpacedMarks && !rightToLeft && !strings.Contains(markup, "<math") {
		return markup
	}
	var parts []string
	depth, start, ended := 0, 0, false // ended says that the last part closes the formula that opens at start
	for z := html.NewTokenizer(strings.NewReader(markup)); z.Next() != html.ErrorToken; {
		part := string(z.Raw()) // before Token, which unescapes those bytes in place
		token := z.Token()
		if token.Type == html.TextToken && depth == 0 && l.Symbols.SpacedMarks {
			part = spacedMarks.ReplaceAllStringFunc(part, glued)
		}
		if token.Type == html.TextToken && depth == 0 && rightToLeft {
			part = signed.ReplaceAllString(part, "$1\u200e$2")
		}
		if ended && start > 0 {
			parts[start-1], part = joined(parts[start-1], part)
		}
		if ended = false; slices.Contains(verbatim, token.Data) {
			if token.Type == html.StartTagToken {
				if depth++; depth == 1 {
					start = len(parts)
				}
			} else if token.Type == html.EndTagToken && depth > 0 {
				depth--
				ended = depth == 0 && token.Data == "math"
			}
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, "")
}

// glued makes the space beside a mark a no-break one.
func glued(spaced string) string {
	if mark := strings.TrimSpace(spaced); mark != "«" {
		return "\u00a0" + mark
	}
	return "«\u00a0"
}

// joined puts one span round a formula and any punctuation in the parts before and after it.
func joined(before, after string) (string, string) {
	const longest = 16 // bytes of punctuation
	left, right := opening.FindString(before[max(0, len(before)-longest):]), closing.FindString(after)
	if left == "" && right == "" {
		return before, after
	}
	return strings.TrimSuffix(before, left) + `<span class="joined">` + left, right + "</span>" + after[len(right):]
}
