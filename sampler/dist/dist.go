// Package dist describes the distributions that a model can use.
//
// Each is written in the expression language, with x for its value, so package
// formula compiles it along with the model and works out the constant parts once.
package dist

import (
	"maps"
	"slices"
	"strings"
)

// A Family is a distribution, with Stan's parameters.
type Family struct {
	Name   string
	Params []string
	// Whole says that its values are whole numbers.
	Whole bool
	// ListParam says that its parameter is one list, not a value per row.
	ListParam bool
	// LogHeight is the log density, or log mass, wherever the rules hold.
	// Beyond the authors' functions it may use lgamma, log1p and xlogy (x ln y).
	LogHeight string
	Rules     []Rule
	// Low and High bound its values. Each is empty where there is no bound.
	Low, High string
	// Centre and Spread say roughly where the values lie: around Centre, or with
	// a lower bound alone, about Spread above it. Empty means 0 and 1.
	Centre, Spread string
}

// A Rule is a condition on the parameters or the value.
type Rule struct {
	Holds string
	Needs string // completes "normal needs ..."
}

// Usage shows how the distribution is written, as in "normal(mean, sd)".
func (f *Family) Usage() string { return f.Name + "(" + strings.Join(f.Params, ", ") + ")" }

var families = map[string]*Family{}

// define adds a distribution. Each has a file of its own, which calls it.
func define(f Family) *Family {
	families[f.Name] = &f
	return &f
}

// Find returns the named distribution, or nil.
func Find(name string) *Family { return families[name] }

// Names lists the distributions.
func Names() []string { return slices.Sorted(maps.Keys(families)) }

const (
	ln2       = "0.6931471805599453"
	lnPi      = "1.1447298858494002"
	lnSqrt2Pi = "0.9189385332046728"
)

var (
	positiveSD    = Rule{"sd > 0", "an sd above 0"}
	positiveScale = Rule{"scale > 0", "a scale above 0"}
	positiveRate  = Rule{"rate > 0", "a rate above 0"}
	chance        = Rule{"0 <= p <= 1", "a chance p from 0 to 1"}
	positive      = Rule{"x > 0", "a value above 0"}
	notNegative   = Rule{"x >= 0", "a value of 0 or more"}
	whole         = Rule{"x == round(x)", "a whole number"}
)
