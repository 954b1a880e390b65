// Package model compiles statements such as "heads ~ binomial(flips, p)" and
// their data into a log height over the unknowns.
//
// A [Model] is checked once and then never changes. From it each goroutine
// builds a [Height] of its own to walk on, or a [Quantity] to compute.
package model

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/formula"
)

// Limits on one model.
const (
	MaxCode       = 100_000 // bytes
	MaxStatements = 500
	MaxUnknowns   = 200
	MaxCells      = 50_000_000 // rows times operations
)

// A Model is a checked list of statements with their data. It is safe for concurrent use.
type Model struct {
	data       Data
	statements []*statement
	declared   map[string]*statement
	columns    map[string]Column // by the name that the model uses
	groups     map[string]*group // by the name of their column
	unknowns   []Unknown
}

// An Unknown is one number that a chain walks over.
type Unknown struct {
	Name  string // "mu" or "z[3]"
	Group string // "mu" or "z"
	Whole bool
}

// Compile checks a model against its data. It reports every mistake that it can
// as a [fault.Fault] at a byte of code.
func Compile(code string, data Data) (*Model, error) {
	statements, err := parse(code)
	if err != nil {
		return nil, err
	}
	m := &Model{
		data: data, statements: statements,
		declared: map[string]*statement{}, columns: map[string]Column{}, groups: map[string]*group{},
	}
	m.findColumns()
	if err := m.declare(); err != nil {
		return nil, err
	}
	if err := m.findMisspelt(); err != nil {
		return nil, err
	}
	if _, err := m.Height(nil, Own); err != nil {
		return nil, err
	}
	return m, nil
}

// Data returns the data that the model was compiled with.
func (m *Model) Data() Data { return m.data }

// Unknowns lists the unknowns in the order declared.
func (m *Model) Unknowns() []Unknown { return m.unknowns }

// Declared lists the names of the unknowns, groups and derived quantities.
func (m *Model) Declared() []string { return slices.Sorted(maps.Keys(m.declared)) }

// Landmarks returns the numbers in the model and a sample of those in its data:
// the places near which a narrow pocket of height is likely to lie.
func (m *Model) Landmarks() []float64 {
	const mostPerSource = 100
	var all, typed []float64
	sample := func(values []float64) {
		values = slices.Compact(slices.Sorted(slices.Values(values)))
		for i := 0; i < len(values); i += 1 + len(values)/mostPerSource {
			all = append(all, values[i], -values[i])
		}
	}
	for _, s := range m.statements {
		for n := range s.right.All() {
			if n.Kind == formula.Number {
				typed = append(typed, n.Value)
			}
		}
	}
	sample(typed)
	for _, c := range m.columns {
		sample(c.Values)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// names returns the first use of each name in the given expressions.
func names(within ...*formula.Node) map[string]int {
	first := map[string]int{}
	for _, root := range within {
		for n := range root.All() {
			if _, seen := first[n.Name]; n.Kind == formula.Name && !seen {
				first[n.Name] = n.At
			}
		}
	}
	return first
}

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
		if !found {
			continue
		}
		if c.Err == nil && len(c.Values) == 0 {
			c.Err = fault.At(at, "%s has no values", name).Try("give it at least one")
		}
		if c.Err == nil && slices.ContainsFunc(c.Values, notFinite) {
			c.Err = fault.At(at, "%s holds a value that is not a finite number", name).Try("correct it, or remove its row")
		}
		m.columns[name] = c
	}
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
		if s.family == nil {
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
				Try("%s", fault.Suggest(index.Name, m.data.Names()))
		}
		if c.Err != nil {
			return c.Err
		}
		if c.Scalar {
			return fault.At(index.At, "%s is one number, and a group needs a column", index).Try("give it as a list, such as [1, 2, 3]")
		}
		if m.groups[c.Name] == nil {
			m.groups[c.Name] = newGroup(c)
		}
		s.group = m.groups[c.Name]
	}
	s.name, s.first = name.Name, len(m.unknowns)
	m.declared[s.name] = s
	if s.family == nil {
		return nil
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
		m.unknowns = append(m.unknowns, u)
	}
	return nil
}

// findMisspelt refuses an unknown that looks meant as an observation, since the
// model would otherwise run and quietly ignore its data.
func (m *Model) findMisspelt() error {
	used := map[string]bool{}
	for _, c := range m.columns {
		used[c.Name] = true
	}
	unused := slices.DeleteFunc(slices.Clone(m.data), func(c Column) bool { return used[c.Name] }).Names()
	if len(unused) == 0 {
		return nil
	}
	var rights []*formula.Node
	for _, s := range m.statements {
		rights = append(rights, s.right)
	}
	needed := names(rights...)
	blind := !slices.ContainsFunc(m.statements, (*statement).observes)
	var faults []error
	for _, s := range m.statements {
		if !s.isUnknown() || s.group != nil {
			continue
		}
		_, isNeeded := needed[s.name]
		near := fault.Nearest(s.name, unused) != "" && len(s.name) > 3
		depends := false
		for name := range names(s.right) {
			depends = depends || m.declared[name] != nil
		}
		if near && !isNeeded || blind && depends && (near || !isNeeded) {
			faults = append(faults, fault.At(s.left.At, "%s is not in the data, and some of the data is unused", s.name).
				Try("%s (if %s is an unknown, remove the unused data)", fault.Suggest(s.name, unused), s.name))
		}
	}
	return errors.Join(faults...)
}

// joinDistinct joins errors, leaving out those that only repeat another.
func joinDistinct(errs []error) error {
	var distinct []error
	seen := map[string]bool{}
	for _, err := range errs {
		if err == nil {
			continue
		}
		key := err.Error()
		if f, ok := errors.AsType[*fault.Fault](err); ok {
			key += fmt.Sprint(f.Offset)
		}
		if !seen[key] {
			distinct, seen[key] = append(distinct, err), true
		}
	}
	return errors.Join(distinct...)
}
