package formula

import (
	"math"
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/internal/portable"
)

// Functions lists the element-wise functions of one argument that authors can call.
func Functions() []string {
	return []string{"abs", "exp", "log", "sqrt", "logit", "inv_logit", "round"}
}

// IsComparison reports whether op compares two numbers.
func IsComparison(op string) bool {
	return slices.Contains([]string{"<", "<=", ">", ">=", "==", "!="}, op)
}

// IsCondition reports whether op gives 1 for true and 0 for false.
func IsCondition(op string) bool {
	return IsComparison(op) || op == "and" || op == "or" || op == "not"
}

// Elementwise reports whether a call works element by element, and if so whether
// it has the wrong number of arguments.
func Elementwise(call *Node) (bool, error) {
	if slices.Contains(Functions(), call.Name) {
		if len(call.Args) != 1 {
			return true, fault.At(call.At, "%s takes 1 argument, not %d", call.Name, len(call.Args)).Try("write %s(x)", call.Name)
		}
		return true, nil
	}
	return call.binding() < tightest || len(call.Args) == 2 && (call.Name == "min" || call.Name == "max"), nil
}

// Kernel returns code that applies an element-wise operation to args and leaves
// the result in dst. An argument of one number stands for every element.
func Kernel(op string, dst []float64, args ...[]float64) func() {
	if run := arithmetic(op, dst, args); run != nil {
		return run
	}
	a := args[0]
	switch len(args) {
	case 1:
		f := unary(op)
		if len(dst) == 1 {
			to, from := &dst[0], &a[0]
			return func() { *to = f(*from) }
		}
		return func() {
			for i, x := range a[:len(dst)] {
				dst[i] = f(x)
			}
		}
	case 2:
		f, b := binary(op), args[1]
		maskA, maskB := mask(a), mask(b)
		return func() {
			for i := range dst {
				dst[i] = f(a[i&maskA], b[i&maskB])
			}
		}
	}
	b, c := args[1], args[2]
	maskA, maskB, maskC := mask(a), mask(b), mask(c)
	return func() {
		for i := range dst {
			dst[i] = choose(a[i&maskA], b[i&maskB], c[i&maskC])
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

// arithmetic spells out the four operations, for which a call per element would
// cost more than the work. It returns nil for any other.
func arithmetic(op string, dst []float64, args [][]float64) func() {
	if len(args) != 2 {
		return nil
	}
	a, b := args[0], args[1]
	if len(dst) == 1 {
		to, x, y := &dst[0], &a[0], &b[0]
		switch op {
		case "+":
			return func() { *to = *x + *y }
		case "-":
			return func() { *to = *x - *y }
		case "*":
			return func() { *to = *x * *y }
		case "/":
			return func() { *to = *x / *y }
		}
		return nil
	}
	var loop func(dst, a, b []float64)
	switch op {
	case "+":
		loop = add
	case "-":
		loop = subtract
	case "*":
		loop = multiply
	case "/":
		loop = divide
	default:
		return nil
	}
	return func() { loop(dst, a, b) }
}

func add(dst, a, b []float64) {
	maskA, maskB := mask(a), mask(b)
	for i := range dst {
		dst[i] = a[i&maskA] + b[i&maskB]
	}
}

func subtract(dst, a, b []float64) {
	maskA, maskB := mask(a), mask(b)
	for i := range dst {
		dst[i] = a[i&maskA] - b[i&maskB]
	}
}

func multiply(dst, a, b []float64) {
	maskA, maskB := mask(a), mask(b)
	for i := range dst {
		dst[i] = a[i&maskA] * b[i&maskB]
	}
}

func divide(dst, a, b []float64) {
	maskA, maskB := mask(a), mask(b)
	for i := range dst {
		dst[i] = a[i&maskA] / b[i&maskB]
	}
}

func unary(op string) func(float64) float64 {
	switch op {
	case "neg":
		return func(x float64) float64 { return 0 - x }
	case "not":
		return func(x float64) float64 { return choose(x, 0, 1) }
	case "abs":
		return math.Abs
	case "exp":
		return portable.Exp
	case "log":
		return portable.Log
	case "sqrt":
		return math.Sqrt
	case "logit":
		return portable.Logit
	case "inv_logit":
		return portable.InvLogit
	case "round":
		return func(x float64) float64 { return math.Round(x) + 0 } // never -0
	// The rest serve distributions and changes of scale.
	case "floor":
		return math.Floor
	case "lgamma":
		return portable.Lgamma
	case "log1p":
		return portable.Log1p
	case "log_inv_logit":
		return portable.LogInvLogit
	}
	return nil
}

func binary(op string) func(a, b float64) float64 {
	switch op {
	case "^":
		return portable.Pow
	case "min":
		return func(a, b float64) float64 { return min(a, b) }
	case "max":
		return func(a, b float64) float64 { return max(a, b) }
	case "<":
		return func(a, b float64) float64 { return verdict(a < b, a, b) }
	case "<=":
		return func(a, b float64) float64 { return verdict(a <= b, a, b) }
	case ">":
		return func(a, b float64) float64 { return verdict(a > b, a, b) }
	case ">=":
		return func(a, b float64) float64 { return verdict(a >= b, a, b) }
	case "==":
		return func(a, b float64) float64 { return verdict(a == b, a, b) }
	case "!=":
		return func(a, b float64) float64 { return verdict(a != b, a, b) }
	case "and":
		return func(a, b float64) float64 { return verdict(a != 0 && b != 0, a, b) }
	case "or":
		return func(a, b float64) float64 { return verdict(a != 0 || b != 0, a, b) }
	case "xlogy":
		return xlogy
	}
	return nil
}

func truth(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// verdict passes a NaN on, where a plain comparison would turn it into "false".
func verdict(holds bool, a, b float64) float64 {
	if math.IsNaN(a) || math.IsNaN(b) {
		return math.NaN()
	}
	return truth(holds)
}

func choose(condition, yes, no float64) float64 {
	switch {
	case math.IsNaN(condition):
		return condition
	case condition != 0:
		return yes
	}
	return no
}

// xlogy is x ln y, with 0 ln 0 = 0: no heads are certain when heads cannot happen.
func xlogy(x, y float64) float64 {
	if x == 0 {
		return 0
	}
	return x * portable.Log(y)
}
