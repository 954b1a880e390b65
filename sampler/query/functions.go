package query

import (
	"cmp"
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
	// moment is that which its lists must have, if any; noise, how its answer varies.
	moment int
	noise  noise
	// ranked says that it reads draws at some ranks, which a long tail may leave in doubt.
	ranked bool
	// special stands in for all those, where the arguments are not just values.
	special reader

	usage string
}

// A reader evaluates an expression, and refuses a value of the wrong sort.
type reader func(s *Scope, n *formula.Node, as Reading) (Value, error)

var (
	anything  reader = (*Scope).finite
	numbers   reader = (*Scope).numbers
	plainList reader = (*Scope).plainList
	number    reader = (*Scope).number
)

// each reads some expressions, the ith by the ith reader or else by the last.
func (s *Scope) each(nodes []*formula.Node, as Reading, readers ...reader) (values []Value, err error) {
	values = make([]Value, len(nodes))
	for i := 0; i < len(nodes) && err == nil; i++ {
		values[i], err = readers[min(i, len(readers)-1)](s, nodes[i], as)
	}
	return values, err
}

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
		return Value{}, fault.At(n.At, "%s has the wrong number of arguments: %d", n.Name, len(n.Args)).Try("%s", n.Remedy("write "+f.usage))
	case f.special != nil:
		return f.special(s, n, as)
	}
	args, err := s.each(n.Args, as, f.takes...)
	// A total, a fact about the run and a pairing of draws each need all of them.
	if err == nil && !f.noise.none && !f.noise.total && (len(args) == 1 || args[len(args)-1].Scalar) {
		args[0], err = s.thinned(n.Args[0], args[0], as)
	}
	if err != nil {
		return Value{}, err
	}
	return s.apply(n, f, args)
}

// apply calls a function on a value, or on each member of a group.
func (s *Scope) apply(n *formula.Node, f function, args []Value) (Value, error) {
	if slices.ContainsFunc(args, isGroup) {
		v, err := s.perMember(n, args, false, func(args []Value) (Value, error) { return s.apply(n, f, args) })
		if err != nil {
			return v, err
		}
		return s.gather(n, v)
	}
	for i, arg := range args {
		if err := cmp.Or(arg.nonFinite, s.spend(n, len(arg.Numbers))); err != nil {
			return Value{}, err
		}
		if arg.Weights != nil && (i > 0 || f.exact == nil || !f.exact(arg)) {
			return Value{}, fault.At(n.At, "%s cannot be taken of %s, which is an exact curve and has no draws", n.Name, n.Args[i]).
				Try("use mean, sd, median, quantile, width or share")
		}
		if f.moment > 0 {
			if err := checkTails(n, i, arg, f.moment); err != nil {
				return Value{}, err
			}
			// Where the error itself rests on a moment that is lacking, the blocks mostly show too little of it.
			if arg.estimate && !f.noise.none && !arg.hasMoment(2*f.moment) {
				f.noise.times = 2.5
			}
		}
	}
	v, err := s.replicate(n, args, f.noise, func(args []Value) (Value, error) {
		v, err := f.apply(n, args)
		return markNonFinite(v, n), err
	})
	if err != nil || v.nonFinite != nil {
		return v, err
	}
	v = widenRare(n, args[0], v)
	if v.breadth = breadthOf(n, args[0], v); f.ranked {
		err = checkRanks(n, args, v)
	} else if x := args[0]; n.Is("mean") && f.noise.times > 0 {
		if low, high := x.Central(0.9); low < high && v.Error(0) > (high-low)/4 { // one far draw has swamped the rest
			err = heavyTails(n, 0, needsMean)
		}
	}
	return v, err
}

// Apply calls a function of the table on a value and some numbers, as in
// Apply("quantile", 0.5). The result has its Monte Carlo error.
func (v Value) Apply(name string, numbers ...float64) (Value, error) {
	subject := &formula.Node{Kind: formula.Name, Name: v.Of.Name}
	if v.Of.Name == "" || v.Of.Altered {
		subject.Name = "this"
	}
	n, args := &formula.Node{Kind: formula.Call, Name: name, Args: []*formula.Node{subject}}, []Value{v}
	for _, x := range numbers {
		n.Args, args = append(n.Args, &formula.Node{Value: x}), append(args, scalar(x))
	}
	return new(Scope).apply(n, functions[name], args)
}
