package query

import (
	"math"
	"slices"
	"strings"

	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/stats"
)

// Walkers fall short in a tail that the data makes, or that several unknowns share, and
// then the draws look lighter than it is. A ridge follows one coordinate far out
// instead, with the others at their best, and weighs each stage by Laplace's method.
type ridge []stage

type stage struct {
	unknowns []float64
	mass     float64
}

const (
	ridgeShare = 0.01 // of the mass, at which a ridge sets out
	ridgeDepth = 30   // how far the log of the mass falls along it: to about 1e-15
	stageDepth = 2.0
	mostStages = 40
	// mostRidgeWork bounds the operations of one look along every coordinate, from each member of a group.
	mostRidgeWork = 2_000_000
)

// followed returns the ridges of the jth coordinate, one each way, or none if they would take too long.
func (t *terrain) followed(j int) []ridge {
	if t.ridges[j] != nil {
		return t.ridges[j]
	}
	names, work := t.chain.Names(), 0
	for _, name := range names {
		if name == names[j] || strings.HasPrefix(name, model.GroupOf(names[j])+"[") {
			work += len(names) * t.height.Work()
		}
	}
	if work > mostRidgeWork {
		return nil
	}
	const looked = 1 / ridgeShare
	points := seq.Of(looked, func(i int) []float64 { return t.locate(t.draw(i * len(t.chain.Pile(j).Values) / looked)) })
	points = slices.DeleteFunc(points, func(point []float64) bool { return slices.ContainsFunc(point, portable.NotFinite) })
	if len(points) < looked/2 {
		return nil
	}
	along := stats.NewPile(seq.Map(points, func(point []float64) float64 { return point[j] }), 1)
	for _, end := range []float64{0, 1} {
		start := points[slices.Index(along.Values, along.Quantile(end))]
		t.ridges[j] = append(t.ridges[j], t.follow(j, slices.Clone(start), along.Quantile(0.5)))
	}
	return t.ridges[j]
}

// follow moves the jth coordinate of a point away from a centre, in stages that each lose a like share of the mass.
func (t *terrain) follow(j int, point []float64, centre float64) (r ridge) {
	widths := slices.Repeat([]float64{0.1}, len(point))
	var first, last float64
	for step, total := 0.1, 0.0; len(r) < mostStages; point[j] = centre + float64((point[j]-centre)*portable.Exp(step)) {
		log := t.volume(j, point, widths) + portable.Log(math.Abs(point[j]-centre))
		if portable.NotFinite(log) {
			break
		} else if r == nil {
			first = log
		} else {
			step *= min(2, stageDepth/max(0, last-log))
		}
		// The others stand a little off their best, as in a draw: one that is 0 there may multiply this one.
		aside := seq.Of(len(point), func(k int) float64 { return point[k] + widths[k]/2 })
		aside[j], last = point[j], log
		t.height.At(aside)
		r = append(r, stage{t.height.Values(), step * portable.Exp(min(0, log-first))})
		if total += r[len(r)-1].mass; log < first-ridgeDepth {
			for i := range r {
				r[i].mass *= ridgeShare / total
			}
			return r
		}
	}
	return nil
}

// volume moves all coordinates but the jth to their best, and returns the log of the height times their widths.
func (t *terrain) volume(j int, point, widths []float64) float64 {
	const sweeps, enough = 8, 0.1
	log := t.height.At(point)
	for range sweeps {
		before := log
		for k := range point {
			if k != j {
				log = t.climb(k, point, &widths[k], log)
			}
		}
		if !(log > before+enough) {
			break
		}
	}
	for k, width := range widths {
		if k != j {
			log += portable.Log(width)
		}
	}
	return log
}

// climb moves the kth coordinate to its best from a log height, which it returns anew, and
// sets its width: the sd of the normal curve that falls as the height does.
func (t *terrain) climb(k int, point []float64, width *float64, log float64) float64 {
	const tries = 60
	moved := func(by float64) float64 {
		here := point[k]
		point[k] += by
		there := t.height.At(point)
		point[k] = here
		return there
	}
	for range tries {
		low, high := moved(-*width), moved(*width)
		switch fall := log - low + log - high; {
		case max(low, high) > log:
			point[k] += math.Copysign(*width, high-low)
			log, *width = max(low, high), *width*2
		case !(fall < 4):
			*width /= 3
		case fall < 0.25:
			*width *= 2
		default:
			by := *width * (high - low) / (2 * fall)
			if top := moved(by); top > log {
				point[k], log = point[k]+by, top
			}
			*width /= math.Sqrt(fall)
			return log
		}
	}
	return log
}

// A finding is what the ridges say of a moment.
type finding int

const (
	unsure finding = iota
	present
	absent
)

// moment looks along the ridges for the mean of a power of some draws' distance from a centre.
func (r *recipe) moment(draws []float64, centre float64, power int) finding {
	part := func(x float64) float64 {
		product := 1.0
		for range power {
			product *= math.Abs(x - centre)
		}
		return product
	}
	seen := 0.0
	for _, x := range draws {
		seen += part(x) / float64(len(draws))
	}
	found := present
	for _, t := range r.terrains(nil) {
		if len(t.height.Point)*t.height.Work() > mostRidgeWork {
			return unsure
		}
		for _, j := range r.movers(t) {
			ridges := t.followed(j)
			if ridges == nil || ridges[0] == nil || ridges[1] == nil {
				found = unsure
			}
			for _, stages := range ridges {
				var all, unseen, last float64
				for _, s := range stages {
					if x := r.at(t, s.unknowns); !math.IsNaN(x) {
						last = float64(s.mass * part(x))
					} else {
						last, found = 0, unsure
					}
					if all += last; s.mass*float64(len(draws)) < 1 {
						unseen += last
					}
				}
				// Either the sum has no end, or most of it lies where no draw has been.
				if last > 0.005*max(all, seen/100) || unseen > seen {
					return absent
				}
			}
		}
	}
	if r.has((*recipe).isWild) {
		return unsure
	}
	return found
}

// movers returns the coordinates of a terrain on which the recipe hangs.
func (r *recipe) movers(t *terrain) []int {
	points := seq.Map(t.samples[:4], t.locate)
	at := func(point []float64) float64 {
		t.height.At(point)
		return r.at(t, t.height.Values())
	}
	values := seq.Map(points, at)
	return slices.DeleteFunc(seq.Indices(len(points[0])), func(j int) bool {
		for i, point := range points {
			if at(slices.Replace(slices.Clone(point), j, j+1, point[j]+1)) != values[i] {
				return false
			}
		}
		return true
	})
}
