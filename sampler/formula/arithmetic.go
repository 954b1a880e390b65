package formula

import "github.com/wander/wander/sampler/internal/portable"

// The four operations are spelt out, since a call per element would cost more than the work.
var _ = define(
	operation{name: "+", slopes: []string{"1", "1"}, simplify: identity(0), kernel: add, compile: addProduct},
	operation{name: "-", slopes: []string{"1", "-1"}, simplify: undo("+", 0), kernel: subtract},
	operation{name: "*", slopes: []string{"b", "a"}, simplify: identity(1), kernel: multiply},
	operation{name: "/", slopes: []string{"1 / b", "-(1 / b * y)"}, simplify: undo("*", 1), kernel: divide},
	operation{name: "neg", slopes: []string{"-1"}, unary: func(a float64) float64 { return 0 - a }},
	operation{name: "^", slopes: []string{"b * a^(b - 1)", "xlogy(y, a)"}, simplify: squareByProduct, binary: portable.Pow},
)

// identity drops an argument that changes nothing.
func identity(neutral float64) func(*Program, []*Operand) *Operand {
	return func(_ *Program, args []*Operand) *Operand {
		for i, arg := range args {
			if arg.is(neutral) {
				return args[1-i]
			}
		}
		return nil
	}
}

// undo does so for the inverse of an operation, and cancels the two. An unknown that
// is measured from its prior, as mean + sd*u, then has a log height in u alone.
func undo(op string, neutral float64) func(*Program, []*Operand) *Operand {
	return func(p *Program, args []*Operand) *Operand {
		switch done := args[0]; {
		case args[1].is(neutral):
			return done
		case done.Op == op && done.Args[0] == p.canonical(args[1]) && done.Args[1].Len == done.Len:
			return done.Args[1]
		}
		return nil
	}
}

func squareByProduct(p *Program, args []*Operand) *Operand {
	if args[1].is(2) {
		return p.Apply("*", args[0], args[0])
	}
	return nil
}

func add(dst []float64, args [][]float64) func() {
	if len(dst) == 1 {
		to, x, y := &dst[0], &args[0][0], &args[1][0]
		return func() { *to = *x + *y }
	}
	return addScaled(dst, args[0], new(1.0), args[1])
}

func subtract(dst []float64, args [][]float64) func() {
	if len(dst) == 1 {
		to, x, y := &dst[0], &args[0][0], &args[1][0]
		return func() { *to = *x - *y }
	}
	return addScaled(dst, args[0], new(-1.0), args[1])
}

func multiply(dst []float64, args [][]float64) func() {
	a, b := args[0], args[1]
	if len(b) < len(a) {
		a, b = b, a
	}
	switch {
	case len(dst) == 1:
		to, x, y := &dst[0], &a[0], &b[0]
		return func() { *to = *x * *y }
	case len(a) == 1:
		return func() { portable.Scale(dst, a[0], b) }
	}
	return func() { portable.Multiply(dst, a, b) }
}

func divide(dst []float64, args [][]float64) func() {
	a, b := args[0], args[1]
	if len(dst) == 1 {
		to, x, y := &dst[0], &a[0], &b[0]
		return func() { *to = *x / *y }
	}
	return func() {
		dst, a, b, maskA, maskB := dst, a, b, mask(a), mask(b)
		for i := range dst {
			dst[i] = a[i&maskA] / b[i&maskB]
		}
	}
}

// addScaled returns code that sets a list to a + by*b.
func addScaled(dst, a []float64, by *float64, b []float64) func() {
	switch {
	case len(a) == 1:
		return func() { portable.ShiftScaled(dst, a[0], *by, b) }
	case len(b) == 1:
		return func() { portable.ShiftScaled(dst, float64(*by*b[0]), 1, a) }
	}
	return func() { portable.AddScaled(dst, a, *by, b) }
}

// addProduct does a + b*c in one step, where b is a single number, as in every regression.
func addProduct(p *Program, o *Operand) func() {
	product := o.Args[1]
	if product.Op != "*" {
		return nil
	}
	number, other := shortFirst(product)
	if number.Len > 1 || p.frozen && other.Len == 1 {
		return nil
	}
	dst, a, by, b := p.result(o), p.use(o, o.Args[0]), &p.use(o, number)[0], p.use(o, other)
	if len(dst) == 1 {
		to, x, y := &dst[0], &a[0], &b[0]
		return func() { *to = *x + float64(*by**y) }
	}
	return addScaled(dst, a, by, b)
}

// shortFirst orders the factors of a product: the shorter, or else a constant, first.
func shortFirst(product *Operand) (a, b *Operand) {
	a, b = product.Args[0], product.Args[1]
	if b.Len < a.Len || b.Len == a.Len && b.Known() != nil {
		return b, a
	}
	return a, b
}
