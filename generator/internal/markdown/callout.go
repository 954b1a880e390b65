package markdown

import (
	"bytes"
	"cmp"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/wander/wander/fault"
)

// calloutKinds has GitHub's five kinds, and the margin note, which has no title.
var calloutKinds = []string{"note", "tip", "important", "warning", "caution", "margin"}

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
	title := ""
	if known := slices.Contains(calloutKinds, kind); known && kind != "margin" {
		title = html.EscapeString(t.Locale.Say("callout_" + kind))
	} else if !known && !t.enough() {
		t.fail(t.at(first.Pos()).Errorf("unknown callout %q", t.words(m[1], "a callout's kind")).Try("%s", fault.Suggest(kind, calloutKinds)))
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
