package figure

import (
	"math"
	"slices"

	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/internal/seq"
)

// A mesh is a function's values where the lines at us cross those at vs.
type mesh struct {
	us, vs []float64
	values [][]float64
	f      func(u, v float64) float64
}

func newMesh(us, vs []float64, f func(u, v float64) float64) mesh {
	values := seq.Of(len(us), func(i int) []float64 { return seq.Of(len(vs), func(j int) float64 { return f(us[i], vs[j]) }) })
	return mesh{us, vs, values, f}
}

// A node is a crossing of a mesh, or lies just outside it.
type node struct{ i, j int }

// A link joins a node over some level to a neighbour that is not, so an isoline crosses it.
type link struct{ in, out node }

// isolines returns the closed outlines of where f is at least level, by marching squares.
// Each keeps that region on its left, so that a hole is left unfilled.
func (m mesh) isolines(level float64) (outlines [][]chart.Point) {
	over := func(n node) bool { return m.has(n) && m.values[n.i][n.j] >= level }
	next, starts := map[link]link{}, []link{}
	for i := -1; i < len(m.us); i++ {
		for j := -1; j < len(m.vs); j++ {
			corners := [4]node{{i, j}, {i + 1, j}, {i + 1, j + 1}, {i, j + 1}}
			for k, corner := range corners {
				if !over(corner) || over(corners[(k+1)%4]) {
					continue
				}
				first := k // of the run of corners that are over
				for over(corners[(first+3)%4]) {
					first = (first + 3) % 4
				}
				from := link{corner, corners[(k+1)%4]}
				next[from], starts = link{corners[first], corners[(first+3)%4]}, append(starts, from)
			}
		}
	}
	for _, l := range starts {
		var outline []chart.Point
		for to, unused := next[l]; unused; to, unused = next[l] {
			delete(next, l)
			outline, l = append(outline, m.crossing(l, level)), to
		}
		if outline != nil {
			outlines = append(outlines, append(outline, outline[0]))
		}
	}
	return outlines
}

func (m mesh) has(n node) bool { return n.i >= 0 && n.i < len(m.us) && n.j >= 0 && n.j < len(m.vs) }

// crossing finds the level along a link by halving, which unlike interpolation also finds the edge of a cliff.
func (m mesh) crossing(l link, level float64) chart.Point {
	in := chart.At(m.us[l.in.i], m.vs[l.in.j])
	if !m.has(l.out) {
		return in
	}
	out := chart.At(m.us[l.out.i], m.vs[l.out.j])
	for range 6 {
		if half := chart.At((in[0]+out[0])/2, (in[1]+out[1])/2); m.f(half[0], half[1]) >= level {
			in = half
		} else {
			out = half
		}
	}
	return in
}

// simplified drops the points of a line that lie within a step across, or up, of the line through the rest (Douglas and Peucker).
func simplified(line []chart.Point, across, up float64) []chart.Point {
	if len(line) < 3 {
		return line
	}
	a, b := line[0], line[len(line)-1]
	dx, dy := (b[0]-a[0])/across, (b[1]-a[1])/up
	worst, farthest := 0, 1.0
	for i, p := range line {
		x, y := (p[0]-a[0])/across, (p[1]-a[1])/up
		along := min(max((x*dx+y*dy)/max(dx*dx+dy*dy, 1e-12), 0), 1)
		if distance := math.Hypot(x-along*dx, y-along*dy); distance > farthest {
			worst, farthest = i, distance
		}
	}
	if worst == 0 {
		return []chart.Point{a, b}
	}
	return slices.Concat(simplified(line[:worst+1], across, up), simplified(line[worst:], across, up)[1:])
}
