package table

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/model"
)

// A column is one column's cells, read as numbers as far as they go.
type column struct {
	*grid
	index  int
	values [marks][]float64 // by each decimal mark; NaN for a cell that is no number

	numbers, words int
	unit           string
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

func (g *grid) columns() (model.Data, error) {
	columns := seq.Map(g.named, g.scan)
	var series [][]float64
	g.numeric = make([]bool, len(g.header.cells))
	for _, c := range columns {
		if g.numeric[c.index] = !c.isText(); !c.isText() {
			series = append(series, c.values[c.mark()%marks])
		}
	}
	from, to, err := g.withoutSummaries(series)
	if err != nil {
		return nil, err
	}
	if to-from < len(g.rows) {
		g.rows = g.rows[from:to]
		columns = seq.Map(g.named, g.scan)
	}

	data, first := make(model.Data, len(columns)), map[string]int{}
	for i, c := range columns {
		data[i] = c.read()
		key := model.Key(data[i].Name)
		if earlier, clash := first[key]; !clash {
			first[key] = i
		} else if key != "" {
			data[i].Err = g.at(g.header, c.index).Errorf("columns %q and %q would both be called %s", data[earlier].Name, data[i].Name, key).Try("rename one")
			data[earlier].Err, data[earlier].Gap, data[i].Gap = data[i].Err, nil, nil
		}
	}
	return data, nil
}

func (g *grid) scan(index int) *column {
	c := &column{
		grid: g, index: index, missing: none, word: none, ambiguous: none,
		firstUnit: none, otherUnit: none, truth: none, notTruth: none, needs: [marks]int{none, none},
	}
	c.values = [marks][]float64{make([]float64, len(g.rows)), make([]float64, len(g.rows))}
	for i, r := range g.rows {
		cell := r.cell(index)
		n, ok := parseNumber(cell)
		if !ok {
			c.values[point][i], c.values[comma][i] = math.NaN(), math.NaN()
			if isMissing(cell) {
				note(&c.missing, i)
			} else {
				note(&c.word, i)
				if c.numbers == 0 || !wordOf(cell).sure { // Total under numbers does not make them text
					c.words++
				}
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
		case c.firstUnit == none, c.unit == "" && isCurrency(n.unit):
			c.firstUnit, c.unit = i, n.unit
		case n.unit != c.unit && (n.unit != "" || !isCurrency(c.unit)): // accountants sign only the first amount
			note(&c.otherUnit, i)
		}
	}
	return c
}

func isCurrency(unit string) bool { return unit != "" && unit != "%" }

func (c *column) isText() bool { return c.words > c.numbers }

func (c *column) name() string { return c.header.cells[c.index] }

func (c *column) read() model.Column {
	read := model.Column{Name: c.name()}
	if c.isText() {
		read.Values, read.Labels = c.texts()
		if row, earlier, found := read.Respelt(); found {
			read.Err = c.at(c.rows[row], c.index).Errorf("row %d of column %q holds %s, and an earlier row %q", row+1, c.name(), c.quoted(row), earlier).
				Try(model.RespeltRemedy)
		}
	} else {
		m := c.mark()
		read.Values, read.Err = c.values[m%marks], c.doubt(m) // when unsettled, the readings agree or the column has an Err
		read.Typed = seq.Map(c.rows, func(r row) string { return r.cell(c.index) })
		if m == comma {
			read.Typed = seq.Map(read.Typed, otherMark.Replace)
		}
	}
	switch gap := c.emptyLine(); {
	case read.Err != nil:
	case gap != none:
		read.Err = c.file.Line(c.at(c.rows[gap], 0).Line()-1).Errorf("row %d of column %q is empty", gap+1, c.name()).Try(fillItIn)
	case c.missing != none:
		read.Err, read.Gap = c.hole(c.missing), c.hole
	}
	return read
}

var otherMark = strings.NewReplacer(",", ".", ".", ",", "kr.", "kr.")

// texts numbers a column of text. A cell with no value is NaN, and no group.
func (c *column) texts() (values []float64, labels []string) {
	present := slices.DeleteFunc(seq.Indices(len(c.rows)), func(i int) bool { return isMissing(c.rows[i].cell(c.index)) })
	codes, labels := model.Texts(len(present), func(i int) string { return c.rows[present[i]].cell(c.index) })
	values = slices.Repeat([]float64{math.NaN()}, len(c.rows))
	for i, row := range present {
		values[row] = codes[i]
	}
	return values, labels
}

// declared is the lines by which an author settles the decimal mark.
var declared = [marks]string{"# decimal point", "# decimal comma"}

// mark returns the column's decimal mark. Other columns have no say in it:
// "1." may be an ordinal, "01.2024" a month, and "1,2" a list.
func (c *column) mark() mark {
	switch {
	case c.needs[point] != none:
		return point
	case c.needs[comma] != none, c.says(declared[comma]):
		return comma
	case c.says(declared[point]), c.ambiguous != none && c.isPlain():
		return point
	}
	return unsettled
}

// isPlain reports whether the column is as programs write it, so that 1.234 is a decimal: in a
// comma-separated file, with no comma or currency of its own, and no 987 to suggest thousands.
func (c *column) isPlain() bool {
	if c.separator != ',' && c.separator != noSeparator || isCurrency(c.unit) && c.unit != "$" && c.unit != "£" {
		return false
	}
	for i, r := range c.rows {
		if cell := r.cell(c.index); strings.Contains(cell, ",") || !strings.Contains(cell, ".") && math.Abs(c.values[point][i]) > 10*math.Abs(c.values[point][c.ambiguous]) {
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

const fillItIn = "fill it in or delete the row; a missing value is never guessed or skipped"

// hole returns the mistake at a cell that has no value.
func (c *column) hole(row int) error {
	what := "is empty"
	if c.rows[row].cell(c.index) != "" {
		what = "has no value: it holds " + c.quoted(row)
	}
	return c.at(c.rows[row], c.index).Errorf("row %d of column %q %s", row+1, c.name(), what).
		Try("%s\nto leave out all such rows, give the model where: not missing(%s)", fillItIn, model.Key(c.name()))
}

// emptyLine returns the first row of a lone column that has an empty line above
// it, unless they all have: such a file is only double-spaced.
func (c *column) emptyLine() int {
	if !c.alone() || !slices.ContainsFunc(c.rows, func(r row) bool { return !r.gap }) {
		return none
	}
	return slices.IndexFunc(c.rows, func(r row) bool { return r.gap })
}

// doubt returns the mistake that keeps a column of numbers from being trusted, if any.
func (c *column) doubt(m mark) error {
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
			"say which, on a line above the header: "+declared[point]+", or "+declared[comma])
	case c.otherUnit != none:
		return mistake(c.otherUnit, unlike(c.firstUnit)+": the units differ", "write the whole column in one unit")
	case c.truth != none && c.notTruth != none:
		return mistake(c.truth, unlike(c.notTruth)+": the units differ", "write a number")
	}
	return nil
}
