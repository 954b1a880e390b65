package model

import (
	"slices"
	"strings"

	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/formula"
)

// A group is the distinct values of a column: numbers in ascending order, texts
// in order of first appearance. Each has one member of z in "z[column]".
type group struct {
	column Column
	values []float64
	member []int // of each row
	// written says that the author listed the members, in {name: value}.
	written bool
}

func newGroup(c Column) *group {
	g := &group{column: c, values: seq.Distinct(c.Values)}
	for _, x := range c.Values {
		i, _ := slices.BinarySearch(g.values, x)
		g.member = append(g.member, i)
	}
	return g
}

// labels returns what each member's rows hold, as text.
func (g *group) labels() []string {
	return seq.Map(g.values, func(x float64) string { return cell(x, g.column.Labels) })
}

// hasRows reports whether x has an element for each row of the group's column.
func (g *group) hasRows(x value) bool {
	return x.members == nil && !x.typed && x.Len == len(g.member) && (x.full == 0 || x.full == g.column.full)
}

// perMember shrinks a value per row to a value per member, or returns nil if
// some member's rows differ.
func (g *group) perMember(rows []float64) []float64 {
	values := make([]float64, len(g.values))
	for row, member := range g.member {
		values[member] = rows[row]
	}
	for row, member := range g.member {
		if values[member] != rows[row] {
			return nil
		}
	}
	return values
}

// cell writes one value of a column that may be text.
func cell(x float64, labels []string) string {
	if i := int(x); i >= 1 && i <= len(labels) {
		return labels[i-1]
	}
	return formula.Exactly(x)
}

// Groups reports whether a column sorts the rows into the members of a group.
func (m *Model) Groups(column string) bool {
	c, found := m.data.Find(column)
	return found && m.groups[c.Name] != nil
}

// GroupOf returns z for z[3], and for z.
func GroupOf(name string) string {
	group, _, _ := strings.Cut(name, "[")
	return group
}
