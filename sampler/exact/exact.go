// Package exact finds the true posterior of one unknown, by sums and quadrature.
package exact

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/stats"
	"github.com/wander/wander/sampler/walk"
)

// A Posterior is the true distribution of a chain's only free unknown, found by
// summing or by quadrature. It is safe for concurrent use.
type Posterior struct {
	Whole bool

	plan           *walk.Plan
	logTotal       float64
	values, masses []float64
	area           *stats.Area // on the open scale; nil for whole numbers

	lock sync.Mutex
	open *model.Height
}

// ErrBeyond says that a posterior may be sound, but is out of reach of numbers.
var ErrBeyond error = &fault.Fault{
	What:   "the exact answer cannot be computed: the posterior is too wide or ragged, or lies closer to an edge than numbers can tell",
	Remedy: "use the chain's draws, or a firmer prior",
}

// Integrate returns the true posterior of a plan with one free unknown. Hints are
// values near which there may be mass.
func Integrate(plan *walk.Plan, hints []float64) (*Posterior, error) {
	if n := len(plan.Free); n > 1 {
		return nil, fault.In(nil, "an exact answer needs a chain with one unknown, and this has %d", n).Try("hold the others still with fix")
	}
	open, err := plan.Model.Height(plan.Held, model.Open)
	if err != nil {
		return nil, err
	}
	p := &Posterior{Whole: plan.Unknown(0).Whole, plan: plan, open: open}
	hints = p.toOpen(append(plan.Model.Landmarks(), hints...))
	if !p.Whole && plan.Model.Shape(plan.Held).Kind == model.Rugged {
		differences := plan.Model.Differences(plan.Held)
		hints = append(hints, stats.Crossings(func(u float64) []float64 { return differences([]float64{p.own(u)}) }, stats.Everywhere())...)
	}
	spots := stats.Survey(p.log, hints)
	if p.Whole {
		err = p.sum(spots)
	} else {
		err = p.quadrature(spots)
	}
	if err != nil {
		return nil, err
	}
	return p, nil
}

// at returns the unknown's value and the log height at a place on the open scale.
func (p *Posterior) at(u float64) (x, log float64) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.open.Point[0] = u
	log = p.open.Log()
	return p.open.Value(0), log
}

func (p *Posterior) log(u float64) float64 {
	_, log := p.at(u)
	return log
}

func (p *Posterior) own(u float64) float64 {
	x, _ := p.at(u)
	return x
}

// toOpen returns the places of those values that lie within the unknown's bounds.
func (p *Posterior) toOpen(values []float64) (places []float64) {
	p.lock.Lock()
	defer p.lock.Unlock()
	for i := range values {
		if p.open.Locate(values[i : i+1]); !math.IsNaN(p.open.Point[0]) {
			places = append(places, p.open.Point[0])
		}
	}
	return places
}

// sum adds up every whole number that may have some mass.
func (p *Posterior) sum(spots []stats.Spot) error {
	const always, most, negligible = 5000, 2_000_000, 60
	low, high := p.open.Range(0)
	if high-low > always {
		top := highest(spots)
		matters := func(s stats.Spot) bool { return s.Log >= top-negligible }
		first, last := slices.IndexFunc(spots, matters), len(spots)-1
		for last > 0 && !matters(spots[last]) {
			last--
		}
		low, high = p.own(spots[max(0, first-1)].At), min(high, p.own(spots[min(len(spots)-1, last+1)].At))
	}
	if n := high - low + 1; !(n > 0 && n <= most && n*float64(p.plan.Work) < walk.MaxWork/50 && high < 1<<53) {
		return ErrBeyond
	}
	for k := low; k <= high; k++ {
		if log := p.plan.LogHeight([]float64{k}); !math.IsInf(log, -1) {
			p.values, p.masses = append(p.values, k), append(p.masses, log)
		}
	}
	if p.values == nil {
		return ErrBeyond
	}
	p.logTotal = stats.Softmax(p.masses)
	return nil
}

func (p *Posterior) quadrature(spots []stats.Spot) error {
	p.logTotal = highest(spots) // good enough to say why, if there is no area
	if math.IsInf(p.logTotal, -1) {
		return ErrBeyond
	}
	if p.area = stats.Integrate(p.log, spots); p.area != nil {
		p.logTotal = p.area.Log()
	}
	for range 2 {
		if err := p.checkEnd(spots); err != nil {
			return err
		}
		slices.Reverse(spots)
	}
	if p.area == nil {
		return ErrBeyond
	}
	p.values, p.masses = p.nodes(nil)
	return nil
}

func highest(spots []stats.Spot) float64 {
	return slices.MaxFunc(spots, func(a, b stats.Spot) int { return cmp.Compare(a.Log, b.Log) }).Log
}

// checkEnd makes sure that no mass lies before the first spots, where numbers run out.
func (p *Posterior) checkEnd(spots []stats.Spot) error {
	const lost = -13 // the log of a share of the mass
	i := slices.IndexFunc(spots, func(s stats.Spot) bool { return !math.IsInf(s.Log, -1) })
	end, reach := spots[i].At, math.Abs(spots[i].At)
	if i > 0 {
		end = stats.Bisect(spots[i-1].At, end, func(u float64) bool { return !math.IsInf(p.log(u), -1) })
		reach = 1
	}
	x, log := p.at(end)
	low, high := p.open.Range(0)
	atBound := min(x-low, high-x) <= max(1e-150, 1e-14*math.Abs(x))
	switch {
	case log+portable.Log(reach)-p.logTotal < lost:
		return nil
	case i == 0 || math.Abs(x) > 1e150 || atBound && log > p.log(end/2)-0.01:
		return walk.Improper(p.plan.Names()[0])
	case atBound:
		return ErrBeyond
	}
	return nil // an edge that the data sets
}

// Nodes returns ascending values and their masses, which add up to 1. A weighted
// sum over them gives the mean of any function that is smooth between the
// ascending cuts.
func (p *Posterior) Nodes(cuts []float64) (values, masses []float64) {
	if p.Whole || len(cuts) == 0 {
		return p.values, p.masses
	}
	return p.nodes(p.toOpen(cuts))
}

func (p *Posterior) nodes(cuts []float64) (values, masses []float64) {
	values, masses = p.area.Nodes(cuts)
	for i, u := range values {
		values[i] = p.own(u)
	}
	return values, masses
}

// Quantile returns the lowest value that has a share q of the mass at or below it.
func (p *Posterior) Quantile(q float64) float64 {
	if p.Whole {
		return stats.WeightedQuantile(p.values, p.masses, q)
	}
	return p.own(p.area.Quantile(q))
}

// Below returns the mass at or below x.
func (p *Posterior) Below(x float64) float64 {
	n, found := slices.BinarySearch(p.values, x)
	if found {
		n++
	}
	if places := p.toOpen([]float64{x}); !p.Whole && places != nil {
		return p.area.Below(places[0])
	}
	return min(1, stats.Sum(p.masses[:n]))
}

// Density returns the density at x, or for whole numbers the mass.
func (p *Posterior) Density(x float64) float64 {
	return portable.Exp(p.plan.LogHeight([]float64{x}) - p.logTotal)
}

// Peaks returns the value of greatest density, and then another that is as high, if any is.
func (p *Posterior) Peaks() []float64 {
	const near, tied, unbounded = 0.5, 1e-9, 10 // in log heights
	log := func(x float64) float64 { return p.plan.LogHeight([]float64{x}) }
	logs, last, spread := seq.Map(p.values, log), len(p.values)-1, p.Quantile(0.9)-p.Quantile(0.1)
	top, best, rival := slices.Max(logs), stats.Spot{Log: math.Inf(-1)}, stats.Spot{Log: math.Inf(-1)}
	for i, x := range p.values {
		peak, before, after := stats.Spot{At: x, Log: logs[i]}, max(0, i-1), min(last, i+1)
		if peak.Log < max(top-near, logs[before], logs[after]) {
			continue
		} else if !p.Whole && peak.Log > min(logs[before], logs[after]) {
			peak = stats.Summit(log, p.values[before], peak, p.values[after])
		}
		if peak.Log > best.Log {
			best, peak = peak, best
		}
		if peak.Log > rival.Log && math.Abs(peak.At-best.At) > spread/100 {
			rival = peak
		}
	}
	peaks := []float64{best.At}
	if rival.Log > best.Log-tied {
		peaks = append(peaks, rival.At)
	} else if min(logs[0], logs[last]) > log(p.Quantile(0.5))+unbounded { // as at both ends of beta(0.5, 0.5)
		peaks = []float64{p.values[0], p.values[last]}
	}
	if p.Whole {
		return peaks
	}
	// A peak is flat, so its last digits are noise; without them 3/8 is 0.375.
	digits := math.Pow10(6 - int(math.Ceil(math.Log10(spread))))
	return seq.Map(peaks, func(x float64) float64 { return math.Round(x*digits)/digits + 0 })
}
