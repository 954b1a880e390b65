package model

import (
	"math"
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/dist"
	"github.com/wander/wander/sampler/formula"
)

// A Line is one statement: "Left ~ Law", "Left = Right" or, with no Left, "target += Right".
type Line struct {
	Left, Right *formula.Node
	Law         *Law

	// The rest is set only in an [Outline].

	// Declares is what the line declares, and nil for an observation. With Fresh, it is drawn afresh from the Law.
	Declares *Variable
	Fresh    bool
	// First is the position in [Model.Unknowns] of an unknown's first member.
	First int
	// Needed says that the height depends on it.
	Needed bool
}

// Lines returns the statements as they were written.
func (m *Model) Lines() (lines []Line) {
	for _, s := range m.statements {
		switch {
		case s.isTarget():
			lines = append(lines, Line{Right: s.right.Args[0]})
		case s.law != nil:
			lines = append(lines, Line{Left: s.left, Law: s.law})
		default:
			lines = append(lines, Line{Left: s.left, Right: s.right})
		}
	}
	return lines
}

// An Outline is a model spelt out for a language that knows only numbers and arrays.
//
// The family of an unknown's law has the bounds that other lines imply.
// Its expressions hold no text, and each index is a position from 1. Each line
// comes after those that it needs.
type Outline struct {
	Data  []*Variable
	Lines []*Line
}

// A Variable is one number or one array.
type Variable struct {
	// Node stands for it in every expression. Two may have the same name.
	Node *formula.Node
	// Size is the length of an array, and 0 for one number.
	Size int
	// Values is set for data. Positions says that they pick from some array.
	Values    []float64
	Positions bool
	// Column names the column that a group is declared over.
	Column string
}

// Outline spells the model out. A fault has no place in its code.
func (m *Model) Outline() (*Outline, error) {
	_, l := m.blank()
	o := &outliner{lowering: l, lines: map[*statement]*Line{}}
	for _, derived := range []bool{false, true} {
		for _, s := range m.statements {
			if o.needed = !derived; derived == (s.family == nil) && !o.isText(s) {
				o.line(s)
			}
		}
	}
	return &o.Outline, o.err
}

type outliner struct {
	*lowering
	Outline
	lines  map[*statement]*Line
	needed bool
	err    error
}

func (o *outliner) isText(s *statement) bool {
	return s.family == nil && o.declaredValue(s).labels != nil
}

// declaredValue and value lower what has been lowered before, and so cannot fail.

func (o *outliner) declaredValue(s *statement) value {
	x, _ := o.declaration(s, 0, view{})
	return x
}

func (o *outliner) value(n *formula.Node, v view) value {
	x, _ := o.lower(n, v)
	return x
}

func variable(name string, x value) *Variable {
	v := &Variable{Node: &formula.Node{Kind: formula.Name, Name: name}}
	if x.list {
		v.Size = x.Len
	}
	if x.members != nil && !x.members.written {
		v.Column = Key(x.members.column.Name)
	}
	return v
}

func (o *outliner) line(s *statement) *Line {
	if o.lines[s] != nil {
		return o.lines[s]
	}
	line := &Line{Needed: o.needed, First: s.first}
	switch _, byMember := o.overRows(s.right, s.group); {
	case s.isTarget():
		line.Right = o.spell(s.right.Args[0], view{})
	case s.law != nil:
		line.Law = o.law(s.law, view{group: s.group})
		line.Law.Family = s.family
	case byMember && o.declaredValue(s).Known() == nil:
		o.err = fault.New("a listing cannot take %s for each member", s.right).Try("list a model without the line for %s", s.name)
		line.Right = &formula.Node{}
	case byMember:
		line.Right = o.datum(s.right.String()+" by "+s.group.column.Name, o.declaredValue(s), false)
	case s.right.Is("simulate"):
		line.Law, line.Fresh = o.imitation(s.right), true
	default:
		line.Right = o.spell(s.right, view{group: s.group})
	}
	switch {
	case !s.observes():
		line.Declares = variable(s.name, o.declaredValue(s))
		line.Left = line.Declares.Node
	case s.isTarget():
	case o.value(s.left, view{}).labels != nil:
		f, _ := o.observation(s)
		line.Left = o.datum(s.left.String(), f.args["x"], false)
	default:
		line.Left = o.spell(s.left, view{})
	}
	o.lines[s], o.Lines = line, append(o.Lines, line)
	return line
}

func (o *outliner) imitation(call *formula.Node) *Law {
	s, _ := o.imitated(call)
	if s.priorBounds != everywhere {
		o.err = fault.New("%s is bounded by its uses, and a listing cannot draw it so", call).Try("truncate the prior of %s with T[ ]", s.name)
	}
	return o.law(s.law, view{group: s.group})
}

func (o *outliner) law(w *Law, v view) *Law {
	spelt := &Law{Named: w.Named, Family: w.Family}
	for i, arg := range w.Args {
		if w.Named != nil && w.Named.IsList(w.Named.Params[i]) {
			spelt.Args = append(spelt.Args, o.spell(arg, view{}))
		} else {
			spelt.Args = append(spelt.Args, o.spell(arg, v))
		}
	}
	for _, part := range w.Parts {
		spelt.Parts = append(spelt.Parts, o.law(part, v))
	}
	if w.Lower != nil {
		spelt.Lower = o.spell(w.Lower, v)
	}
	if w.Upper != nil {
		spelt.Upper = o.spell(w.Upper, v)
	}
	return spelt
}

// datum returns the variable that holds some known values, making it if need be.
func (o *outliner) datum(name string, x value, positions bool) *formula.Node {
	made := variable(name, x)
	made.Values, made.Positions = x.Known(), positions
	for _, v := range o.Data {
		if v.Node.Name == name && v.Size == made.Size && v.Positions == positions && slices.Equal(v.Values, made.Values) {
			return v.Node
		}
	}
	o.Data = append(o.Data, made)
	return made.Node
}

func (o *outliner) spell(n *formula.Node, v view) *formula.Node {
	switch {
	case n.Kind == formula.Number:
		return n
	case n.Kind == formula.Name:
		return o.spellName(n, v)
	case n.Kind == formula.Index:
		return o.spellIndex(n, v)
	case n.Kind == formula.Field:
		return o.spell(n.Args[0], v)
	case n.Is("simulate"):
		line := &Line{Law: o.imitation(n), Fresh: true, Declares: variable("new "+n.Args[0].String(), o.value(n, v))}
		line.Left, o.Lines = line.Declares.Node, append(o.Lines, line)
		return line.Left
	case (n.Is("==") || n.Is("!=")) && o.value(n.Args[0], v).labels != nil:
		is := map[string]string{"==": " is ", "!=": " is not "}[n.Name]
		return o.datum(n.Args[0].String()+is+n.Args[1].String(), o.value(n, v), false)
	}
	spelt := &formula.Node{Kind: n.Kind, Name: n.Name}
	if n.Kind == formula.Record {
		spelt.Kind = formula.List
	}
	if family, function := dist.Function(n.Name); family != nil {
		args := seq.Map(n.Args, func(arg *formula.Node) *formula.Node { return o.spell(arg, v) })
		return dist.Fill(function, dist.ByName(append([]string{"x"}, family.Params...), args), 0)
	}
	if elementwise, _ := formula.Elementwise(n); n.Kind == formula.Call && !elementwise {
		if v = (view{}); n.Is("length") || n.Is("count") && !o.value(n.Args[0], v).truth {
			return &formula.Node{Value: o.value(n, v).Known()[0]}
		} else if n.Is("count") {
			spelt.Name = "sum"
		}
	}
	for _, arg := range n.Args {
		spelt.Args = append(spelt.Args, o.spell(arg, v))
	}
	return spelt
}

func (o *outliner) spellName(n *formula.Node, v view) *formula.Node {
	s, x, g := o.declared[n.Name], o.value(n, view{}), v.group
	// On a line that declares a group, what has a value per row has one per member.
	perMember := g != nil && x.list && g.hasRows(x) && (x.Len != len(g.values) || !slices.IsSorted(g.member))
	_, isData := o.columns[n.Name]
	switch {
	case s != nil && perMember:
		return o.spell(s.right, v)
	case s != nil:
		return o.line(s).Left
	case !isData:
		return &formula.Node{Value: math.Pi}
	case perMember:
		return o.datum(n.Name+" by "+g.column.Name, o.value(n, v), false)
	}
	return o.datum(n.Name, x, false)
}

func (o *outliner) spellIndex(n *formula.Node, v view) *formula.Node {
	list, by, _ := o.picks(n, v)
	if by.Operand == nil {
		return o.spell(n.Args[0], v)
	}
	picked := &formula.Node{Kind: formula.Index, Args: []*formula.Node{o.spell(n.Args[0], view{}), nil}}
	switch positions := by.Known(); {
	case positions == nil:
		picked.Args[1] = o.spell(n.Args[1], v)
	case !by.list:
		picked.Args[1] = &formula.Node{Value: positions[0]}
	case o.program.Pick(list.Operand, by.Operand) == list.Operand: // every element, in order
		return picked.Args[0]
	default:
		picked.Args[1] = o.datum(n.Args[1].String(), by, true)
	}
	return picked
}
