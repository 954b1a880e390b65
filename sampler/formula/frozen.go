package formula

import (
	"math"
	"slices"

	"github.com/wander/wander/sampler/internal/matrix"
	"github.com/wander/wander/sampler/internal/portable"
)

// Freeze makes a new total round, and count its work, by the rules of this file in
// place of the [algebra]. Those never change. A climb follows the last bits of its
// height, so this is what lets one end at the same point in every release, while the
// algebra is free to improve. A frozen total has no derivatives.
func (t *Total) Freeze() { t.frozen = true }

// simplifyFrozen drops an argument that changes nothing, or returns nil.
func (p *Program) simplifyFrozen(name string, args []*Operand) *Operand {
	switch last := args[len(args)-1]; {
	case (name == "+" || name == "-") && last.is(0), (name == "*" || name == "/") && last.is(1):
		return args[0]
	case name == "+" && args[0].is(0), name == "*" && args[0].is(1):
		return last
	case name == "^":
		return squareByProduct(p, args)
	}
	return nil
}

// A frozenSum is a weighted sum in the making.
type frozenSum struct {
	*algebra
	*weightedSum
}

func (t *Total) finishFrozen() {
	t.sum = &weightedSum{}
	for _, term := range t.terms {
		frozenSum{newAlgebra(&t.Program), t.sum}.split(term.of, 1, 0)
	}
	t.sum.compile(&t.Program, t.Read)
	work := len(t.sum.parts)
	counted := map[*Operand]bool{}
	for _, g := range t.guards {
		if g.low <= 0 && (g.of.Op == "exp" && math.IsInf(g.high, 1) || g.of.Op == "inv_logit" && g.high >= 1) {
			continue
		}
		if t.checks = append(t.checks, check{t.Read(g.of), g.low, g.high}); !counted[g.of] {
			work, counted[g.of] = work+g.of.Len, g.of.Len == 1
		}
	}
	for o := range t.main.has {
		if o.Op == "squares" {
			work += len(o.Args) * len(o.Args) / 2
		} else {
			work += max(o.Len, o.Args[0].Len)
		}
	}
	t.main.work = work
}

// split adds the single numbers that add up to weight times the sum of o.
func (f frozenSum) split(o *Operand, weight float64, depth int) {
	const deepest = 8
	if depth > deepest || len(o.Args) == 0 {
		f.add(weight, f.sum(o))
		return
	}
	into := func(part *Operand, by float64) {
		if by != 0 {
			f.split(part, weight*by*float64(o.Len/part.Len), depth+1)
		}
	}
	first, last := o.Args[0], o.Args[len(o.Args)-1]
	if o.Op == "*" {
		first, last = shortFirst(o)
	}
	switch {
	case o.Op == "+":
		into(first, 1)
		into(last, 1)
	case o.Op == "-":
		into(first, 1)
		into(last, -1)
	case o.Op == "neg":
		into(first, -1)
	case o.Op == "log" && first.Op == "exp":
		into(first.Args[0], 1)
	case o.Op == "xlogy" && first.Known() != nil && last.Len == 1:
		if count := f.sum(first).values[0]; count != 0 {
			f.add(weight*count, f.sum(f.Apply("log", last)))
		}
	case o.isSquare() && first.Op == "/" && first.Args[1].Len == 1:
		squares, bottom := f.sum(f.Apply("*", first.Args[0], first.Args[0])), first.Args[1]
		if bottom.Known() != nil {
			f.add(weight/bottom.values[0]/bottom.values[0], squares)
		} else {
			f.add(weight, f.Apply("/", squares, f.Apply("*", bottom, bottom)))
		}
	case o.Op == "*" && len(first.Known()) == 1:
		into(last, first.values[0])
	case o.Op == "*" && first.Len == 1:
		f.add(weight, f.Apply("*", first, f.sum(last)))
	default:
		f.add(weight, f.sum(o))
	}
}

func (f frozenSum) sum(o *Operand) *Operand {
	const mostColumns = 48
	switch {
	case o.Op == "log" && o.Args[0].Op == "exp":
		return f.sum(o.Args[0].Args[0])
	case o.Op == "xlogy" && o.Args[0].Known() != nil && o.Args[1].Len == o.Len:
		return f.logs(o.Args[0], o.Args[1])
	case o.Len == 1:
		return o
	case o.Op == "log":
		return f.logs(Constant(1), o.Args[0])
	case o.Op == "log1p":
		return f.Apply("sum_log1p", o.Args[0])
	case o.Op != "*" || o.Args[0].Len != o.Args[1].Len:
		return f.Apply("sum", o)
	case o.isSquare():
		if parts := f.line(o.Args[0]); parts != nil && parts.width() <= min(mostColumns, o.Len/2, mostLineCells/o.Len) {
			columns, by := f.columns(parts, o.Len, true)
			return f.operand(squaresOp(matrix.QR(columns, len(by))), 1, by...)
		}
	}
	return f.operand(dotOp, 1, o.Args...)
}

// logs returns the sum of counts*ln(o), for constant counts.
func (f frozenSum) logs(counts, o *Operand) *Operand {
	if o.Op == "exp" {
		return f.sum(f.Apply("*", counts, o.Args[0]))
	}
	var once, others []int32
	count := func(row int32) float64 { return counts.values[int(row)%counts.Len] }
	for row := range int32(o.Len) {
		if count(row) == 1 {
			once = append(once, row)
		} else if count(row) != 0 {
			others = append(others, row)
		}
	}
	together, alone := logProduct, portable.Log
	if odds, sign := logOdds(o); odds != nil {
		o, alone = odds, func(x float64) float64 { return portable.LogInvLogit(sign * x) }
		together = func(x []float64, rows []int32) float64 { return logChances(x, rows, sign) }
	}
	return f.operand(&operation{name: "frozen_logs", summary: func(values []float64) float64 {
		sum := together(values, once)
		for _, row := range others {
			sum += float64(count(row) * alone(values[row]))
		}
		return sum
	}}, 1, o)
}

// logChances is logProduct for inv_logit(sign*x).
func logChances(x []float64, rows []int32, sign float64) (sum float64) {
	const moderate, batch = 20, 32 // e^(moderate*batch) is still a number
	for some := range slices.Chunk(rows, batch) {
		product := 1.0
		for _, row := range some {
			if x[row]*x[row] < moderate*moderate {
				product *= 1 + portable.Exp(-sign*x[row])
			}
		}
		sum -= portable.Log(product)
		for _, row := range some {
			if !(x[row]*x[row] < moderate*moderate) {
				sum += portable.LogInvLogit(sign * x[row])
			}
		}
	}
	return sum
}
