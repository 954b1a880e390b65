package model

import (
	"math"
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/formula"
)

// index lowers list[by].
func (l *lowering) index(n *formula.Node, v view) (value, error) {
	list, by, err := l.picks(n, v)
	if err != nil || by.Operand == nil {
		return list, err
	}
	return value{
		Operand: l.program.Pick(list.Operand, by.Operand),
		list:    by.list, full: by.full, members: by.members, truth: list.truth, random: list.random || by.random, simulated: list.simulated || by.simulated,
	}, nil
}

// picks returns the list of an index, and the positions in it, or none if it has been
// picked from already. A column or a text picks the members of a group by what they
// stand for; a condition keeps those where it holds; anything else picks by position.
func (l *lowering) picks(n *formula.Node, v view) (list, by value, err error) {
	if by, err = l.lower(n.Args[1], v); err != nil {
		return list, by, err
	}
	if list, err = l.number(n.Args[0], view{fitted: v.fitted}); err != nil {
		return list, by, err
	}
	column, byColumn := l.columns[n.Args[1].Name]
	byColumn = byColumn && n.Args[1].Kind == formula.Name
	if byColumn && !column.Scalar && column.Labels == nil {
		if err := l.checkReading(n, list, column); err != nil {
			return list, by, err
		}
	}
	if g := l.groups[column.Name]; byColumn && g != nil && g.hasRows(list) {
		// The list has a value per row already, so u[school] is each row's own u.
		if list.Known() != nil && g.perMember(list.Known()) == nil {
			return list, by, fault.At(n.At, "%s differs between rows of one %s", n.Args[0], column.Name).Try("write %s alone", n.Args[0])
		}
		list, err = l.lower(n.Args[0], v)
		return list, value{}, err
	}
	switch {
	case !list.list:
		err = fault.At(n.At, "%s is one number, so it has no elements", n.Args[0]).Try("remove the brackets, or declare it as a group")
	case by.truth:
		by, err = kept(n, list, by)
	case by.Known() == nil && !by.random:
		err = fault.At(n.Args[1].Start(), "%s picks a member of %s, so a slider cannot set it", n.Args[1], n.Args[0]).
			Try("derive a quantity for one member, with %s[1]", n.Args[0])
	case list.members != nil && (byColumn || by.labels != nil):
		by.Operand, err = list.members.positions(by, n.Args[0], n.Args[1])
	case n.Args[1].Kind == formula.Text:
		err = fault.At(n.Args[1].At, "%s is not a group, so text cannot pick from it", n.Args[0]).Try("pick by position, from 1")
	case by.labels != nil:
		err = fault.At(n.Args[1].Start(), "%s is text, and nothing says which element of %s is for which of its values", n.Args[1], n.Args[0]).
			Try("name each, after checking which is which: %s[%s]", namedList(n.Args[0], by.labels), n.Args[1])
	default:
		err = l.checkPositions(n, list, by)
	}
	return list, by, err
}

// checkReading refuses list[column] where that could give each row's own value, or the
// element at each position, and the two differ. A group over the column settles it.
func (l *lowering) checkReading(n *formula.Node, list value, column Column) error {
	values := list.Known()
	if len(values) != len(column.Values) || l.groups[column.Name] != nil {
		return nil
	}
	g, picked := newGroup(column), l.program.Pick(list.Operand, formula.Constant(column.Values...)).Known()
	if !g.hasRows(list) || g.perMember(values) == nil || slices.Equal(picked, values) || slices.ContainsFunc(picked, math.IsNaN) {
		return nil
	}
	return fault.At(n.At, "%s could be each row's own %s, or the one at position %s", n, n.Args[0], n.Args[1]).
		Try("write %s alone for the first, or %[1]s[%s + 0] for the second", n.Args[0], n.Args[1])
}

// kept returns the positions at which a condition holds, for list[condition].
func kept(n *formula.Node, list, condition value) (value, error) {
	at, name := n.Args[1].Start(), n.Args[0]
	switch {
	case condition.Len != list.Len || !condition.list || list.typed:
		return condition, fault.At(at, "%s is a condition, and does not have a value for each row of %s", n.Args[1], name).
			Try("to choose between two values, write %s ? a : b", n.Args[1])
	case condition.Known() == nil:
		return condition, fault.At(at, "which rows have %s is not settled by the data", n.Args[1]).
			Try("keep every row and weigh it, as in sum(%s * (%s))", name, n.Args[1])
	}
	var positions []float64
	for row, holds := range condition.Known() {
		if holds != 0 {
			positions = append(positions, float64(row+1))
		}
	}
	if positions == nil {
		return condition, fault.At(at, "%s never holds, so nothing is left", n.Args[1]).Try("loosen it, or remove the line")
	}
	return value{Operand: formula.Constant(positions...), list: true, random: condition.random}, nil
}

// checkPositions refuses a position that is not in the list, or that could be meant as something else.
func (l *lowering) checkPositions(n *formula.Node, list, by value) error {
	positions, g := by.Known(), list.members
	if s := l.declared[n.Args[1].Name]; n.Args[1].Kind == formula.Name && s != nil && s.isUnknown() {
		if !s.family.Whole || s.family.Low == "0" {
			return fault.At(n.Args[1].At, "%s can be 0 or a fraction, but positions are whole numbers from 1", s.name).
				Try("write %s[%s + 1] for a count from 0, or give %[2]s a categorical or discrete_uniform prior", n.Args[0], s.name)
		}
		if g != nil && g.column.Labels == nil && slices.ContainsFunc(g.values, newRoll(g.labels()).ambiguous) {
			return fault.At(n.Args[1].At, "%s could be a position in %s, or a value of %s", s.name, n.Args[0], g.column.Name).
				Try("number the values of %s from 1, with no gaps", g.column.Name)
		}
	}
	if positions == nil {
		return list.checkOrder(n.Args[0])
	}
	if by.Len > 1 && zerosAndOnes(positions) && (slices.Contains(positions, 0) || by.Len == list.Len && g == nil && !list.typed) {
		return fault.At(n.Args[1].Start(), "%s holds only 0 or 1, but positions count from 1", n.Args[1]).
			Try("write %s[%s == 1] for those rows, or %[1]s[%[2]s + 1] for one of two elements", n.Args[0], n.Args[1])
	}
	if g != nil && !g.written && !slices.EqualFunc(positions, g.member, func(p float64, member int) bool { return p == float64(member+1) }) {
		members := newRoll(g.labels())
		for _, position := range positions {
			if err := members.check(n.Args[0].String(), n.Args[1].Start(), position); err != nil {
				return err
			}
		}
	}
	for _, position := range positions {
		if err := formula.CheckPosition(n, position, list.Len); err != nil {
			return err
		}
	}
	return nil
}

// positions finds the member of a list that each value of a column, or a text, stands for.
func (g *group) positions(by value, list, index *formula.Node) (*formula.Operand, error) {
	if by.Known() == nil {
		return nil, fault.At(index.Start(), "text that depends on an unknown cannot pick a member").Try("pick by position, from 1")
	}
	labels := g.labels()
	codes := formula.Positions(labels, by.labels)
	positions := make([]float64, by.Len)
	for row, x := range by.Known() {
		switch {
		case math.IsNaN(x): // a gap, which only where can meet
			positions[row] = x
		case by.labels != nil:
			positions[row] = codes[int(x)-1]
		case g.written:
			positions[row] = float64(slices.Index(labels, cell(x, nil)) + 1)
		case g.column.Labels == nil:
			if i, found := slices.BinarySearch(g.values, x); found {
				positions[row] = float64(i + 1)
			}
		}
		if positions[row] == 0 {
			text := cell(x, by.labels)
			if g.written {
				return nil, fault.At(list.Start(), "nothing here is named %s, which %s holds", text, index).Try("add %q: and its value", text)
			}
			return nil, fault.At(index.Start(), "%s has no member for %s, which is not in the column %s", list, text, g.column.Name).
				Try("%s", fault.Suggest(text, labels))
		}
	}
	return formula.Constant(positions...), nil
}
