package table

import (
	"regexp"
	"slices"
	"strings"
)

// allData is the line above the header by which an author says that no row is a note or a summary.
const allData = "# every row is data"

const unlessData = "if it is data, put this line above the header: " + allData

// says reports whether a line above the header starts with these words.
func (g *grid) says(words string) bool {
	return strings.Contains("\n"+strings.ToLower(strings.ReplaceAll(g.file.Text[:g.header.offset], `"`, "")), "\n"+words)
}

const noteWord = `(?:notes?|sources?|quellen?|fuentes?|fonte|bron|notas?) ?:`

var (
	commentMark = regexp.MustCompile(`(?i)^(?:#|` + noteWord + ")")
	noteMark    = regexp.MustCompile(`(?i)^(?:[#*†‡]+ *\pL|©|` + noteWord + ")")
	starredName = regexp.MustCompile(`^[#*†‡]+(?:\p{Lu}\S* ?)+$`)
)

func isMarked(r row) bool {
	return strings.ContainsAny(r.cell(0), "#:") && commentMark.MatchString(r.cell(0)) && !isMissing(r.cell(0))
}

// dropNotes drops what is no row: rules, comments, the header again where files
// were joined, and the footnotes under the table.
func (g *grid) dropNotes() error {
	hasNumbers := slices.Contains(g.numeric, true)
	g.rows = slices.DeleteFunc(g.rows, func(r row) bool { return r.isRule() || hasNumbers && slices.Equal(r.cells, g.header.cells) })
	if g.says(allData) {
		return nil
	}
	g.rows = slices.DeleteFunc(g.rows, func(r row) bool { return isMarked(r) && g.isNote(r, false) })
	end := len(g.rows)
	for end > 1 && g.isNote(g.rows[end-1], true) {
		end--
	}
	for end < len(g.rows) && !g.startsGroup(end) && !g.isNote(g.rows[end], false) {
		end++
	}
	g.rows = g.rows[:end]

	// Where every row starts so, as with #1, #2 and #3, the mark is part of a label.
	marked := func(r row) bool {
		return isMarked(r) && (r.hasNumber() || g.isNumeric(0) && isNumber(strings.TrimLeft(r.cell(0), "# ")))
	}
	if i := slices.IndexFunc(g.rows, marked); i >= 0 && slices.ContainsFunc(g.rows, func(r row) bool { return !isMarked(r) }) {
		return g.at(g.rows[i], 0).Errorf("this row has numbers, but starts with %s as a note does", commentMark.FindString(g.rows[i].cell(0))).
			Try("delete the row to leave it out, or that mark to keep it; if the mark is part of its name, put this line above the header: %s", allData)
	}
	return nil
}

// startsGroup reports whether an empty row sets row i apart, in a file that is not double-spaced.
func (g *grid) startsGroup(i int) bool { return i > 0 && g.rows[i].gap && !g.rows[i-1].gap }

// isNote reports whether r is words that cannot be a row with holes, as "New York,"
// and "*4.5" can. Apart says that an empty row divides it from the table.
func (g *grid) isNote(r row, apart bool) bool {
	label, column := r.label()
	for i, cell := range r.cells {
		if isNumber(cell) || cell != "" && isMissing(cell) || i > column && g.isNumeric(i) && strings.ContainsAny(cell[:min(len(cell), 2)], "0123456789") {
			return false
		}
	}
	short, words := r.width < len(g.header.cells), strings.Fields(label)
	amongNumbers := g.isNumeric(column) && !g.alone()
	switch {
	case !slices.Contains(g.numeric, true):
		return noteMark.MatchString(label) && (apart || short)
	case noteMark.MatchString(label):
		return short || amongNumbers || len(words) > 1 && (apart || !starredName.MatchString(label))
	case len(words) > 1 && apart && (short || strings.Contains(label, ": ")):
		return true
	}
	return len(words) > 2 && (amongNumbers || apart && (!g.alone() || !isNumber(words[len(words)-1])))
}

// label returns a row's first cell that is not empty, and its column.
func (r row) label() (string, int) {
	column := max(slices.IndexFunc(r.cells, func(cell string) bool { return cell != "" }), 0)
	return r.cell(column), column
}
