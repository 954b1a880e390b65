package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// goldmark's time grows with the square of each of these.
const (
	mostNesting   = 100
	mostFootnotes = 10_000     // marks on a page, references and notes together
	mostMarks     = 1_000      // in one paragraph
	mostScanned   = 50_000_000 // each mark may cost a pass over its paragraph
	mostCells     = 1_000_000
)

func (t tree) pastLimits() bool {
	if bytes.Count(t.source, []byte("[^")) > mostFootnotes {
		t.fail(t.at(bytes.Index(t.source, []byte("[^"))).Errorf("this page passes the limit of %d footnote marks", mostFootnotes).Try("split it"))
		return true
	}
	start := 0
	for line := range bytes.Lines(t.source) {
		if start += len(line); len(line) < mostNesting {
			continue
		}
		if marks := nesting.Find(line); len(bytes.Fields(marks)) > mostNesting || bytes.Count(marks, []byte(">")) > mostNesting {
			t.fail(t.at(start-len(line)).Errorf("quotes and lists are nested past the limit of %d levels", mostNesting).Try("nest them less"))
			return true
		}
	}
	return false
}

// markCounter sees each mark that may open a link, emphasis or maths before the
// parser that it belongs to. Past the limit, it makes the rest plain text.
type markCounter struct{}

func (markCounter) Trigger() []byte { return []byte(`[!*_~\$`) }

func (markCounter) Parse(block ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	p := treeOf(pc)
	lines := block.Lines()
	limit := min(mostMarks, mostScanned/(1+lines.At(lines.Len()-1).Stop-lines.At(0).Start))
	if p.counted != block {
		p.counted, p.marks = block, 0
	}
	if p.marks++; p.marks <= limit {
		return nil
	}
	if p.marks == limit+1 && !p.enough() {
		p.fail(p.at(lines.At(0).Start).Errorf("this paragraph passes the limit of %d marks such as [ and *", limit).Try("split it with empty lines"))
	}
	_, rest := reader.PeekLine()
	reader.Advance(rest.Len())
	return ast.NewTextSegment(rest)
}
