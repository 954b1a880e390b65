package table

import (
	"math"
	"strconv"
	"strings"

	"github.com/wander/wander/sampler/model"
)

// A column is one column's cells, read as numbers as far as they go.
type column struct {
	*grid
	index  int
	values [marks][]float64 // by each decimal mark; NaN for a cell that is no number

	numbers, words int
	// Each of these is the first row of its kind, or none.
	missing, word, ambiguous int
	firstUnit, otherUnit     int
	truth, notTruth          int // TRUE or FALSE; a number other than 0 and 1
	needs                    [marks]int
}

const none = -1

func note(first *int, row int) {
	if *first == none {
		*first = row
	}
}

func (g *grid) columns() model.Data {
	columns := make([]*column, len(g.named))
	var needed [marks]bool
	for i, index := range g.named {
		c := g.scan(index)
		for m := range marks {
			needed[m] = needed[m] || !c.isText() && c.needs[m] != none
		}
		columns[i] = c
	}
	usual := settled(needed)

	data, first := make(model.Data, len(columns)), map[string]int{}
	for i, c := range columns {
		data[i] = c.read(usual)
		key := model.Key(data[i].Name)
		if earlier, clash := first[key]; !clash {
			first[key] = i
		} else if key != "" {
			data[i].Err = g.at(g.header, c.index).Errorf("columns %q and %q would both be called %s", data[earlier].Name, data[i].Name, key).Try("rename one")
			data[earlier].Err = data[i].Err
		}
	}
	return data
}

// settled returns the one mark that is needed, if just one is.
func settled(needed [marks]bool) mark {
	switch {
	case needed[point] == needed[comma]:
		return unsettled
	case needed[point]:
		return point
	}
	return comma
}

func (g *grid) scan(index int) *column {
	c := &column{
		grid: g, index: index, missing: none, word: none, ambiguous: none,
		firstUnit: none, otherUnit: none, truth: none, notTruth: none, needs: [marks]int{none, none},
	}
	c.values = [marks][]float64{make([]float64, len(g.rows)), make([]float64, len(g.rows))}
	unit := ""
	for i, r := range g.rows {
		cell := r.cell(index)
		n, ok := parseNumber(cell)
		if !ok {
			c.values[point][i], c.values[comma][i] = math.NaN(), math.NaN()
			if isMissing(cell) {
				note(&c.missing, i)
			} else {
				note(&c.word, i)
				c.words++
			}
			continue
		}
		c.numbers++
		c.values[point][i], c.values[comma][i] = n.value[point], n.value[comma]
		if m := n.needs(); m != unsettled {
			note(&c.needs[m], i)
		} else if n.value[point] != n.value[comma] {
			note(&c.ambiguous, i)
		}
		if n.unit == unitTruth {
			note(&c.truth, i)
			n.unit = ""
		} else if n.value[point] != 0 && n.value[point] != 1 {
			note(&c.notTruth, i)
		}
		switch {
		case n.value[point] == 0: // in any unit
		case c.firstUnit == none, unit == "" && isCurrency(n.unit):
			c.firstUnit, unit = i, n.unit
		case n.unit != unit && (n.unit != "" || !isCurrency(unit)): // accountants sign only the first amount
			note(&c.otherUnit, i)
		}
	}
	return c
}

func isCurrency(unit string) bool { return unit != "" && unit != "%" }

func (c *column) isText() bool { return c.words > c.numbers }

func (c *column) name() string { return c.header.cells[c.index] }

// read finishes a column. Usual is the decimal mark that the file's other columns use.
func (c *column) read(usual mark) model.Column {
	read := model.Column{Name: c.name(), Err: c.hole()}
	if c.isText() {
		read.Values, read.Labels = model.Texts(len(c.rows), func(row int) string { return c.rows[row].cell(c.index) })
		if row, earlier, found := read.Respelt(); found && read.Err == nil {
			read.Err = c.at(c.rows[row], c.index).Errorf("row %d of column %q holds %s, and an earlier row %q", row+1, c.name(), c.quoted(row), earlier).
				Try(model.RespeltRemedy)
		}
		return read
	}
	m := settled([marks]bool{c.needs[point] != none, c.needs[comma] != none})
	if m == unsettled {
		m = usual
	}
	if m == unsettled && c.ambiguous != none && c.isPlain() {
		m = point
	}
	read.Values = c.values[m%marks] // when unsettled, the readings agree or the column has an Err
	if read.Err == nil {
		read.Err = c.doubt(m, read.Values)
	}
	return read
}

// isPlain reports whether the column is as programs write it: in a
// comma-separated file, with no comma of its own. Then 1.234 is a decimal.
func (c *column) isPlain() bool {
	if c.separator != ',' && c.separator != noSeparator {
		return false
	}
	for _, r := range c.rows {
		if strings.Contains(r.cell(c.index), ",") {
			return false
		}
	}
	return true
}

// quoted returns a cell as a message shows it.
func (c *column) quoted(row int) string {
	const longest = 40
	cell := []rune(c.rows[row].cell(c.index))
	if len(cell) > longest {
		cell = append(cell[:longest], '…')
	}
	return strconv.Quote(string(cell))
}

// hole returns the mistake at the column's first cell that has no value.
func (c *column) hole() error {
	const remedy = "fill it in or delete the row; a missing value is never guessed or skipped"
	if gap := c.emptyLine(); gap != none && (c.missing == none || gap <= c.missing) {
		return c.file.Line(c.at(c.rows[gap], 0).Line()-1).Errorf("row %d of column %q is empty", gap+1, c.name()).Try(remedy)
	}
	if c.missing == none {
		return nil
	}
	what := "is empty"
	if c.rows[c.missing].cell(c.index) != "" {
		what = "has no value: it holds " + c.quoted(c.missing)
	}
	return c.at(c.rows[c.missing], c.index).Errorf("row %d of column %q %s", c.missing+1, c.name(), what).Try(remedy)
}

// emptyLine returns the first row of a lone column that has an empty line above
// it, unless they all have: such a file is only double-spaced.
func (c *column) emptyLine() int {
	first, gaps := none, 0
	for i := 0; c.alone() && i < len(c.rows); i++ {
		if c.rows[i].gap {
			note(&first, i)
			gaps++
		}
	}
	if gaps == len(c.rows) {
		return none
	}
	return first
}

// doubt returns the mistake that keeps a column of numbers from being trusted, if any.
func (c *column) doubt(m mark, values []float64) error {
	mistake := func(row int, what, remedy string) error {
		return c.at(c.rows[row], c.index).Errorf("row %d of column %q holds %s, %s", row+1, c.name(), c.quoted(row), what).Try("%s", remedy)
	}
	unlike := func(row int) string { return "but row " + strconv.Itoa(row+1) + " holds " + c.quoted(row) }
	switch {
	case c.word != none:
		return mistake(c.word, "which is not a number", "write a number, or delete the row; units belong in the header")
	case c.needs[point] != none && c.needs[comma] != none:
		return mistake(max(c.needs[point], c.needs[comma]), unlike(min(c.needs[point], c.needs[comma]))+": decimal points and decimal commas are mixed",
			"write every number in the column the same way")
	case m == unsettled && c.ambiguous != none:
		plain := func(m mark) string { return strconv.FormatFloat(c.values[m][c.ambiguous], 'f', -1, 64) }
		return mistake(c.ambiguous, "which is ambiguous: "+plain(point)+" with a decimal point, "+plain(comma)+" with a decimal comma",
			"save the numbers without thousands separators; if they are decimals, add a 0 to the end of this one")
	case c.otherUnit != none:
		return mistake(c.otherUnit, unlike(c.firstUnit)+": the units differ", "write the whole column in one unit")
	case c.truth != none && c.notTruth != none:
		return mistake(c.truth, unlike(c.notTruth)+": the units differ", "write a number")
	case c.hiddenTotal(values):
		return mistake(len(values)-1, "which is the sum of the rows above", "delete the row if it is a total; if it is data, fill in its other cells")
	}
	return nil
}
