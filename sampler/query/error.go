package query

import (
	"cmp"
	"math"
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/formula"
)

// Monte Carlo error is found in one way for every function. The draws of an
// estimate are cut into blocks, and whatever is computed from them is computed
// again from each block. A block's answer, drawn in towards the whole's by the
// root of their number, is a replica: what another seed might have given.
// Replicas pass through all later arithmetic. Their spread is a result's error,
// and a verdict on which they differ is too close to call.
const (
	blocks = 32
	// Replicas are spread this much wider than the error, so that the farthest
	// lies over three errors out.
	reach = 1.75
	// A comparison whose sides are this many errors apart is settled, whatever one replica says.
	decisive = 3.3
	// A shorter list of draws is spoken of for its own sake.
	leastDraws = 4 * blocks
)

var shrink = reach / math.Sqrt(blocks)

// A noise says how a function's answer varies from block to block.
type noise struct {
	// none is for a fact about this very run, such as its ESS.
	none bool
	// total is for an answer that grows with the number of draws.
	total bool
	// times widens the error of an answer that settles slower than by the root of their number.
	times float64
}

// An operation makes a value of others.
type operation func(args []Value) (Value, error)

func (v Value) uncertain() bool { return v.estimate || v.replicas != nil }

func (v Value) isDrawn() bool { return v.drawn }

// replicate applies an operation, and then applies it to each replica of its arguments.
func (s *Scope) replicate(n *formula.Node, args []Value, how noise, op operation) (Value, error) {
	v, err := op(args)
	if err != nil || v.nonFinite != nil || how.none || !slices.ContainsFunc(args, Value.uncertain) {
		return v, err
	}
	if v.group != nil {
		return s.replicateMembers(n, v, args, op), nil
	}
	ofDraws := slices.ContainsFunc(args, Value.isDrawn)
	if !ofDraws {
		if err := s.spend(n, blocks*len(v.Numbers)); err != nil {
			return v, err
		}
	}
	wholes, parts := make([]whole, len(args)), make([]Value, len(args))
	for i, arg := range args {
		if wholes[i].Value = arg; arg.drawn {
			wholes[i].pile = arg.Pile()
		}
	}
	replicas, failures := make([]Value, blocks), 0
	for b := range replicas {
		for i := range args {
			parts[i] = wholes[i].replica(b, ofDraws || v.drawn)
		}
		r, ok := attempt(op, parts)
		switch {
		case v.drawn && ok && !ofDraws:
			r = r.block(b)
			r.Numbers = slices.Clone(r.Numbers) // lets go of the other blocks
		case v.drawn && !ok:
			r.Numbers = nil
		case !ok && how.total:
			r = scalar(0)
		case !ok:
			r, failures = v, failures+1
		}
		replicas[b] = r
	}
	if ofDraws && !v.drawn {
		if failures > blocks*3/4 {
			return v, fault.At(n.At, "%s rests on too few of the draws to be trusted", n).Try("take more steps, or ask about something less rare")
		}
		drawIn(v, replicas, how, failures)
	}
	if v.replicas = replicas; !v.drawn && !v.unsettled() && v.exact == nil {
		v.replicas = nil
	}
	if v.unsettled() {
		v.wavers = waveringOf(n, args, v)
		if v.breadth = narrowest(args); !v.Truth && !ofDraws {
			v.footing = footingOf(n, args)
		}
	}
	return v, nil
}

// attempt applies an operation to a replica, which may lack what the whole has.
func attempt(op operation, args []Value) (Value, bool) {
	if slices.ContainsFunc(args, func(arg Value) bool { return len(arg.Numbers) == 0 && arg.group == nil }) {
		return Value{}, false
	}
	v, err := op(args)
	v.replicas = nil
	return v, err == nil && v.nonFinite == nil
}

// drawIn turns the answers of the blocks into replicas of v.
func drawIn(v Value, answers []Value, how noise, failures int) {
	factor, centre := shrink*cmp.Or(how.times, 1)*blocks/float64(blocks-failures), v.Numbers
	if how.total {
		factor, centre = factor*blocks, []float64{0}
		for _, answer := range answers {
			centre[0] += answer.Numbers[0] / blocks
		}
	}
	for b, answer := range answers {
		answers[b] = v.towards(answer.Numbers, centre, factor)
	}
}

// towards returns v moved by a multiple of the way from centre to numbers.
func (v Value) towards(numbers, centre []float64, factor float64) Value {
	v.Numbers, v.replicas, v.pile = slices.Clone(v.Numbers), nil, nil
	for i := range min(len(v.Numbers), len(numbers)) {
		v.Numbers[i] += float64(factor * (numbers[i] - centre[i]))
	}
	return v
}

// Error returns the Monte Carlo standard error of the ith number. It is 0 for
// draws themselves, and for whatever owes nothing to an estimate.
func (v Value) Error(i int) float64 {
	if v.drawn || v.exact != nil {
		return 0
	}
	sum := 0.0
	for _, r := range v.replicas {
		if i < len(r.Numbers) {
			sum += float64((r.Numbers[i] - v.Numbers[i]) * (r.Numbers[i] - v.Numbers[i]))
		}
	}
	return math.Sqrt(sum/(blocks-1)) / reach
}

// unsettled reports whether another seed might have given other numbers.
func (v Value) unsettled() bool {
	return !v.drawn && slices.ContainsFunc(v.replicas, func(r Value) bool { return !slices.Equal(r.Numbers, v.Numbers) })
}

// settle overrules the replicas of a comparison wherever its sides are decisively apart.
func (s *Scope) settle(n *formula.Node, verdict Value, sides []Value) (Value, error) {
	if !verdict.unsettled() || verdict.exact != nil || sides[0].Labels != nil {
		return verdict, nil
	}
	gap, err := s.operate(&formula.Node{Kind: formula.Call, At: n.At, Name: "-", Args: n.Args}, sides)
	for i, apart := range gap.Numbers {
		if math.Abs(apart) <= decisive*gap.Error(i) {
			continue
		}
		for _, r := range verdict.replicas {
			if i < len(r.Numbers) {
				r.Numbers[i] = verdict.Numbers[i]
			}
		}
	}
	return verdict, err
}
