// Package model compiles statements such as "heads ~ binomial(flips, p)" and
// their data into a log height over the unknowns.
//
// A [Model] is checked once and then never changes. From it each goroutine
// builds a [Height] of its own to walk on, or a [Quantity] to compute.
package model

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/formula"
)

// Limits on one model.
const (
	MaxCode       = 100_000 // bytes
	MaxStatements = 500
	MaxUnknowns   = 5_000
	MaxCells      = 50_000_000 // rows times operations
)

// A Model is a checked list of statements with their data. It is safe for concurrent use.
type Model struct {
	source     Source
	data       Data         // the rows that are kept
	statements []*statement // without those in omitted
	omitted    []*statement // the observations that a prior leaves out
	declared   map[string]*statement
	columns    map[string]Column // by the name that the model uses
	groups     map[string]*group // by the name of their column
	unknowns   []Unknown
	names      []string // of the unknowns
}

// A Source is all that a model is compiled from.
type Source struct {
	Code string
	Data Data
	// Where is the condition on the rows to keep, if any. A fault in it has the key "where".
	Where string

	prior, frozen bool
	constants     map[string]float64 // in place of those in lines such as noise = 2
}

// An Unknown is one number that a chain walks over.
type Unknown struct {
	Name  string // "mu" or "z[3]"
	Group string // "mu" or "z"
	Whole bool
}

// Compile checks a model against its data. It reports every mistake that it can
// as a [fault.Fault] at a byte of code.
func Compile(code string, data Data) (*Model, error) { return Source{Code: code, Data: data}.Compile() }

// Compile is [Compile], with the rest of the source.
func (s Source) Compile() (*Model, error) {
	s.Data = seq.Map(s.Data, func(c Column) Column { c.full = cmp.Or(c.full, len(c.Values)); return c })
	m := &Model{source: s, declared: map[string]*statement{}, columns: map[string]Column{}, groups: map[string]*group{}}
	var err error
	if m.data, err = s.Data.Where(s.Where); err != nil {
		return nil, err
	}
	if err := m.check(); err != nil {
		return nil, cmp.Or(translate(s.Code, m.data), err)
	}
	if !s.frozen {
		m.implyBounds()
	}
	if s.prior {
		return m, m.omitObservations()
	}
	return m, nil
}

func (m *Model) check() (err error) {
	if m.statements, err = parse(m.source.Code); err != nil {
		return err
	}
	m.findColumns()
	if err := m.declare(); err != nil {
		return err
	}
	if err := cmp.Or(m.findMisspelt(), m.findMiscased()); err != nil {
		return err
	}
	if _, err := m.Height(nil, Own); err != nil {
		return err
	}
	return errors.Join(m.findLoneMembers(), m.findPrecisions())
}

// Data returns the data that the model was compiled with, less the rows left out.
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
		values = seq.Distinct(values)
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
	return seq.Distinct(all)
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

// named returns the statement that declares n, if n is such a name.
func (m *Model) named(n *formula.Node) *statement {
	if n.Kind != formula.Name {
		return nil
	}
	return m.declared[n.Name]
}

// walk visits an expression and, once each, the derived quantities that it names.
// It goes into a node only if visit returns true.
func (m *Model) walk(root *formula.Node, visit func(*formula.Node) bool) {
	seen := map[*statement]bool{}
	var into func(n *formula.Node)
	into = func(n *formula.Node) {
		if !visit(n) {
			return
		}
		if s := m.named(n); s != nil && s.family == nil && !seen[s] {
			seen[s] = true
			into(s.right)
		}
		for _, arg := range n.Args {
			into(arg)
		}
	}
	into(root)
}

// reads lists the unknowns that an expression depends on.
func (m *Model) reads(root *formula.Node) (unknowns []*statement) {
	m.walk(root, func(n *formula.Node) bool {
		if s := m.named(n); s != nil && s.isUnknown() && !slices.Contains(unknowns, s) {
			unknowns = append(unknowns, s)
		}
		return true
	})
	return unknowns
}

// rowsOf returns the length of the longest data in an expression, and 0 if there is none.
func (m *Model) rowsOf(root *formula.Node) (rows int) {
	m.walk(root, func(n *formula.Node) bool {
		if n.Kind == formula.Name {
			rows = max(rows, len(m.columns[n.Name].Values))
		}
		return true
	})
	return rows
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
