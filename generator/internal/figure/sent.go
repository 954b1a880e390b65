package figure

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/formula"
)

// What a phone is sent of a forecast's draws, and puts through its formula in one frame.
const (
	mostSentNumbers = 12_000
	mostSentSteps   = 40_000
	// A longer chain sends a sample of a size between these.
	fewestSampled, mostSampled = 1_000, 4_000
)

// sendAll gives p every draw, with repeats counted instead of copied, and reports whether they were few enough.
func (fc sliding) sendAll(p *predictor) bool {
	columns, n := slices.Collect(maps.Values(fc.Draws)), len(fc.pile.Numbers)
	if n > mostSentSteps {
		return false
	}
	var moves []int
	for i := range n {
		if i == 0 || slices.ContainsFunc(columns, func(draws []float64) bool { return draws[i] != draws[i-1] }) {
			moves, p.Repeats = append(moves, i), append(p.Repeats, 0)
		}
		p.Repeats[len(moves)-1]++
	}
	p.Draws = fc.rounded(moves, 8)
	return len(moves) <= max(fewestSampled, mostSentNumbers/len(columns))
}

// sendSample gives p draws that are evenly spaced in the starting pile, so that they have its very shape,
// and anchors, by which the browser corrects what it makes of them.
func (fc sliding) sendSample(p *predictor) {
	pile := fc.pile.Numbers
	ranked := sample(len(pile), 20*mostSampled)
	slices.SortFunc(ranked, func(a, b int) int { return cmp.Or(cmp.Compare(pile[a], pile[b]), a-b) })
	n := min(max(mostSentNumbers/len(fc.Draws), fewestSampled), mostSampled)
	p.Draws = fc.rounded(seq.Of(n, func(i int) int { return ranked[(2*i+1)*len(ranked)/(2*n)] }), 5)
	p.Repeats = slices.Repeat([]int{1}, n)
	fc.anchor(p)
}

// rounded picks some draws, and keeps so many digits beyond those that all of an unknown's draws share.
func (fc sliding) rounded(picked []int, digits int) map[string][]float64 {
	sent := map[string][]float64{}
	for name, draws := range fc.Draws {
		draws = seq.Pick(draws, picked)
		low, high := span(draws)
		shared := math.Ceil(math.Log10(max(1, max(-low, high)/max(high-low, math.SmallestNonzeroFloat64))))
		sent[name] = seq.Map(draws, func(x float64) float64 { return formula.Significant(x, digits+int(min(shared, 9))) })
	}
	return sent
}

// anchor sums up the whole chain on a grid of the sliders' stops, as fine as the chain's length allows.
func (fc sliding) anchor(p *predictor) {
	const mostAnchors, mostEvaluations, mostSliders = 343, 8_000_000, 4
	affordable := min(mostAnchors, mostEvaluations/len(fc.pile.Numbers))
	each := max(3, int(math.Pow(float64(affordable)+0.5, 1/float64(len(fc.ranging)))))
	settings := []map[string]float64{{}}
	for i, in := range fc.inputs {
		places := []float64{in.start}
		if in.low < in.high && len(fc.ranging) <= mostSliders {
			places = in.stops(each)
		}
		var finer []map[string]float64
		for _, setting := range settings {
			for _, place := range places {
				finer = append(finer, maps.Clone(setting))
				finer[len(finer)-1][in.name] = place
			}
		}
		p.Inputs[i].Anchored, settings = places, finer
	}
	p.Anchors = seq.Map(settings, func(setting map[string]float64) []float64 {
		v, err := fc.At(setting)
		if err != nil {
			return nil
		}
		told := v.Quantiles(0.5, (1-fc.level)/2, (1+fc.level)/2)
		if !p.Median {
			told[0] = v.Mean()
		}
		return seq.Map(told, func(x float64) float64 { return formula.Significant(x, 12) })
	})
}

// stops returns some of a slider's stops, in order: its ends, its start, and up to so many in all, evenly spread.
func (in input) stops(most int) []float64 {
	step := in.sliderStep()
	last := math.Floor((in.high-in.low)/step + 1e-6)
	n := int(min(float64(most-1), last+1))
	places := seq.Of(n, func(i int) float64 {
		return chart.Exactly(in.low + float64(step*math.Round(last*float64(i)/float64(max(n-1, 1)))))
	})
	return slices.Compact(slices.Sorted(slices.Values(append(places, in.start))))
}
