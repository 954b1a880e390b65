package table

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/source"
	"github.com/wander/wander/internal/property"
)

func TestMain(m *testing.M) {
	if os.Getenv("RAPID_CHECKS") == "" {
		_ = flag.Set("rapid.checks", "1000")
	}
	os.Exit(m.Run())
}

// A saved is a table of numbers, as some spreadsheet might save it.
type saved struct {
	separator    string
	above, below []string
	cells        [][]string  // the header first
	values       [][]float64 // by column
}

func drawSaved(t *rapid.T) saved {
	pick := func(label string, from ...string) string { return rapid.SampledFrom(from).Draw(t, label) }
	columns, rows := rapid.IntRange(2, 5).Draw(t, "columns"), rapid.IntRange(3, 12).Draw(t, "rows")
	s := saved{separator: pick("separator", ",", ";", "\t", "|"), cells: make([][]string, rows+1), values: make([][]float64, columns)}
	decimal := pick("decimal", ".", ",")
	thousands := pick("thousands", "", " ", "\u00a0", "'", map[string]string{".": ",", ",": "."}[decimal])
	negative := pick("negative", "-%s", "−%s", "(%s)")
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "numbers"), 0))
	for column := range columns {
		s.cells[0] = append(s.cells[0], "Column "+string(rune('A'+column)))
		money := pick("money", "%s", "$%s", "%s €")
		for row := range rows {
			// Each is 1 more than a multiple of 97, so none is the sum of others; and their sizes differ, so none is the mean.
			reach := int(math.Pow10(1 + (row+column)%7))
			cents := 1 + 97*(random.IntN(2*reach)-reach)
			size := max(cents, -cents)
			whole := strconv.Itoa(size / 100)
			for i := len(whole) - 3; i > 0; i -= 3 {
				whole = whole[:i] + thousands + whole[i:]
			}
			cell := fmt.Sprintf(money, fmt.Sprintf("%s%s%02d", whole, decimal, size%100))
			if cents < 0 {
				cell = fmt.Sprintf(negative, cell)
			}
			s.cells[row+1] = append(s.cells[row+1], cell)
			s.values[column] = append(s.values[column], float64(cents)/100)
		}
	}
	empty := strings.Repeat(s.separator, columns-1)
	s.above = rapid.SliceOfN(rapid.SampledFrom([]string{"", empty, "Sales report", "Sales report" + empty, "# made by hand"}), 0, 3).Draw(t, "above")
	s.below = rapid.SliceOfN(rapid.SampledFrom([]string{"", empty, "Source: the registry", "Total" + s.separator + "5"}), 0, 3).Draw(t, "below")
	return s
}

func (s saved) text() string {
	lines := slices.Clone(s.above)
	for _, row := range s.cells {
		quoted := slices.Clone(row)
		for i, cell := range row {
			if strings.Contains(cell, s.separator) {
				quoted[i] = `"` + cell + `"`
			}
		}
		lines = append(lines, strings.Join(quoted, s.separator))
	}
	return strings.Join(append(lines, s.below...), "\n")
}

func TestAnyWayOfSavingGivesTheSameNumbers(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		s := drawSaved(t)
		data, err := read(s.text())
		if err != nil || len(data) != len(s.values) {
			t.Fatalf("%s\ngave %s, %v", s.text(), show(data), err)
		}
		for i, c := range data {
			if c.Name != s.cells[0][i] || c.Err != nil || !slices.Equal(c.Values, s.values[i]) {
				t.Fatalf("%s\ngave %s", s.text(), show(data))
			}
		}
	})
}

func TestABadCellIsAlwaysPointedAt(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		s := drawSaved(t)
		row, column := rapid.IntRange(1, len(s.cells)-1).Draw(t, "row"), rapid.IntRange(0, len(s.values)-1).Draw(t, "column")
		s.cells[row][column] = rapid.SampledFrom([]string{"", "NA", "#N/A", "-", "oops", "12o"}).Draw(t, "bad")
		data, err := read(s.text())
		if err != nil || len(data) != len(s.values) {
			t.Fatalf("%s\ngave %s, %v", s.text(), show(data), err)
		}
		if m, ok := errors.AsType[*diag.Mistake](data[column].Err); !ok || m.Line() != len(s.above)+1+row {
			t.Fatalf("%s\ngave %s", s.text(), show(data))
		}
	})
}

// FuzzRead checks that any file gives located mistakes, or whole columns of finite numbers.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"a,b\n1,2\n", "sep=;\nTitle\n\na;b\n1,5;\"$1.250,00\"\nTotal;3\n", "g\ty\n\"x\ny\"\t(5%)\n# c\n* note", "a\n1\n\n\"\"\n", ",a|\n|---|\n−1e3,TRUE",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		file, err := source.Decode("d.csv", raw)
		if err != nil {
			return
		}
		data, err := Read(file)
		if (err == nil) == (len(data) == 0) {
			t.Fatalf("%d columns, with error %v", len(data), err)
		}
		for _, c := range data {
			err = errors.Join(err, c.Err)
			bad := slices.ContainsFunc(c.Values, func(v float64) bool {
				return math.IsNaN(v) || math.IsInf(v, 0) || c.Labels != nil && (v < 1 || v > float64(len(c.Labels)))
			})
			if c.Name == "" || len(c.Values) == 0 || len(c.Values) != len(data[0].Values) || bad && c.Err == nil {
				t.Fatalf("column %+v", c)
			}
		}
		for _, e := range fault.Split(err) {
			if m, ok := errors.AsType[*diag.Mistake](e); !ok || m.Remedy == "" || diag.Report(m) == "" {
				t.Fatalf("%v has no place or no remedy", e)
			}
		}
	})
}
