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
	operation{name: "if", ternary: choose, slopes: []string{"0", "a != 0", "a == 0"}, simplify: knownBranch},
)

func condition(name string, value func(a, b float64) float64) operation {
	return operation{name: name, binary: value, slopes: []string{"0", "0"}}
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
