package query

import (
	"math"
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/stats"
)

// The moments that a function may rest on.
const (
	needsMean = 1
	needsSD   = 2
)

var momentNames = map[int]string{needsMean: "mean", needsSD: "sd"}

// checkTails refuses the ith argument of a function that rests on a moment which it lacks.
func checkTails(n *formula.Node, i int, x Value, power int) error {
	switch {
	case x.hasMoment(power):
		return nil
	case x.Weights != nil:
		return fault.At(n.At, "%s has such heavy tails that it has no %s that can be computed", n.Args[i], momentNames[power]).Try("use median or width")
	}
	return heavyTails(n, i, power)
}

func heavyTails(n *formula.Node, i, power int) error {
	return fault.At(n.At, "%s has such heavy tails that it has no %s that draws can find", n.Args[i], momentNames[power]).
		Try("use median(%s) for its middle, and width(%[1]s, 0.9) for its spread", n.Args[i])
}

// checkRanks refuses a quantile or a range that lies so far out in a long tail that not even
// its first digit is known. Short of that it doubles the error: walkers go there in a few long
// trips, and a run that has missed them finds both the quantile and its error too small.
func checkRanks(n *formula.Node, args []Value, v Value) error {
	const far = 3 // in widths of the middle half
	x := args[0]
	if !x.estimate || x.Whole() {
		return nil
	}
	quartiles := x.Quantiles(0.25, 0.5, 0.75)
	middle := quartiles[2] - quartiles[0]
	for i, y := range v.Numbers {
		distance, sides := math.Abs(y-quartiles[1]), 1.0
		if n.Is("width") {
			distance, sides = y, 2
			_, y = x.Central(args[1].Numbers[0])
		}
		// A handful of draws beyond it cannot show even its error.
		unseen := distance > 20*middle && (0.5-math.Abs(x.Pile().Share(y)-0.5))*float64(len(x.Numbers)) < blocks
		if unseen || v.Error(i) > max(middle, distance/6) {
			return fault.At(n.At, "%s has too few draws that far out in its long tail to give even one digit", n.Args[0]).
				Try("ask for a level nearer the middle, or take more steps")
		}
		for _, r := range v.replicas {
			if distance > sides*far*middle {
				r.Numbers[i] += r.Numbers[i] - v.Numbers[i]
			}
		}
	}
	return nil
}

// hasMoment reports whether the mean of a power of v exists. The model decides if
// it can. Otherwise the draws do: a tail of Pareto shape k has the powers below
// 1/k. Three readings of k must agree that it is too high,
// since each is misled by some sound pile: Hill's by skew, the fitted one
// by noise, and both by a long tail that ends.
func (v Value) hasMoment(power int) bool {
	if v.Weights != nil {
		return v.exactHasMoment(float64(power))
	}
	if !v.estimate || v.Truth {
		return true
	} else if !hasOutliers(v.Numbers) {
		return !v.fallsShort(power)
	}
	if v.exactly != nil {
		if exact, err := v.exactly(); err == nil && exact.Weights != nil && exact.nonFinite == nil && !exact.discrete() {
			return exact.exactHasMoment(float64(power))
		}
	}
	centre, limit := v.Pile().Quantile(0.5), 1/float64(power)
	if r := v.written(); r != nil {
		if found := r.moment(v.Numbers, centre, power); found != unsure {
			return found == present
		} else if r.has((*recipe).isPole) { // no mean is to be expected, so less evidence will do
			limit = min(limit, 0.5)
		}
	}
	if near := hill(v.Numbers, centre); near < 0.8*limit || farShape(v, centre) < max(0.45*limit, near/4) {
		return true
	}
	k, se := v.Pile().ParetoK()
	return !(k-1.5*se > 0.1+limit/2)
}

// fallsShort reports whether an unknown lacks a moment although its draws look light. That takes a
// hierarchy of few groups, whose walkers can miss all of the tail where the groups' spread is large.
func (v Value) fallsShort(power int) bool {
	const few = 10 // unknowns
	if v.chain == nil || len(v.chain.Names()) > few || !slices.Contains(v.chain.Names(), v.Of.Name) {
		return false
	}
	grouped := slices.ContainsFunc(v.chain.Model().Unknowns(), func(u model.Unknown) bool { return u.Name != u.Group })
	return grouped && v.written() != nil && v.written().moment(v.Numbers, v.Pile().Quantile(0.5), power) == absent
}

// hasOutliers is a quick test that most light tails fail.
func hasOutliers(draws []float64) bool {
	const usual = 10 // a normal's farthest draw lies about 6 mean distances out
	mean, sum, farthest := stats.Mean(draws), 0.0, 0.0
	for _, x := range draws {
		distance := math.Abs(x - mean)
		if sum += distance; distance > farthest {
			farthest = distance
		}
	}
	return farthest > usual*sum/float64(len(draws))
}

// hill is Hill's (1975) estimate of k, from how far the farthest draws lie from the centre.
func hill(draws []float64, centre float64) float64 {
	const most = 1 << 18
	var distances []float64
	for i := 0; i < len(draws); i += 1 + len(draws)/most {
		if draws[i] != centre {
			distances = append(distances, math.Abs(draws[i]-centre))
		}
	}
	if len(distances) < leastDraws {
		return 0
	}
	threshold := stats.NewPile(distances, 1).Quantile(1 - 3/math.Sqrt(float64(len(distances))))
	sum, n := 0.0, 0
	for _, d := range distances {
		if d >= threshold {
			sum, n = sum+portable.Log(d/threshold), n+1
		}
	}
	return sum / float64(n)
}

// farShape estimates k at the very end of the tail. The log of each block's farthest
// distance has a Gumbel distribution, whose upper half lies 1.18 k above its median.
func farShape(v Value, centre float64) float64 {
	var logs []float64
	for block := range slices.Chunk(v.Numbers, len(v.Numbers)/blocks+1) {
		if d := max(slices.Max(block)-centre, centre-slices.Min(block)); d > 0 {
			logs = append(logs, portable.Log(d))
		}
	}
	if len(logs) < blocks/2 {
		return 0
	}
	slices.Sort(logs)
	return (stats.Mean(logs[len(logs)/2:]) - logs[len(logs)/2-1]) / 1.18
}
