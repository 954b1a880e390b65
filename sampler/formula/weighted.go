package formula

import (
	"math"

	"github.com/wander/wander/sampler/internal/portable"
)

// A weightedSum is a constant, and single numbers with their weights.
type weightedSum struct {
	constant float64
	weights  []float64
	parts    []*Operand
	// Where huge terms cancel, as for a gamma whose shape is 1e17, the sum is noise, and
	// a search would take its highs for peaks. A wary sum gives up what rounding may have added.
	wary bool

	plain, squares, logs []portable.Term // nil until it is compiled
}

func (s *weightedSum) add(weight float64, part *Operand) {
	if part.Known() != nil {
		s.constant += times(weight, part.values[0])
	} else {
		s.weights, s.parts = append(s.weights, weight), append(s.parts, part)
	}
}

// asOperand returns the sum as a part of the graph.
func (s *weightedSum) asOperand(p *Program) *Operand {
	if len(s.parts) == 1 && s.constant == 0 {
		return p.Apply("*", Constant(s.weights...), s.parts[0])
	}
	return p.operand(&operation{
		name: "weighted_sum",
		pull: func(_ *Program, _ *Operand, i int, _ *Operand) *Operand { return Constant(s.weights[i]) },
		compile: func(p *Program, o *Operand) func() {
			s.compile(p, func(part *Operand) []float64 { return p.use(o, part) })
			to := &p.result(o)[0]
			return func() { *to = s.value() }
		},
	}, 1, s.parts...)
}

// compile finds the parts in memory. Most are the log or the square of a difference,
// which the sum takes itself to save two calls.
func (s *weightedSum) compile(p *Program, read func(*Operand) []float64) {
	for i, part := range s.parts {
		terms, term := &s.plain, portable.Term{Weight: s.weights[i], Sign: 1}
		if part.Op == "log" {
			terms, part = &s.logs, part.Args[0]
		} else if part.isSquare() {
			terms, part = &s.squares, part.Args[0]
		}
		switch {
		case part.Op != "-" || p.frozen:
		case part.Args[0].Known() != nil:
			term.Shift, term.Sign, part = part.Args[0].values[0], -1, part.Args[1]
		case part.Args[1].Known() != nil:
			term.Shift, part = -part.Args[1].values[0], part.Args[0]
		}
		term.Value = &read(part)[0]
		*terms = append(*terms, term)
	}
}

func (s *weightedSum) value() float64 { return portable.AddLogs(s.withoutLogs(), s.logs) }

func (s *weightedSum) withoutLogs() float64 {
	const huge, rounding = 1e12, 0x1p-46
	sum, size := s.constant, 0.0
	for i := range s.plain {
		x := float64(s.plain[i].Weight * s.plain[i].Argument())
		sum, size = sum+x, size+math.Abs(x)
	}
	for i := range s.squares {
		x := s.squares[i].Argument()
		sum += float64(s.squares[i].Weight * (x * x))
	}
	if size > huge && s.wary {
		sum -= float64((size - huge) * rounding)
	}
	return sum
}
