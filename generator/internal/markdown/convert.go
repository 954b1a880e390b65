package markdown

import (
	"bytes"
	stdhtml "html"
	"strings"
	"sync"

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

// Priorities that put a parser or renderer ahead of goldmark's own and its extensions', or behind them.
const (
	beforeGoldmark = 50
	afterMaths     = 60
	afterFootnotes = 150 // and before links
	beforeAll      = -1
	afterGoldmark  = 1000
)

var commonMark = sync.OnceValue(func() goldmark.Markdown {
	return goldmark.New(
		goldmark.WithExtensions(extension.Table, extension.Footnote, extension.TaskList, extension.Strikethrough),
		goldmark.WithParserOptions(parser.WithAttribute(), parser.WithBlockParsers(
			util.Prioritized(tokenParser{}, beforeGoldmark), util.Prioritized(blockMathsParser{}, beforeGoldmark),
			util.Prioritized(htmlParser{parser.NewHTMLBlockParser()}, beforeGoldmark))),
		goldmark.WithParserOptions(parser.WithParagraphTransformers(util.Prioritized(tableChecker{}, beforeAll)), parser.WithInlineParsers(
			util.Prioritized(markCounter{}, beforeAll), util.Prioritized(dialectParser{}, afterMaths),
			util.Prioritized(inlineMathsParser{}, beforeGoldmark), util.Prioritized(commentParser{}, afterGoldmark),
			util.Prioritized(tildeParser{}, afterMaths), util.Prioritized(undefinedParser{}, afterFootnotes))),
		goldmark.WithParserOptions(parser.WithASTTransformers(util.Prioritized(definitionChecker{}, beforeGoldmark))),
		goldmark.WithRendererOptions(html.WithUnsafe(), renderer.WithNodeRenderers(util.Prioritized(rawRenderer{}, beforeGoldmark))),
	)
})

var treeKey = parser.NewContextKey()

// A tree is a document while it is parsed, and while wander's features rewrite it.
type tree struct {
	*state
	mapped
	// spots counts the equations at each offset of the author's file.
	spots map[int]int
	// concealed has the end of the question whose answer shows a heading or a footnote's mark.
	concealed map[ast.Node]ast.Node
}

func treeOf(pc parser.Context) *tree { return pc.Get(treeKey).(*tree) }

// convert returns the document as HTML that still holds tokens.
func (d *Document) convert(p parser.Parser, sheets bool) string {
	t := tree{d.state, d.text, map[int]int{}, map[ast.Node]ast.Node{}}
	if t.pastLimits() {
		return ""
	}
	context := t.context()
	root := p.Parse(text.NewReader(t.source), parser.WithContext(context))
	swap(t.source, hiddenPipe, '|')
	t.freeBlocks(root)
	t.pairTokens(root)
	nodes := descendants(root)
	t.moveFootnotes(nodes)
	enclosed := t.readHTML(nodes)
	for _, n := range nodes {
		t.rewrite(n)
	}
	if sheets {
		t.cutSheets(root, enclosed)
		t.references = context.References()
	}
	return t.render(root)
}

// descendants lists a tree with children first: a heading is named after its maths is rendered.
func descendants(root ast.Node) (nodes []ast.Node) {
	_ = ast.Walk(root, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // no step fails
		if !entering {
			nodes = append(nodes, n)
		}
		return ast.WalkContinue, nil
	})
	return nodes
}

func (t tree) rewrite(n ast.Node) {
	switch n := n.(type) {
	case *ast.Heading:
		t.heading(n)
	case *ast.Blockquote:
		t.callout(n)
	case *ast.FencedCodeBlock:
		t.fence(n)
	case *ast.HTMLBlock, *ast.RawHTML:
		t.rewriteHTML(n)
	case *ast.Emphasis:
		t.keepTimes(n)
	case *ast.CodeBlock:
		t.code(n, "")
	case *ast.CodeSpan:
		t.codeSpan(n)
	case *blockFormula:
		t.maths(n, n.formula)
	case *inlineFormula:
		t.maths(n, n.formula)
	case *ast.Link:
		t.noteLink(n, n.Destination)
		t.refer(n)
	case *ast.Image:
		t.noteLink(n, n.Destination)
	case *ast.Paragraph:
		if t.isBlank(n) { // it only defined macros
			remove(n)
		}
	case *east.FootnoteLink: // marks 2 and 1 would read as 21
		if _, follows := n.PreviousSibling().(*east.FootnoteLink); follows {
			n.Parent().InsertBefore(n.Parent(), n, newRaw("<sup>,</sup>"))
		}
	case *east.Table:
		enclose(n, "<div"+t.scrolling("markdown_table")+">", "</div>\n")
	case *east.TableCell: // an empty corner heads nothing, and a screen reader would say that it does
		if n.Parent().Kind() == east.KindTableHeader && !n.HasChildren() {
			replace(n, "<td></td>\n")
		}
	case *east.TaskCheckBox: // outside a question, a box that nobody could tick
		if n.Parent() != nil {
			replace(n, map[bool]string{true: "☑ ", false: "☐ "}[n.IsChecked])
		}
	}
}

func (t tree) isBlank(paragraph ast.Node) bool {
	for n := paragraph.FirstChild(); n != nil; n = n.NextSibling() {
		if words, ok := n.(*ast.Text); !ok || len(bytes.TrimSpace(words.Value(t.source))) > 0 {
			return false
		}
	}
	return true
}

// scrolling returns the attributes of an element that scrolls sideways, and so needs a name and the keyboard.
func (t tree) scrolling(label string) string {
	return ` class="scroll" tabindex="0" role="group" aria-label="` + stdhtml.EscapeString(t.Locale.Say(label)) + `"`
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
