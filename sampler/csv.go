package sampler

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"

	"github.com/wander/wander/sampler/formula"
)

// WriteCSV writes the kept draws at full precision. The first two columns, chain
// and draw, count from 1; each gains a _ while an unknown has its name.
func (c *Chain) WriteCSV(w io.Writer) error {
	row := append([]string{"chain", "draw"}, c.Names()...)
	for i := range 2 {
		for slices.Contains(row[2:], row[i]) {
			row[i] += "_"
		}
	}
	out := csv.NewWriter(w)
	if err := out.Write(row); err != nil {
		return err
	}
	for walker := range c.Walkers {
		row[0] = strconv.Itoa(walker + 1)
		for step := c.Burn; step < c.Steps; step++ {
			row[1] = strconv.Itoa(step - c.Burn + 1)
			if at := walker*c.Steps + step; step == c.Burn || c.moved[at] {
				for j, path := range c.paths {
					row[2+j] = formula.Exactly(path[at])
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
