package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/wander/wander/generator/internal/diag"
)

// goldmark's time grows with the square of each of these.
const (
	mostNesting   = 100
	mostFootnotes = 10_000     // marks on a page, references and notes together
	mostMarks     = 1_000      // in one paragraph
	mostScanned   = 50_000_000 // each mark may cost a pass over its paragraph
	mostCells     = 1_000_000
)

func (d *Document) pastLimits() bool {
	if bytes.Count(d.text, []byte("[^")) > mostFootnotes {
		d.fail(d.finder.Next("[^").Errorf("this page passes the limit of %d footnote marks", mostFootnotes).Try("split it"))
		return true
	}
	for line := range bytes.Lines(d.text) {
		if len(line) < mostNesting {
			continue
		}
		if marks := nesting.Find(line); len(bytes.Fields(marks)) > mostNesting || bytes.Count(marks, []byte(">")) > mostNesting {
			d.fail(d.finder.Next(string(marks)).Errorf("quotes and lists are nested past the limit of %d levels", mostNesting).Try("nest them less"))
			return true
		}
	}
	return false
}

// place returns where a block starts in the author's file.
func (p *state) place(block ast.Node, source []byte) diag.Pos {
	first := block.Lines().At(0)
	opening, _, _, _ := p.cutToken(string(first.Value(source)))
	return p.finder.Next(opening)
}

// markCounter sees each mark that may open a link, emphasis or maths before the
// parser that it belongs to. Past the limit, it makes the rest plain text.
type markCounter struct{}

func (markCounter) Trigger() []byte { return []byte(`[!*_~\`) }

func (markCounter) Parse(block ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	p := pc.Get(stateKey).(*state)
	lines := block.Lines()
	limit := min(mostMarks, mostScanned/(1+lines.At(lines.Len()-1).Stop-lines.At(0).Start))
	if p.counted != block {
		p.counted, p.marks = block, 0
	}
	if p.marks++; p.marks <= limit {
		return nil
	}
	if p.marks == limit+1 && !p.enough() {
		p.fail(p.place(block, reader.Source()).Errorf("this paragraph passes the limit of %d marks such as [ and *", limit).Try("split it with empty lines"))
	}
	_, rest := reader.PeekLine()
	reader.Advance(rest.Len())
	return ast.NewTextSegment(rest)
}

// cellCounter refuses a table before it is made: each short row is filled up to the header's width.
type cellCounter struct{}

func (cellCounter) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	lines := paragraph.Lines()
	for i := 1; i < lines.Len(); i++ {
		segment := lines.At(i)
		line := segment.Value(reader.Source())
		if len(bytes.Trim(line, "|:- \t\n")) == 0 && bytes.Count(line, []byte("|"))*(lines.Len()-i) > mostCells {
			p := pc.Get(stateKey).(*state)
			p.fail(p.place(paragraph, reader.Source()).Errorf("this table passes the limit of %d cells", mostCells).Try("split it"))
			lines.SetSliced(0, 1)
		}
	}
}
