package table

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/wander/wander/generator/internal/diag"
)

const (
	// In order of preference: a comma may be a decimal mark, and the others may not.
	separators = "\t;|,"
	// noSeparator splits a file of one column. No text holds this noncharacter.
	noSeparator = '\uffff'
)

// spaced matches the start of what R's write.table writes by default.
var spaced = regexp.MustCompile(`^("[^"\n]*"\n)?"[^"\n]*" ["\d-]`)

// separated finds the separator: the one that Excel's sep= line declares, or
// else the one that gives the most rows the same number of cells.
func separated(file *diag.File) text {
	line, _, _ := strings.Cut(file.Text, "\n")
	if rest, ok := strings.CutPrefix(strings.ToLower(strings.TrimLeft(line, `"`)), "sep="); ok && rest != "" && strings.Contains(separators+": ", rest[:1]) {
		return text{file, len(line), rune(rest[0])}
	}
	if spaced.MatchString(file.Text) {
		return text{file, 0, ' '}
	}
	best, most := text{file, 0, noSeparator}, 0
	for _, separator := range separators {
		t := text{file, 0, separator}
		if n := t.agreement(); n > most {
			best, most = t, n
		}
	}
	return best
}

// agreement counts the first rows that split into the usual number of cells, if that is more than one.
func (t text) agreement() int {
	rows, _ := t.first(sampleSize) // a fault is met again if this separator wins
	if len(rows) == 0 {
		// The first row has too many columns or an open quote, which must be reported.
		if line, _, _ := strings.Cut(t.file.Text, "\n"); strings.ContainsRune(line, t.separator) {
			return 1
		}
		return 0
	}
	width := usualWidth(rows)
	if width < 2 || t.separator == ',' && t.commasAreInNumbers(rows) {
		return 0
	}
	n := 0
	for _, r := range rows {
		if r.width == width || len(r.cells) == width {
			n++
		}
	}
	return n
}

// usualWidth returns the commonest width of the rows with numbers, or failing
// those of all rows: titles and notes may outnumber a small table.
func usualWidth(rows []row) int {
	if counted := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return !r.hasNumber() }); len(counted) > 0 {
		rows = counted
	}
	usual, times := 0, map[int]int{}
	for _, r := range rows {
		times[r.width]++
		if times[r.width] > times[usual] || times[r.width] == times[usual] && r.width > usual {
			usual = r.width
		}
	}
	return usual
}

// commasAreInNumbers recognises a single column of numbers such as 1,5 or
// 1,250,000: its header has no comma, and the lines under it are numbers.
func (t text) commasAreInNumbers(rows []row) bool {
	whole := func(r row) bool {
		return len(r.cells) == r.width && isNumber(strings.Join(r.cells, ",")) && (r.width == 1 || t.file.Text[r.offset] != '"')
	}
	first := slices.IndexFunc(rows, whole)
	if first < 1 || slices.ContainsFunc(rows[:first], func(r row) bool { return r.width > 1 && !r.isComment() }) {
		return false
	}
	// NumPy writes its header as a comment.
	return rows[first-1].width == 1 && !slices.ContainsFunc(rows[first:], func(r row) bool { return r.width > 1 && !whole(r) })
}

func (t text) separatorName() string {
	if t.separator == '\t' {
		return "a tab"
	}
	return strconv.Quote(string(t.separator))
}
