package formula

import (
	"fmt"
	"sync"

	"github.com/wander/wander/internal/seq"
)

var trees sync.Map

// Tree returns the tree of one of wander's own formulas, such as a density or a derivative.
func Tree(src string) *Node {
	if n, ok := trees.Load(src); ok {
		return n.(*Node)
	}
	n, err := Parse(src, 0)
	if err != nil {
		panic(fmt.Sprintf("bad built-in formula %s: %v", src, err))
	}
	trees.Store(src, n)
	return n
}

// Expand builds one of wander's own formulas, with operands in place of its names.
func (p *Program) Expand(src string, names map[string]*Operand) *Operand {
	return p.ExpandTree(Tree(src), names)
}

// ExpandTree is Expand for a part of a [Tree].
func (p *Program) ExpandTree(n *Node, names map[string]*Operand) *Operand {
	args := seq.Map(n.Args, func(arg *Node) *Operand { return p.ExpandTree(arg, names) })
	switch {
	case n.Kind == Number:
		return Constant(n.Value)
	case n.Kind == Name:
		return names[n.Name]
	case n.Kind == Index:
		return p.Pick(args[0], args[1])
	case n.Name == "count":
		return Constant(float64(args[0].Len))
	}
	return p.Apply(n.Name, args...)
}
