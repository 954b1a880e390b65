package table

import (
	"math"
	"slices"
	"strings"
	"unicode"
)

var (
	totalWords = []string{"total", "totals", "grand total", "sum", "summe", "gesamt", "totaal", "totale", "totaux", "somme", "suma"}
	// These may as well be a row's own label, as in poor, average, good.
	summaryWords = []string{"mean", "average", "avg", "median", "min", "max", "count", "sd", "mittelwert", "moyenne"}
	noteStarts   = []string{"note:", "notes:", "source:", "sources:", "quelle:", "*", "†", "©", "#"}
)

// dropFooter drops the totals and notes under the last row.
func (g *grid) dropFooter() error {
	const longest = 50 // rows; each may be checked against all the others
	apart := len(g.rows)
	for i := len(g.rows) - 1; i > 0 && i >= len(g.rows)-longest; i-- {
		if g.rows[i].gap && !g.rows[i-1].gap {
			apart = i
		}
		if slices.ContainsFunc(g.rows[i].cells, isNumber) && g.summaryWord(g.rows[i]) == "" {
			if apart == i {
				apart = len(g.rows)
			}
			break
		}
	}
	for dropped := 0; dropped < longest && len(g.rows) > 1; dropped++ {
		last := len(g.rows) - 1
		if !g.isFootnote(g.rows[last], last >= apart) {
			if summary, err := g.endsInSummary(last >= apart); !summary {
				return err
			}
		}
		g.rows = g.rows[:last]
	}
	return nil
}

// label returns a row's first cell that is not empty, and its column.
func (r row) label() (string, int) {
	column := max(slices.IndexFunc(r.cells, func(cell string) bool { return cell != "" }), 0)
	return r.cell(column), column
}

// isFootnote reports whether r is words that cannot be a row with cells left
// out. Apart says that an empty row divides it from the table.
func (g *grid) isFootnote(r row, apart bool) bool {
	label, column := r.label()
	if isMissing(label) || slices.ContainsFunc(r.cells, isNumber) {
		return false
	}
	marked := slices.ContainsFunc(noteStarts, func(start string) bool { return strings.HasPrefix(strings.ToLower(label), start) })
	sentence := unicode.IsLetter([]rune(label)[0]) && strings.Contains(label, " ")
	switch {
	case !slices.Contains(g.numeric, true):
		return marked && apart
	case g.alone():
		return marked || apart && sentence
	}
	short := r.width < len(g.header.cells)
	if g.isNumeric(column) {
		return marked || (short || r.isNote()) && (apart || sentence)
	}
	// In a column of text, a lone word may be the label of a row with holes.
	return marked || apart && (short || r.isNote() && sentence)
}

// summaryWord returns the word by which r's label says that it sums up the table, or "".
func (g *grid) summaryWord(r row) string {
	label, _ := r.label()
	word := strings.ToLower(strings.TrimRight(label, ": "))
	if g.alone() || !slices.Contains(totalWords, word) && !slices.Contains(summaryWords, word) {
		return ""
	}
	return word
}

// endsInSummary reports whether the last row sums up the others.
func (g *grid) endsInSummary(apart bool) (bool, error) {
	above, last := g.rows[:len(g.rows)-1], g.rows[len(g.rows)-1]
	word := g.summaryWord(last)
	label, column := last.label()
	switch {
	case word == "":
		return false, nil
	case g.isNumeric(column) || g.header.cell(column) == "":
		return true, nil
	case slices.ContainsFunc(above, func(r row) bool { return r.cell(column) == label }):
		return false, nil
	case apart || g.sumsUp(last):
		return true, nil
	case slices.Contains(totalWords, word):
		return false, g.at(last, column).Errorf("this row is called %q, but it is not the sum of the rows above", label).
			Try("delete it if it is a total; if it is data, call it something else")
	}
	return false, nil
}

// sumsUp reports whether r holds the sums or the means of the columns.
func (g *grid) sumsUp(r row) bool {
	isTotal := slices.Contains(totalWords, g.summaryWord(r))
	matches := 0
	for column, cell := range r.cells {
		shown, ok := parseNumber(cell)
		if !ok {
			continue
		}
		var sums [marks]float64
		n := 0.0
		for _, other := range g.rows {
			if x, ok := parseNumber(other.cell(column)); ok && g.summaryWord(other) == "" {
				sums[point], sums[comma], n = sums[point]+x.value[point], sums[comma]+x.value[comma], n+1
			}
		}
		if isTotal {
			n = 1
		}
		if near(shown.value[point], sums[point]/n) || near(shown.value[comma], sums[comma]/n) {
			matches++
		} else if !isTotal { // a row of totals may also hold a rate or two
			return false
		}
	}
	return matches > 0
}

// near allows for a spreadsheet that shows fewer digits than it adds.
func near(a, b float64) bool { return math.Abs(a-b) <= 0.005*math.Abs(b) }

// hiddenTotal reports whether a column's last value looks like a total that has
// no label: it is the sum of the others, in a row that is otherwise incomplete.
func (g *grid) hiddenTotal(values []float64) bool {
	const fewestTerms = 3 // fewer add up by chance
	last := len(values) - 1
	sum, terms := 0.0, 0
	for _, v := range values[:last] {
		if v != 0 {
			sum, terms = sum+v, terms+1
		}
	}
	if terms < fewestTerms || sum == 0 || math.Abs(values[last]-sum) > 1e-9*math.Abs(sum) {
		return false
	}
	return slices.ContainsFunc(g.named, func(column int) bool {
		cell := g.rows[last].cell(column)
		return cell == "" && g.rows[0].cell(column) != "" || g.isNumeric(column) && !isNumber(cell)
	})
}
