package formula

import (
	"math"
	"slices"

	"github.com/wander/wander/sampler/internal/portable"
)

// times is the product of the chain rule, in which 0 times anything is 0. A branch
// that is not taken has an adjoint of 0, and its own slope may well be NaN.
func times(a, b float64) float64 {
	product := float64(a * b)
	if math.IsNaN(product) && (a == 0 || b == 0) {
		return 0
	}
	return product
}

var _ = define(operation{name: "times", slopes: []string{"b", "a"}, simplify: plainProduct, kernel: timesKernel})

// times multiplies two operands so. A result of 0 stands for every element.
func (p *Program) times(a, b *Operand) *Operand {
	if a.is(0) || b.is(0) {
		return Constant(0)
	}
	return p.Apply("times", a, b)
}

// ordinary reports whether x gives the same in either kind of product.
func ordinary(x float64) bool { return x != 0 && portable.Finite(x) }

func plainProduct(p *Program, args []*Operand) *Operand {
	for _, arg := range args {
		if arg.is(0) && longest(args) == 1 {
			return arg
		}
		if arg.Known() != nil && !slices.ContainsFunc(arg.values, func(x float64) bool { return !ordinary(x) }) {
			return p.Apply("*", args...)
		}
	}
	return nil
}

func timesKernel(dst []float64, args [][]float64) func() {
	a, b := args[0], args[1]
	if len(b) < len(a) {
		a, b = b, a
	}
	switch {
	case len(dst) == 1:
		to, x, y := &dst[0], &a[0], &b[0]
		return func() { *to = times(*x, *y) }
	case len(a) == 1:
		return func() {
			if ordinary(a[0]) {
				portable.Scale(dst, a[0], b)
				return
			}
			for i, x := range b {
				dst[i] = times(a[0], x)
			}
		}
	}
	return func() {
		dst, b := dst[:len(a)], b[:len(a)]
		for i, x := range a {
			dst[i] = times(x, b[i])
		}
	}
}
