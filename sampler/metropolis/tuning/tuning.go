// Package tuning learns a Metropolis proposal during burn-in. It finds the modes,
// fits a mixture of Student t's to them and then to the draws, and proposes
// from that mixture or by a random walk in its shape.
package tuning

import (
	"context"
	"math"
	"slices"

	"github.com/wander/wander/sampler/draws"
	"github.com/wander/wander/sampler/internal/mixture"
	"github.com/wander/wander/sampler/metropolis"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/pockets"
	"github.com/wander/wander/sampler/walk"
)

// WarmUp returns walkers that have done their burn-in and learnt a proposal from it.
// A hierarchy burns in again on a scale anchored by the first try, and the
// team that mixed better goes on.
func WarmUp(ctx context.Context, r *walk.Run, found *pockets.Map) (*walk.Team, error) {
	var starts [][]float64
	if len(r.Start) > 0 {
		var err error
		if starts, err = pockets.Starts(ctx, r.Plan); err != nil {
			return nil, err
		}
	}
	s, err := pockets.NewScout(r.Plan, r.Held, model.Open)
	if err != nil {
		return nil, err
	}
	const leastToCompare = 100
	twice := s.Height.Hierarchical() && r.Burn >= leastToCompare
	if twice {
		r.Expect(r.Burn * r.Walkers)
	}
	first, walkers, err := burnIn(ctx, r, found, model.Open, starts, found.Starts())
	if err != nil || !twice {
		return first, err
	}
	var points, hints [][]float64
	for _, w := range walkers {
		points, hints = append(points, w.Point), append(hints, w.At())
	}
	second, _, err := burnIn(ctx, r, found, s.Height.Anchored(points), starts, hints)
	// Burn-in is too short to show a funnel far out in a tail, so a near tie goes to the anchored scale.
	if err == nil && 2*slowest(second.Draws) > slowest(first.Draws) {
		return second, nil
	}
	return first, ctx.Err() // a second try that failed still leaves the first
}

// slowest returns the lowest ESS of any unknown over the second half of burn-in.
func slowest(t *draws.Table) float64 {
	least := math.Inf(1)
	for j := range t.Names() {
		if ess := t.Stretch(j, t.Burn/2, t.Burn).ESS(); ess < least {
			least = ess
		}
	}
	if math.IsInf(least, 1) {
		return 0
	}
	return least
}

// burnIn sets walkers out from the peaks, and between stretches of burn-in fits
// a new mixture to where all of them have been.
func burnIn(ctx context.Context, r *walk.Run, found *pockets.Map, scale model.Scale, starts, hints [][]float64) (*walk.Team, []*metropolis.Kernel, error) {
	walkers, g, err := setOut(ctx, r.Plan, found, scale, starts, hints)
	if err != nil {
		return nil, nil, err
	}
	t := walk.NewTeam(r, walkers)
	l := learner{mixture: g, independentRate: 0.5}
	g = g.Defensive()
	for _, w := range walkers {
		m := newProposer(len(r.Free))
		m.follow(g, l.independentRate, w.Point)
		w.Proposer, w.Settle, l.proposers = m, m.settle, append(l.proposers, m)
	}
	for _, percent := range []int{5, 15, 30, 50, 75, 100} {
		const leastSteps, pointsPerStretch = 20, 2000
		until := r.Burn * percent / 100
		steps := until - t.Taken()
		if steps < leastSteps {
			continue
		}
		for _, m := range l.proposers {
			m.learn(steps, min(steps, pointsPerStretch/r.Walkers))
		}
		if err := t.Advance(ctx, until); err != nil {
			return nil, nil, err
		}
		l.study()
		g = l.mixture.Defensive()
		for i, m := range l.proposers {
			m.follow(g, l.independentRate, walkers[i].Point)
		}
	}
	return t, walkers, nil
}

// setOut returns walkers at their starts, and a first mixture from the peaks.
// Hints are further points, on the unknowns' own scale, to look for peaks from.
func setOut(ctx context.Context, p *walk.Plan, found *pockets.Map, scale model.Scale, starts, hints [][]float64) ([]*metropolis.Kernel, mixture.Mixture, error) {
	s, err := pockets.NewScout(p, p.Held, scale)
	if err != nil {
		return nil, nil, err
	}
	walkers, err := metropolis.New(p, scale)
	if err != nil {
		return nil, nil, err
	}
	for i, start := range starts {
		s.Height.Locate(start)
		w := walkers[i]
		if math.IsInf(w.Stand(s.Height.Point), -1) {
			return nil, nil, walk.StartOnEdge()
		}
	}
	if outline := found.Outline(s.Height); outline != nil {
		for i, start := range found.Starts()[len(starts):] {
			s.Height.Locate(start)
			walkers[i].Stand(s.Height.Point)
		}
		return walkers, outline, nil
	}
	peaks, err := s.Survey(ctx, slices.Concat(hints, starts[:min(1, len(starts))]), found.Climbs())
	if err != nil {
		return nil, nil, err
	}
	for i, w := range walkers[len(starts):] {
		w.Stand(s.Scatter(peaks[i%len(peaks)]))
	}
	return walkers, peaks, nil
}

// A learner pools what the walkers have seen.
type learner struct {
	proposers       []*proposer
	mixture         mixture.Mixture
	independentRate float64

	points [][]float64 // of the stretch before
	worth  float64
}

// study fits the mixture to the last two stretches, and adds a component while independent
// proposals are mostly refused and there are draws enough to place one.
func (l *learner) study() {
	var tried, accepted [moves]float64
	var points [][]float64
	for _, m := range l.proposers {
		points = append(points, m.points...)
		for move := range moves {
			tried[move] += float64(m.tried[move])
			accepted[move] += float64(m.accepted[move])
		}
	}
	d := float64(len(points[0]))
	success := accepted[independent] / (tried[independent] + 1)
	// Roughly the independent draws that the moves amount to.
	worth := min(float64(len(points)), accepted[independent]/2+accepted[randomWalk]/d+1)
	both, bothWorth := slices.Concat(l.points, points), l.worth+worth
	l.points, l.worth = points, worth

	const mostComponents = 8
	rounds := 1
	if success < 0.55 {
		rounds = 3
		if len(l.mixture) < mostComponents && bothWorth > float64(len(l.mixture)+1)*d*(d+3) {
			l.mixture = l.mixture.Split(both)
		}
	}
	anchor := l.mixture
	for range rounds {
		l.mixture = l.mixture.Refit(both, bothWorth, anchor)
	}
	l.independentRate = max(0.15, min(0.8, 2*math.Sqrt(success)-0.2))
}
