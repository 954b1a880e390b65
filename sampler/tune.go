package sampler

import (
	"context"
	"math"
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/model"
)

// tune returns walkers that have done their burn-in and learnt a proposal from it.
// A hierarchy burns in again on a scale anchored by the first try, and the
// team that mixed better goes on.
func (r *run) tune(ctx context.Context) (*team, error) {
	var starts [][]float64
	if len(r.start) > 0 {
		var err error
		if starts, err = r.starts(ctx); err != nil {
			return nil, err
		}
	}
	s, err := r.newScout(r.held, model.Open)
	if err != nil {
		return nil, err
	}
	const leastToCompare = 100
	twice := s.height.Hierarchical() && r.burn >= leastToCompare
	if twice {
		r.total += r.burn * r.walkers
	}
	first, err := r.burnIn(ctx, model.Open, starts, nil)
	if err != nil || !twice {
		return first, err
	}
	var points, hints [][]float64
	for _, w := range first.walkers {
		points, hints = append(points, w.at), append(hints, w.own)
	}
	second, err := r.burnIn(ctx, s.height.Anchored(points), starts, hints)
	// Burn-in is too short to show a funnel far out in a tail, so a near tie goes to the anchored scale.
	if err == nil && 2*r.slowest(second) > r.slowest(first) {
		return second, nil
	}
	return first, ctx.Err() // a second try that failed still leaves the first
}

// slowest returns the lowest ESS of any unknown over the second half of burn-in.
func (r *run) slowest(t *team) float64 {
	least := math.Inf(1)
	for _, path := range t.chain.paths {
		if ess := t.chain.stretch(path, r.burn/2, r.burn).ESS(); ess < least {
			least = ess
		}
	}
	if math.IsInf(least, 1) {
		return 0
	}
	return least
}

// burnIn sets walkers out from the peaks, and between stretches of burn-in fits
// a new guess to where all of them have been.
func (r *run) burnIn(ctx context.Context, scale model.Scale, starts, hints [][]float64) (*team, error) {
	t, g, err := r.setOut(ctx, scale, starts, hints)
	if err != nil {
		return nil, err
	}
	l := learner{guess: g, leapRate: 0.5}
	g = g.withNet()
	for _, w := range t.walkers {
		m := newTunedMover(len(r.free))
		m.follow(g, l.leapRate, w.at)
		w.mover, l.movers = m, append(l.movers, m)
	}
	for _, percent := range []int{5, 15, 30, 50, 75, 100} {
		const leastSteps, pointsPerStretch = 20, 2000
		until := r.burn * percent / 100
		steps := until - t.walkers[0].taken
		if steps < leastSteps {
			continue
		}
		for _, m := range l.movers {
			m.learn(steps, min(steps, pointsPerStretch/r.walkers))
		}
		if err := r.advance(ctx, t.walkers, until); err != nil {
			return nil, err
		}
		l.study()
		g = l.guess.withNet()
		for i, m := range l.movers {
			m.follow(g, l.leapRate, t.walkers[i].at)
		}
	}
	return t, nil
}

// setOut returns walkers at their starts, and a first guess from the peaks.
// Hints are further points, on the unknowns' own scale, to look for peaks from.
func (r *run) setOut(ctx context.Context, scale model.Scale, starts, hints [][]float64) (*team, guess, error) {
	s, err := r.newScout(r.held, scale)
	if err != nil {
		return nil, nil, err
	}
	t, err := r.newTeam(scale)
	if err != nil {
		return nil, nil, err
	}
	for i, start := range starts {
		s.height.Locate(start)
		w := t.walkers[i]
		if w.stand(s.height.Point); math.IsInf(w.logHeight, -1) {
			return nil, nil, fault.In([]string{"start"}, "a tuned walker cannot start on the very edge of an unknown's range").
				Try("move the start inside")
		}
	}
	peaks, err := s.survey(ctx, slices.Concat(starts[:min(1, len(starts))], hints))
	if err != nil {
		return nil, nil, err
	}
	for i, w := range t.walkers[len(starts):] {
		w.stand(s.scatter(peaks[i%len(peaks)]))
	}
	return t, peaks, nil
}

// A learner pools what the walkers have seen.
type learner struct {
	movers   []*tunedMover
	guess    guess
	leapRate float64

	points [][]float64 // of the stretch before
	worth  float64
}

// study fits the guess to the last two stretches, and adds a bump while leaps
// are mostly refused and there are draws enough to place one.
func (l *learner) study() {
	var tried, accepted [moves]float64
	var points [][]float64
	for _, m := range l.movers {
		points = append(points, m.points...)
		for move := range moves {
			tried[move] += float64(m.tried[move])
			accepted[move] += float64(m.accepted[move])
		}
	}
	d := float64(len(points[0]))
	success := accepted[leap] / (tried[leap] + 1)
	// Roughly the independent draws that the moves amount to.
	worth := min(float64(len(points)), accepted[leap]/2+accepted[stroll]/d+1)
	both, bothWorth := slices.Concat(l.points, points), l.worth+worth
	l.points, l.worth = points, worth

	rounds := 1
	if success < 0.55 {
		rounds = 3
		if len(l.guess) < mostBumps && bothWorth > float64(len(l.guess)+1)*d*(d+3) {
			l.guess = l.guess.split(both)
		}
	}
	anchor := l.guess
	for range rounds {
		l.guess = l.guess.refit(both, bothWorth, anchor)
	}
	l.leapRate = max(0.15, min(0.8, 2*math.Sqrt(success)-0.2))
}
