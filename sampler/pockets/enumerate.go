package pockets

import (
	"cmp"
	"slices"
)

// enumerate tries every point of a core of whole numbers, if they are few, and climbs
// from the highest. Such pockets can be single points that no slope or line leads to.
func (s *search) enumerate() {
	const mostPoints = 100_000
	if len(s.core) < 2 || slices.Contains(s.kinds, continuous) {
		return
	}
	low, size, total := make([]float64, len(s.core)), make([]int, len(s.core)), 1
	s.log(s.pockets[0].Centre)
	for i, j := range s.core {
		from, to := s.height.Range(j)
		if (to-from+1)*float64(total) > float64(min(mostPoints, climbWork/s.cost())) {
			return
		}
		low[i], size[i] = from, int(to-from)+1
		total *= size[i]
	}
	point := func(n int) []float64 {
		at := slices.Clone(low)
		for i := range at {
			at[i], n = at[i]+float64(n%size[i]), n/size[i]
		}
		return at
	}
	logs, order := make([]float64, total), make([]int, total)
	for n := range total {
		logs[n], order[n] = s.log(point(n)), n
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(logs[b], logs[a]) })
	for _, n := range order[:min(total, mostPockets)] {
		if logs[n] > logs[order[0]]-negligible {
			s.climbFrom(point(n), nil)
		}
	}
}
