package pockets

import (
	"math"

	"github.com/wander/wander/sampler/model"
)

// mend moves each whole number of the scout's point that is impossible to its lowest
// possible value. Among hundreds of labels, as of the sites that a species occupies,
// chance alone never sets all those that the data leaves no choice in.
func (s *Scout) mend() {
	const mostValues = 1000
	if s.mixed == nil {
		s.mixed, _ = s.Model.Height(s.held, model.Mixed) // it has been built on another scale
	}
	s.Height.Log()
	own, point := s.Height.Values(), s.mixed.Point
	s.mixed.Locate(own)
	for _, b := range s.mixed.Blocks() {
		logs := make([]float64, len(b.Coords))
		b.Prepare()
		for value, moved := 0.0, b.Whole; moved && value < mostValues; value++ {
			b.Log(logs)
			moved = false
			for k, j := range b.Coords {
				if low, high := b.Range(k); math.IsInf(logs[k], -1) && low+value <= high {
					point[j], moved = low+value, true
				}
			}
		}
	}
	s.mixed.Log()
	s.mixed.Own(own)
	s.Height.Locate(own)
}
