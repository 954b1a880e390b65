package listing

import (
	"math"
	"slices"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/model"
)

// prepare settles which data are ints, and gives a line of its own to each
// condition on a vector, which Stan can work out only in a loop.
func (s *stan) prepare() {
	for _, v := range s.Data {
		s.integers[v.Node] = v.Positions
	}
	lines := s.Lines
	s.Lines = nil
	for _, line := range lines {
		hoist := func(root *node) *node { return s.hoist(root, line) }
		if line.Right != nil && line.Declares != nil && needsLoop(line.Right) {
			line.Right = &node{Kind: formula.Call, Name: line.Right.Name, Args: slices.Clone(line.Right.Args)}
			for i, arg := range line.Right.Args {
				line.Right.Args[i] = hoist(arg)
			}
		} else if line.Right != nil {
			line.Right = hoist(line.Right)
		}
		if line.Law != nil {
			s.prepareLaw(line.Law, hoist)
			if line.Declares == nil && line.Law.Family.Whole {
				line.Left = s.asInteger(line.Left)
			} else {
				line.Left = hoist(line.Left)
			}
		}
		s.Lines = append(s.Lines, line)
	}
}

func needsLoop(n *node) bool { return isCondition(n) || n.Is("if") }

func (s *stan) hoist(root *node, before *model.Line) *node {
	var walk func(n *node, inLoop bool) *node
	walk = func(n *node, inLoop bool) *node {
		if len(n.Args) == 0 {
			return n
		}
		looped := needsLoop(n) && s.size(n) > 0
		spelt := &node{Kind: n.Kind, Name: n.Name}
		for i, arg := range n.Args {
			whole := isSummary(n) || n.Kind == formula.List || n.Kind == formula.Index && i == 0
			spelt.Args = append(spelt.Args, walk(arg, (inLoop || looped) && !whole))
		}
		if !looped || inLoop {
			return spelt
		}
		v := &model.Variable{Node: &node{Kind: formula.Name, Name: s.fresh("choice")}, Size: s.size(n)}
		line := &model.Line{Left: v.Node, Right: spelt, Declares: v, Needed: before.Needed}
		s.variables[v.Node], s.lines[v.Node], s.Lines = v, line, append(s.Lines, line)
		return v.Node
	}
	return walk(root, before.Declares != nil && before.Right != nil && needsLoop(before.Right) && s.size(before.Right) > 0)
}

func (s *stan) prepareLaw(w *model.Law, hoist func(*node) *node) {
	for i, arg := range w.Args {
		if w.Named != nil && w.Named.Whole && isCount(w.Named, i) {
			w.Args[i] = s.asInteger(arg)
		} else {
			w.Args[i] = hoist(arg)
		}
	}
	for _, bound := range []**node{&w.Lower, &w.Upper} {
		if *bound != nil {
			*bound = hoist(*bound)
		}
	}
	for _, part := range w.Parts {
		s.prepareLaw(part, hoist)
	}
}

// asInteger returns data of whole numbers, as an int or an array of them.
func (s *stan) asInteger(n *node) *node {
	values := s.values(n)
	switch {
	case values == nil || slices.ContainsFunc(values, func(x float64) bool { return math.Abs(x) > math.MaxInt32 }):
		s.err = fault.New("Stan needs %s to be an int of the data, of at most %d", n, math.MaxInt32).Try("give it in the data, or use a continuous distribution")
		return n
	case isLiteral(n):
		return n
	case n.Kind != formula.Name || s.lines[n] != nil:
		n = s.add(stanName(strings.NewReplacer("==", "is", "!=", "is not", ">=", "from", "<=", "to", ">", "over", "<", "under").Replace(n.String())), s.size(n), values)
	}
	s.integers[n] = true
	return n
}
