package stats

import (
	"math"
	"slices"
	"sort"

	"github.com/wander/wander/sampler/internal/portable"
)

// An Area is the area under a curve, cut into panels on each of which a
// five-point Gauss-Legendre rule is accurate.
type Area struct {
	log    func(float64) float64
	unit   float64 // the log of the unit in which masses are kept
	total  float64
	panels []panel
	budget int
}

type panel struct {
	low, high float64
	masses    [5]float64
	below     float64
}

func (p *panel) mass() float64 { return Sum(p.masses[:]) }

// place maps [-1, 1] onto the panel.
func (p *panel) place(t float64) float64 { return p.low + float64((p.high-p.low)*((t+1)/2)) }

var (
	gaussPlaces  = [5]float64{-0.906179845938664, -0.5384693101056831, 0, 0.5384693101056831, 0.906179845938664}
	gaussWeights = [5]float64{0.23692688505618908, 0.47862867049936647, 128.0 / 225, 0.47862867049936647, 0.23692688505618908}
)

// Integrate finds the area under a curve from its [Survey], to about nine digits.
// It returns nil if the curve is zero throughout, or too ragged.
func Integrate(log func(float64) float64, spots []Spot) *Area {
	a := &Area{log: log, unit: math.Inf(-1), budget: 20_000}
	for i := 1; i < len(spots); i++ {
		a.unit = max(a.unit, min(spots[i-1].Log, spots[i].Log)+portable.Log(spots[i].At-spots[i-1].At))
	}
	if math.IsInf(a.unit, 0) {
		return nil
	}
	for i := 1; i < len(spots); i++ {
		const negligible = 1e-25 // so small that even a far tail's share of the sd is kept
		if low, high := spots[i-1], spots[i]; a.height(max(low.Log, high.Log))*(high.At-low.At) > negligible {
			a.cover(low, high)
		}
	}
	if a.budget < 0 || !(a.total > 0) || math.IsInf(a.total, 0) {
		return nil
	}
	return a
}

func (a *Area) height(log float64) float64 { return portable.Exp(log - a.unit) }

func (a *Area) measure(low, high float64) panel {
	p := panel{low: low, high: high}
	for i, t := range gaussPlaces {
		p.masses[i] = a.height(a.log(p.place(t))) * gaussWeights[i] * (high - low) / 2
	}
	return p
}

// cover halves a stretch until Gauss's rule agrees with Lobatto's, which also
// looks at the two ends and so cannot miss an edge.
func (a *Area) cover(low, high Spot) {
	const inner = 0.6546536707079771 // the square root of 3/7
	p := a.measure(low.At, high.At)
	middle := Spot{At: p.place(0)}
	middle.Log = a.log(middle.At)
	ends := a.height(low.Log) + a.height(high.Log)
	between := a.height(a.log(p.place(-inner))) + a.height(a.log(p.place(inner)))
	lobatto := (float64(9*ends) + float64(49*between) + float64(64*a.height(middle.Log))) / 180 * (high.At - low.At)
	// A large log height carries rounding that no halving removes.
	tolerance := 1e-10 + float64(p.mass()*(1e-9+float64(1e-14*math.Abs(a.unit))))
	if a.budget--; a.budget >= 0 && math.Abs(p.mass()-lobatto) > tolerance && middle.At > low.At && middle.At < high.At {
		a.cover(low, middle)
		a.cover(middle, high)
	} else if p.mass() > 0 {
		p.below = a.total
		a.panels, a.total = append(a.panels, p), a.total+p.mass()
	}
}

// Log returns the log of the whole area.
func (a *Area) Log() float64 { return a.unit + portable.Log(a.total) }

// Nodes returns ascending places and their shares of the area, such that a
// weighted sum integrates any function that is smooth between the ascending cuts.
func (a *Area) Nodes(cuts []float64) (places, shares []float64) {
	add := func(p panel) {
		for i, mass := range p.masses {
			if mass > 0 {
				places, shares = append(places, p.place(gaussPlaces[i])), append(shares, mass/a.total)
			}
		}
	}
	for _, p := range a.panels {
		for ; len(cuts) > 0 && cuts[0] < p.high; cuts = cuts[1:] {
			if cuts[0] > p.low {
				add(a.measure(p.low, cuts[0]))
				p = a.measure(cuts[0], p.high)
			}
		}
		add(p)
	}
	return slices.Clip(places), slices.Clip(shares)
}

// Below returns the share of the area that lies below x.
func (a *Area) Below(x float64) float64 {
	i := sort.Search(len(a.panels), func(i int) bool { return a.panels[i].low >= x })
	if i == 0 {
		return 0
	}
	p := a.panels[i-1]
	part := a.measure(p.low, min(x, p.high))
	return min(1, (p.below+part.mass())/a.total)
}

// Quantile returns the place below which a share q of the area lies.
func (a *Area) Quantile(q float64) float64 {
	if q >= 1 { // the running total stops growing, by rounding, before the area ends
		return a.panels[len(a.panels)-1].high
	}
	i := sort.Search(len(a.panels), func(i int) bool { return a.panels[i].below >= q*a.total })
	p := a.panels[max(0, i-1)]
	return Bisect(p.low, p.high, func(x float64) bool { return a.Below(x) >= q })
}
