package formula

import (
	"math"
	"slices"

	"github.com/wander/wander/sampler/internal/portable"
)

var _ = define(
	operation{name: "logit", public: true, unary: portable.Logit, slopes: []string{"1 / (a * (1 - a))"}},
	operation{name: "inv_logit", public: true, unary: portable.InvLogit, slopes: []string{"y * (1 - y)"}},
	operation{name: "log_inv_logit", unary: portable.LogInvLogit, slopes: []string{"inv_logit(-a)"}},
	operation{name: "logit_mass", ternary: logitMass, slopes: []string{"b - (b + c) * inv_logit(a)", "log_inv_logit(a)", "log_inv_logit(-a)"}},
)

// logitMass is the log chance of so many successes and failures, at some log odds.
func logitMass(odds, successes, failures float64) float64 {
	return times(successes, min(odds, 0)) - times(failures, max(odds, 0)) +
		times(successes+failures, portable.LogInvLogit(math.Abs(odds)))
}

// logOdds recognises a chance as inv_logit(sign*odds). The odds are nil for any other operand.
func logOdds(chance *Operand) (odds *Operand, sign float64) {
	switch {
	case chance.Op == "inv_logit":
		return chance.Args[0], 1
	case chance.Op == "-" && chance.Args[0].is(1) && chance.Args[1].Op == "inv_logit":
		return chance.Args[1].Args[0], -1
	}
	return nil, 0
}

// logChance returns the log of such a chance, in a form that keeps a tiny one, or nil.
func (p *Program) logChance(o *Operand) *Operand {
	odds, sign := logOdds(o)
	if odds == nil {
		return nil
	}
	if sign < 0 {
		odds = p.Apply("neg", odds)
	}
	return p.Apply("log_inv_logit", odds)
}

// pairLogits joins the log chances of success and of failure at the same odds,
// which then share their exponentials.
func (a *algebra) pairLogits(leaves []term) (paired []term) {
	var all []*Operand
	counts := map[*Operand][2][]float64{}
	for _, t := range leaves {
		if t.of.Op != "log_inv_logit" {
			paired = append(paired, t)
			continue
		}
		odds, side := t.of.Args[0], 0
		for odds.Op == "neg" {
			odds, side = odds.Args[0], 1-side
		}
		both, seen := counts[odds]
		if !seen {
			all, both = append(all, odds), [2][]float64{{0}, {0}}
		}
		both[side] = Compute("+", both[side], t.perRow())
		counts[odds] = both
	}
	for _, odds := range all {
		paired = append(paired, term{[]float64{1}, a.Apply("logit_mass", odds, Constant(counts[odds][0]...), Constant(counts[odds][1]...))})
	}
	return paired
}

// sumLogits returns the sum of a logit_mass. It and its slopes cost one exponential
// a row between them, and hardly a logarithm.
func (p *Program) sumLogits(mass *Operand) *Operand {
	odds, successes, failures := mass.Args[0], mass.Args[1].values, mass.Args[2].values
	n, half := odds.Len, []float64{0.5}
	trials := Compute("+", successes, failures)
	lead, each := Compute("*", half, Compute("-", successes, failures)), Compute("*", half, trials)
	lead, each = slices.Repeat(lead, n/len(lead)), slices.Repeat(each, n/len(each))
	divisors, even := p.Reserve(n), slices.Min(trials) == slices.Max(trials)
	slopes := &operation{name: "logit_slopes", kernel: func(dst []float64, args [][]float64) func() {
		return func() { portable.LogitSlopes(dst, args[0], divisors, lead, each) }
	}}
	return p.operand(&operation{
		name: "sum_logits", extraPasses: 1,
		pull: func(p *Program, o *Operand, _ int, _ *Operand) *Operand { return p.operand(slopes, n, odds, o) },
		kernel: func(dst []float64, args [][]float64) func() {
			if even {
				return func() {
					straight, logs := portable.LogitParts(divisors, args[0], lead, each)
					dst[0] = straight - float64(trials[0]*logs)
				}
			}
			logs := weightedLogs(trials, n)
			return func() {
				straight, _ := portable.LogitParts(divisors, args[0], lead, each)
				dst[0] = straight - logs(divisors)
			}
		},
	}, 1, odds)
}
