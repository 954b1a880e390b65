package table

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/floats"
)

// A row that sums up others gives itself away by its label or by its arithmetic.
// Where both agree, at the top or the bottom, it is skipped. One alone is refused.
const (
	mostSummaries = 20    // at each end
	rounding      = 0.005 // a spreadsheet shows fewer digits than it adds
	// Arithmetic counts when data would match it by chance less often than this.
	chanceWithLabel = 0.01
	chanceOfSum     = 0.04
	chanceOfMean    = 0.0001 // data lie near their mean, and far from their sum
)

// A label is what marks a row out from the data.
type label struct {
	word
	column   int
	repeated bool // so it may be a group's name, as in total, hdl, ldl
}

// A ledger is a table's numbers and labels.
type ledger struct {
	*grid
	series [][]float64 // the columns of numbers
	labels map[int]label
}

// withoutSummaries returns the rows of data: those from one row up to another.
func (g *grid) withoutSummaries(series [][]float64) (from, to int, err error) {
	from, to = 0, len(g.rows)
	if len(series) == 0 || g.says(allData) {
		return from, to, nil
	}
	l := ledger{g, series, g.labels()}
	suspect := func(i int) bool { label, ok := l.labels[i]; return ok && !label.repeated }
	for to > 1 && len(g.rows)-to < mostSummaries && suspect(to-1) {
		to--
	}
	for from < min(to-1, mostSummaries) && suspect(from) {
		from++
	}
	for grown := true; grown; {
		if grown = to < len(g.rows) && l.judge(to, from, to) == isData; grown {
			to++
		} else if grown = from > 0 && l.judge(from-1, from, to) == isData; grown {
			from--
		}
	}
	if i := l.hidden(from, to); i != none {
		_, column := g.rows[i].label()
		return 0, 0, g.at(g.rows[i], column).Errorf("row %d seems to sum up other rows, as a total or a mean does", i+1).Try("delete every such row; %s", unlessData)
	}
	for i, r := range g.rows {
		if from <= i && i < to || l.judge(i, from, to) == isSummary {
			continue
		}
		what, column := fmt.Sprintf("row %d could be data, or could sum up the other rows", i+1), l.labels[i].column
		if l.chance(i, from, to) == 1 {
			what = fmt.Sprintf("this row is called %q, but the other rows do not come to that", r.cell(column))
		}
		return 0, 0, g.at(r, column).Errorf("%s", what).Try("delete it if it sums them up; %s", unlessData)
	}
	return from, to, nil
}

// labels finds the rows with a word such as Total, or with none where the rows round them have theirs.
func (g *grid) labels() map[int]label {
	labels, uses, scale := map[int]label{}, map[string]int{}, false
	_, first := g.rows[len(g.rows)/2].label()
	for i, r := range g.rows {
		texts := 0
		for column, cell := range r.cells {
			aside := column > g.named[0] && g.header.cell(column) == "" // a note beside the table says nothing of its row
			if texts == 2 || aside || !strings.ContainsFunc(cell, unicode.IsLetter) || g.isNumeric(column) && isNumber(cell) {
				continue
			}
			texts++
			scale = scale || i < sampleSize && slices.Contains([]string{"good", "poor", "bad", "high", "low", "above average", "below average"}, strings.ToLower(cell))
			if w := wordOf(cell); w.statistic != unnamed && !labels[i].sure && r.hasNumber() {
				labels[i] = label{word: w, column: column}
			}
		}
		if l, ok := labels[i]; ok {
			uses[r.cell(l.column)]++
		} else if !g.alone() && (r.cell(first) == "" || g.isNumeric(first) && !isNumber(r.cell(first)) && !isMissing(r.cell(first))) || i == len(g.rows)-1 && g.startsGroup(i) {
			labels[i] = label{column: first}
		}
	}
	for i, l := range labels {
		text := g.rows[i].cell(l.column)
		l.repeated = uses[text] > 1 && l.statistic != unnamed && !g.isNumeric(l.column)
		if labels[i] = l; scale && l.statistic == centre || !l.sure && l.repeated {
			delete(labels, i)
		}
	}
	return labels
}

// chance returns how likely data would be to match the rows from one to another as row i does.
// Of many columns one will match, so under a doubtful label each that does not counts against it.
func (l ledger) chance(i, from, to int) float64 {
	const miss = 3
	label, chance, slack := l.labels[i], 1.0, rounding
	if label.statistic == unnamed {
		slack = 0
	}
	for _, xs := range l.series {
		others := xs[from:to]
		if from <= i && i < to {
			others = slices.Concat(xs[from:i], xs[i+1:to])
		}
		own := label.chance(xs[i], others, lastDigit(xs[i]), slack)
		if chance *= own; own == 1 && !label.sure && !math.IsNaN(xs[i]) {
			chance *= miss
		}
	}
	return min(chance, 1)
}

// compares reports whether, in some column, row i stands so to the least and the greatest of other rows.
func (l ledger) compares(i, from, to int, so func(x, low, high float64) bool) bool {
	return to-from > 1 && slices.ContainsFunc(l.series, func(xs []float64) bool { return so(xs[i], floats.Min(xs[from:to]), floats.Max(xs[from:to])) })
}

type verdict int

const (
	isDoubtful verdict = iota
	isData
	isSummary
)

// judge says what a labelled row above or below the data is.
func (l ledger) judge(i, from, to int) verdict {
	label, chance := l.labels[i], l.chance(i, from, to)
	named, amongNumbers := label.statistic != unnamed, l.isNumeric(label.column)
	apart := named && (amongNumbers || i >= to && l.startsGroup(to))
	towers := label.statistic == total && l.compares(i, from, to, func(x, low, high float64) bool { return x > 2*high && low >= 0 })
	pastSure := false // there are no more pupils
	for j := min(i, to); j < max(i+1, from); j++ {
		pastSure = pastSure || l.labels[j].sure
	}
	switch {
	case label.sure && apart, named && chance < 1 && (apart || pastSure || label.statistic == total && chance <= chanceWithLabel):
		return isSummary
	case chance == 1 && !label.sure && !apart && !towers, !named && amongNumbers && chance > 2*chanceOfSum: // the last is a missing value
		return isData
	}
	return isDoubtful
}

// hidden returns a row among the data that sums up others, or none.
func (l ledger) hidden(from, to int) int {
	cuts := []int{from - 1}
	for i := from; i < to; i++ {
		if label, ok := l.labels[i]; ok && (label.sure || label.statistic <= centre) {
			cuts = append(cuts, i)
		}
	}
	cuts = append(cuts, to)
	for k := 1; k < len(cuts)-1; k++ {
		i, label := cuts[k], l.labels[cuts[k]]
		blocks := [][2]int{{cuts[k-1] + 1, i}, {i + 1, cuts[k+1]}}
		if len(cuts) < mostSummaries && !label.repeated {
			blocks = append(blocks, [2]int{from, to})
		}
		for _, block := range blocks {
			chance := l.chance(i, block[0], block[1])
			pooled := label.repeated && label.statistic == total && l.compares(i, block[0], block[1], func(x, low, high float64) bool { return low < x && x < high })
			if pooled || chance < 1 && label.sure || chance*float64(len(cuts)-2) < chanceWithLabel || strings.EqualFold(l.rows[i].cell(label.column), "subtotal") {
				return i
			}
		}
	}
	for _, xs := range l.series {
		if i, chance := sums(xs[from:to]); chance*float64(len(l.series)) < chanceOfSum {
			return from + i
		}
	}
	// A mean may have its spread and a count under it.
	for _, at := range [][3]int{{to - 1, from, to - 1}, {to - 2, from, to - 2}, {to - 3, from, to - 3}, {from, from + 1, to}} {
		if at[2]-at[1] > 2 && l.chance(at[0], at[1], at[2]) < chanceOfMean {
			return at[0]
		}
	}
	return none
}

// sums finds the first of the totals in a column, whatever their labels, and the chance that data would add up so.
func sums(xs []float64) (first int, least float64) {
	const unusual = 10 // how much less likely a total is to stand among the rows than at their end
	xs = slices.Clone(xs)
	for i, x := range xs {
		if math.IsNaN(x) {
			xs[i] = 0
		}
	}
	half, step := floats.Sum(xs)/2, resolution(xs)
	first = floats.NearestIdx(xs, half)
	if least = total.chance(xs[first], slices.Concat(xs[:first], xs[first+1:]), step, 0); first > 0 && first < len(xs)-1 || floats.Min(xs) < 0 {
		least *= 5 * float64(len(xs))
	} else if len(xs) == 3 { // 7, 8, 15 is no total
		least *= 2
	}
	// Subtotals stand under their groups, or over them. They leave no row out but a grand total, or else top the column.
	for _, place := range []func(int) int{func(i int) int { return i }, func(i int) int { return len(xs) - 1 - i }} {
		start, sum, at, chance := 0, 0.0, none, float64(unusual)
		for i, x := range xs {
			if i-start < 2 || x == 0 || math.Abs(x-sum) > step/2 {
				sum += x
				continue
			}
			note(&at, place(i))
			chance, start, sum = chance*total.chance(x, xs[start:i], step, 0), i+1, 0
		}
		if chance < min(1, least) && (len(xs)-start <= 1 || xs[start-1] == floats.Max(xs) && floats.Min(xs) >= 0) {
			first, least = at, chance
		}
		slices.Reverse(xs)
	}
	return first, least
}
