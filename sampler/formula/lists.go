package formula

import "math"

// These move numbers about, and so have no place in the table of functions.
var (
	pickOp = &operation{name: "pick", kernel: pick}
	listOp = &operation{name: "list", kernel: join}
)

// Pick returns the elements of list at positions that count from 1. A position
// outside the list gives NaN.
func (p *Program) Pick(list, positions *Operand) *Operand {
	whole := len(positions.Known()) == list.Len
	for i, position := range positions.Known() {
		whole = whole && position == float64(i+1)
	}
	if whole {
		return list
	}
	return p.operand(pickOp, positions.Len, list, positions)
}

// List joins single numbers into a list.
func (p *Program) List(items ...*Operand) *Operand { return p.operand(listOp, len(items), items...) }

func pick(dst []float64, args [][]float64) func() {
	list, positions := args[0], args[1]
	return func() {
		for i, position := range positions {
			if at := int(position); float64(at) == position && at >= 1 && at <= len(list) {
				dst[i] = list[at-1]
			} else {
				dst[i] = math.NaN()
			}
		}
	}
}

func join(dst []float64, items [][]float64) func() {
	return func() {
		for i, item := range items {
			dst[i] = item[0]
		}
	}
}
