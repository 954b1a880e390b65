package markdown

import (
	"bytes"
	"regexp"
	"sort"
	"strings"

	"github.com/gohugoio/hugo-goldmark-extensions/passthrough"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// A single $ is always money.
var mathsDelimiters = []passthrough.Delimiters{{Open: `\(`, Close: `\)`}, {Open: `\[`, Close: `\]`}, {Open: "$$", Close: "$$"}}

// texEscapes keeps a computed "$1,200" or "5%" from being read as TeX.
var texEscapes = strings.NewReplacer("$", `\$`, "%", `\%`, ",", "{,}", "#", `\#`, "&", `\&`, "_", `\_`, " ", `\ `,
	"{", `\{`, "}", `\}`, `\`, `\backslash `)

var oneLineFormula = regexp.MustCompile(`\\\([^\x60\n]*?\\\)`)

// hidePipes lets a table's cell hold \( P(a | b) \).
func (p *state) hidePipes(source []byte) []byte {
	if !bytes.Contains(source, []byte(`\(`)) {
		return source
	}
	pipe := []byte(p.add(slot{kind: pipeSlot, text: "|"}))
	return oneLineFormula.ReplaceAllFunc(source, func(formula []byte) []byte { return bytes.ReplaceAll(formula, []byte("|"), pipe) })
}

// maths typesets a formula. opener is the delimiter on its first line, if it has none of its own.
func (t tree) maths(n ast.Node, opener, written string) {
	if t.enough() {
		remove(n)
		return
	}
	display := opener != `\(`
	var tex strings.Builder
	for rest := written; ; {
		before, id, after, found := t.cutToken(rest)
		if tex.WriteString(before); !found {
			break
		}
		if rest = after; t.slots[id].kind == pipeSlot {
			tex.WriteString("|")
		} else {
			tex.WriteString("{" + texEscapes.Replace(t.words(token(id), "maths")) + "}")
		}
	}
	mathml, err := t.MathML(tex.String(), display)
	if err != nil {
		opening, _, _, _ := t.cutToken(written)
		if opener == "" {
			opening = strings.TrimSpace(opening)
		}
		opening, _, _ = strings.Cut(opening, "\n")
		t.fail(t.finder.Next(opener + opening).Plus(len(opener)).Here(err))
	}
	if t.hasMaths = true; display {
		mathml = `<span class="scroll" tabindex="0" role="group" aria-label="Formula">` + mathml + "</span>"
	}
	replace(n, mathml)
}

// tex returns what stands between a formula's delimiters, without the marks of
// any quote or list that its later lines start with.
func (t tree) tex(n *passthrough.PassthroughInline) string {
	start, stop := n.Segment.Start+len(n.Delimiters.Open), n.Segment.Stop-len(n.Delimiters.Close)
	if !bytes.Contains(t.source[start:stop], []byte("\n")) {
		return string(t.source[start:stop])
	}
	block := n.Parent()
	for block.Type() == ast.TypeInline {
		block = block.Parent()
	}
	if block.Lines().Len() == 0 { // a choice's label, which was moved
		return string(t.source[start:stop])
	}
	var tex []byte
	lines := block.Lines().Sliced(0, block.Lines().Len())
	first := sort.Search(len(lines), func(i int) bool { return lines[i].Stop > start })
	for i := first; i < len(lines) && lines[i].Start < stop; i++ {
		tex = append(tex, t.source[max(lines[i].Start, start):min(lines[i].Stop, stop)]...)
	}
	return string(tex)
}

// A displayBlock is a formula whose delimiters have lines of their own. Parsed as
// a paragraph, a line of it that starts with + or - would begin a list.
type displayBlock struct {
	ast.BaseBlock
	closer string
	closed bool
}

var kindDisplay = ast.NewNodeKind("Display")

func (*displayBlock) Kind() ast.NodeKind { return kindDisplay }
func (*displayBlock) IsRaw() bool        { return true }

func (n *displayBlock) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

type displayParser struct{}

func (displayParser) Trigger() []byte { return []byte(`$\`) }

func (displayParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	closer, ok := map[string]string{"$$": "$$", `\[`: `\]`}[string(bytes.TrimSpace(line))]
	if !ok {
		return nil, parser.NoChildren
	}
	// This $$ may close a formula that the paragraph above has opened.
	if above, ok := pc.LastOpenedBlock().Node.(*ast.Paragraph); ok && bytes.Count(above.Lines().Value(reader.Source()), []byte("$$"))%2 == 1 {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return &displayBlock{closer: closer}, parser.NoChildren
}

func (displayParser) Continue(n ast.Node, reader text.Reader, _ parser.Context) parser.State {
	display := n.(*displayBlock)
	line, segment := reader.PeekLine()
	if end := bytes.Index(line, []byte(display.closer)); end >= 0 {
		display.closed = true
		n.Lines().Append(segment.WithStop(segment.Start + max(end-segment.Padding, 0)))
		reader.Advance(end + len(display.closer))
		return parser.Close
	}
	n.Lines().Append(segment)
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

func (displayParser) Close(n ast.Node, reader text.Reader, pc parser.Context) {
	if display := n.(*displayBlock); !display.closed {
		p := pc.Get(stateKey).(*state)
		first, _, _ := bytes.Cut(bytes.TrimSpace(n.Lines().Value(reader.Source())), []byte("\n"))
		p.fail(p.finder.Next(string(first)).Errorf("this formula never ends").Try("close it with %s", display.closer))
		n.Lines().Clear()
	}
}

func (displayParser) CanInterruptParagraph() bool { return true }
func (displayParser) CanAcceptIndentedLine() bool { return false }
