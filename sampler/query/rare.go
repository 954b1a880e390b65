package query

import (
	"cmp"
	"math"
	"slices"

	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/stats"
)

// Blocks cannot show the error of an event that few of them met, or none. Its
// replicas are spread over Wilson's (1927) score interval instead.
const (
	handful = 16      // effective draws on the rarer side
	glimpse = 1 << 14 // draws that are enough to tell how slowly they move
	vague   = 0.03    // an error this large, in a share or as a part of a larger number
)

// A footing says how a result hangs on an event that a handful of draws met, or none.
type footing int

const (
	firm   footing = iota
	sparse         // it does, but its error says enough
	shaky          // the draws are few in all, or their share is magnified, as by dividing by it
)

// footingOf returns the footing of what n makes of some results.
func footingOf(n *formula.Node, args []Value) (worst footing) {
	for i, arg := range args {
		if arg.footing > firm && (n.Is("/") && i == 1 || n.Is("log") || n.Is("logit") || n.Is("^") || n.Is("pow")) {
			return shaky
		}
		worst = max(worst, arg.footing)
	}
	return worst
}

// comparedBy returns the first draws of what a condition on args is about.
func comparedBy(args []Value) (compared [][]float64) {
	for _, arg := range args {
		if arg.estimate && arg.Truth {
			compared = append(compared, arg.compared[:min(4, len(arg.compared))]...)
		} else if arg.estimate && !arg.scratch { // which the verdicts have overwritten
			compared = append(compared, head(arg.Numbers))
		}
	}
	return compared
}

func head(draws []float64) []float64 { return slices.Clone(draws[:min(len(draws), glimpse)]) }

// efficiency returns what one draw of a condition is worth, going by what it compares.
func (v Value) efficiency() float64 {
	compared, least := v.compared, 1.0
	if compared == nil && v.chain != nil {
		compared = [][]float64{head(v.chain.Pile(0).Values)}
	}
	for _, draws := range compared {
		if worth := stats.NewPile(draws, 1).MeanESS() / float64(len(draws)); worth < least {
			least = worth
		}
	}
	return least
}

// widenRare gives v, if it is the share or the count of the condition x, the
// error that a handful of draws on one side leaves.
func widenRare(n *formula.Node, x, v Value) Value {
	total := n.Is("count") || n.Is("sum")
	if !x.estimate || !n.Is("share") && (!x.Truth || !total && !n.Is("mean")) {
		return v
	}
	draws, sign, scale := float64(len(x.Numbers)), 1.0, 1.0
	rare := x.Mean()
	if rare > 0.5 {
		rare, sign = 1-rare, -1
	}
	if rare == 0 && x.certain() {
		return v
	} else if total {
		scale = draws
	}
	worth, se := draws, v.Error(0)/scale
	if rare == 0 {
		worth *= x.efficiency()
	} else if se > 0 {
		worth = min(worth, rare*(1-rare)/(se*se))
	}
	if rare*worth >= handful || total && sign < 0 && rare > 0 {
		return v
	}
	plain := v.towards(nil, nil, 0)
	if v.replicas == nil {
		v.replicas = slices.Repeat([]Value{plain}, blocks)
	}
	// The blocks keep their order, so that the result still moves with others of the same draws.
	order := seq.Indices(blocks)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(sign*v.replicas[a].Numbers[0], sign*v.replicas[b].Numbers[0]) })
	for rank, b := range order {
		from := plain
		if rare == 0 { // the number of draws may have an error of its own
			from = v.replicas[b]
		}
		z := 6*float64(rank)/(blocks-1) - 3
		v.replicas[b] = from.towards([]float64{wilson(rare, worth, z)}, []float64{rare}, sign*scale)
	}
	if v.footing = sparse; !total && v.Error(0) > vague {
		v.footing = shaky
	}
	return v
}

// wilson returns the chance from which a share of n draws lies z errors below.
func wilson(share, n, z float64) float64 {
	half := z * z / (2 * n)
	root := math.Sqrt(float64(2*half*share*(1-share)) + float64(half*half))
	return max(0, share+half+math.Copysign(root, z)) / (1 + float64(2*half))
}

// Tally reports whether v counts a handful of draws, which is plain to see in the pile.
func (v Value) Tally() bool { return v.footing == sparse && v.Counted && v.Whole() }
