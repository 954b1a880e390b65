package formula

import "slices"

// An Operand is a number or a list of numbers in a [Program].
type Operand struct {
	// Op is an element-wise operation, a summary such as "mean", or one of
	// "constant", "input", "pick" (Args[0] at the positions Args[1]) and "list".
	Op   string
	Args []*Operand
	Len  int
	// Names says what each element of an input is called.
	Names []string

	op    *operation // nil for a constant or an input
	depth int        // the most operations on any way down to one of those

	// These are nil until it is compiled.
	values []float64
	step   func()     // computes the values, unless they lie in the memory of another
	needs  []*Operand // what step reads, which for fused code is not Args
}

// Constant returns an operand whose values never change.
func Constant(values ...float64) *Operand {
	return &Operand{Op: "constant", Len: len(values), values: values}
}

func repeated(x float64, n int) *Operand { return Constant(slices.Repeat([]float64{x}, n)...) }

// Input returns an operand whose values the caller sets before each run.
func Input(values []float64, names []string) *Operand {
	return &Operand{Op: "input", Len: len(values), Names: names, values: values}
}

// Known returns the values of a constant, and nil for any other operand.
func (o *Operand) Known() []float64 {
	if o.Op != "constant" {
		return nil
	}
	return o.values
}

func (o *Operand) is(x float64) bool { return o.Op == "constant" && o.Len == 1 && o.values[0] == x }

func (o *Operand) isSquare() bool { return o.Op == "*" && o.Args[0] == o.Args[1] }

func (o *Operand) isElementwise() bool {
	return o.op != nil && o.op.summary == nil && o.op.pull == nil && operations[signature{o.Op, len(o.Args)}] == o.op
}

// IsPlain reports whether o is an operator or a function that authors can write.
func (o *Operand) IsPlain() bool { return o.op != nil && o.op.public || bindings[o.Op] > 0 }

// isKnownPick reports whether o picks from a list at constant positions, all of which it has.
func (o *Operand) isKnownPick() bool {
	return o.Op == "pick" && o.Args[1].Known() != nil && !slices.ContainsFunc(o.Args[1].values, func(position float64) bool {
		_, ok := index(position, o.Args[0].Len)
		return !ok
	})
}

// neverNegative reports whether the form of o shows that no element is below 0.
func (o *Operand) neverNegative() bool {
	const deepest = 4 // shared operands would multiply the work
	var within func(o *Operand, depth int) bool
	within = func(o *Operand, depth int) bool {
		switch {
		case o.Known() != nil:
			return !slices.ContainsFunc(o.values, func(x float64) bool { return !(x >= 0) })
		case o.Op == "exp" || o.Op == "inv_logit" || o.Op == "sqrt" || o.isSquare():
			return true
		case depth == deepest:
		case o.Op == "+" || o.Op == "*" || o.Op == "/":
			return within(o.Args[0], depth+1) && within(o.Args[1], depth+1)
		case o.isKnownPick():
			return within(o.Args[0], depth+1)
		}
		return false
	}
	return within(o, 0)
}
