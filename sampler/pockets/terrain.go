package pockets

import (
	"math"
	"slices"

	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/rng"
)

// A terrain is the height over a model's few leading unknowns, its core, with the
// members of large groups integrated out. That keeps the search small, and rids
// it of the funnel of a hierarchy, whose top is nowhere near its mass.
//
// Its coordinates are those of [model.Mixed]. A whole number is the nearest one.
type terrain struct {
	height *model.Height
	core   []int  // coordinates of the height
	kinds  []kind // of each of those
	groups []group
	// spent counts operations. Past mostWork the terrain has no height anywhere,
	// which ends whatever is under way.
	spent int
}

type kind int

const (
	continuous kind = iota
	count           // a whole number of many values, climbed like a staircase
	choice          // a whole number of few values, each of which may be another pocket
)

const (
	mostChoices = 8
	// mostInCore is the size of a group above which it is integrated out.
	mostInCore = 6
	mostWork   = 5_000_000_000
	// overhead is what any height costs, in operations, however small its model.
	overhead = 40
)

// A group is members that are independent of one another, given all else.
type group interface {
	// settle finds the members' conditional distribution, or one like it. It leaves
	// each at its likeliest, and returns the log of how much more mass there is
	// than at that one point, with the number of passes over the rows that it took.
	settle() (logVolume float64, passes int)
	// draw puts the members at a draw from that distribution.
	draw(random rng.Stream)
	// logDensity returns its log density where the members stand.
	logDensity() float64
}

func (m *Map) terrain() *terrain {
	height, _ := m.plan.Model.Height(m.plan.Held, model.Mixed) // making the plan has checked it
	t := &terrain{height: height}
	height.Log()
	blocks := height.Blocks()
	values := func(j int) float64 { low, high := height.Range(j); return high - low + 1 }
	smallCounts := func(b *model.Block) bool { // such as the animals behind those that were seen
		low, _ := height.Range(b.Coords[0])
		return low >= 0 && !slices.ContainsFunc(m.plan.Model.Observations(), func(x float64) bool { return x > mostCounted/6 })
	}
	// Labels that outnumber all else are summed. Beside them, other groups stay in the core.
	// A group too large for any core goes out regardless, since a rough search is better than none.
	labels := slices.IndexFunc(blocks, func(b *model.Block) bool {
		return b.Whole && len(b.Coords) > max(mostInCore, min(mostCurved, len(height.Point)/2)) && (values(b.Coords[0]) <= mostLabels || smallCounts(b))
	})
	for i, b := range blocks {
		// A loose group is kept in view, if there is room, to see whether it runs away.
		loose := slices.Contains(m.shape.Loose, b.Coords[0]) && len(height.Point) <= mostCurved
		// Members whose conditionals are sure to have one mode are better out, however few.
		large := len(b.Coords) > mostInCore || len(b.Coords) > 1 && m.shape.Kind == model.Scaled && !slices.Contains(m.shape.Scales, b.Coords[0])
		switch {
		case i == labels:
			t.groups = append(t.groups, newLabels(height, b))
		case (labels < 0 || len(b.Coords) > mostCurved) && !b.Whole && large && !loose && (len(blocks) > 1 || len(b.Coords) > mostCurved):
			t.groups = append(t.groups, newMembers(height, b))
		default:
			for _, j := range b.Coords {
				k := continuous
				if b.Whole && values(j) <= mostChoices {
					k = choice
				} else if b.Whole {
					k = count
				}
				t.core, t.kinds = append(t.core, j), append(t.kinds, k)
			}
		}
	}
	return t
}

// cost returns the operations in one pass over the height.
func (t *terrain) cost() int { return t.height.Work() + len(t.height.Point) + overhead }

func (t *terrain) exhausted() bool { return t.spent > mostWork }

// unsettled returns the log height at a point of the core, with every member where its prior has it.
func (t *terrain) unsettled(at []float64) float64 {
	t.place(at)
	t.spent += t.cost()
	return t.height.Log()
}

func (t *terrain) place(at []float64) {
	if t.groups != nil {
		clear(t.height.Point)
	}
	for i, j := range t.core {
		if t.height.Point[j] = at[i]; t.kinds[i] != continuous {
			t.height.Point[j] = math.Round(at[i])
		}
	}
}

// log returns the log mass at a point of the core. It depends on that point alone,
// as a jump needs it to.
func (t *terrain) log(at []float64) float64 {
	if t.exhausted() {
		return math.Inf(-1)
	}
	t.place(at)
	volume := 0.0
	for range min(2, len(t.groups)) { // groups that depend on each other get a second turn
		volume = 0
		for _, g := range t.groups {
			logVolume, passes := g.settle()
			volume, t.spent = volume+logVolume, t.spent+passes*t.cost()
		}
	}
	t.spent += t.cost()
	if log := t.height.Log() + volume; portable.Finite(log) {
		return log
	}
	return math.Inf(-1)
}

// draw fills in the members at random, at a point of the core, and returns [terrain.logWeight].
func (t *terrain) draw(random rng.Stream, at []float64) float64 {
	if math.IsInf(t.log(at), -1) {
		return math.Inf(-1)
	}
	for _, g := range t.groups {
		g.draw(random)
	}
	return t.logWeight()
}

// logWeight returns the true log height where the terrain stands, less the log
// density with which [terrain.draw] would have put the members there.
func (t *terrain) logWeight() float64 {
	log := t.height.Log()
	for _, g := range t.groups {
		log -= g.logDensity()
	}
	return log
}

// locate returns the point of the core at which the unknowns have given values.
func (t *terrain) locate(own []float64) []float64 {
	t.height.Locate(own)
	return seq.Pick(t.height.Point, t.core)
}

// sameChoices reports whether two points agree in every choice.
func (t *terrain) sameChoices(a, b []float64) bool {
	for i, k := range t.kinds {
		if k == choice && math.Round(a[i]) != math.Round(b[i]) {
			return false
		}
	}
	return true
}

// bounded reports whether a coordinate is stretched by a log or a logit.
func (t *terrain) bounded(i int) bool {
	low, high := t.height.Range(t.core[i])
	return t.kinds[i] == continuous && !(math.IsInf(low, 0) && math.IsInf(high, 0))
}
