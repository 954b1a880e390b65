package formula

import (
	"math"
	"slices"
)

// These move numbers about, and so have no place in the table of functions.
var pickOp, scatterOp, listOp *operation

func init() {
	pickOp = &operation{name: "pick", kernel: pick, compile: pickKnown, pull: pullPick}
	scatterOp = &operation{name: "scatter", kernel: scatter, compile: scatterKnown}
	listOp = &operation{name: "list", kernel: join, pull: func(p *Program, _ *Operand, i int, adjoint *Operand) *Operand {
		return p.Pick(adjoint, Constant(float64(min(i+1, adjoint.Len))))
	}}
}

var _ = define(operation{
	name: "cumsum", slopes: []string{noSlope},
	kernel: func(dst []float64, args [][]float64) func() {
		return func() {
			sum := 0.0
			for i, x := range args[0] {
				sum += x
				dst[i] = sum
			}
		}
	},
	pull: func(p *Program, o *Operand, _ int, adjoint *Operand) *Operand {
		return p.Expand("sum(a) - cumsum(a) + a", map[string]*Operand{"a": p.Apply("+", adjoint, repeated(0, o.Len))})
	},
})

// Pick returns the elements of list at positions that count from 1. A position
// outside the list gives NaN.
func (p *Program) Pick(list, positions *Operand) *Operand {
	if first, run := consecutive(positions.Known()); run && first == 1 && positions.Len == list.Len {
		return list
	}
	return p.operand(pickOp, positions.Len, list, positions)
}

// List joins single numbers into a list.
func (p *Program) List(items ...*Operand) *Operand { return p.operand(listOp, len(items), items...) }

// scatter is the reverse of a pick: it returns a list of n sums, each of the values
// that have its position. A position outside the list is left out.
func (p *Program) scatter(values, positions *Operand, n int) *Operand {
	if first, run := consecutive(positions.Known()); run && first == 1 && positions.Len == n {
		return values
	}
	if values.Len == 1 && positions.Len > 1 {
		return p.times(values, p.scatter(repeated(1, positions.Len), positions, n))
	}
	return p.operand(scatterOp, n, values, positions)
}

func pullPick(p *Program, o *Operand, i int, adjoint *Operand) *Operand {
	if i == 1 {
		return Constant(0)
	}
	return p.scatter(adjoint, o.Args[1], o.Args[0].Len)
}

func consecutive(positions []float64) (first int, ok bool) {
	for i, position := range positions {
		if position != math.Trunc(positions[0])+float64(i) {
			return 0, false
		}
		first, ok = int(positions[0]), true
	}
	return first, ok
}

// index turns a position into an index of a list, if the list has it.
func index(position float64, length int) (int, bool) {
	at := int(position)
	return at - 1, float64(at) == position && at >= 1 && at <= length
}

// indices is index for constant positions. It returns nil unless the list has them all.
func indices(positions *Operand, length int) (all []int32) {
	for _, position := range positions.Known() {
		at, ok := index(position, length)
		if !ok {
			return nil
		}
		all = append(all, int32(at))
	}
	return all
}

func pick(dst []float64, args [][]float64) func() {
	list, positions := args[0], args[1]
	return func() {
		for i, position := range positions {
			if at, ok := index(position, len(list)); ok {
				dst[i] = list[at]
			} else {
				dst[i] = math.NaN()
			}
		}
	}
}

func pickKnown(p *Program, o *Operand) func() {
	from := indices(o.Args[1], o.Args[0].Len)
	if from == nil {
		return nil
	}
	list := p.use(o, o.Args[0])
	if first, run := consecutive(o.Args[1].values); run {
		o.values = list[first-1:][:o.Len] // the same memory will do
		return nil
	}
	dst := p.result(o)
	return func() {
		dst, list := dst[:len(from)], list
		for i, at := range from {
			dst[i] = list[at]
		}
	}
}

func scatter(dst []float64, args [][]float64) func() {
	values, positions := args[0], args[1]
	return func() {
		clear(dst)
		for i, position := range positions {
			if at, ok := index(position, len(dst)); ok {
				dst[at] += values[i]
			}
		}
	}
}

func scatterKnown(p *Program, o *Operand) func() {
	to := indices(o.Args[1], o.Len)
	if to == nil {
		return nil
	}
	values, dst := p.use(o, o.Args[0]), p.result(o)
	if slices.IsSorted(to) && len(to) >= 3*len(dst) {
		return sumRuns(dst, values, to)
	}
	return func() {
		dst, values := dst, values[:len(to)]
		clear(dst)
		for i, at := range to {
			dst[at] += values[i]
		}
	}
}

// sumRuns scatters rows that come group by group. It keeps each sum in a register,
// where adding to one place in memory would wait each time for the last.
func sumRuns(dst, values []float64, to []int32) func() {
	lengths := make([]int32, len(dst))
	for _, at := range to {
		lengths[at]++
	}
	return func() {
		dst, rest := dst[:len(lengths)], values
		for at, n := range lengths {
			sum := 0.0
			for _, x := range rest[:n] {
				sum += x
			}
			dst[at], rest = sum, rest[n:]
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
