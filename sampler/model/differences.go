package model

import (
	"github.com/wander/wander/sampler/dist"
	"github.com/wander/wander/sampler/formula"
)

// Differences returns a function of the free unknowns, on their own scale, that gives
// the model's differences: its sums, the two sides of each comparison, and each value
// less what is typical of it. A narrow spike stands where one of them crosses 0.
// Long lists are left out. The function is for one goroutine, and reuses its result.
func (m *Model) Differences(held map[int]float64) func(free []float64) []float64 {
	const most, longest = 200, 20
	q, l := m.blank()
	var parts [][]float64
	add := func(n *formula.Node, s *statement) {
		if x, err := l.number(n, view{group: s.group}); err == nil && x.Known() == nil && x.Len <= longest && len(parts) < most {
			parts = append(parts, q.program.Read(x.Operand))
		}
	}
	minus := func(a, b *formula.Node) *formula.Node {
		return &formula.Node{Kind: formula.Call, Name: "-", Args: []*formula.Node{a, b}}
	}
	for _, s := range m.statements {
		for n := range s.right.All() {
			if n.Is("+") || n.Is("-") {
				add(n, s)
			} else if n.Kind == formula.Call && formula.IsComparison(n.Name) {
				add(minus(n.Args[0], n.Args[1]), s)
			}
		}
		if s.family == nil {
			continue
		}
		value := s.left
		if s.isUnknown() {
			value, _ = s.subject()
			add(value, s)
		}
		for _, typical := range s.family.Typical {
			add(minus(value, dist.Fill(formula.Tree(typical), dist.ByName(s.family.Params, s.right.Args), 0)), s)
		}
	}
	var all []float64
	return func(free []float64) []float64 {
		for i := range q.Point {
			x, isHeld := held[i]
			if !isHeld {
				x, free = free[0], free[1:]
			}
			q.Point[i] = x
		}
		q.program.Run()
		all = all[:0]
		for _, part := range parts {
			all = append(all, part...)
		}
		return all
	}
}
