// Package formula reads the expression language, and compiles arithmetic to
// code that runs without allocating.
//
// [Parse] turns text into a tree. What its names mean is the caller's business:
// package model resolves them to [Operand]s of a [Program], and package query to
// lists of draws. Both compute with the same [Kernel]s, from one table of operations.
//
// A [Total] is a program that adds up a log height. Its terms stay a graph of
// operands, on which it does algebra to spare work, takes derivatives, and finds
// each unknown's [Conditional]. Only then is any of it compiled.
package formula

import (
	"iter"
	"math"
	"strconv"
	"strings"

	"github.com/wander/wander/internal/seq"
)

// A Kind is a form of expression.
type Kind int

// The kinds of [Node].
const (
	Number Kind = iota // Value
	Text               // "Name"
	Name               // Name
	Member             // Args[0].Name
	Index              // Args[0][Args[1]]
	List               // [Args...]
	Record             // {Args...}, each a Field
	Field              // Name: Args[0]
	Call               // Name(Args...); operators too, with "neg" for -a and "if" for a ? b : c
)

// A Node is an expression.
type Node struct {
	Kind  Kind
	At    int // the byte of its name, operator or bracket
	Name  string
	Value float64
	Args  []*Node
	// cut is where one of Args ends and the next begins at what may be a decimal comma: "2,5".
	cut string
}

// Remedy returns the remedy for a list or a call whose items are wrong: to write
// a decimal point, if a comma may have cut a number in two, and otherwise.
func (n *Node) Remedy(otherwise string) string {
	if n.cut == "" {
		return otherwise
	}
	return "if " + n.cut + " is one number, " + withPoint(n.cut) + "; else " + otherwise
}

// Is reports whether n applies the named operator or function.
func (n *Node) Is(name string) bool { return n.Kind == Call && n.Name == name }

// All yields n and everything within it.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.visit(yield) }
}

func (n *Node) visit(yield func(*Node) bool) bool {
	if !yield(n) {
		return false
	}
	for _, arg := range n.Args {
		if !arg.visit(yield) {
			return false
		}
	}
	return true
}

// Rewrite returns n with a change made to each part, from the leaves up. A leaf is
// handed over as itself, and any other part as a copy with its changed arguments.
func (n *Node) Rewrite(change func(*Node) *Node) *Node {
	if len(n.Args) == 0 {
		return change(n)
	}
	changed := *n
	changed.Args = seq.Map(n.Args, func(arg *Node) *Node { return arg.Rewrite(change) })
	return change(&changed)
}

// Start returns the byte at which n begins.
func (n *Node) Start() int {
	if len(n.Args) == 0 {
		return n.At
	}
	return min(n.At, n.Args[0].Start())
}

// How tightly each operator holds its operands, from the loosest.
const (
	choosing = iota + 1
	either
	both
	denying
	comparing
	adding
	multiplying
	negating
	raising
	tightest
)

var bindings = map[string]int{
	"if": choosing, "or": either, "and": both, "not": denying,
	"<": comparing, "<=": comparing, ">": comparing, ">=": comparing, "==": comparing, "!=": comparing,
	"+": adding, "-": adding, "*": multiplying, "/": multiplying, "neg": negating, "^": raising,
}

// binding says how tightly n holds together.
func (n *Node) binding() int {
	if binding, isOperator := bindings[n.Name]; isOperator && n.Kind == Call {
		return binding
	}
	return tightest
}

// String writes n so that it parses back to the same expression.
func (n *Node) String() string {
	binding := n.binding()
	arg := func(i, least int) string {
		if n.Args[i].binding() < least {
			return "(" + n.Args[i].String() + ")"
		}
		return n.Args[i].String()
	}
	switch {
	case n.Kind == Number:
		return Exactly(n.Value)
	case n.Kind == Text:
		return strconv.Quote(n.Name)
	case n.Kind == Name:
		return n.Name
	case n.Kind == Member:
		return arg(0, tightest) + "." + n.Name
	case n.Kind == Index:
		return arg(0, tightest) + "[" + arg(1, 0) + "]"
	case n.Kind == List:
		return "[" + n.joined() + "]"
	case n.Kind == Record:
		return "{" + n.joined() + "}"
	case n.Kind == Field:
		return n.Name + ": " + arg(0, 0)
	case binding == tightest:
		return n.Name + "(" + n.joined() + ")"
	case n.Name == "if":
		return arg(0, binding+1) + " ? " + arg(1, binding+1) + " : " + arg(2, binding)
	case n.Name == "not":
		return "not " + arg(0, tightest)
	case n.Name == "neg":
		return "-" + arg(0, binding+1)
	case n.Name == "^" || IsComparison(n.Name):
		return arg(0, binding+1) + " " + n.Name + " " + arg(1, binding+1)
	}
	return arg(0, binding) + " " + n.Name + " " + arg(1, binding+1)
}

func (n *Node) joined() string {
	return strings.Join(seq.Map(n.Args, (*Node).String), ", ")
}

// Exactly writes a number with all its digits, as an author would type it.
func Exactly(x float64) string {
	if size := math.Abs(x); size != 0 && (size < 1e-6 || size >= 1e15) {
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

// Roughly writes a number for a message: its whole part, and at least the given
// number of significant digits.
func Roughly(x float64, digits int) string {
	if size := math.Abs(x); size >= math.Pow10(digits) && size < 1e15 {
		return Exactly(math.Round(x))
	}
	return Exactly(Significant(x, digits))
}

// Significant returns x rounded to so many significant digits.
func Significant(x float64, digits int) float64 {
	cut, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64) // strconv wrote it
	return cut
}
