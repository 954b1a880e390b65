package draws

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"

	"github.com/wander/wander/sampler/formula"
)

// WriteCSV writes the kept draws at full precision. The first two columns, chain
// and draw, count from 1; each gains a _ while an unknown has its name.
func (t *Table) WriteCSV(w io.Writer) error {
	row := append([]string{"chain", "draw"}, t.Names()...)
	for i := range 2 {
		for slices.Contains(row[2:], row[i]) {
			row[i] += "_"
		}
	}
	out := csv.NewWriter(w)
	if err := out.Write(row); err != nil {
		return err
	}
	for walker := range t.Walkers {
		row[0] = strconv.Itoa(walker + 1)
		for step := t.Burn; step < t.Steps; step++ {
			row[1] = strconv.Itoa(step - t.Burn + 1)
			if step == t.Burn || t.isNew(walker, step) {
				for j, column := range t.columns {
					row[2+j] = formula.Exactly(column[t.row(walker, step)])
				}
			}
			if err := out.Write(row); err != nil {
				return err
			}
		}
	}
	out.Flush()
	return out.Error()
}
