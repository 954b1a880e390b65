package model

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/formula"
)

// With returns the model on other data. Names that are not given keep their values.
// One number can also replace that in a line such as "noise = 2". A fault in a name
// has the key ["data", name].
func (m *Model) With(changes Data) (*Model, error) {
	s := m.source
	s.Data, s.constants = slices.Clone(s.Data), map[string]float64{}
	maps.Copy(s.constants, m.source.constants)
	var faults []error
	for _, c := range changes {
		key := []string{"data", c.Name}
		old, found := s.Data.Find(c.Name)
		switch _, constant := m.Constant(c.Name); {
		case constant && c.Scalar && c.Labels == nil && c.Err == nil:
			s.constants[c.Name] = c.Values[0]
		case constant:
			faults = append(faults, fault.In(key, "%s is one number", c.Name).Try("give one number"))
		case m.declared[c.Name] != nil:
			faults = append(faults, fault.In(key, "%s is not data: the model works it out", c.Name).Try("to hold an unknown at a value, use fix"))
		case !found:
			faults = append(faults, fault.In(key, "the model has no data called %q", c.Name).Try("%s", fault.Suggest(c.Name, s.Data.Names())))
		default:
			if c.Name, c.full = old.Name, 0; len(c.Values) == len(old.Values) {
				c.full = old.full
			}
			s.Data[slices.IndexFunc(s.Data, func(d Column) bool { return d.Name == old.Name })] = c
		}
	}
	if faults != nil {
		return nil, errors.Join(faults...)
	}
	return s.Compile()
}

// Code returns the model as it was typed, but with the numbers that [Model.With] has put in lines such as "noise = 2".
func (m *Model) Code() string {
	code := m.source.Code
	for _, s := range slices.Backward(slices.SortedFunc(slices.Values(m.statements), func(a, b *statement) int { return a.right.At - b.right.At })) {
		if x, replaced := m.source.constants[s.name]; replaced && m.declared[s.name] == s {
			start := strings.LastIndexByte(code[:s.right.At], '=') + 1
			end := start + len(strings.TrimRight(code[start:start+strings.IndexAny(code[start:]+"\n", "#;\n")], " \t"))
			code = code[:start] + " " + formula.Exactly(x) + code[end:]
		}
	}
	return code
}

// Position returns where an element of one of the data's lists stood before any rows were left out. Both count from 1.
func (m *Model) Position(name string, element int) int {
	list, _ := m.source.Data.Find(name)
	positions := Column{Values: seq.Of(len(list.Values), func(i int) float64 { return float64(i + 1) })}
	kept, _ := append(slices.Clip(m.source.Data), positions).Where(m.source.Where) // it has been compiled
	return int(kept[len(kept)-1].Values[element-1])
}

// Constant returns the number in a line such as "noise = 2".
func (m *Model) Constant(name string) (x float64, found bool) {
	s := m.declared[name]
	if s == nil || s.family != nil || s.group != nil {
		return 0, false
	}
	if s.right.Is("neg") {
		return -s.right.Args[0].Value, s.right.Args[0].Kind == formula.Number
	}
	return s.right.Value, s.right.Kind == formula.Number
}

// settled returns the model's source, with the rows chosen once and for all.
func (m *Model) settled() Source {
	s := m.source
	s.Data, s.Where = slices.Clone(m.data), ""
	return s
}

// Given returns the data before any rows were left out.
func (m *Model) Given() Data { return m.source.Data }

// Rows counts the rows of the data: those of the first list that is observed, or else of the longest.
func (m *Model) Rows() (rows int) {
	for _, s := range slices.Concat(m.statements, m.omitted) {
		left := s.left
		if name, _ := s.subject(); name != nil {
			left = name
		}
		for n := range left.All() {
			if c, found := m.data.Find(n.Name); found && s.law != nil && n.Kind == formula.Name && !c.Scalar {
				return len(c.Values)
			}
		}
	}
	for _, c := range m.data {
		if !c.Scalar {
			rows = max(rows, len(c.Values))
		}
	}
	return rows
}

// WithRows returns the model on its first n rows.
func (m *Model) WithRows(n int) (*Model, error) {
	if n < 1 || n > m.Rows() {
		return nil, fault.New("the data has %d rows, so it cannot give %d", m.Rows(), n).Try("choose from 1 to %d", m.Rows())
	}
	rows := seq.Indices(n)
	s := m.settled()
	s.Data = s.Data.keep(rows, m.Rows())
	return s.Compile()
}

// Frozen returns the model for climbs that must end at the same point in every release.
// Its height is the same, but is added up by [formula.Total.Freeze], and its open scale
// takes in nothing that a release may learn to infer: no implied bound, no flared tail.
func (m *Model) Frozen() (*Model, error) {
	s := m.source
	s.frozen = true
	return s.Compile()
}
