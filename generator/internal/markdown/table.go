package markdown

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// hiddenPipe stands for a | in maths while a table's cells are split. No file holds it.
const hiddenPipe = 0

var (
	bracketedMaths = regexp.MustCompile("\\\\\\([^`]*?\\\\\\)")
	conditional    = regexp.MustCompile(`\([^|()]*[^|()\\]\|[^|()]*\)`)
	dollarMaths    = regexp.MustCompile("\\$[^\\s$](?:[^$`]*[^\\s$])?\\$(?:\\D|$)")
)

// tableChecker sees a paragraph before it is made a table. goldmark would fill
// each short row up to the header's width, and cut each long one down to it.
type tableChecker struct{}

func (tableChecker) Transform(paragraph *ast.Paragraph, _ text.Reader, pc parser.Context) {
	t, lines := treeOf(pc), paragraph.Lines()
	line := func(i int) []byte { return t.source[lines.At(i).Start:lines.At(i).Stop] }
	rule := 1
	for rule < lines.Len() && (len(bytes.Trim(line(rule), "|:- \t\n")) > 0 || !bytes.Contains(line(rule), []byte("|")) || !bytes.Contains(line(rule), []byte("-"))) {
		rule++
	}
	if rule >= lines.Len() {
		return
	}
	columns := cells(line(rule))
	if columns*(lines.Len()-rule) > mostCells {
		t.fail(t.at(lines.At(0).Start).Errorf("this table passes the limit of %d cells", mostCells).Try("split it"))
		lines.SetSliced(0, 1)
		return
	}
	for i := rule - 1; i < lines.Len() && !t.enough(); i++ {
		// Only a row with too many cells tells $P(a | b)$ from |US$|CA$|.
		if hidePipes(line(i), bracketedMaths); cells(line(i)) > columns {
			hidePipes(line(i), dollarMaths)
		}
		n := cells(line(i))
		if conditional.Match(line(i)) { // its bar makes a cell, even if the one that it pushes out is empty
			n = cells(append(bytes.TrimSuffix(slices.Clone(bytes.TrimSpace(line(i))), []byte("|")), '.'))
		}
		if n > columns {
			t.fail(t.at(lines.At(i).Start).Errorf("this row has %d cells, but the table has %d columns", n, columns).
				Try(`give the line of dashes a part for each column, and write a | within a cell as \|`))
		} else if i > rule && !bytes.Contains(line(i), []byte("|")) {
			t.fail(t.at(lines.At(i).Start).Errorf("this line would become a row of the table above it").Try("put an empty line before it, or a | if it is a row"))
			return
		}
	}
}

// cells counts a row's cells up to the last that holds something.
func cells(row []byte) int {
	row = bytes.TrimRight(bytes.TrimPrefix(bytes.TrimSpace(row), []byte("|")), "| \t")
	return 1 + bytes.Count(row, []byte("|")) - bytes.Count(row, []byte(`\|`))
}

func hidePipes(row []byte, maths *regexp.Regexp) {
	for _, at := range maths.FindAllIndex(row, -1) {
		swap(row[at[0]:at[1]-1], '|', hiddenPipe)
	}
}

func swap(text []byte, from, to byte) {
	for i, c := range text {
		if c == from {
			text[i] = to
		}
	}
}
