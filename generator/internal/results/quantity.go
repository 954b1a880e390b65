package results

import (
	"slices"
	"strconv"

	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/sampler/query"
)

// DefaultLevel is the share that a range holds unless an author says otherwise.
const DefaultLevel = 0.9

// A Quantity is numbers with the words and the format to show them in.
type Quantity struct {
	query.Value
	Label  string
	Format numfmt.Format
}

// Texts returns each element as text, in the digits that Monte Carlo error leaves standing.
func (q Quantity) Texts() []string {
	row := estimates(q.Value)
	for i := range row {
		if row[i].Spread = q.Spread(i); q.Tally() {
			row[i].Error = 0
		}
	}
	const mostSteps = 3 // past which rounding shows the doubt
	texts := q.Format.Row(row, 0)
	for i, x := range q.Numbers {
		switch low, high := q.Neighbours(i); {
		case q.Labels != nil:
			texts[i] = q.Labels[int(x)-1]
		case q.Format.Fixed:
		case q.Truth:
			texts[i] = strconv.FormatBool(x != 0)
		case low < high && high-low <= mostSteps:
			texts[i] = q.Format.Range(low, high) // one whole number alone would read as certain
		}
	}
	return texts
}

func estimates(values ...query.Value) (row []numfmt.Estimate) {
	for _, v := range values {
		for i, x := range v.Numbers {
			row = append(row, numfmt.Estimate{X: x, Error: v.Error(i)})
		}
	}
	return row
}

// RangeText returns a value of two numbers as "A to B".
func (q Quantity) RangeText() string {
	ends := estimates(q.Value)
	if ends[0].X > ends[1].X {
		slices.Reverse(ends)
	}
	return rangeText(q.Format, ends)
}

// rangeText writes the first two of a row as a range, in the digits of the whole row.
func rangeText(f numfmt.Format, row []numfmt.Estimate) string {
	low, high := row[0].X, row[1].X
	if !f.Within(row, 0).Fixed {
		return f.Range(low, high)
	}
	texts := f.Row(row, high-low)
	return f.Between(texts[0], texts[1])
}

// A Description is the middle of a pile and a central range, with texts whose
// digits are alike and hold beyond Monte Carlo error.
type Description struct {
	Centre, Low, High float64
	// Median says that the tails allow no mean, so that Centre is the median.
	Median                bool
	CentreText, RangeText string
	// Format gives those digits, for other numbers of the same kind.
	Format numfmt.Format
}

// Describe sums up a list of numbers, or an exact answer.
func (q Quantity) Describe(level float64) Description {
	centre, err := q.Apply("mean")
	d := Description{Median: err != nil}
	if d.Median {
		centre = q.apply("median")
	}
	row := estimates(q.apply("central", level), centre)
	d.Low, d.High, d.Centre = row[0].X, row[1].X, row[2].X
	d.Format, d.CentreText, d.RangeText = q.Format.Within(row, d.High-d.Low), q.Format.Row(row, d.High-d.Low)[2], rangeText(q.Format, row)
	return d
}

// apply calls a function that every list of numbers has an answer to.
func (q Quantity) apply(function string, numbers ...float64) query.Value {
	v, _ := q.Apply(function, numbers...) // at worst it has no error to give, and then still its numbers
	return v
}
