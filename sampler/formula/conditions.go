package formula

import "math"

var _ = define(
	condition("<", func(a, b float64) float64 { return verdict(a < b, a, b) }),
	condition("<=", func(a, b float64) float64 { return verdict(a <= b, a, b) }),
	condition(">", func(a, b float64) float64 { return verdict(a > b, a, b) }),
	condition(">=", func(a, b float64) float64 { return verdict(a >= b, a, b) }),
	condition("==", func(a, b float64) float64 { return verdict(a == b, a, b) }),
	condition("!=", func(a, b float64) float64 { return verdict(a != b, a, b) }),
	condition("and", func(a, b float64) float64 { return verdict(a != 0 && b != 0, a, b) }),
	condition("or", func(a, b float64) float64 { return verdict(a != 0 || b != 0, a, b) }),
	operation{name: "not", unary: func(a float64) float64 { return choose(a, 0, 1) }, slopes: []string{"0"}},
	operation{name: "if", kernel: chooseKernel, slopes: []string{"0", "a != 0", "a == 0"}, simplify: knownBranch},
)

func condition(name string, value func(a, b float64) float64) operation {
	return operation{name: name, binary: value, slopes: []string{"0", "0"}}
}

func chooseKernel(dst []float64, args [][]float64) func() {
	return func() {
		dst, condition, yes, no := dst, args[0], args[1], args[2]
		maskCondition, maskYes, maskNo := mask(condition), mask(yes), mask(no)
		for i := range dst {
			dst[i] = choose(condition[i&maskCondition], yes[i&maskYes], no[i&maskNo])
		}
	}
}

func knownBranch(_ *Program, args []*Operand) *Operand {
	for i, branch := range args[1:] {
		if args[0].is(float64(1-i)) && branch.Len == longest(args) {
			return branch
		}
	}
	return nil
}

// IsComparison reports whether op compares two numbers.
func IsComparison(op string) bool { return bindings[op] == comparing }

// IsCondition reports whether op gives 1 for true and 0 for false.
func IsCondition(op string) bool {
	return IsComparison(op) || op == "and" || op == "or" || op == "not"
}

func truth(holds bool) float64 {
	var bits uint64 // as in choose
	if holds {
		bits = 0x3ff << 52
	}
	return math.Float64frombits(bits)
}

// verdict passes a NaN on, where a plain comparison would turn it into "false".
func verdict(holds bool, a, b float64) float64 {
	if math.IsNaN(a) || math.IsNaN(b) {
		return math.NaN()
	}
	return truth(holds)
}

func choose(condition, yes, no float64) float64 {
	if math.IsNaN(condition) {
		return condition
	}
	// Choosing among whole numbers compiles to no branch, which rows in no order would mispredict.
	bits, other := math.Float64bits(yes), math.Float64bits(no)
	if math.Float64bits(condition)<<1 == 0 {
		bits = other
	}
	return math.Float64frombits(bits)
}
