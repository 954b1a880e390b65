package markdown

import (
	"bytes"
	"strings"
	"sync"

	"github.com/gohugoio/hugo-goldmark-extensions/passthrough"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// beforeGoldmark is a priority that puts a parser or renderer ahead of goldmark's own.
const beforeGoldmark = 50

// mostNesting is the depth of quotes and lists past which a page is refused.
const mostNesting = 100

var commonMark = sync.OnceValue(func() goldmark.Markdown {
	return goldmark.New(
		goldmark.WithExtensions(extension.Table, extension.Footnote, extension.TaskList, extension.Strikethrough,
			passthrough.New(passthrough.Config{InlineDelimiters: mathsDelimiters})),
		goldmark.WithParserOptions(parser.WithAttribute(), parser.WithBlockParsers(
			util.Prioritized(tokenParser{}, beforeGoldmark), util.Prioritized(displayParser{}, beforeGoldmark))),
		goldmark.WithRendererOptions(html.WithUnsafe(), renderer.WithNodeRenderers(util.Prioritized(rawRenderer{}, beforeGoldmark))),
	)
})

var pageKey = parser.NewContextKey()

// A tree is a parsed document while wander's features rewrite it.
type tree struct {
	*page
	source []byte
}

// convert returns the document as HTML that still holds tokens.
func (d *Document) convert(sheets bool) string {
	if d.tooDeep() {
		return ""
	}
	context := parser.NewContext()
	context.Set(pageKey, d.page)
	root := commonMark().Parser().Parse(text.NewReader(d.text), parser.WithContext(context))
	t := tree{d.page, d.text}
	t.pairTokens(root)

	var nodes []ast.Node
	_ = ast.Walk(root, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // no step fails
		if !entering { // children first: a heading is named after its maths is rendered
			nodes = append(nodes, n)
		}
		return ast.WalkContinue, nil
	})
	for _, n := range nodes {
		t.rewrite(n)
	}
	if sheets {
		t.cutSheets(root)
	}
	return t.render(root)
}

func (t tree) rewrite(n ast.Node) {
	switch n := n.(type) {
	case *ast.Heading:
		t.heading(n)
	case *ast.Blockquote:
		t.callout(n)
	case *ast.FencedCodeBlock:
		t.code(n, string(n.Language(t.source)))
	case *ast.CodeBlock:
		t.code(n, "")
	case *ast.CodeSpan:
		t.words(t.render(n), "code")
	case *displayBlock:
		t.maths(n, string(n.Lines().Value(t.source)), true)
	case *passthrough.PassthroughInline:
		t.maths(n, t.tex(n), n.Delimiters.Open != `\(`)
	case *east.Table:
		enclose(n, `<div class="scroll" tabindex="0" role="group" aria-label="Table">`, "</div>\n")
	case *east.TaskCheckBox: // outside a question, a box that nobody could tick
		if n.Parent() != nil {
			replace(n, map[bool]string{true: "☑ ", false: "☐ "}[n.IsChecked])
		}
	}
}

func (d *Document) tooDeep() bool {
	for line := range bytes.Lines(d.text) {
		if len(line) < mostNesting {
			continue
		}
		if marks := nesting.Find(line); len(bytes.Fields(marks)) > mostNesting || bytes.Count(marks, []byte(">")) > mostNesting {
			d.fail(d.start.Find(string(marks)).Errorf("quotes and lists are nested past the limit of %d levels", mostNesting).Try("nest them less"))
			return true
		}
	}
	return false
}

func (t tree) render(n ast.Node) string {
	var b strings.Builder
	_ = commonMark().Renderer().Render(&b, t.source, n) // a Builder takes every write
	return b.String()
}

// raw is finished HTML in the tree.
type raw struct {
	ast.BaseInline
	html string
}

var kindRaw = ast.NewNodeKind("Raw")

func newRaw(html string) *raw { return &raw{html: html} }

func (*raw) Kind() ast.NodeKind { return kindRaw }

func (n *raw) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

func replace(n ast.Node, html string) { n.Parent().ReplaceChild(n.Parent(), n, newRaw(html)) }

func enclose(n ast.Node, before, after string) {
	n.Parent().InsertBefore(n.Parent(), n, newRaw(before))
	n.Parent().InsertAfter(n.Parent(), n, newRaw(after))
}

// lift moves n's children to just before target.
func lift(n, target ast.Node) {
	for n.HasChildren() {
		target.Parent().InsertBefore(target.Parent(), target, n.FirstChild())
	}
}

func remove(n ast.Node) { n.Parent().RemoveChild(n.Parent(), n) }

type rawRenderer struct{}

func (rawRenderer) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	write := func(html func(ast.Node) string) renderer.NodeRendererFunc {
		return func(w util.BufWriter, _ []byte, n ast.Node, entering bool) (ast.WalkStatus, error) {
			if !entering {
				return ast.WalkContinue, nil
			}
			_, err := w.WriteString(html(n))
			return ast.WalkContinue, err
		}
	}
	r.Register(kindRaw, write(func(n ast.Node) string { return n.(*raw).html }))
	r.Register(kindToken, write(func(n ast.Node) string { return token(n.(*tokenLine).id) }))
}
