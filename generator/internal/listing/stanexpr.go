package listing

import (
	"math"
	"slices"
	"strings"

	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/formula"
)

const stanReserved = `for in while repeat until if then else true false target functions model data parameters quantities transformed
	generated profile return break continue int real complex vector simplex unit_vector ordered positive_ordered row_vector matrix
	complex_vector complex_row_vector complex_matrix cholesky_factor_corr cholesky_factor_cov corr_matrix cov_matrix array tuple
	sum_to_zero_vector sum_to_zero_matrix row_stochastic_matrix column_stochastic_matrix void print reject fatal_error lower upper offset multiplier
	var fvar struct typedef export auto extern static jacobian pi i part`

// inStan gives the functions that Stan names otherwise, as formats.
var inStan = map[string]string{
	"var": "variance(%s)", "median": "quantile(%s, 0.5)", "xlogy": "lmultiply(%s, %s)", "log_phi": "std_normal_lcdf(%s)",
	"log_gamma_p": "log(gamma_p(%s, %s))", "log_gamma_q": "log(gamma_q(%s, %s))", "log_beta_i": "log(inc_beta(%s, %s, %s))",
	"log_beta_binomial_p": "beta_binomial_lcdf(to_int(%s) | to_int(%s), %s, %s)", "cumsum": "cumulative_sum(%s)",
}

// greek names the letters from α to ω.
var greek = strings.Fields("alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma sigma tau upsilon phi chi psi omega")

// isInteger reports whether Stan takes an expression for an int, which would divide with no remainder.
func (s *stan) isInteger(n *node) bool {
	switch {
	case n.Kind == formula.Number:
		return n.Value == math.Trunc(n.Value)
	case n.Kind == formula.Name:
		return s.integers[n]
	case n.Kind == formula.Index:
		return s.isInteger(n.Args[0])
	case isCondition(n):
		return true
	case n.Is("if"):
		return s.isInteger(n.Args[1]) && s.isInteger(n.Args[2])
	}
	return slices.Contains([]string{"+", "-", "*", "neg", "abs"}, n.Name) && !slices.ContainsFunc(n.Args, func(arg *node) bool { return !s.isInteger(arg) })
}

// whole writes a whole vector, or one number. element writes the ith element of either.
func (s *stan) whole(n *node) phrase   { return s.expression(n, false) }
func (s *stan) element(n *node) phrase { return s.expression(n, true) }

func (s *stan) expression(n *node, each bool) phrase {
	list := s.size(n) > 0
	switch {
	case n.Kind == formula.Number && n.Value > math.MaxInt32 && n.Value < 1e15 && s.isInteger(n):
		return word("%s.0", formula.Exactly(n.Value))
	case isNumber(n, math.Pi):
		return word("pi()")
	case n.Kind == formula.Number:
		return word("%s", formula.Exactly(n.Value))
	case n.Kind == formula.Name && list && each:
		return word("%s[i]", n.Name)
	case n.Kind == formula.Name && list && s.integers[n]:
		return word("to_vector(%s)", n.Name)
	case n.Kind == formula.Name:
		return word("%s", n.Name)
	case n.Kind == formula.List:
		vector := word("[%s]'", joined(n.Args, ", ", func(arg *node) string { return s.whole(arg).text }))
		if each {
			return word("(%s)[i]", vector)
		}
		return phrase{vector.text, raised}
	case n.Kind == formula.Index:
		return word("%s[%s]", s.whole(n.Args[0]).within(atom), s.integer(n.Args[1], each))
	case isNever(n):
		return word("negative_infinity()")
	case isSummary(n) && s.size(n.Args[0]) == 0:
		return s.whole(n.Args[0])
	case isSummary(n):
		return s.call(n, false)
	}
	return s.operation(n, each)
}

func (s *stan) operation(n *node, each bool) phrase {
	arg := func(i int) phrase { return s.expression(n.Args[i], each) }
	vector := func(i int) bool { return !each && s.size(n.Args[i]) > 0 }
	truth := func(i int) phrase {
		if isCondition(n.Args[i]) {
			return arg(i)
		}
		return infix(arg(i), "!=", " != ", word("0"))
	}
	switch {
	case n.Is("neg"):
		return minus(arg(0))
	case n.Is("not"):
		return phrase{"!" + truth(0).within(atom), signed}
	case n.Is("and"):
		return infix(truth(0), "and", " && ", truth(1))
	case n.Is("or"):
		return infix(truth(0), "or", " || ", truth(1))
	case n.Is("if"):
		return phrase{truth(0).within(either) + " ? " + arg(1).within(either) + " : " + arg(2).within(either), conditional}
	case n.Is("*") && vector(0) && vector(1), n.Is("/") && vector(1):
		return infix(arg(0), n.Name, " ."+n.Name+" ", arg(1))
	case n.Is("^") && (vector(0) || vector(1)):
		return word("pow(%s, %s)", arg(0), arg(1))
	case n.Is("^"):
		return infix(arg(0), "^", "^", arg(1))
	case n.Is("/") && n.Args[1].Kind == formula.Number && s.isInteger(n.Args[0]) && s.isInteger(n.Args[1]) && n.Args[1].Value <= math.MaxInt32:
		return infix(arg(0), "/", " / ", word("%s.0", arg(1)))
	case n.Is("/") && s.isInteger(n.Args[0]) && s.isInteger(n.Args[1]) && !vector(0):
		return infix(infix(word("1.0"), "*", " * ", arg(0)), "/", " / ", arg(1))
	case bindings[n.Name] > 0:
		return infix(arg(0), n.Name, " "+n.Name+" ", arg(1))
	case n.Is("min"), n.Is("max"):
		return word("f%s(%s, %s)", n.Name, arg(0), arg(1))
	}
	return s.call(n, each)
}

func (s *stan) call(n *node, each bool) phrase {
	args := seq.Map(n.Args, func(arg *node) any { return s.expression(arg, each) })
	if format, special := inStan[n.Name]; special {
		return word(format, args...)
	}
	return word(n.Name+"("+strings.Repeat(", %s", len(args))[2:]+")", args...)
}

// integer writes what must be an int, or an array of them.
func (s *stan) integer(n *node, each bool) string {
	switch {
	case isLiteral(n) || s.integers[n] && (each || s.size(n) == 0):
		return s.expression(n, each).text
	case s.integers[n]:
		return n.Name
	case each || s.size(n) == 0:
		return "to_int(" + s.expression(n, each).text + ")"
	}
	return "to_int(to_array_1d(" + s.whole(n).text + "))"
}
