package model

import (
	"fmt"
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/internal/portable"
)

// findColumns settles which names are data.
func (m *Model) findColumns() {
	var sides []*formula.Node
	for _, s := range m.statements {
		sides = append(sides, s.left, s.right)
	}
	used, taken := names(sides...), map[string]bool{}
	for name := range used {
		taken[name] = true
	}
	for name, at := range used {
		c, found := m.data.find(name, at, taken)
		if !found && !m.isSubject(name) {
			c, found = m.builtIn(name)
		}
		if !found {
			continue
		}
		if c.Err == nil && len(c.Values) == 0 {
			c.Err = fault.At(at, "%s has no values", name).Try("give it at least one")
		}
		if c.Err == nil && slices.ContainsFunc(c.Values, portable.NotFinite) {
			c.Err = fault.At(at, "%s holds a value that is not a finite number", name).Try("correct it, or remove its row")
		}
		m.columns[name] = c
	}
}

func (m *Model) isSubject(name string) bool {
	return slices.ContainsFunc(m.statements, func(s *statement) bool {
		subject, _ := s.subject()
		return subject != nil && subject.Name == name
	})
}

// builtIn returns a column that all data has: row numbers the rows, and all is the same in each.
func (m *Model) builtIn(name string) (Column, bool) {
	if name != "row" {
		return Column{Name: name, Values: []float64{1}, Scalar: true}, name == "all"
	}
	c := Column{Name: name}
	for row := range m.Rows() {
		c.Values = append(c.Values, float64(row+1))
	}
	for _, other := range m.data {
		if len(other.Values) == len(c.Values) {
			c.full = max(c.full, other.full)
		}
	}
	return c, c.Values != nil
}

// declare sorts the statements into derived quantities, unknowns and observations.
func (m *Model) declare() error {
	var faults []error
	for _, s := range m.statements {
		if s.family == nil {
			faults = append(faults, m.define(s))
		}
	}
	drawn := map[string]bool{}
	for _, s := range m.statements {
		if s.law == nil {
			continue
		}
		name, _ := s.subject()
		if drawn[s.left.String()] {
			faults = append(faults, fault.At(s.left.Start(), "%s has a distribution already", s.left).Try("keep one of the two lines"))
			continue
		}
		drawn[s.left.String()] = true
		if name == nil {
			continue
		}
		_, isData := m.columns[name.Name]
		if earlier := m.declared[name.Name]; !isData && (earlier == nil || earlier.isUnknown()) {
			faults = append(faults, m.define(s))
		}
	}
	return joinDistinct(faults)
}

func (m *Model) define(s *statement) error {
	name, index := s.subject()
	if name == nil {
		return fault.At(s.left.Start(), "only a name can stand before =").Try(statementForms)
	}
	if m.declared[name.Name] != nil {
		return fault.At(name.At, "%s is declared twice", name.Name).Try("keep one of the two lines, or rename one")
	}
	if m.columns[name.Name].Name == name.Name {
		return fault.At(name.At, "%s is in the data, so it cannot be derived too", name.Name).
			Try("choose another name, or observe it with ~")
	}
	delete(m.columns, name.Name)
	if index != nil {
		c, found := m.columns[index.Name]
		if index.Kind != formula.Name || !found {
			return fault.At(index.Start(), "a group needs a column of the data between its brackets, and %s is not one", index).
				Try("%s; or write %s[row] for one per row", fault.Suggest(index.Name, m.data.Names()), name.Name)
		}
		if c.Err != nil {
			return c.Err
		}
		if first, second, found := c.merged(); found {
			return fault.At(index.Start(), "%s holds both %s and %s, which as numbers are the same and would be one group", index, first, second).
				Try("write them alike if they are one; if they are two, make the column text by putting a letter before every value, as in n%s", second)
		}
		if c.Scalar && c.Name != "all" {
			return fault.At(index.At, "%s is one number, and a group needs a column", index).Try("give it as a list, such as [1, 2, 3]")
		}
		if m.groups[c.Name] == nil {
			m.groups[c.Name] = newGroup(c)
		}
		s.group = m.groups[c.Name]
	}
	s.name, s.first = name.Name, len(m.unknowns)
	m.declared[s.name] = s
	if x, replaced := m.source.constants[s.name]; replaced {
		s.right = &formula.Node{At: s.right.Start(), Value: x}
	}
	if s.family == nil {
		return nil
	}
	if s.family.Atoms {
		return fault.At(s.right.At, "%s cannot be both a whole number and a continuous one", s.name).
			Try("multiply a continuous unknown by a bernoulli one; or mix two normals, one of them narrow")
	}
	if n := s.first + s.size(); n > MaxUnknowns {
		return fault.At(name.At, "%s brings the unknowns to %d, and the limit is %d", s.left, n, MaxUnknowns).
			Try("use fewer groups")
	}
	for i := range s.size() {
		u := Unknown{Name: s.name, Group: s.name, Whole: s.family.Whole}
		if s.group != nil {
			u.Name = fmt.Sprintf("%s[%d]", s.name, i+1)
		}
		m.unknowns, m.names = append(m.unknowns, u), append(m.names, u.Name)
	}
	return nil
}
