package formula

import "slices"

// Differentiate compiles the derivatives of the total by some inputs. Called
// straight after [Total.Eval], run leaves them in slopes, where one number stands
// for every element of its input.
func (t *Total) Differentiate(inputs []*Operand) (run func(), slopes [][]float64) {
	t.finish()
	code := t.main.sequel()
	for _, slope := range t.derivatives(t.sum.asOperand(&t.Program), inputs) {
		slopes = append(slopes, t.include(code, slope))
	}
	return code.run, slopes
}

// Slope returns the derivatives of the sum of one operand by the elements of
// another. One number stands for them all.
func (p *Program) Slope(o, by *Operand) *Operand {
	return p.derivatives(p.Apply("sum", o), []*Operand{by})[0]
}

// A multiple is a single number times an operand. Derivatives travel in this
// form, so that signs and common factors cost one operation and not one a row.
type multiple struct{ by, of *Operand }

// derivatives works in reverse mode. It builds each derivative as more operands of
// the same graph, so that constants fold and what the total has computed is reused.
func (p *Program) derivatives(total *Operand, inputs []*Operand) []*Operand {
	moves := newDependence(inputs...)
	moves.on(total)
	adjoints := map[*Operand][]multiple{total: {{Constant(1), Constant(1)}}}
	for _, o := range slices.Backward(moves.order) {
		if adjoints[o] == nil {
			continue
		}
		adjoint := p.addUp(adjoints[o])
		for i, arg := range o.Args {
			if !moves.on(arg) {
				continue
			}
			if share := p.pullBack(o, i, adjoint); !share.by.is(0) {
				adjoints[arg] = append(adjoints[arg], share)
			}
		}
	}
	slopes := make([]*Operand, len(inputs))
	for i, input := range inputs {
		adjoint := p.addUp(adjoints[input])
		slopes[i] = p.times(adjoint.by, adjoint.of)
	}
	return slopes
}

// pullBack returns the share of the adjoint of o that goes to one of its arguments.
func (p *Program) pullBack(o *Operand, i int, adjoint multiple) multiple {
	rows := longest(o.Args)
	if o.op.pull != nil {
		adjoint, rows = p.stretch(multiple{adjoint.by, Constant(1)}, o.op.pull(p, o, i, adjoint.of)), 1
	} else {
		names := map[string]*Operand{"y": o}
		for k, arg := range o.Args {
			names["abcd"[k:k+1]] = arg
		}
		adjoint = p.stretch(adjoint, p.Expand(o.op.slopes[i], names))
	}
	if o.Args[i].Len == 1 && rows > 1 {
		return multiple{p.times(adjoint.by, p.sumOver(adjoint.of, rows)), Constant(1)}
	}
	return adjoint
}

// stretch multiplies m by a factor.
func (p *Program) stretch(m multiple, factor *Operand) multiple {
	switch {
	case factor.Op == "neg":
		return p.stretch(multiple{p.Apply("neg", m.by), m.of}, factor.Args[0])
	case factor.Len == 1:
		return multiple{p.times(m.by, factor), m.of}
	case factor.Op == "*" && factor.values == nil: // one at a time, since other arguments may share the first
		return p.stretch(p.stretch(m, factor.Args[0]), factor.Args[1])
	}
	return multiple{m.by, p.times(m.of, factor)}
}

// addUp joins multiples into one, collecting like terms.
func (p *Program) addUp(terms []multiple) multiple {
	var distinct []multiple
	place := map[*Operand]int{}
	for _, term := range terms {
		term.of = p.canonical(term.of)
		if i, seen := place[term.of]; seen {
			distinct[i].by = p.Apply("+", distinct[i].by, term.by)
		} else {
			place[term.of], distinct = len(distinct), append(distinct, term)
		}
	}
	if len(distinct) == 1 {
		return distinct[0]
	}
	sum := Constant(0)
	for _, term := range distinct {
		sum = p.Apply("+", sum, p.times(term.by, term.of))
	}
	return multiple{Constant(1), sum}
}

// A dependence finds the operands that change with some inputs.
type dependence struct {
	found map[*Operand]bool
	order []*Operand // those found so far, each after its arguments
}

func newDependence(inputs ...*Operand) *dependence {
	d := &dependence{found: map[*Operand]bool{}}
	for _, input := range inputs {
		d.found[input] = true
	}
	return d
}

func (d *dependence) on(o *Operand) bool {
	depends, seen := d.found[o]
	if seen {
		return depends
	}
	for _, arg := range o.Args {
		depends = d.on(arg) || depends
	}
	if d.found[o] = depends; depends {
		d.order = append(d.order, o)
	}
	return depends
}
