package markdown

import (
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"
)

// labelMarkdown knows emphasis, code and links, and takes all else for text.
var labelMarkdown = sync.OnceValue(func() goldmark.Markdown {
	var inline []util.PrioritizedValue
	for _, p := range parser.DefaultInlineParsers() {
		if p.Value != parser.NewRawHTMLParser() {
			inline = append(inline, p)
		}
	}
	return goldmark.New(goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), beforeGoldmark)), parser.WithInlineParsers(inline...))))
})

// Label turns a short text, such as a caption given as an argument, into HTML.
func Label(text string) string {
	var b strings.Builder
	_ = labelMarkdown().Convert([]byte(strings.TrimSpace(text)), &b) // a Builder takes every write
	return strings.TrimSpace(b.String())
}
