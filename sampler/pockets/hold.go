package pockets

import (
	"cmp"
	"math"
	"slices"

	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/draws"
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/stats"
)

// A Gap is a range of one unknown in which a chain has far too few of its draws.
type Gap struct {
	Name      string
	Low, High float64 // above the one and at most the other; either may be infinite
	Got, Want float64 // shares
}

// A weighted draw is one of an importance sample.
type weighted struct {
	own   []float64 // by coordinate of the core
	share float64
}

// Missed holds a chain against an importance sample from the map, and returns the
// widest gap that chance cannot explain, or nil. It looks only for mass that the
// chain lacks, since the sample may itself lack a far tail.
func (m *Map) Missed(chain *draws.Table) (widest *Gap) {
	// Tuned walkers that were set down in the only pocket have nothing to miss.
	if m.pockets == nil || !m.Several() && m.plan.Tuned() && len(m.plan.Start) == 0 {
		return nil
	}
	p, sample := m.terrain(), slices.Clone(m.sample())
	// Groups that are integrated out one at a time leave the sample narrower than the truth.
	slack := 2.0
	if len(p.groups) > 1 {
		slack = 20
	}
	for i, j := range p.core {
		slices.SortFunc(sample, func(a, b weighted) int { return cmp.Compare(a.own[i], b.own[i]) })
		pile := chain.Pile(j)
		worth := min(pile.ESS(), pile.TailESS())
		if math.IsNaN(worth) { // it never changed, so take the chain for as good as any that passes
			worth = 100 * float64(chain.Walkers)
		}
		for _, r := range ranges(sample, i) {
			gap := Gap{Name: chain.Names()[j], Low: r[0], High: r[1], Got: pile.Share(r[1]) - pile.Share(r[0])}
			var se float64
			gap.Want, se = share(sample, func(w weighted) bool { return w.own[i] > gap.Low && w.own[i] <= gap.High })
			if gap.beyondChance(se, worth, slack) && (widest == nil || gap.Want-gap.Got > widest.Want-widest.Got) {
				widest = &gap
			}
		}
	}
	return widest
}

// beyondChance allows for the sample's error, for its being too high by a factor of
// slack, and for a chain worth only so many draws.
func (g Gap) beyondChance(se, worth, slack float64) bool {
	const errors = 4
	least := g.Want - errors*se
	floor := least / slack
	return least > 0 && (g.Got == 0 && least*worth > 12 || g.Got < floor-errors*math.Sqrt(floor*(1-floor)/worth))
}

func (p *proposer) sample() (sample []weighted) {
	const least, most = 400, 3000
	var logs []float64
	for n, spent := 0, 0; n < least || n < most && spent < climbWork/2; n++ {
		if log := p.propose(); portable.Finite(log) {
			own := seq.Map(p.core, p.height.Value)
			sample, logs = append(sample, weighted{own: own}), append(logs, log)
		}
		spent += p.spent
	}
	if logs == nil {
		return nil
	}
	stats.Softmax(logs)
	if slices.Max(logs) > 0.05 { // so few draws hold the weight that their error is unknown too
		return nil
	}
	for n, share := range logs {
		sample[n].share = share
	}
	return sample
}

// ranges returns the tails and the stretches between some quantiles of a sorted sample.
func ranges(sample []weighted, i int) (all [][2]float64) {
	cuts := []float64{0.003, 0.01, 0.03, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.97, 0.99, 0.997}
	below, last := 0.0, math.Inf(-1)
	for _, w := range sample {
		below += w.share
		for ; len(cuts) > 0 && below >= cuts[0]; cuts = cuts[1:] {
			if x := w.own[i]; x > last {
				all, last = append(all, [2]float64{math.Inf(-1), x}, [2]float64{x, math.Inf(1)}, [2]float64{last, x}), x
			}
		}
	}
	return all
}

// share returns the share of the sample for which a condition holds, and its standard error.
func share(sample []weighted, holds func(weighted) bool) (share, se float64) {
	var inside, outside float64 // squared shares
	for _, w := range sample {
		if holds(w) {
			share, inside = share+w.share, inside+float64(w.share*w.share)
		} else {
			outside += float64(w.share * w.share)
		}
	}
	return share, math.Sqrt(float64(inside*(1-share)*(1-share)) + float64(outside*share*share))
}
