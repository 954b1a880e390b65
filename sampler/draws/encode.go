package draws

import (
	"encoding/binary"
	"math"
	"slices"
)

// isNew reports whether a step, counted walker after walker, may differ from the one before.
func (t *Table) isNew(i int) bool { return t.stats[i]&Moved != 0 || i%t.Steps == 0 }

// Append adds the table to b: a byte of statistics per step, each followed by
// the position unless that is a repeat.
func (t *Table) Append(b []byte) []byte {
	b = slices.Grow(b, len(t.stats)+8*len(t.columns)*(t.Count(Moved, 0)+t.Walkers+1))
	for i, s := range t.stats {
		if b = append(b, byte(s)); t.isNew(i) {
			row := t.row(i/t.Steps, i%t.Steps)
			for _, column := range t.columns {
				b = binary.LittleEndian.AppendUint64(b, math.Float64bits(column[row]))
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
		if t.stats[i], b = Stats(b[0]), b[1:]; t.isNew(i) {
			if len(b) < 8*len(at) {
				return false
			}
			for j := range at {
				at[j], b = math.Float64frombits(binary.LittleEndian.Uint64(b)), b[8:]
			}
		}
		t.Record(i/t.Steps, i%t.Steps, at, t.stats[i])
	}
	return len(b) == 0
}
