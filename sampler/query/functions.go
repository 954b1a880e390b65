package query

import (
	"maps"
	"slices"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/formula"
)

// A function is one that does not work element by element. Each is defined
// beside its code, as var _ = define(usage, function{…}).
type function struct {
	// takes says how each argument is read, and apply makes the result of them.
	takes []reader
	apply func(n *formula.Node, args []Value) (Value, error)
	// exact says which exact answers can be its first argument. If nil, none can.
	exact func(Value) bool
	// special stands in for all those, where the arguments are not just values.
	special reader

	usage string
}

// A reader evaluates an expression, and refuses a value of the wrong sort.
type reader func(s *Scope, n *formula.Node, as Reading) (Value, error)

var (
	anything reader = (*Scope).finite
	numbers  reader = (*Scope).numbers
	number   reader = (*Scope).number
)

func anyExact(Value) bool { return true }

var functions = map[string]function{}

// define adds the function that usage shows with its arguments: "quantile(x, q)".
func define(usage string, f function) bool {
	name, _, _ := strings.Cut(usage, "(")
	f.usage = usage
	functions[name] = f
	return true
}

func (s *Scope) call(n *formula.Node, as Reading) (Value, error) {
	f, found := functions[n.Name]
	switch {
	case !found:
		return Value{}, fault.At(n.At, "unknown function %q", n.Name).
			Try("%s", fault.Suggest(n.Name, slices.AppendSeq(formula.Functions(), maps.Keys(functions))))
	case len(n.Args) != 1+strings.Count(f.usage, ","):
		return Value{}, fault.At(n.At, "%s has the wrong number of arguments: %d", n.Name, len(n.Args)).Try("write %s", f.usage)
	case f.special != nil:
		return f.special(s, n, as)
	}
	args := make([]Value, len(n.Args))
	for i, arg := range n.Args {
		var err error
		if args[i], err = f.takes[i](s, arg, as); err != nil {
			return Value{}, err
		}
		if args[i].Weights != nil && (i > 0 || f.exact == nil || !f.exact(args[i])) {
			return Value{}, fault.At(n.At, "%s cannot be taken of %s, which is an exact curve and has no draws", n.Name, arg).
				Try("use mean, sd, median, quantile, width or share")
		}
		if err := s.spend(n, len(args[i].Numbers)); err != nil {
			return Value{}, err
		}
	}
	v, err := f.apply(n, args)
	return markNonFinite(v, n), err
}
