package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/formula"
)

// A Quantity computes an unknown, a group or a derived quantity from the values
// of the unknowns. It is for one goroutine.
type Quantity struct {
	// Point holds every unknown, in the order of [Model.Unknowns].
	Point []float64
	// Formula is the quantity in terms of constants, unknowns and open data.
	Formula *formula.Operand
	// List says that it has an element per row or member; Truth, that it is a condition.
	List, Truth bool
	// Members says what each member of a group stands for.
	Members []string
	// MemberOf says which member, from 0, each row of the data belongs to.
	MemberOf []int
	// Labels are the texts that its values stand for, if it is text.
	Labels []string
	// Needs lists the positions in Point that it reads.
	Needs []int
	// Simulated says that it depends on a simulate(). Seed and Draw then choose the
	// random numbers, so that the same three always give the same values.
	Simulated bool
	Seed      uint64
	Draw      int

	program     formula.Program
	simulations []*simulation
	gather      func() // fills in a Formula that is joined from parts
}

// A Given replaces one column with a new value.
type Given struct {
	Name  string
	At    int // where the author named it
	Value float64
	Text  string // in place of Value, for a text column
	// Open leaves the value unsaid, as an input of the formula called Name. Its
	// simulated noise is that which Value would have.
	Open bool
	// Same says that the value is one of many for one individual, whose simulated noise therefore stays.
	Same bool
}

// Quantity builds a declared name, which the author wrote at a byte of some
// expression. With new data, the quantity must come out as one number or a group.
func (m *Model) Quantity(name string, at int, given ...Given) (*Quantity, error) {
	s := m.declared[name]
	if s == nil {
		return nil, fault.At(at, "unknown name %q", name).Try("%s", fault.Suggest(name, m.Declared()))
	}
	q, l := m.blank()
	if len(given) > 0 {
		if _, err := l.declaration(s, at, view{}); err != nil {
			return nil, err
		}
		if err := l.replace(name, given); err != nil {
			return nil, err
		}
		q.Needs, l.simulations, l.done = nil, nil, map[use]result{}
	}
	x, err := l.declaration(s, at, view{})
	if err != nil {
		return nil, fault.Move(err, at)
	}
	if x.members != nil && l.given[x.members.column.Name].Operand != nil { // the new data names one member
		member, err := x.members.positions(l.given[x.members.column.Name], s.left, s.left)
		if err != nil {
			return nil, fault.Move(err, at)
		}
		x.Operand, x.list, x.members = l.program.Pick(x.Operand, member), false, nil
	}
	if len(given) > 0 && x.list && x.members == nil {
		missing := slices.DeleteFunc(l.columnsRead(), func(column string) bool {
			_, replaced := l.given[m.columns[column].Name]
			return replaced || m.columns[column].Scalar
		})
		if len(missing) > 0 {
			return nil, fault.At(at, "%s needs a value for %s too", name, strings.Join(missing, ", ")).
				Try("give one for every column in its formula")
		}
	}
	q.Formula, q.List, q.Truth, q.Labels = x.Operand, x.list, x.truth, x.labels
	if x.members != nil {
		q.Members, q.MemberOf = x.members.labels(), x.members.member
	}
	if q.Simulated = x.simulated; q.Simulated {
		q.simulations = l.simulations
		for _, s := range q.simulations {
			s.prepare(&q.program)
		}
	}
	return q, nil
}

// Input returns the column of some name, if a declared quantity is computed from it.
func (m *Model) Input(quantity, name string) (Column, bool) {
	_, l := m.blank()
	if s := m.declared[quantity]; s != nil {
		_, _ = l.declaration(s, 0, view{}) // it did compile
	}
	return l.input(name)
}

// input returns a column that has been read.
func (l *lowering) input(name string) (Column, bool) {
	c, found := l.columns[name]
	if !found {
		c, found = l.data.Find(name)
	}
	return c, found && l.read[c.Name]
}

// blank returns a quantity that has no formula yet, and a lowering over its Point.
func (m *Model) blank() (*Quantity, *lowering) {
	q := &Quantity{Point: make([]float64, len(m.unknowns))}
	l := m.lowering(&q.program)
	l.unknown = func(s *statement) (*formula.Operand, error) {
		end := s.first + s.size()
		for i := s.first; i < end; i++ {
			q.Needs = append(q.Needs, i)
		}
		return formula.Input(q.Point[s.first:end], m.names[s.first:end]), nil
	}
	return q, l
}

// replace sets new data for a quantity that has been lowered once with the old.
func (l *lowering) replace(quantity string, given []Given) error {
	read := l.columnsRead()
	l.given, l.open = map[string]value{}, map[string]bool{}
	for _, g := range given {
		c, found := l.input(g.Name)
		if !found {
			return fault.At(g.At, "%s does not use any data called %q", quantity, g.Name).Try("%s", fault.Suggest(g.Name, read))
		}
		if _, twice := l.given[c.Name]; twice {
			return fault.At(g.At, "%s is given twice", g.Name).Try("keep one")
		}
		x := value{Operand: formula.Constant(g.Value)}
		individual := x.Known()
		switch code := slices.Index(c.Labels, g.Text); {
		case g.Open:
			x.Operand, l.open[c.Name] = formula.Input([]float64{0}, []string{g.Name}), true
		case c.Labels == nil && g.Text != "":
			return fault.At(g.At, "%s holds numbers, not text", g.Name).Try("give a number")
		case c.Labels != nil && code < 0:
			return fault.At(g.At, "%s needs one of its texts, in quotation marks", g.Name).Try("%s", fault.Suggest(g.Text, c.Labels))
		case c.Labels != nil:
			x = value{Operand: formula.Constant(float64(code + 1)), labels: c.Labels}
			individual = x.Known()
		}
		if l.given[c.Name] = x; !g.Same {
			l.salt += hash(fmt.Sprint(c.Name, individual)) // other new data is another individual, with noise of its own
		}
	}
	return nil
}

// Eval returns the quantity's elements at Point, in memory that the next call reuses.
func (q *Quantity) Eval() []float64 {
	values := q.program.Read(q.Formula)
	q.program.Run()
	for _, s := range q.simulations {
		s.draw(q.Seed, q.Draw)
	}
	if q.Simulated {
		q.program.Run() // now with what was drawn
	}
	if q.gather != nil {
		q.gather()
	}
	return values
}

// Work counts the operations in one Eval, row by row.
func (q *Quantity) Work() int {
	q.program.Read(q.Formula)
	work := q.program.Work()
	for _, s := range q.simulations {
		work += q.program.Work() + drawWork*len(s.values)
	}
	return work
}
