package pockets

import (
	"cmp"
	"math"
	"slices"

	"github.com/wander/wander/sampler/internal/matrix"
	"github.com/wander/wander/sampler/internal/mixture"
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/stats"
)

// A line is a scan along one coordinate, through a pocket.
type line struct {
	pocket mixture.Component
	along  int
	spots  []stats.Spot
}

// reach returns the length of the stretch about the pocket's centre that is within 1 of
// its top. For a normal curve that is nearly its area over its height.
func (l line) reach(top float64) float64 {
	low, _ := slices.BinarySearchFunc(l.spots, l.pocket.Centre[l.along], func(s stats.Spot, at float64) int { return cmp.Compare(s.At, at) })
	low = min(low, len(l.spots)-1)
	high := low
	for low > 0 && l.spots[low].Log > top-1 {
		low--
	}
	for high < len(l.spots)-1 && l.spots[high].Log > top-1 {
		high++
	}
	return max(0.75*(l.spots[high].At-l.spots[low].At), l.pocket.Width(l.along))
}

// addShoulders gives a component of its own to mass that lies on a line but
// outside every pocket: the broad slab under a spike, which has no peak to find.
func (s *search) addShoulders(lines []line) {
	const unexplained, leastShare = 3, 0.01
	for _, l := range lines {
		centre, i := l.pocket.Centre, l.along
		at, shares, scratch := slices.Clone(centre), make([]float64, len(s.pockets)), make([]float64, len(centre))
		top := s.log(centre)
		level := top - s.pockets.Weigh(centre, shares, scratch)
		reach := l.reach(top)
		var mass, first, second float64
		for k := 1; k < len(l.spots)-1; k++ {
			spot := l.spots[k]
			if at[i] = spot.At; math.Abs(spot.At-centre[i]) > 3*reach && spot.Log > top-40 &&
				spot.Log > level+s.pockets.Weigh(at, shares, scratch)+unexplained {
				part, offset := portable.Exp(spot.Log-top)*(l.spots[k+1].At-l.spots[k-1].At)/2, spot.At-centre[i]
				mass, first, second = mass+part, first+float64(part*offset), second+float64(part*offset*offset)
			}
		}
		logMass := l.pocket.LogWeight + portable.Log(mass/reach)
		if !(logMass > s.pockets[0].LogWeight+portable.Log(leastShare)) {
			continue
		}
		spread := matrix.NewTriangle(len(at))
		for row := range spread {
			if copy(spread[row], l.pocket.Spread[row]); row >= i {
				spread[row][i] = 0
			}
		}
		clear(spread[i])
		at[i], spread[i][i] = centre[i]+first/mass, cmp.Or(max(0, second/mass-float64(first/mass*(first/mass))), l.pocket.Spread[i][i])
		if shoulder, ok := mixture.NewComponent(at, spread); ok {
			shoulder.LogWeight = logMass
			s.insert(shoulder)
		}
	}
}
