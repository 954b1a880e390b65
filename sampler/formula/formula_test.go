package formula_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/wander/wander/internal/property"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/stats"
)

func TestParse(t *testing.T) {
	for src, want := range map[string]string{
		"(1+2)*3":                    "(1 + 2) * 3",
		"-2**2^x":                    "-2 ^ (2 ^ x)",
		"1.e3 + .5e-1 + 1_000":       "1000 + 0.05 + 1000",
		"a < x <= b":                 "a < x and x <= b",
		"not a + 1 < b && c":         "not (a + 1 < b) and c",
		"not a < x < b":              "not (a < x and x < b)",
		"0x1F + 2^-x * +3;":          "31 + 2 ^ (-x) * 3",
		"a ?.5 : b ? [1, 2,] : f()":  "a ? 0.5 : b ? [1, 2] : f()",
		"दूरी.and * true":            "दूरी.and * 1",
		"pow(a + 1, pi()) * pi":      "(a + 1) ^ 3.141592653589793 * pi",
		"(not a) + 1":                "(not a) + 1",
		"in + count(let) * if.else":  "in + count(let) * if.else",
		"θ.σ[ 2 ] ? nil : +x":        "θ.σ[2] ? nil : x",
		`at(c.y, {in: 1, "θ": 'é'})`: `at(c.y, {in: 1, θ: "é"})`,
	} {
		if n, err := formula.Parse(src, 0); err != nil || n.String() != want {
			t.Errorf("%s reads as %v, %v; want %s", src, n, err, want)
		}
	}
}

func TestParseFaults(t *testing.T) {
	for _, c := range []struct{ src, at, want string }{
		{"θ + * 2", "* 2", `unexpected "*"`},
		{"a // 2", "//", "divide with /"},
		{"a = 2", "=", "compare with =="},
		{"a == b == c", "== c", "can be chained"},
		{"1,000", ",", "without separators"},
		{"x > 5%", "%", "plain numbers"},
		{"2 − 1", "−", "plain signs"},
		{"1 .. 3", "..", "no meaning"},
		{"x[1:2]", "[", "no meaning"},
		{"2x", "2x", "2 * x"},
		{"(a)(b + 1", "", "ends too soon"},
		{"2 (a + b)", "(", "2 * x"},
		{"1e999", "1e999", "up to 1e308"},
		{"a & b", "&", "with and"},
		{"a =< b", "=<", "compare with <="},
		{"a %% 2", "%%", "remainder"},
		{"1 if a else 2", "if", "condition ? a : b"},
		{"if(a, 1, 2)", "if", "no meaning"},
		{`x == "Ely`, `"`, "not closed"},
		{`"C:\data"`, `\d`, "backslash"},
		{"pow(2)", "pow", "x^y"},
		{"pi(r^2)", "pi", "multiply with"},
		{"{a 1}", "1", "unexpected"},
		{"a.", ".", "ends too soon"},
		{"mean(x", "", "ends too soon"},
		{" ", "", "missing"},
		{strings.Repeat("-", 1000) + "1", "", "too big"},
		{strings.Repeat("1<(", 60) + "1" + strings.Repeat(")<2", 60), "", "too big"},
		{strings.Repeat("(", 30000), "", "bytes long"},
	} {
		_, err := formula.Parse(c.src, 100)
		if f := fixture.Fault(t, err, c.want); c.at != "" && !strings.HasPrefix(c.src[f.Offset-100:], c.at) {
			t.Errorf("%s: the fault is at byte %d, want at %q", c.src, f.Offset-100, c.at)
		}
	}
}

// Whatever algebra a total does on a formula, it must get the plain sum.
func TestTotalEqualsPlainSum(t *testing.T) {
	const rows = 24
	property.Check(t, func(r *rapid.T) {
		numbers := func(n int) (values []float64) {
			for range n {
				values = append(values, float64(rapid.IntRange(1, 12).Draw(r, "number"))/4)
			}
			return values
		}
		var total formula.Total
		var build func(depth int) (*formula.Operand, []float64)
		build = func(depth int) (*formula.Operand, []float64) {
			ops := []string{"constant", "input", "pick", "+", "-", "*", "/", "neg", "square", "log", "exp", "xlogy", "chance", "sqrt", "if", "label"}
			if depth == 0 {
				ops = ops[:3]
			}
			op := rapid.SampledFrom(ops).Draw(r, "op")
			apply := func(op string, a, b *formula.Operand, x, y []float64) (*formula.Operand, []float64) {
				operands, lists, result := []*formula.Operand{a, b}, [][]float64{x, y}, make([]float64, max(len(x), len(y)))
				if b == nil {
					operands, lists = operands[:1], lists[:1]
				}
				formula.Kernel(op, result, lists...)()
				if slices.ContainsFunc(result, func(x float64) bool { return !(math.Abs(x) < 1e3) }) {
					return a, x // cancellation would swamp the comparison
				}
				return total.Apply(op, operands...), result
			}
			values := numbers(rapid.SampledFrom([]int{1, rows}).Draw(r, "length"))
			switch op {
			case "constant":
				return formula.Constant(values...), values
			case "input":
				return formula.Input(values[:1], nil), values[:1]
			case "pick":
				values = numbers(2)
				return total.Pick(formula.Input(values, nil), formula.Constant(slices.Repeat([]float64{1, 2}, rows/2)...)), slices.Repeat(values, rows/2)
			}
			if op == "label" {
				list, labels, result := numbers(3), make([]float64, rows), make([]float64, rows)
				for i := range labels {
					labels[i], result[i] = float64(1+i%3), list[i%3]
				}
				return total.Pick(formula.Input(list, nil), formula.Input(labels, nil)), result
			}
			a, x := build(depth - 1)
			switch op {
			case "square":
				return apply("*", a, a, x, x)
			case "if":
				row, edge := numbers(rows), numbers(1)
				result, condition := make([]float64, rows), total.Apply("<", formula.Constant(row...), formula.Input(edge, nil))
				for i := range result {
					if result[i] = values[i%len(values)]; row[i] < edge[0] {
						result[i] = x[i%len(x)]
					}
				}
				return total.Apply("if", condition, a, formula.Input(values, nil)), result
			case "neg", "log", "exp", "sqrt":
				return apply(op, a, nil, x, nil)
			case "chance":
				if slices.Max(x) < 10 {
					a, x = apply("inv_logit", a, nil, x, nil)
					a, x = apply("-", formula.Constant(1), a, []float64{1}, x)
				}
				fallthrough
			case "xlogy":
				return apply("xlogy", formula.Constant(values...), a, values, x)
			}
			b, y := build(depth - 1)
			return apply(op, a, b, x, y)
		}
		for range 5 {
			total = formula.Total{}
			o, values := build(4)
			total.Add(o)
			if got, want := total.Eval(), stats.Sum(values); !(math.Abs(got-want) < 1e-6) {
				r.Fatalf("the total is %v, want %v", got, want)
			}
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, src := range []string{"a < x <= -b ^ 2", "not θ.z[3] or f([1, 2e3], {a: 'b'}) ? 1 : 0"} {
		f.Add(src)
	}
	f.Fuzz(func(t *testing.T, src string) {
		n, err := formula.Parse(src, 0)
		if err != nil {
			if at := fixture.Fault(t, err, "").Offset; at < 0 || at > len(src) {
				t.Fatalf("the fault is at byte %d of %d", at, len(src))
			}
			return
		}
		if again, err := formula.Parse(n.String(), 0); err == nil && again.String() != n.String() {
			t.Fatalf("%s reads back as %s", n, again)
		}
	})
}
