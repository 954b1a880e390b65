package listing

import (
	"math"
	"slices"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/formula"
)

const pythonReserved = `False None True and as assert async await break class continue def del elif else except finally for from global
	if import in is lambda nonlocal not or pass raise return try while with yield float int len sum range print enumerate
	np special rng steps drop here there nudge path pile moves rise starts key seed point log_height slope show walker
	step_size leapfrogs push half total energy inv_logit log_inv_logit log_sum_exp beta_binomial_lcdf pick variance hop Mulberry32`

// inPython gives the functions that are not NumPy's under the same name. Each is
// a format, and must take complex numbers unless it is in realOnly.
var inPython = map[string]string{
	"logit": "special.logit(%s)", "lgamma": "special.loggamma(%s)", "xlogy": "special.xlogy(%s, %s)", "atan": "np.arctan(%s)", "Phi": "special.ndtr(%s)",
	"log_phi": "special.log_ndtr(%s)", "log_gamma_p": "np.log(special.gammainc(%s, %s))", "log_gamma_q": "np.log(special.gammaincc(%s, %s))",
	"log_beta_i": "np.log(special.betainc(%s, %s, %s))", "floor": "np.floor(np.real(%s))",
	"inv_logit": "inv_logit(%s)", "log_inv_logit": "log_inv_logit(%s)", "log_sum_exp": "log_sum_exp(%s, %s)",
	"log_beta_binomial_p": "beta_binomial_lcdf(%s, %s, %s, %s)", "var": "variance(%s)", "sd": "np.sqrt(variance(%s))",
}

var realOnly = []string{"logit", "log_gamma_p", "log_gamma_q", "log_beta_i", "log_beta_binomial_p"}

// pythonHelpers are defined in the listings that call them.
var pythonHelpers = []string{
	"def inv_logit(x):\n    return 1 / (1 + np.exp(-x))",
	"def log_inv_logit(x):\n    low = np.minimum(x, 0)\n    tail = np.exp(2 * low - x)\n    return low - np.log1p(tail)",
	"def log_sum_exp(a, b):\n    low = np.minimum(a, b)\n    top = np.maximum(a, b)\n    gap = np.where(low == -np.inf,\n        -np.inf, low - top)\n    return top + np.log1p(np.exp(gap))",
	"def variance(x):\n    squares = (x - np.mean(x))**2\n    return sum(squares) / (len(x) - 1)",
	"def beta_binomial_lcdf(x, n, a, b):\n    from scipy.stats import betabinom\n    return betabinom.logcdf(x, n, a, b)",
	"def pick(x, k):\n    i = np.int64(np.clip(k, 1, len(x)))\n    return np.where(i == k,\n        x[i - 1], np.nan)",
}

// A python writes expressions in NumPy.
type python struct {
	*program
	// slopes says that the height must take complex numbers, from which its slope is read.
	slopes bool
	// onEdge says that a walker starts at 0 or 1, where 0 * log(0) can arise.
	onEdge bool
	// checked holds the indices whose positions a rule has kept within the list.
	checked map[*node]bool
	err     error
}

// plainly rewrites the operations that are better said with others.
func (p *python) plainly(root *node) *node {
	return p.simplify(root.Rewrite(func(n *node) *node {
		if n.Kind != formula.Call || p.values(n) != nil && !n.Is("log_diff_exp") && !n.Is("round") {
			return n
		}
		switch a, b := n.Args[0], n.Args[len(n.Args)-1]; {
		case n.Is("xlogy") && p.logOf(b) != nil:
			return call("*", a, p.logOf(b))
		case n.Is("log") && p.logOf(a) != nil:
			return p.logOf(a)
		case n.Is("log_diff_exp"):
			return call("+", a, call("log", call("neg", call("expm1", call("-", b, a)))))
		case n.Is("round"): // NumPy's takes halves to the even side
			return call("if", call("<", a, number(0)), call("neg", call("floor", call("-", number(0.5), a))), call("floor", call("+", a, number(0.5))))
		case n.Is("abs") && p.slopes:
			return call("max", a, call("neg", a))
		case n.Is("logit") && p.slopes:
			return call("log", call("/", a, call("-", number(1), a)))
		}
		return n
	}))
}

// logOf returns the log of an expression that cannot be 0, without rounding a tiny chance to that. It is nil for any other.
func (p *python) logOf(n *node) *node {
	inner, sign := p.meaning(n), 1.0
	if inner.Is("-") && isNumber(inner.Args[0], 1) {
		inner, sign = p.meaning(inner.Args[1]), -1
	}
	switch line := p.lines[inner]; {
	case inner.Is("exp") && sign > 0:
		return inner.Args[0]
	case inner.Is("inv_logit") && sign > 0:
		return call("log_inv_logit", inner.Args[0])
	case inner.Is("inv_logit"):
		return call("log_inv_logit", call("neg", inner.Args[0]))
	case line != nil && isUnknown(line) && !line.Law.Family.Whole && !p.onEdge:
		return call("log", n)
	}
	return nil
}

// number writes an expression to do arithmetic with. NumPy would add two truths as "or".
func (p *python) number(n *node) phrase {
	if isCondition(n) {
		return infix(word("1.0"), "*", " * ", p.expression(n))
	}
	return p.expression(n)
}

func (p *python) truth(n *node) phrase {
	if isCondition(n) {
		return p.expression(n)
	}
	return infix(p.expression(n), "!=", " != ", word("0"))
}

func (p *python) expression(n *node) phrase {
	switch {
	case isNumber(n, math.Pi):
		return word("np.pi")
	case n.Kind == formula.Number:
		return word("%s", formula.Exactly(n.Value))
	case n.Kind == formula.Name:
		return word("%s", n.Name)
	case n.Kind == formula.List:
		return word("np.array([%s])", joined(n.Args, ", ", func(arg *node) string { return p.number(arg).text }))
	case n.Kind == formula.Index:
		return p.index(n)
	case isNever(n):
		return phrase{"-np.inf", signed}
	case n.Is("neg"):
		return minus(p.number(n.Args[0]))
	case n.Is("not"):
		return word("np.logical_not(%s)", p.expression(n.Args[0]))
	case n.Is("and"), n.Is("or"):
		sign := map[string]string{"and": " & ", "or": " | "}[n.Name]
		return phrase{p.truth(n.Args[0]).within(atom) + sign + p.truth(n.Args[1]).within(atom), both}
	case n.Is("if"):
		return word("np.where(%s, %s, %s)", p.expression(n.Args[0]), p.number(n.Args[1]), p.number(n.Args[2]))
	case n.Is("^"):
		base := p.number(n.Args[0])
		if power := n.Args[1]; p.meaning(n.Args[0]).Kind == formula.List && power.Kind != formula.Number {
			base = infix(word("1.0"), "*", " * ", base) // whole numbers refuse a negative power
		}
		return infix(base, "^", "**", p.number(n.Args[1]))
	case p.slopes && (n.Is("==") || n.Is("!=")):
		return infix(word("np.real(%s)", p.number(n.Args[0])), n.Name, " "+n.Name+" ", word("np.real(%s)", p.number(n.Args[1])))
	case bindings[n.Name] > 0:
		return infix(p.number(n.Args[0]), n.Name, " "+n.Name+" ", p.number(n.Args[1]))
	}
	return p.call(n)
}

func (p *python) call(n *node) phrase {
	args := seq.Map(n.Args, func(arg *node) any { return p.number(arg) })
	if p.slopes && slices.Contains(realOnly, n.Name) && p.values(n) == nil {
		p.err = fault.New("SciPy gives no slope for the tail that this model needs").Try(`list a chain with a nudge, or write in="stan"`)
	}
	if format, special := inPython[n.Name]; special {
		return word(format, args...)
	}
	name := n.Name
	if len(args) == 2 {
		name += "imum" // of min and max
	}
	return word("np."+name+"("+strings.Repeat(", %s", len(args))[2:]+")", args...)
}

// index counts from 0, as the arrays of positions in a listing do.
func (p *python) index(n *node) phrase {
	list, by := p.number(n.Args[0]), n.Args[1]
	switch v := p.variables[by]; {
	case by.Kind == formula.Number:
		return word("%s[%d]", list.within(atom), int(by.Value)-1)
	case v != nil && v.Positions:
		return word("%s[%s]", list.within(atom), by.Name)
	case p.checked[by] && p.size(by) == 0:
		return word("%s[int(%s) - 1]", list.within(atom), p.number(by))
	case p.checked[by]:
		return word("%s[%s.astype(int) - 1]", list.within(atom), p.number(by).within(atom))
	}
	return word("pick(%s, %s)", list, p.number(by))
}
