package query

import (
	"maps"
	"math"
	"slices"
)

// Chains with one seed read one stream of random numbers, so their draws move
// together. Before draws of different chains meet, each chain's are therefore
// turned round by a share of their length that is the chain's own.
//
// A turn is 1 more than that share. It is 0 for what is never turned, and
// turned for what has been.
const turned = -1

// turn spaces the chains by the golden ratio, so that no round number of steps lines two up again.
func (s *Scope) turn(chain string) float64 {
	rank := slices.Index(slices.Sorted(maps.Keys(s.Chains)), chain)
	return 1 + math.Mod(float64(rank)*math.Phi, 1)
}

// Pair lines up two values. If they are draws of different chains, it makes them
// independent and of one length; anything else it leaves alone.
func Pair(x, y Value) (Value, Value) {
	both := paired([]Value{x, y})
	return both[0], both[1]
}

func paired(args []Value) []Value {
	length, first, differ := math.MaxInt, 0.0, false
	for _, arg := range args {
		if arg.turn == 0 {
			continue
		}
		if first == 0 {
			first = arg.turn
		}
		length, differ = min(length, len(arg.Numbers)), differ || arg.turn != first || arg.turn == turned
	}
	if !differ {
		return args
	}
	args = slices.Clone(args)
	for i, arg := range args {
		if arg.turn == 0 {
			continue
		}
		if by := int((arg.turn - 1) * float64(len(arg.Numbers))); by > 0 {
			arg.Numbers = slices.Concat(arg.Numbers[by:], arg.Numbers[:by])
		}
		arg.Numbers, arg.turn, arg.walkers, arg.pile = arg.Numbers[:length], turned, 1, nil
		args[i] = arg
	}
	return args
}
