package model

import (
	"fmt"
	"slices"

	"github.com/wander/wander/sampler/formula"
)

// An Observation is one element of [Model.LogLikelihood], in words for a message.
type Observation struct {
	// Name is such as "row 3 (town Ayr)", and Others a condition that every other row meets, if there is one.
	Name, Others string
	// Left and Family are those of its line.
	Left, Family string
	// Own is a group of unknowns in which no other row shares its member, if there is one.
	Own string
}

// observed calls visit with each line of [Model.LogLikelihood] and its left side, until that returns false.
func (m *Model) observed(visit func(*statement, value) bool) {
	_, l := m.blank()
	for _, s := range m.statements {
		if likelihood, _ := m.isLikelihood(s); !likelihood {
			continue
		}
		if f, err := l.observation(s); err == nil && !visit(s, f.args["x"]) {
			return
		}
	}
}

// Observations returns the value behind each element of [Model.LogLikelihood]; for a target +=, 0.
func (m *Model) Observations() (values []float64) {
	m.observed(func(_ *statement, x value) bool {
		rows := make([]float64, x.Len)
		copy(rows, x.Known())
		values = append(values, rows...)
		return true
	})
	return values
}

// Observation describes the ith element of [Model.LogLikelihood].
func (m *Model) Observation(i int) (o Observation) {
	m.observed(func(s *statement, x value) bool {
		if i >= x.Len {
			i -= x.Len
			return true
		}
		o = Observation{Name: fmt.Sprintf("row %d", i+1), Left: s.left.String(), Family: s.family.Name}
		if name, c := m.telling(i, x.Len); name != "" {
			text := cell(c.Values[i], c.Labels)
			if o.Name += fmt.Sprintf(" (%s %s)", name, text); c.Labels != nil {
				text = (&formula.Node{Kind: formula.Text, Name: text}).String()
			}
			o.Others = name + " != " + text
		}
		for _, u := range m.reads(s.right) {
			if u.group != nil && len(u.group.member) == x.Len && alone(u.group.member, i) {
				o.Own = u.name
			}
		}
		return false
	})
	return o
}

// telling returns a column in which no other row is like the ith: one of text, if it can.
func (m *Model) telling(i, rows int) (name string, column Column) {
	for k, c := range m.data {
		if len(c.Values) == rows && c.Err == nil && alone(c.Values, i) && (name == "" || c.Labels != nil && column.Labels == nil) {
			name, column = m.data.Names()[k], c
		}
	}
	return name, column
}

func alone[T comparable](values []T, i int) bool {
	return slices.Index(values, values[i]) == i && !slices.Contains(values[i+1:], values[i])
}
