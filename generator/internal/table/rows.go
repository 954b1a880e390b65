package table

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/wander/wander/generator/internal/diag"
)

// These may come on top of MaxRows.
const (
	mostOtherRows = 1_000   // titles, notes and totals
	mostEmptyRows = 1 << 20 // a spreadsheet may save every row of its sheet
)

// A text is a file with a way to split it.
type text struct {
	file      *diag.File
	start     int // after a sep= line
	separator rune
}

// A row is a line of the file, or several when a quoted cell holds line breaks.
type row struct {
	offset int
	cells  []string // trimmed, and without the empty ones at the end
	width  int      // the number of cells, empty ones included
	lacks  int      // the number of cells, at its start, that the file leaves out
	gap    bool     // an empty row stands above
}

func (r row) cell(i int) string {
	if i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

func (r row) hasNumber() bool { return slices.ContainsFunc(r.cells, isNumber) }

func (r row) isComment() bool {
	return strings.HasPrefix(r.cell(0), "#") && !isMissing(r.cell(0)) && !r.hasNumber()
}

// isRule reports whether r is only drawing: the dashes under a Markdown table's
// header, or the fence round pasted text.
func (r row) isRule() bool {
	if strings.HasPrefix(r.cell(0), "```") {
		return true
	}
	return r.width > 1 && !slices.ContainsFunc(r.cells, func(cell string) bool { return strings.Trim(cell, "-=:+") != "" }) &&
		slices.ContainsFunc(r.cells, func(cell string) bool { return len(cell) >= len("---") })
}

func (t text) reader(from, to int) *csv.Reader {
	r := csv.NewReader(strings.NewReader(t.file.Text[from:to]))
	r.Comma, r.FieldsPerRecord, r.ReuseRecord = t.separator, -1, true
	r.LazyQuotes = true // 12" is a length
	r.TrimLeadingSpace = !unicode.IsSpace(t.separator)
	return r
}

// first returns up to n rows that are not empty. With an error, it returns those before it.
func (t text) first(n int) ([]row, error) {
	var rows []row
	reader, gap, cells := t.reader(t.start, len(t.file.Text)), false, 0
	for seen := 0; len(rows) < n; seen++ {
		from := t.start + int(reader.InputOffset())
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return rows, t.file.At(from).Errorf("this row cannot be read: %v", err).Try("save the file again as CSV")
		}
		to := t.start + int(reader.InputOffset())
		raw := strings.TrimLeft(t.file.Text[from:to], "\n") // the reader skips empty lines
		r := row{offset: to - len(raw), cells: trimmed(record), width: len(record), gap: gap || len(raw) < to-from}
		if slices.ContainsFunc(record, func(cell string) bool { return strings.Contains(cell, "\n") }) {
			if err := t.checkQuotes(r.offset, to); err != nil {
				return rows, err
			}
		}
		// A lone "" is how programs write an empty cell in a file of one column.
		if gap = len(r.cells) == 0 && (t.separator != noSeparator || !strings.HasPrefix(raw, `""`)); gap {
			if seen-len(rows) == mostEmptyRows {
				return rows, t.at(r, 0).Errorf("this table has more than %d empty rows", mostEmptyRows).Try("delete them")
			}
			continue
		}
		switch cells += len(r.cells); {
		case len(r.cells) > MaxColumns:
			return rows, t.at(r, MaxColumns).Errorf("this table has more than %d columns", MaxColumns).Try("keep only the columns that the lesson uses")
		case cells > MaxCells+MaxColumns*mostOtherRows:
			return rows, t.tooManyCells(r)
		case len(rows) == MaxRows+mostOtherRows:
			return rows, t.tooManyRows(r)
		}
		rows = append(rows, r)
	}
	return rows, nil
}

func trimmed(record []string) []string {
	end := 0
	for i, cell := range record {
		record[i] = strings.TrimFunc(cell, isUnseen)
		if record[i] != "" {
			end = i + 1
		}
	}
	return slices.Clone(record[:end])
}

// isUnseen reports whether r is a space, a control character such as the Ctrl-Z
// with which old Windows programs end a file, or a mark of no width.
func isUnseen(r rune) bool {
	return r <= ' ' || r > unicode.MaxASCII && (unicode.IsSpace(r) || unicode.Is(unicode.Cf, r))
}

// checkQuotes reads again, strictly, a row that spans lines: read leniently, a
// quote left open swallows the rows after it.
func (t text) checkQuotes(from, to int) error {
	strict := t.reader(from, to)
	strict.LazyQuotes = false
	if _, err := strict.Read(); err != nil {
		return t.file.At(from).Find(`"`).Errorf("a double quote in this row is not closed where its cell ends").
			Try(`close it, and write a quote inside a quoted cell as ""`)
	}
	return nil
}

// at returns the place of a cell, or the end of the line if the row has no such cell.
func (t text) at(r row, column int) diag.Pos {
	column = max(column-r.lacks, 0)
	start, reader := t.file.At(r.offset), t.reader(r.offset, len(t.file.Text))
	if record, _ := reader.Read(); column >= len(record) {
		line, _, _ := strings.Cut(t.file.Text[r.offset:], "\n")
		return start.Plus(len(line))
	}
	line, byteInLine := reader.FieldPos(column)
	return t.file.Line(start.Line() + line - 1).Plus(byteInLine - 1)
}

func (t text) tooManyRows(r row) error {
	return t.at(r, 0).Errorf("this table has more than %d rows", MaxRows).Try("use a sample of the rows, or counts in place of repeated rows")
}

func (t text) tooManyCells(r row) error {
	return t.at(r, 0).Errorf("this table has more than %d cells", MaxCells).Try("keep only the rows and columns that the lesson uses")
}

// checkLines refuses a line so long that splitting it would take gigabytes.
func checkLines(file *diag.File) error {
	for from := 0; len(file.Text)-from > MaxLine; {
		last := strings.LastIndexByte(file.Text[from:from+MaxLine+1], '\n')
		if last < 0 {
			return file.At(from).Errorf("this line is longer than %d MB", MaxLine>>20).Try("put each row on a line of its own")
		}
		from += last + 1
	}
	return nil
}
