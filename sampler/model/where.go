package model

import (
	"errors"
	"math"
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/formula"
)

// Where returns the rows that meet a condition, or all if it is empty. Lists of
// another length than the condition's are kept whole. Its faults have the key "where".
func (d Data) Where(condition string) (Data, error) {
	if condition == "" {
		return d, nil
	}
	kept, err := d.where(condition)
	if f, ok := errors.AsType[*fault.Fault](err); ok && f.Key == nil {
		placed := *f
		placed.Key = []string{"where"}
		return nil, &placed
	}
	return kept, err
}

func (d Data) where(condition string) (Data, error) {
	n, err := formula.Parse(condition, 0)
	if err != nil {
		return nil, err
	}
	m := &Model{data: d, columns: map[string]Column{}}
	for name, at := range names(n) {
		if c, found := d.find(name, at, nil); found {
			if c.Gap != nil {
				c.Err = nil
			}
			m.columns[name] = c
		} else if c, found := m.builtIn(name); found {
			m.columns[name] = c
		}
	}
	verdicts, err := m.lowering(new(formula.Program)).verdicts(n)
	if err != nil {
		return nil, err
	}
	var rows []int
	for row, verdict := range verdicts {
		if math.IsNaN(verdict) {
			return nil, m.undecided(n, row)
		}
		if verdict != 0 {
			rows = append(rows, row)
		}
	}
	if rows == nil {
		return nil, fault.At(n.Start(), "no row has %s", n).Try("loosen the condition")
	}
	return d.keep(rows, len(verdicts)), nil
}

// verdicts evaluates a condition row by row. A missing value gives NaN, unless
// the other side of an and or an or settles the matter.
func (l *lowering) verdicts(n *formula.Node) ([]float64, error) {
	if !n.Is("and") && !n.Is("or") && !n.Is("not") {
		return l.verdict(n)
	}
	left, err := l.verdicts(n.Args[0])
	if err != nil {
		return nil, err
	}
	if n.Is("not") {
		return l.program.Apply("not", formula.Constant(left...)).Known(), nil
	}
	right, err := l.verdicts(n.Args[1])
	if err != nil {
		return nil, err
	}
	lists := []value{{Operand: formula.Constant(left...), list: len(left) > 1}, {Operand: formula.Constant(right...), list: len(right) > 1}}
	if _, err := align(n.Args, lists, view{}); err != nil {
		return nil, err
	}
	both := slices.Clone(l.program.Apply(n.Name, lists[0].Operand, lists[1].Operand).Known())
	settles := 0.0
	if n.Is("or") {
		settles = 1
	}
	for row := range both {
		if left[row%len(left)] == settles || right[row%len(right)] == settles {
			both[row] = settles
		}
	}
	return both, nil
}

func (l *lowering) verdict(n *formula.Node) ([]float64, error) {
	if n.Is("missing") && len(n.Args) == 1 {
		x, err := l.lower(n.Args[0], view{})
		if err != nil {
			return nil, err
		}
		missing := make([]float64, x.Len)
		for row, cell := range x.Known() {
			if math.IsNaN(cell) {
				missing[row] = 1
			}
		}
		return missing, nil
	}
	x, err := l.number(n, view{})
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(x.Known(), func(cell float64) bool { return cell != 0 && cell != 1 && !math.IsNaN(cell) }) {
		return nil, fault.At(n.Start(), "%s is not true or false", n).Try("compare it with something, as in %s > 0", n)
	}
	return x.Known(), nil
}

// undecided explains why a condition is neither true nor false in a row.
func (m *Model) undecided(condition *formula.Node, row int) error {
	for n := range condition.All() {
		if c := m.columns[n.Name]; n.Kind == formula.Name && row < len(c.Values) && math.IsNaN(c.Values[row]) {
			return fault.At(n.At, "%s has no value in row %d, so that row is neither in nor out", n.Name, row+1).Try("add: and not missing(%s)", n.Name)
		}
	}
	return fault.At(condition.Start(), "this condition is neither true nor false in row %d", row+1).
		Try("look for a summary of a column with missing values, a division by 0, or the log of too low a number")
}

// keep returns some rows of the lists that have a given length.
func (d Data) keep(rows []int, length int) Data {
	kept := slices.Clone(d)
	for i, c := range d {
		if c.Scalar || len(c.Values) != length {
			continue
		}
		if c.Typed != nil {
			kept[i].Typed = seq.Pick(c.Typed, rows)
		}
		values := seq.Pick(c.Values, rows)
		if kept[i].Values = values; c.Gap != nil {
			kept[i].Err, kept[i].Gap = nil, func(row int) error { return c.Gap(rows[row]) }
			if gap := slices.IndexFunc(values, math.IsNaN); gap >= 0 {
				kept[i].Err = c.Gap(rows[gap])
			}
		}
	}
	return kept
}
