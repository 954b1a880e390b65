package query

import (
	"cmp"
	"math"
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/internal/portable"
)

// elementwise evaluates an operator, or a function such as log.
func (s *Scope) elementwise(n *formula.Node, as Reading) (Value, error) {
	args, err := s.each(n.Args, as, (*Scope).eval)
	if err != nil {
		return Value{}, err
	}
	return withFit(n, args, s.operate)
}

func (s *Scope) operate(n *formula.Node, args []Value) (Value, error) {
	if err := checkOrder(n, args); err != nil {
		return Value{}, err
	}
	op := func(args []Value) (Value, error) { return s.compute(n, args) }
	switch {
	case slices.ContainsFunc(args, isGroup):
		v, err := s.perMember(n, args, true, func(args []Value) (Value, error) { return s.operate(n, args) })
		v.Truth = isCondition(n, args)
		return v, err
	case !slices.ContainsFunc(args, func(arg Value) bool { return arg.replicas != nil }):
		return op(args) // the blocks of the result are those of the arguments
	}
	v, err := s.replicate(n, args, noise{}, op)
	if err != nil || !formula.IsComparison(n.Name) {
		return v, err
	}
	return s.settle(n, v, args)
}

func isCondition(n *formula.Node, args []Value) bool {
	return formula.IsCondition(n.Name) || n.Is("if") && args[1].Truth && args[2].Truth
}

func (s *Scope) compute(n *formula.Node, args []Value) (Value, error) {
	args = slices.Clone(paired(args))
	if err := recode(n, args); err != nil {
		return Value{}, err
	}
	length, err := align(n, args)
	if err != nil {
		return Value{}, err
	}
	if err := s.spend(n, length); err != nil {
		return Value{}, err
	}
	v := descend(args, sameUnits(n.Name, args))
	v.Truth = isCondition(n, args)
	if slices.ContainsFunc(args, func(arg Value) bool { return arg.exact != nil }) {
		if v, err = compose(v, n, args); err != nil {
			return v, err
		}
	} else {
		lists := seq.Map(args, func(arg Value) []float64 { return arg.Numbers })
		v.Numbers, v.scratch = spare(args, length), length >= large
		formula.Kernel(n.Name, v.Numbers, lists...)()
		if v.estimate {
			v.recipe = recipeOf(n.Name, args)
		}
		if v.estimate && v.Truth {
			v.compared = comparedBy(args)
		}
	}
	v = markNonFinite(v, n)
	for _, arg := range args {
		// A verdict on an infinity would hide it, as surely as one on a NaN.
		if arg.nonFinite != nil && (v.nonFinite != nil || v.Truth && !n.Is("if")) {
			v.nonFinite = arg.nonFinite
			break
		}
	}
	return v, nil
}

// spare returns room for a result: that of a large argument which nothing else holds, or new.
func spare(args []Value, length int) []float64 {
	for _, arg := range args {
		if arg.scratch && !slices.ContainsFunc(args, func(other Value) bool { return other.replicas != nil }) {
			return arg.Numbers
		}
	}
	return room(length)
}

// markNonFinite notes in v that n has made some of its numbers NaN or infinite, if so.
func markNonFinite(v Value, n *formula.Node) Value {
	if i := slices.IndexFunc(v.Numbers, portable.NotFinite); i >= 0 {
		what, where := "infinite", ""
		if math.IsNaN(v.Numbers[i]) {
			what = "not a number (NaN)"
		}
		if !v.Scalar {
			where = " for some of its values"
		}
		remedy := "look for a division by 0, or the log or root of too low a number"
		if n.Kind == formula.Field {
			remedy += "; in a simulation, for priors or new data that let a rate, a chance or a scale leave its range"
		}
		v.nonFinite = fault.At(n.At, "%s is %s%s", n, what, where).Try("%s", remedy)
	}
	return v
}

// recode lets == and != compare two texts, and refuses text anywhere else.
func recode(n *formula.Node, args []Value) error {
	i := slices.IndexFunc(args, func(arg Value) bool { return arg.Labels != nil })
	if i < 0 {
		return nil
	}
	if !n.Is("==") && !n.Is("!=") {
		return isText(n.Args[i], args[i])
	}
	codes, err := formula.Recode(n, args[0].Labels, args[1].Labels)
	if err != nil {
		return err
	}
	recoded := make([]float64, len(args[1].Numbers))
	for row, code := range args[1].Numbers {
		if recoded[row] = code; portable.Finite(code) {
			recoded[row] = codes[int(code)-1]
		}
	}
	args[1].Numbers, args[1].recipe = recoded, nil
	return nil
}

// align checks that lists go together element by element, and returns their length.
func align(n *formula.Node, args []Value) (int, error) {
	first := slices.IndexFunc(args, func(arg Value) bool { return !arg.Scalar })
	if first < 0 {
		return 1, nil
	}
	a := args[first]
	for i, b := range args {
		switch {
		case b.Scalar || a.exact != nil && b.exact != nil && a.exact.posterior == b.exact.posterior:
		case a.exact != nil || b.exact != nil:
			return 0, fault.At(n.At, "%s and %s cannot be paired: an exact answer has no draws", n.Args[first], n.Args[i]).
				Try("summarise each first, with mean() or quantile()")
		case len(a.Numbers) != len(b.Numbers) && (a.drawn && b.byRow || a.byRow && b.drawn):
			return 0, fault.At(n.At, "%s and %s cannot be paired: one has a value for each draw, and the other for each row of the data", n.Args[first], n.Args[i]).
				Try("define the formula in the model, as in expected = %s; or summarise one of them first", inModel(n))
		case len(a.Numbers) != len(b.Numbers):
			return 0, fault.At(n.At, "%s has %d values, but %s has %d", n.Args[first], len(a.Numbers), n.Args[i], len(b.Numbers)).
				Try("summarise one of them, or shorten it with first()")
		}
	}
	return len(a.Numbers), nil
}

// sameUnits returns the arguments whose units an operation's result has.
func sameUnits(op string, args []Value) []Value {
	switch op {
	case "+", "-", "neg", "abs", "round", "floor", "min", "max":
		return args
	case "if":
		return args[1:]
	}
	return nil
}

// descend returns a value, still without numbers, that is computed from args and
// has the first units that any of the given ones has.
func descend(args, units []Value) Value {
	v := Value{Scalar: true}
	for _, arg := range args {
		v.Scalar, v.Of.Draws, v.walkers = v.Scalar && arg.Scalar, v.Of.Draws || arg.Of.Draws, max(v.walkers, arg.walkers)
		v.drawn, v.estimate, v.turn = v.drawn || arg.drawn, v.estimate || arg.estimate, cmp.Or(v.turn, arg.turn)
		if v.members == nil {
			v.members = arg.members
		}
		if arg.byRow || v.model == nil && arg.members != nil {
			v.model = arg.model
		}
		v.chain = cmp.Or(v.chain, arg.chain)
		v.Counted, v.byRow, v.resorted = v.Counted || arg.Counted, v.byRow || arg.byRow, v.resorted || arg.resorted
		v.mixed = v.mixed || arg.mixed || arg.Of.Chain != "" && v.Of.Chain != "" && arg.Of.Chain != v.Of.Chain
		if v.Of.Chain == "" {
			v.Of.Chain = arg.Of.Chain
		}
	}
	if v.mixed {
		v.Of.Chain, v.chain = "", nil
	}
	for _, arg := range units {
		if v.Of.Name == "" {
			v.Of.Model, v.Of.Name, v.Of.Altered = arg.Of.Model, arg.Of.Name, arg.Of.Name != ""
		}
	}
	return v
}
