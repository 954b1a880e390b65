// Package dist describes the distributions that a model can use, one to a file.
//
// Each is written in the expression language, with x for its value. So package
// formula compiles it along with the model, works out the constant parts once and
// takes its gradient, and a listing can print it in NumPy. [Truncate] and [Mix]
// make new distributions of old ones by joining their formulas.
package dist

import (
	"maps"
	"slices"
	"strings"

	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/rng"
)

// A Family is a distribution, with Stan's parameters. Beyond the authors'
// functions, its formulas may use the private operations of package formula.
type Family struct {
	Name   string
	Params []string
	// Means makes this only another way to write a distribution. Only Whole is then set too.
	Means string

	// Lists names the parameters that are one list, not a value per row.
	Lists []string
	// Whole says that its values are whole numbers. Atoms says that only some are,
	// and that those have a chance of their own.
	Whole, Atoms bool
	// LogHeight is the log density, or log mass, wherever the rules hold.
	LogHeight string
	Rules     []Rule
	// Low and High bound its values. Each is empty where there is no bound.
	Low, High string
	// Centre and Spread say roughly where the values lie: around Centre, or with
	// one bound alone, about Spread away from it. Empty means 0 and 1.
	Centre, Spread string
	// LinkCentre and LinkSpread say the same of log(x / Spread) where there is one
	// bound, and of the log odds where there are two. A hierarchy is measured by them.
	LinkCentre, LinkSpread string
	// Below and Above are the logs of the chances of at most x and of more than x,
	// for an x within the bounds. One will do, if the other's tail is not long.
	Below, Above string
	// Typical holds its mean, its median or the like: what a line through the data follows.
	Typical []string
	// Concave lists the arguments, with x for the value, in which the log height is
	// concave while the others are constant (x and the Centre together too).
	// exp(rate) means concave in t, where rate is exp(t).
	Concave []string

	// Draw draws a value, for parameters that keep the rules. It is nil if the family is improper.
	Draw func(r rng.Stream, args Args) float64
	// Rescale turns x, drawn with some parameters at their Standard values, into a
	// draw at the true ones. A browser can then follow a slider without sampling.
	Rescale  string
	Standard map[string]float64

	// Maths is its name in a formula. Stan is its form there, unless that is the same as here.
	Maths, Stan string
}

// Args holds the values of each parameter: one number, or all of a list.
type Args [][]float64

// A Rule is a condition on the parameters or the value.
type Rule struct {
	Holds string
	Needs string // completes "normal needs ..."
}

// OnValue reports whether the rule says which values are possible, rather than which parameters.
func (r Rule) OnValue() bool {
	for n := range formula.Tree(r.Holds).All() {
		if n.Kind == formula.Name && n.Name == "x" {
			return true
		}
	}
	return false
}

// Usage shows how the distribution is written, as in "normal(mean, sd)".
func (f *Family) Usage() string { return f.Name + "(" + strings.Join(f.Params, ", ") + ")" }

// IsList reports whether a parameter is one list, not a value per row.
func (f *Family) IsList(param string) bool { return slices.Contains(f.Lists, param) }

// Proper reports whether the heights add up to 1.
func (f *Family) Proper() bool { return f.Draw != nil }

var families = map[string]*Family{}

// define adds a distribution.
func define(f Family) *Family {
	families[f.Name] = &f
	return &f
}

// Find returns the named distribution, or nil.
func Find(name string) *Family { return families[name] }

// Names lists the distributions.
func Names() []string { return slices.Sorted(maps.Keys(families)) }

// ByName pairs names with arguments, for [Fill].
func ByName(names []string, args []*formula.Node) map[string]*formula.Node {
	named := map[string]*formula.Node{}
	for i, name := range names {
		named[name] = args[i]
	}
	return named
}

// Fill returns a formula with expressions in place of some of its names. The
// formula's own parts are placed at a byte of the author's text.
func Fill(n *formula.Node, names map[string]*formula.Node, at int) *formula.Node {
	return n.Rewrite(func(part *formula.Node) *formula.Node {
		if part.Kind == formula.Name && names[part.Name] != nil {
			return names[part.Name]
		}
		placed := *part
		placed.At = at
		return &placed
	})
}

// rewrite is [Fill] on texts. The result is bracketed, ready to be joined to others.
func rewrite(src string, names map[string]string) string {
	nodes := map[string]*formula.Node{}
	for name, text := range names {
		nodes[name] = formula.Tree(text)
	}
	return "(" + Fill(formula.Tree(src), nodes, 0).String() + ")"
}

// standardised spells out z in a formula. It parses nothing, as it runs when the program starts.
func standardised(src, z string) string { return strings.ReplaceAll(src, "z", "("+z+")") }

const (
	ln2       = "0.6931471805599453"
	lnPi      = "1.1447298858494002"
	lnSqrt2Pi = "0.9189385332046728"
	never     = "log(0)"
)

var (
	positiveSD    = Rule{"sd > 0", "an sd above 0"}
	positiveScale = Rule{"scale > 0", "a scale above 0"}
	positiveRate  = Rule{"rate > 0", "a rate above 0"}
	positiveShape = Rule{"shape > 0", "a shape above 0"}
	positiveA     = Rule{"a > 0", "a above 0"}
	positiveB     = Rule{"b > 0", "b above 0"}
	chance        = Rule{"0 <= p <= 1", "a chance p from 0 to 1"}
	wholeTrials   = Rule{"n == round(n) and n >= 0", "a whole number of trials n"}
	positive      = Rule{"x > 0", "a value above 0"}
	notNegative   = Rule{"x >= 0", "a value of 0 or more"}
	whole         = Rule{"x == round(x)", "a whole number"}
	fromLoToHi    = Rule{"lo <= x <= hi", "a value from lo to hi"}
	withinTrials  = Rule{"0 <= x <= n", "a value from 0 to the number of trials"}
)
