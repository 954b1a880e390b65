package numfmt_test

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/wander/wander/generator/internal/cases"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/internal/property"
	"github.com/wander/wander/sampler/formula"
)

// eachLine gives a line of output for each line of input.
func eachLine(give func(line string) string) func(*testing.T, string) string {
	return func(_ *testing.T, input string) (output string) {
		for line := range strings.Lines(input) {
			output += give(strings.TrimSuffix(line, "\n")) + "\n"
		}
		return output
	}
}

// A line is a number, a space and a pattern.
func TestPatterns(t *testing.T) {
	cases.Run(t, "testdata/patterns.txtar", eachLine(func(line string) string {
		number, pattern, _ := strings.Cut(line, " ")
		x, _ := strconv.ParseFloat(number, 64)
		f, err := numfmt.Parse(pattern)
		if err != nil {
			return "refused: " + strings.Split(err.Error(), ": ")[0]
		}
		return f.Text(x)
	}))
}

// A line is a row of numbers, each with its error. "to" between the first two makes them a range.
func TestDigits(t *testing.T) {
	cases.Run(t, "testdata/digits.txtar", eachLine(func(line string) string {
		var row []numfmt.Estimate
		for word := range strings.FieldsSeq(strings.Replace(line, " to ", " ", 1)) {
			var e numfmt.Estimate
			_, _ = fmt.Sscanf(word, "%g±%g", &e.X, &e.Error) // a slip shows in the case's result
			row = append(row, e)
		}
		width := 0.0
		if strings.Contains(line, " to ") {
			width = row[1].X - row[0].X
		}
		return strings.Join(numfmt.Format{}.Row(row, width), " ")
	}))
}

func TestAnEstimateIsRoundedNeitherFinerNorFarCoarserThanItsError(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		scale := math.Pow10(rapid.IntRange(-12, 12).Draw(t, "scale"))
		e := numfmt.Estimate{X: rapid.Float64Range(1, 10).Draw(t, "x") * scale, Error: rapid.Float64Range(0.006, 0.1).Draw(t, "error") * scale}
		text := numfmt.Format{Ungrouped: true}.Row([]numfmt.Estimate{e}, 0)[0]
		printed, err := strconv.ParseFloat(text, 64)
		if err != nil || math.Abs(printed-e.X) > 10.01*e.Error || formula.Significant(printed, 2) != printed {
			t.Fatalf("%+v is printed as %s", e, text)
		}
	})
}
