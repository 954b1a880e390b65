package model

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/wander/wander/sampler/formula"
)

// keepsUnits is the operations whose result is in the units of their first argument.
var keepsUnits = []string{"mean", "median", "min", "max", "sd", "abs", "neg", "+", "-"}

// Units names the data in whose units a simulated quantity is: y for exp(simulate(log(y)))
// and for its maximum. For one that has units of its own, such as a count, it is "".
func (m *Model) Units(name string) string {
	s := m.declared[name]
	if s == nil || s.family != nil {
		return ""
	}
	if seen, found := m.Observed(name); found && !seen.Scalar {
		same := func(a, b float64) bool { return math.Abs(a-b) <= 1e-9*math.Abs(b) }
		for _, column := range slices.Sorted(maps.Keys(m.columns)) {
			if strings.Contains(seen.Name, column) && slices.EqualFunc(seen.Values, m.columns[column].Values, same) {
				return column
			}
		}
	}
	n := s.right
	for slices.ContainsFunc(keepsUnits, n.Is) || n.Kind == formula.Index {
		n = n.Args[0]
	}
	switch {
	case n.Kind == formula.Name:
		return m.Units(n.Name)
	case n.Is("simulate"):
		return n.Args[0].String()
	}
	return ""
}
