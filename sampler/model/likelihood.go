package model

import (
	"math"
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/dist"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/internal/portable"
)

// LogLikelihood returns the log likelihood of each observed row, constants included,
// line after line. The author asked for it at a byte of some expression.
func (m *Model) LogLikelihood(at int) (*Quantity, error) {
	q, l := m.blank()
	var parts [][]float64
	var lengths []int
	total := 0
	for _, s := range m.statements {
		likelihood, err := m.isLikelihood(s)
		if err != nil {
			return nil, fault.Move(err, at)
		}
		if !likelihood {
			continue
		}
		f, err := l.observation(s)
		if err != nil {
			return nil, fault.Move(err, at)
		}
		if s.isTarget() && (!f.args["x"].list || total > 0) {
			return nil, fault.At(at, "the model's target += does not give one observation a row").Try("write the observations with ~")
		}
		parts, lengths = append(parts, q.program.Read(f.formula(s.family.LogHeight))), append(lengths, f.args["x"].Len)
		total += f.args["x"].Len
	}
	if total == 0 {
		return nil, fault.At(at, "this chain has no observations to predict").Try("use a chain that is fitted to data, without prior: true")
	}
	rows := make([]float64, total)
	q.Formula, q.List = formula.Input(rows, nil), true
	q.gather = func() {
		rest := rows
		for k, part := range parts {
			for i := range lengths[k] {
				rest[i] = part[i%len(part)]
			}
			rest = rest[lengths[k]:]
		}
	}
	return q, nil
}

// Observed returns the data that a quantity stands for, on that quantity's scale.
//
// For a simulated one, that is its formula with the real data in place of the
// simulated. For any other, it is the observation whose typical value it gives: the
// shares k / n for the p of a binomial, say. The column is named after what is observed.
func (m *Model) Observed(name string) (Column, bool) {
	s := m.declared[name]
	if s == nil {
		return Column{}, false
	}
	q, l := m.blank()
	l.observed = true
	x, err := l.declaration(s, 0, view{})
	if err != nil {
		return Column{}, false
	}
	var imitated *statement
	m.walk(s.right, func(n *formula.Node) bool {
		if n.Is("simulate") && imitated == nil {
			imitated, _ = m.imitated(n) // it has been lowered
		}
		return true
	})
	if imitated != nil {
		return Column{Name: imitated.left.String(), Values: x.Known(), Labels: x.labels, Scalar: !x.list}, x.Known() != nil
	}
	for _, o := range slices.Concat(m.statements, m.omitted) {
		if !o.observes() || o.law == nil || !x.random || x.members != nil {
			continue
		}
		if f, err := l.observation(o); err == nil && (!x.list || x.Len == f.args["x"].Len) {
			if values, scale := f.onScaleOf(q, x.Operand); values != nil {
				return Column{Name: dist.Fill(scale, map[string]*formula.Node{"x": o.left}, 0).String(), Values: values, Scalar: !f.args["x"].list}, true
			}
		}
	}
	return Column{}, false
}

// onScaleOf returns the observed values on the scale of a quantity, if at a few
// points that quantity is a typical value, or its log or exp, times a constant for each row.
func (f *factor) onScaleOf(q *Quantity, quantity *formula.Operand) ([]float64, *formula.Node) {
	p := f.program
	for _, src := range []string{"x", "log(x)", "exp(x)"} {
		scale := formula.Tree(src)
		for _, typical := range f.family.Typical {
			expected := p.ExpandTree(scale, map[string]*formula.Operand{"x": f.formula(typical)})
			if factors := steadyRatio(q, p.Read(quantity), p.Read(expected)); factors != nil {
				values := p.Apply("*", f.expand(scale), formula.Constant(factors...)).Known()
				if !slices.ContainsFunc(values, portable.NotFinite) {
					return values, scale
				}
			}
		}
	}
	return nil, nil
}

// steadyRatio returns top / bottom for each row, or nil if that changes with the unknowns.
func steadyRatio(q *Quantity, top, bottom []float64) []float64 {
	ratios := make([]float64, max(len(top), len(bottom)))
	for trial := range 3 {
		for i := range q.Point { // small, so that no exp overflows
			q.Point[i] = float64(1+(i+1)*(trial+2)%7+trial) * 1e-4
		}
		q.program.Run()
		for row := range ratios {
			a, b, ratio := top[row%len(top)], bottom[row%len(bottom)], 1.0
			if !(math.Abs(a-b) <= 1e-9*math.Abs(b)) {
				ratio = a / b
			}
			if portable.NotFinite(ratio) || trial > 0 && math.Abs(ratio-ratios[row]) > 1e-9*math.Abs(ratio) {
				return nil
			}
			ratios[row] = ratio
		}
	}
	return ratios
}
