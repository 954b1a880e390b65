package markdown

import (
	"bytes"
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/wander/wander/fault"
)

// calloutTitles has GitHub's five kinds, and the margin note, which has no title.
var calloutTitles = map[string]string{
	"note": "Note", "tip": "Tip", "important": "Important", "warning": "Warning", "caution": "Caution", "margin": "",
}

var calloutMark = regexp.MustCompile(`^<p>\[!(\w+)\] *(.*?)(?:<br>)?(?:\n|</p>)`)

func (t tree) isCallout(quote ast.Node) bool {
	first, ok := quote.FirstChild().(*ast.Paragraph)
	return ok && first.Lines().Len() > 0 && bytes.HasPrefix(t.source[first.Lines().At(0).Start:], []byte("[!"))
}

// callout turns a quote that opens with [!NOTE], and perhaps a title, into a callout.
func (t tree) callout(quote *ast.Blockquote) {
	if !t.isCallout(quote) {
		return
	}
	first := quote.FirstChild()
	paragraph := t.render(first)
	m := calloutMark.FindStringSubmatch(paragraph)
	if m == nil {
		return
	}
	kind := strings.ToLower(m[1])
	title, known := calloutTitles[kind]
	if !known && !t.enough() {
		t.fail(t.finder.Next("[!"+m[1]).Errorf("unknown callout %q", m[1]).Try("%s", fault.Suggest(kind, slices.Collect(maps.Keys(calloutTitles)))))
	}
	opening := `<div class="callout ` + kind + `" role="note">`
	if title = cmp.Or(m[2], title); title != "" {
		opening += `<p class="callout-title">` + title + "</p>"
	}
	if rest := paragraph[len(m[0]):]; strings.TrimSpace(rest) != "" {
		opening += "<p>" + rest
	}
	remove(first)
	enclose(quote, opening, "</div>\n")
	lift(quote, quote)
	remove(quote)
}
