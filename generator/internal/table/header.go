package table

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// sampleSize is the number of rows from which a file's layout is judged.
const sampleSize = 200

// A sample is the top of a file, and what its columns mostly hold.
type sample struct {
	rows    []row
	numeric []bool // by column
}

func look(rows []row) sample {
	s := sample{rows: rows[:min(len(rows), sampleSize)]}
	// Counting starts at a column's first number, since titles may outnumber a few rows.
	const mostTitles = 3 // for each number: more, and the words are the data
	for i := range len(slices.MaxFunc(s.rows, func(a, b row) int { return len(a.cells) - len(b.cells) }).cells) {
		var numbers, words, wordsAbove int
		for _, r := range s.rows {
			switch cell := r.cell(i); {
			case isNumber(cell):
				numbers++
			case isMissing(cell), r.isTitle() && r.width > 1, i == 0 && strings.HasPrefix(cell, "#"):
			case numbers > 0:
				words++
			default:
				wordsAbove++
			}
		}
		s.numeric = append(s.numeric, numbers > 0 && numbers >= words && wordsAbove <= mostTitles*numbers+1)
	}
	return s
}

// isTitle reports whether r has a single cell, as titles and footnotes do.
func (r row) isTitle() bool {
	return len(r.cells) > 0 && !slices.ContainsFunc(r.cells[:len(r.cells)-1], func(cell string) bool { return cell != "" })
}

// isData reports whether r has numbers in most of the columns that hold them.
func (s sample) isData(r row) bool {
	balance := 0
	for i, numeric := range s.numeric {
		if numeric && isNumber(r.cell(i)) {
			balance++
		} else if numeric && r.cell(i) != "" {
			balance--
		}
	}
	return balance > 0 && (!r.isTitle() || len(s.numeric) == 1 || r.width > 1)
}

// header returns the position of the header: of the rows above the first
// numbers, the one that names the most columns.
func (s sample) header() (int, bool) {
	end := slices.IndexFunc(s.rows, s.isData)
	hasNumbers := end >= 0
	if !hasNumbers {
		end = len(s.rows)
	}
	width := usualWidth(s.rows)
	best, most, apart := 0, 0, false
	for i, r := range s.rows[:end] {
		n := r.names(width)
		// Of two rows that name as many, the second is usually units or a bad
		// row, unless the first is plainly a title.
		apart = apart || r.gap
		above := s.rows[best]
		title := above.isComment() || hasNumbers && (apart || above.isTitle() && mayFollowTitle(r))
		if n > most || n == most && n > 0 && title {
			best, most, apart = i, n, false
		}
	}
	return best, most > 0
}

// mayFollowTitle reports whether r looks more like a header than like a bad first
// row, such as "about 7", "inf" or "(cm)".
func mayFollowTitle(r row) bool {
	label, _ := r.label()
	first, _ := utf8.DecodeRuneInString(label)
	return unicode.IsLetter(first) && !strings.EqualFold(label, "inf") && !slices.ContainsFunc(strings.Fields(label), isNumber)
}

// names counts the cells among the first width that could name a column.
func (r row) names(width int) int {
	if r.isRule() {
		return 0
	}
	n := 0
	for _, cell := range r.cells[:min(len(r.cells), width)] {
		if cell != "" && !isNumber(cell) && !isMissing(cell) {
			n++
		}
	}
	return n
}
