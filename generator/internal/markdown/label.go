package markdown

import (
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"
)

// labelMarkdown knows emphasis, code and links, and takes all else for text.
func labelMarkdown(more ...util.PrioritizedValue) func() goldmark.Markdown {
	return sync.OnceValue(func() goldmark.Markdown {
		inline := more
		for _, p := range parser.DefaultInlineParsers() {
			if p.Value != parser.NewRawHTMLParser() {
				inline = append(inline, p)
			}
		}
		paragraphs := parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), beforeGoldmark))
		return goldmark.New(goldmark.WithParser(parser.NewParser(paragraphs, parser.WithInlineParsers(inline...))))
	})
}

var (
	plainLabel = labelMarkdown()
	mathsLabel = labelMarkdown(util.Prioritized(inlineMathsParser{}, beforeGoldmark))
)

// Label turns a short text that belongs to no page into HTML.
func Label(text string) string {
	var b strings.Builder
	_ = plainLabel().Convert([]byte(strings.TrimSpace(text)), &b) // a Builder takes every write
	return strings.TrimSpace(b.String())
}

// Label turns a short text of the page, such as a caption given as an argument, into HTML. It may hold maths.
func (d *Document) Label(text string) string {
	label := d.Fragment()
	label.Text(strings.TrimSpace(text))
	return strings.TrimSpace(label.convert(mathsLabel().Parser(), false))
}
