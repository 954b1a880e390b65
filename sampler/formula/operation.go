package formula

import (
	"slices"

	"github.com/wander/wander/fault"
)

// An operation is one row of the table of all that a formula can do. A new
// function is a file that calls [define].
type operation struct {
	name   string
	public bool // authors can call it by name

	// Its value is one of these. The first three work element by element.
	unary   func(a float64) float64
	binary  func(a, b float64) float64
	ternary func(a, b, c float64) float64
	summary func(a []float64) float64

	// slopes has a formula per argument: the derivative by that argument, in terms
	// of the arguments a, b, c and d and the result y.
	slopes []string
	// pull stands in for slopes where elements change places. From the derivatives
	// of some total by the elements of o, it returns those by argument i.
	pull func(p *Program, o *Operand, i int, adjoint *Operand) *Operand

	// extraPasses is what it adds to a program's work, in passes over its rows after the first.
	extraPasses int

	// The rest are short cuts, each of which may decline by returning nil.
	simplify func(p *Program, args []*Operand) *Operand
	kernel   func(dst []float64, args [][]float64) func()
	compile  func(p *Program, o *Operand) func()
}

// noSlope is for operations that only derivatives use, since none is taken twice.
const noSlope = "0 / 0"

// A signature tells min(a, b) from min(list).
type signature struct {
	name  string
	arity int
}

var operations = map[signature]*operation{}

func define(ops ...operation) bool {
	for _, op := range ops {
		operations[signature{op.name, len(op.slopes)}] = &op
	}
	return true
}

func publicNames(summaries bool) (names []string) {
	for _, op := range operations {
		if op.public && (op.summary != nil) == summaries {
			names = append(names, op.name)
		}
	}
	slices.Sort(names)
	return names
}

// Functions lists the element-wise functions that authors can call.
func Functions() []string { return append(publicNames(false), "pi", "pow") }

// Summaries lists the functions that make one number of a list in a model.
func Summaries() []string { return publicNames(true) }

// Elementwise reports whether a call works element by element, and if so whether
// it has the wrong number of arguments.
func Elementwise(call *Node) (bool, error) {
	if op := operations[signature{call.Name, len(call.Args)}]; op != nil {
		return op.summary == nil && op.public || call.binding() < tightest, nil
	}
	if op := operations[signature{call.Name, 1}]; op != nil && op.public && op.summary == nil {
		return true, fault.At(call.At, "%s takes 1 argument, not %d", call.Name, len(call.Args)).Try("%s", call.Remedy("write "+call.Name+"(x)"))
	}
	return false, nil
}

// Kernel returns code that applies an element-wise operation to args and leaves
// the result in dst. An argument of one number stands for every element.
func Kernel(op string, dst []float64, args ...[]float64) func() {
	return operations[signature{op, len(args)}].code(dst, args)
}

func (op *operation) code(dst []float64, args [][]float64) func() {
	if op.kernel != nil {
		if run := op.kernel(dst, args); run != nil {
			return run
		}
	}
	a, b, c := args[0], args[len(args)/2], args[len(args)-1]
	maskA, maskB, maskC := mask(a), mask(b), mask(c)
	switch unary, binary, ternary := op.unary, op.binary, op.ternary; {
	case op.summary != nil:
		return func() { dst[0] = op.summary(a) }
	case unary != nil && len(dst) == 1:
		to, from := &dst[0], &a[0]
		return func() { *to = unary(*from) }
	case unary != nil:
		return func() {
			for i, x := range a[:len(dst)] {
				dst[i] = unary(x)
			}
		}
	case binary != nil:
		return func() {
			for i := range dst {
				dst[i] = binary(a[i&maskA], b[i&maskB])
			}
		}
	default:
		return func() {
			for i := range dst {
				dst[i] = ternary(a[i&maskA], b[i&maskB], c[i&maskC])
			}
		}
	}
}

// mask pins the index of a single number to 0, and leaves that of a list alone.
func mask(values []float64) int {
	if len(values) == 1 {
		return 0
	}
	return -1
}

// Compute returns the result of an element-wise operation on lists whose lengths are equal or 1.
func Compute(op string, lists ...[]float64) []float64 {
	length := 0
	for _, list := range lists {
		length = max(length, len(list))
	}
	result := make([]float64, length)
	Kernel(op, result, lists...)()
	return result
}
