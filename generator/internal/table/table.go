// Package table reads a CSV file, as people and spreadsheets save it, into a
// model's data.
//
// It finds the separator (separator.go), splits the rows (rows.go), finds the
// header among whatever stands above the data (header.go), drops notes
// (notes.go), reads each column as numbers or as text (column.go, number.go),
// and drops totals (summary.go). Where a file can be read in two ways, it says so.
package table

import (
	"errors"
	"slices"
	"strconv"

	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/sampler/model"
)

// Limits on a table.
const (
	MaxRows    = 1_000_000
	MaxColumns = 1_000
	MaxCells   = 20_000_000
	MaxLine    = 1 << 20 // bytes
)

// A grid is a file's rows, with its header found.
type grid struct {
	text
	header  row
	rows    []row
	named   []int  // the columns that have a name
	numeric []bool // by column: whether its first rows hold numbers
}

// Read reads a CSV file. A fault in one column is that column's Err, and no
// mistake unless the column is used.
func Read(file *diag.File) (model.Data, error) {
	if err := checkLines(file); err != nil {
		return nil, err
	}
	g, err := open(file)
	if err != nil {
		return nil, err
	}
	if err := g.dropNotes(); err != nil {
		return nil, err
	}
	if err := g.checkShape(); err != nil {
		return nil, err
	}
	return g.columns()
}

func open(file *diag.File) (*grid, error) {
	t := separated(file)
	rows, err := t.first(MaxRows + mostOtherRows + 1)
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, file.At(0).Errorf("this file holds no data").Try("write a line of column names, then a line for each row")
	}
	top := look(rows)
	at, ok := top.header()
	if !ok {
		return nil, t.at(rows[0], 0).Errorf("the columns have no names").
			Try("put a line above the numbers that names each column with a word")
	}
	g := &grid{text: t, header: rows[at], rows: rows[at+1:], numeric: top.numeric}
	if g.hasRowNames() {
		g.header.cells, g.header.width, g.header.lacks = slices.Insert(g.header.cells, 0, ""), g.header.width+1, 1
	}
	for i, name := range g.header.cells {
		if name != "" {
			g.named = append(g.named, i)
		}
	}
	return g, nil
}

func (g *grid) isNumeric(column int) bool { return column < len(g.numeric) && g.numeric[column] }

// alone reports whether the table has one column. An empty line is then an empty cell.
func (g *grid) alone() bool { return len(g.header.cells) == 1 }

// hasRowNames reports whether each row starts with a name that the header has
// no cell for, as R writes them. Quoted or counted, the names are not a first
// column whose neighbour has lost its header or been split at a decimal comma.
func (g *grid) hasRowNames() bool {
	seen := map[string]bool{}
	for i, r := range g.rows {
		named := g.file.Text[r.offset] == '"' && g.file.Text[g.header.offset] == '"' || g.separator != ',' && r.cell(0) == strconv.Itoa(i+1)
		if !named || r.width != g.header.width+1 || seen[r.cell(0)] {
			return false
		}
		seen[r.cell(0)] = true
	}
	return slices.ContainsFunc(g.rows, func(r row) bool { return len(r.cells) > g.header.width })
}

// checkShape refuses rows whose cells may have slipped into other columns.
func (g *grid) checkShape() error {
	const mostReported = 10
	switch {
	case len(g.rows) == 0:
		return g.at(g.header, 0).Errorf("there are no rows under this header").Try("add a line for each row")
	case len(g.rows) > MaxRows:
		return g.tooManyRows(g.rows[MaxRows])
	case len(g.rows)*len(g.named) > MaxCells:
		return g.tooManyCells(g.rows[MaxCells/len(g.named)])
	}
	// Programs leave out a last cell of text that is empty, such as a remark.
	needed := 0
	for _, column := range g.named {
		if g.isNumeric(column) {
			needed = column + 1
		}
	}
	if len(g.rows) > 1 && !slices.ContainsFunc(g.rows, func(r row) bool { return len(r.cells) != g.header.width+1 }) {
		return g.at(g.header, 0).Errorf("every row has %d cells, but the header has %d", g.header.width+1, g.header.width).
			Try("name every column: if the rows start with their own names, add a name at the start of the header\nput double quotes round a cell that holds %s", g.separatorName())
	}
	var ragged []error
	for i, r := range g.rows {
		switch names := len(g.header.cells); {
		case len(r.cells) > names && r.width > g.header.width:
			ragged = append(ragged, g.at(r, names).Errorf("row %d has %d cells, but the header has %d", i+1, len(r.cells), names).
				Try("name every column, and put double quotes round a cell that holds %s", g.separatorName()))
		case r.width < needed && !wordOf(r.cell(0)).sure:
			ragged = append(ragged, g.at(r, r.width).Errorf("row %d ends before column %q: it has %d of the header's %d cells", i+1, g.header.cell(needed-1), r.width, names).
				Try("give the row a cell for each column, with %s between them", g.separatorName()))
		}
		if len(ragged) == mostReported {
			break
		}
	}
	return errors.Join(ragged...)
}
