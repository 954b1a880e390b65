package formula

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/wander/wander/internal/seq"
)

// A cut parts rows into those whose column is below an edge, and the rest.
type cut struct {
	column, edge *Operand
	inclusive    bool // a row at the edge counts as below
}

// sumAboutCut serves a conditional in which a term depends on the input only through
// comparisons such as year < k. Each row then has one of two values, whose running
// sums are prepared once, and a new k costs one search. It returns nil for any other term.
func (a *algebra) sumAboutCut(t term) *Operand {
	if a.varying == nil || !a.varying.on(t.of) {
		return nil
	}
	var c cut
	below, above := a.oneSide(t.of, &c, true, map[*Operand]*Operand{}), a.oneSide(t.of, &c, false, map[*Operand]*Operand{})
	if below == nil {
		return nil
	}
	order := seq.Of(t.of.Len, func(row int) int32 { return int32(row) })
	slices.SortStableFunc(order, func(i, j int32) int { return cmp.Compare(c.column.values[i], c.column.values[j]) })
	sorted := func(o *Operand) *Operand { return a.Pick(o, positions(order)) }
	weigh := func(o *Operand) *Operand {
		return sorted(a.Apply("times", Constant(t.perRow()...), o))
	}
	sums := a.operand(cutSumsOp, t.of.Len+1, weigh(below), weigh(above))
	return a.Pick(sums, a.operand(cutSearchOp, 1, sorted(c.column), c.edge, Constant(truth(c.inclusive))))
}

// oneSide returns o as it would be if every row lay on one side of the cut, which it
// finds on the way. It returns nil if o varies in any other manner.
func (a *algebra) oneSide(o *Operand, c *cut, below bool, done map[*Operand]*Operand) *Operand {
	if !a.varying.on(o) {
		return o
	}
	if result, seen := done[o]; seen {
		return result
	}
	done[o] = nil
	side := func(arg *Operand) *Operand { return a.oneSide(arg, c, below, done) }
	switch found, holdsBelow := cutOf(o); {
	case found.column != nil:
		if c.column == nil || *c == found {
			*c, done[o] = found, Constant(truth(holdsBelow == below))
		}
	case o.Len == 1 || slices.ContainsFunc(o.Args, func(arg *Operand) bool { return side(arg) == nil }):
	case o.isElementwise():
		done[o] = a.reapply(o, side)
	case o.Op == "pick" && !a.varying.on(o.Args[0]):
		done[o] = a.Pick(o.Args[0], side(o.Args[1]))
	}
	return done[o]
}

// cutOf recognises a comparison of a constant column with a single number.
func cutOf(o *Operand) (c cut, holdsBelow bool) {
	if !slices.Contains([]string{"<", "<=", ">", ">="}, o.Op) || o.Len == 1 {
		return cut{}, false
	}
	c, holdsBelow = cut{column: o.Args[0], edge: o.Args[1]}, o.Op[0] == '<'
	if c.column.Len == 1 {
		c.column, c.edge, holdsBelow = c.edge, c.column, !holdsBelow
	}
	if c.column.Known() == nil || c.edge.Len > 1 || slices.ContainsFunc(c.column.values, math.IsNaN) {
		return cut{}, false
	}
	c.inclusive = holdsBelow == (len(o.Op) == 2)
	return c, holdsBelow
}

// cutSumsOp gives, for each place of a cut, the sum of its first argument before
// that place and its second after.
var cutSumsOp = &operation{name: "cut_sums", kernel: func(dst []float64, args [][]float64) func() {
	return func() {
		dst[0] = 0
		for i, x := range args[0] {
			dst[i+1] = dst[i] + x
		}
		after := 0.0
		for i, x := range slices.Backward(args[1]) {
			after += x
			dst[i] += after
		}
	}
}}

// cutSearchOp gives the position of that place, from a sorted column, an edge and whether it is inclusive.
var cutSearchOp = &operation{name: "cut_search", kernel: func(dst []float64, args [][]float64) func() {
	column, inclusive := args[0], args[2][0] == 1
	return func() {
		edge := args[1][0]
		dst[0] = float64(1 + sort.Search(len(column), func(i int) bool { return column[i] > edge || column[i] == edge && !inclusive }))
		if math.IsNaN(edge) {
			dst[0] = edge
		}
	}
}}
