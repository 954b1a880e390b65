package markdown

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// tildeParser keeps a lone tilde, as in x~normal(0, 1). GitHub strikes out what stands between two.
type tildeParser struct{}

func (tildeParser) Trigger() []byte { return []byte("~") }

func (tildeParser) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, segment := reader.PeekLine()
	if bytes.HasPrefix(line, []byte("~~")) {
		return nil
	}
	if reader.Advance(1); reference.Match(line[1:]) { // LaTeX's no-break space, as in Eq.~\eqref{a}
		return newRaw("\u00a0")
	}
	return ast.NewTextSegment(segment.WithStop(segment.Start + 1))
}

// keepTimes gives back the stars of 2*x + 3*y and of x**2 + y**2, which CommonMark takes for emphasis.
func (t tree) keepTimes(n *ast.Emphasis) {
	left, _ := n.PreviousSibling().(*ast.Text)
	right, _ := n.NextSibling().(*ast.Text)
	if left == nil || left.SoftLineBreak() || left.HardLineBreak() {
		return
	} else if right == nil {
		right = ast.NewText()
	}
	size := len(marker) + idDigits
	_, _, opens := t.firstBlock(left.Segment.WithStart(max(left.Segment.Start, left.Segment.Stop-size)))
	_, _, closes := t.firstBlock(right.Segment.WithStop(min(right.Segment.Stop, right.Segment.Start+size)))
	if opens || closes { // the digits beside it are a block's token
		return
	}
	before, _ := utf8.DecodeLastRune(left.Value(t.source))
	after, _ := utf8.DecodeRune(right.Value(t.source))
	isOperand := func(r rune) bool { return unicode.In(r, unicode.Latin, unicode.Greek, unicode.Digit) } // not scripts that have no spaces
	spansWords := func() bool { return n.Level == 1 && strings.Contains(PlainText(t.render(n)), " ") }   // as from 2*x to x*
	if (isOperand(before) || before == ')' || before == '^') && (isOperand(after) || after == '(' || spansWords()) {
		stars := "**"[:n.Level]
		enclose(n, stars, stars)
		lift(n, n)
		remove(n)
	}
}
