package pockets

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/internal/mixture"
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/rng"
	"github.com/wander/wander/sampler/walk"
)

// negligible is how far one log mass lies below another when it is not worth a walker.
const negligible = 10

const mostScattered = 32

// A Scout looks over the height, on an open scale, before any walker sets out.
type Scout struct {
	*walk.Plan
	Height *model.Height
	held   map[int]float64
	random rng.Stream
	footed bool          // some point has needed no mending
	mixed  *model.Height // nil until points need mending
}

// NewScout returns a scout of the height with some unknowns held.
func NewScout(p *walk.Plan, held map[int]float64, scale model.Scale) (*Scout, error) {
	height, err := p.Model.Height(held, scale)
	// Its stream is no walker's, so that walker 1 has the seed's own from the first draw.
	return &Scout{Plan: p, Height: height, held: held, random: rng.New("numpy", p.Seed, walk.MaxWalkers)}, err
}

// Starts returns each walker's start on the unknowns' own scale: as given, and
// scattered over the peaks where not given. A hand-set chain gives the same draws
// in every release, so the climbs and random numbers behind this must not change.
func Starts(ctx context.Context, p *walk.Plan) (starts [][]float64, err error) {
	if len(p.Start) == len(p.Free) {
		return seq.Map(p.Starts, func(start map[int]float64) []float64 { return p.Complete(start, nil) }), nil
	}
	if !p.Tuned() {
		if p, err = frozen(p); err != nil {
			return nil, err
		}
	}
	s, err := NewScout(p, p.HeldAnd(p.Start), model.Open)
	if err != nil {
		return nil, err
	}
	peaks, err := s.Survey(ctx, nil, mostScattered)
	if err != nil {
		return nil, err
	}
	for i, start := range p.Starts {
		s.Height.At(s.Scatter(peaks[i%len(peaks)]))
		starts = append(starts, p.Complete(start, s.Height.Values()))
	}
	return starts, nil
}

// frozen returns a plan whose height, and whose work, are the same in every release.
func frozen(p *walk.Plan) (*walk.Plan, error) {
	m, err := p.Model.Frozen()
	if err != nil {
		return nil, err
	}
	height, err := m.Height(p.Held, model.Open)
	if err != nil {
		return nil, err
	}
	p = p.On(m)
	p.Work = height.Work() + len(p.Free)
	return p, nil
}

// Survey climbs from the hints, then from scattered points, up to a number of climbs
// in all. It returns the peaks that hold some mass.
func (s *Scout) Survey(ctx context.Context, hints [][]float64, climbs int) (mixture.Mixture, error) {
	d, reach := len(s.Height.Point), 0.25
	for j := range s.Free {
		if s.Unknown(j).Whole {
			reach = 1 // the height is a staircase, and a short reach sees only one stair
		}
	}
	var peaks, pinched mixture.Mixture
	// A climb costs about d² heights a round, so big models get fewer.
	for i := range min(climbs, 2+4000/(d*(d+10)), 4+100_000/s.Work) {
		var from []float64
		if i < len(hints) {
			if s.Height.Locate(hints[i]); math.IsInf(s.Height.Log(), -1) {
				continue
			}
			from = slices.Clone(s.Height.Point)
		} else if from = s.footing(ctx); from == nil {
			break
		}
		c := newClimber(s.Height.At, from, reach)
		c.climb(ctx)
		if err := s.checkFalls(c); err != nil {
			return nil, err
		}
		switch b, ok := c.component(); {
		case !ok:
		case b.LogWeight < c.heaviest.LogWeight-negligible: // the climb went past the mass, up the neck of a funnel
			peaks = append(peaks, c.heaviest)
		case c.pinched() || b.Flattened():
			pinched = append(pinched, b)
		default:
			peaks = append(peaks, b)
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if peaks == nil {
		peaks = pinched
	}
	if peaks == nil {
		return nil, fault.In(nil, "no point was found at which the height is above zero").
			Try("check that the priors allow the data, or give a start at which they do")
	}
	return distinct(peaks), nil
}

// footing returns a random point with some height, or nil. It tries the bulk of
// the priors first, then ever wider and narrower, and the model's own numbers.
func (s *Scout) footing(ctx context.Context) []float64 {
	if s.mixed == nil {
		if point := s.try(ctx, 3000, func() {}); point != nil || s.footed {
			s.footed = true
			return point
		}
	}
	return s.try(ctx, 100, s.mend)
}

func (s *Scout) try(ctx context.Context, tries int, mend func()) []float64 {
	const easyTries = 20
	point := s.Height.Point
	var landmarks []float64
	for try := 0; try < tries && ctx.Err() == nil; try++ {
		if try == easyTries {
			landmarks = append(s.Model.Landmarks(), 0)
		}
		wildness := min(40, float64(max(0, try-easyTries))/20)
		for j := range point {
			point[j] = 1.5 * s.random.Normal() * portable.Exp(wildness*(s.random.Uniform()-0.3))
		}
		if try >= easyTries && try%2 == 0 {
			s.nearLandmarks(landmarks)
		}
		if mend(); !math.IsInf(s.Height.Log(), -1) {
			return slices.Clone(point)
		}
	}
	return nil
}

// nearLandmarks moves about half of the coordinates to where their unknowns are at a landmark.
func (s *Scout) nearLandmarks(landmarks []float64) {
	point := s.Height.Point
	before, own := slices.Clone(point), make([]float64, len(point))
	for j := range own {
		own[j] = landmarks[int(s.random.Uniform()*float64(len(landmarks)))]
	}
	s.Height.Locate(own)
	for j, u := range point {
		if !portable.Finite(u) || s.random.Uniform() < 0.5 {
			point[j] = before[j]
		}
	}
}

// checkFalls refuses a height that stays up however far an unknown goes.
func (s *Scout) checkFalls(c *climber) error {
	s.Height.At(c.at)
	for j, x := range s.Height.Values() {
		if math.Abs(x) > 1e150 || math.Abs(c.axes[j][j]) > 1e60 {
			return walk.Improper(s.Height.Names[j])
		}
	}
	return nil
}

// distinct keeps the heaviest of each cluster of peaks, unless it is negligible.
func distinct(peaks mixture.Mixture) mixture.Mixture {
	const mostPeaks = 6
	slices.SortStableFunc(peaks, func(a, b mixture.Component) int { return cmp.Compare(b.LogWeight, a.LogWeight) })
	var kept mixture.Mixture
	scratch := make([]float64, len(peaks[0].Centre))
	for _, b := range peaks {
		seen := slices.ContainsFunc(kept, func(k mixture.Component) bool { return k.Distance(b.Centre, scratch) < 4 })
		if !seen && b.LogWeight >= peaks[0].LogWeight-negligible && len(kept) < mostPeaks {
			kept = append(kept, b)
		}
	}
	kept.Normalise()
	return kept
}

// Scatter returns a point with some height, drawn wider than a peak so that
// walkers that agree later have had the chance not to.
func (s *Scout) Scatter(peak mixture.Component) []float64 {
	point, scratch := make([]float64, len(peak.Centre)), make([]float64, len(peak.Centre))
	floor := s.Height.At(peak.Centre) - float64(20+4*len(point))
	for size := 2.0; size > 0.01; size *= 0.9 {
		if peak.Around(s.random, peak.Centre, size, point, scratch); s.Height.At(point) > floor {
			return point
		}
	}
	return peak.Centre
}
