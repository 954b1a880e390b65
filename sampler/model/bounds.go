package model

import (
	"math"
	"slices"

	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/dist"
	"github.com/wander/wander/sampler/formula"
)

// An interval is the numbers from low to high.
type interval struct{ low, high float64 }

var (
	everywhere = interval{math.Inf(-1), math.Inf(1)}
	positive   = interval{0, math.Inf(1)}
)

func (a interval) meet(b interval) interval { return interval{max(a.low, b.low), min(a.high, b.high)} }

// implyBounds gives each unknown the bounds that its uses imply, as an sd is above 0.
//
// The height is zero beyond them in any case. But a walker that knows of them
// measures the unknown on a scale with no wall in it, and reaches the tails.
func (m *Model) implyBounds() {
	_, l := m.blank()
	b := &bounder{lowering: l, seen: map[demand]bool{}}
	for _, s := range m.statements {
		if s.family != nil {
			b.visit(s)
		}
	}
	for _, s := range m.statements {
		if m.source.prior {
			s.implied = s.priorBounds
		}
		if s.isUnknown() && !s.family.Whole {
			s.implied, s.priorBounds = b.tighter(s, s.implied), b.tighter(s, s.priorBounds)
			if s.implied != everywhere {
				low, high := s.implied.formulas()
				s.family = dist.Within(s.family, low, high, "a value that its uses on other lines allow")
			}
		}
	}
}

// formulas writes the ends of an interval, or "" for one that is infinite.
func (a interval) formulas() (low, high string) {
	text := func(x float64) string {
		if math.IsInf(x, 0) {
			return ""
		}
		return "(" + formula.Exactly(x+0) + ")"
	}
	return text(a.low), text(a.high)
}

// A bounder passes what each distribution asks of its arguments down to the unknowns in them.
type bounder struct {
	*lowering
	seen   map[demand]bool
	byData bool // an observed value makes the present demand
}

type demand struct {
	*statement
	interval
	byData bool
}

// known returns the values of an expression, or nil if it holds an unknown.
func (b *bounder) known(n *formula.Node) []float64 {
	if len(b.reads(n)) > 0 {
		return nil
	}
	x, err := b.lower(n, view{})
	if err != nil {
		return nil
	}
	return x.Known()
}

// support returns what a statement's own distribution is sure to keep it within.
func (b *bounder) support(s *statement) interval {
	own := everywhere
	end := func(src string) []float64 {
		if src == "" {
			return nil
		}
		return b.known(dist.Fill(formula.Tree(src), dist.ByName(s.family.Params, s.right.Args), 0))
	}
	if lows := end(s.law.Family.Low); lows != nil {
		own.low = slices.Min(lows)
	}
	if highs := end(s.law.Family.High); highs != nil {
		own.high = slices.Max(highs)
	}
	return own
}

// tighter drops the ends of an interval that say nothing new of an unknown, or that leave it no room.
func (b *bounder) tighter(s *statement, wanted interval) interval {
	if wanted == everywhere {
		return wanted
	}
	own := b.support(s)
	if both := own.meet(wanted); !(both.low < both.high) {
		return everywhere
	}
	if wanted.low <= own.low {
		wanted.low = everywhere.low
	}
	if wanted.high >= own.high {
		wanted.high = everywhere.high
	}
	return wanted
}

func (b *bounder) visit(s *statement) {
	args := dist.ByName(s.family.Params, s.right.Args)
	if s.observes() {
		args["x"] = s.left
	}
	b.byData = false
	if s.law == nil || s.law.Named != nil { // a mixture's part may be out of play
		for _, arg := range s.right.Args {
			b.need(arg, everywhere)
		}
	}
	for _, rule := range s.family.Rules {
		b.byData = rule.OnValue()
		b.apply(formula.Tree(rule.Holds), args)
	}
}

// apply finds the comparisons of a parameter with something known, in a rule.
func (b *bounder) apply(rule *formula.Node, args map[string]*formula.Node) {
	if rule.Is("and") {
		b.apply(rule.Args[0], args)
		b.apply(rule.Args[1], args)
	}
	if !rule.Is("<") && !rule.Is("<=") && !rule.Is(">") && !rule.Is(">=") {
		return
	}
	for i, side := range rule.Args {
		other := rule.Args[1-i]
		if side.Kind != formula.Name || args[side.Name] == nil || other.Kind != formula.Number && (other.Kind != formula.Name || args[other.Name] == nil) {
			continue
		}
		n, edges := args[side.Name], b.known(dist.Fill(other, args, 0))
		if edges == nil {
			continue
		}
		least, most := slices.Min(edges), slices.Max(edges)
		if b.rowsOf(n) < 2 && !slices.ContainsFunc(b.reads(n), func(s *statement) bool { return s.group != nil }) {
			least, most = most, least // one number must meet every row's demand
		}
		if (rule.Name[0] == '>') == (i == 0) {
			b.need(n, interval{least, everywhere.high})
		} else {
			b.need(n, interval{everywhere.low, most})
		}
	}
}

// need notes that every element of an expression lies within an interval, wherever the height is not zero.
func (b *bounder) need(n *formula.Node, within interval) {
	switch s := b.named(n); {
	case s != nil && s.isUnknown():
		if s.implied = s.implied.meet(within); !b.byData {
			s.priorBounds = s.priorBounds.meet(within)
		}
	case s != nil:
		if key := (demand{s, within, b.byData}); !b.seen[key] {
			b.seen[key] = true
			b.need(s.right, within)
		}
	case n.Kind == formula.Index:
		if b.picksAll(n, within) {
			b.need(n.Args[0], within)
		}
	case n.Is("if"):
		for i, branch := range n.Args[1:] {
			if within != everywhere && b.isTaken(n.Args[0], i == 0, branch) {
				b.need(branch, within)
			}
		}
	case n.Kind == formula.List || n.Kind == formula.Record || n.Kind == formula.Field:
		for _, item := range n.Args {
			b.need(item, within)
		}
	case n.Kind == formula.Call && !n.Is("count") && !n.Is("length"):
		for i, arg := range n.Args {
			b.need(arg, b.inverse(n, i, within))
		}
	}
}

// picksAll reports whether an index reaches every element of its list. One that
// hangs on an unknown label is taken to: in sd[k], each member is meant as a scale.
func (b *bounder) picksAll(n *formula.Node, within interval) bool {
	if s := b.named(n.Args[0]); within == everywhere && s != nil && s.isUnknown() {
		return false // there is nothing to learn
	}
	list, by, err := b.picks(n, view{})
	switch {
	case err != nil || by.Operand == nil:
		return err == nil
	case by.Known() == nil:
		return within != everywhere
	}
	return len(seq.Distinct(by.Known())) == list.Len
}

// isTaken is picksAll for a branch of c ? a : b. A condition on the branch's own
// unknowns, as in s > 0 ? s : 1, is the author's guard, and so implies nothing.
func (b *bounder) isTaken(condition *formula.Node, when bool, branch *formula.Node) bool {
	if values := b.known(condition); values != nil {
		return slices.ContainsFunc(values, func(x float64) bool { return (x != 0) == when })
	}
	guarded := b.reads(condition)
	return !slices.ContainsFunc(b.reads(branch), func(s *statement) bool { return slices.Contains(guarded, s) })
}

// inverse returns where argument i of a call must lie, for the call to lie within an interval.
func (b *bounder) inverse(n *formula.Node, i int, within interval) interval {
	switch {
	case n.Is("sqrt"), n.Is("log"):
		return positive
	case n.Is("logit"):
		return interval{0, 1}
	case n.Is("neg"):
		return interval{-within.high, -within.low}
	case len(n.Args) != 2 || within == everywhere && !n.Is("^"):
		return everywhere
	}
	other := b.known(n.Args[1-i])
	switch {
	case n.Is("^"):
		if i == 0 && len(other) == 1 && other[0] != math.Round(other[0]) {
			return positive
		}
	case other != nil && (i == 0 || !n.Is("/")):
		return undo(n.Name, i, other, within)
	case (n.Is("*") || n.Is("/")) && within.low >= 0 && b.isPositive(n.Args[1-i]):
		return positive
	}
	return everywhere
}

// undo inverts arithmetic with known values. Of the rows' intervals it returns one that holds them all.
func undo(op string, i int, known []float64, within interval) interval {
	loosest := interval{math.Inf(1), math.Inf(-1)}
	for _, k := range known {
		low, high := within.low, within.high
		switch {
		case op == "+":
			low, high = low-k, high-k
		case op == "-" && i == 0:
			low, high = low+k, high+k
		case op == "-":
			low, high = k-low, k-high
		case op == "*" && k != 0:
			low, high = low/k, high/k
		case op == "/" && k != 0:
			low, high = low*k, high*k
		default:
			return everywhere
		}
		loosest = interval{min(loosest.low, low, high), max(loosest.high, low, high)}
	}
	return loosest
}

// isPositive reports whether an expression plainly lies above 0.
func (b *bounder) isPositive(root *formula.Node) bool {
	holds := true
	b.walk(root, func(n *formula.Node) bool {
		switch s, values := b.named(n), b.known(n); {
		case values != nil:
			holds = holds && slices.Min(values) > 0
		case s != nil && s.isUnknown():
			holds = holds && !s.family.Whole && b.support(s).low >= 0
		case n.Kind == formula.Index && b.named(n.Args[0]) != nil && b.named(n.Args[0]).isUnknown():
			holds = holds && b.isPositive(n.Args[0])
		case s != nil, n.Is("*"), n.Is("/"), n.Is("+"), n.Is("sqrt"):
			return true
		default:
			holds = holds && (n.Is("exp") || n.Is("inv_logit"))
		}
		return false
	})
	return holds
}
