package draws

import (
	"encoding/binary"
	"math"
	"slices"
)

// isNew reports whether a step may differ from the one before.
func (t *Table) isNew(walker, step int) bool {
	return step == 0 || t.stats[walker*t.Steps+step]&Moved != 0
}

// Append adds the table to b: a byte of statistics per step, each followed by
// the position unless that is a repeat.
func (t *Table) Append(b []byte) []byte {
	b = slices.Grow(b, len(t.stats)+8*len(t.columns)*(t.Count(Moved, 0)+t.Walkers+1))
	for walker := range t.Walkers {
		for step, s := range t.stats[walker*t.Steps:][:t.Steps] {
			if b = append(b, byte(s)); t.isNew(walker, step) {
				for _, column := range t.columns {
					b = binary.LittleEndian.AppendUint64(b, math.Float64bits(column[t.row(walker, step)]))
				}
			}
		}
	}
	return b
}

// Fill undoes [Table.Append], and reports whether b was of a table of this size.
func (t *Table) Fill(b []byte) bool {
	at := make([]float64, len(t.columns))
	for i := range t.stats {
		if len(b) == 0 {
			return false
		}
		walker, step := i/t.Steps, i%t.Steps
		if t.stats[i], b = Stats(b[0]), b[1:]; t.isNew(walker, step) {
			if len(b) < 8*len(at) {
				return false
			}
			for j := range at {
				at[j], b = math.Float64frombits(binary.LittleEndian.Uint64(b)), b[8:]
			}
		}
		t.Record(walker, step, at, t.stats[i])
	}
	return len(b) == 0
}
