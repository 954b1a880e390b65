package figure

import (
	"math"

	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/query"
)

// mostBins is the most bars in a pile of continuous values.
const mostBins = 40

// bins are equal intervals side by side.
type bins struct {
	Low   float64 `json:"low"`
	Width float64 `json:"width"`
	Count int     `json:"count"`
}

func (b bins) high() float64 { return chart.Exactly(b.Low + float64(b.Count)*b.Width) }

func (b bins) centre(i int) float64 { return chart.Exactly(b.Low + (float64(i)+0.5)*b.Width) }

// index returns the bin that holds x, or -1. The last bin holds its upper edge too.
func (b bins) index(x float64) int {
	at := (x-b.Low)/b.Width + 1e-9
	if at < 0 || at > float64(b.Count)+2e-9 {
		return -1
	}
	return min(int(at), b.Count-1)
}

// points returns a point at the centre of each bin.
func (b bins) points(heights []float64) []chart.Point {
	return seq.Of(b.Count, func(i int) chart.Point { return chart.At(b.centre(i), heights[i]) })
}

func (b bins) bars(heights []float64, tip string) chart.Layer {
	return chart.Layer{Mark: chart.Bars, Colour: "pile", Size: b.Width, Points: b.points(heights), Tip: tip}
}

// binsOver returns bins with round edges for n values, or a bin for each whole number.
func binsOver(low, high float64, whole bool, n int) bins {
	const mostValues = 60
	if whole && high-low < mostValues {
		first, last := math.Floor(low+0.5), math.Ceil(high-0.5) // an end halfway between two numbers leaves out the outer one
		return bins{first - 0.5, 1, max(1, int(last-first)+1)}
	}
	if whole {
		high += 0.5 // or the last bin would hold one more whole number than the others
	}
	low, high = chart.Widened(low, high)
	step := chart.NiceStep((high - low) / min(mostBins, max(8, 2*math.Sqrt(float64(n)))))
	first := math.Floor(low/step + 1e-9)
	return bins{chart.Exactly(first * step), step, max(1, int(math.Ceil(high/step-1e-9)-first))}
}

// shares returns the share of v in each bin, and the share in none.
func shares(v query.Value, b bins) (inside []float64, outside float64) {
	inside, total := make([]float64, b.Count), 0.0
	for i, x := range v.Numbers {
		weight := 1.0
		if v.Weights != nil {
			weight = v.Weights[i]
		}
		if bin := b.index(x); bin >= 0 {
			inside[bin] += weight
		} else {
			outside += weight
		}
		total += weight
	}
	for i := range inside {
		inside[i] /= total
	}
	return inside, outside / total
}

// bulk returns the span of v, less any far tails that would squeeze the rest into a few bars.
func bulk(v query.Value) []float64 {
	if v.Weights != nil {
		return trimmed(v, v.Quantiles(1e-4, 1-1e-4))
	}
	low, high := span(v.Numbers)
	if mean := v.Mean(); max(high-mean, mean-low) > 7*spread(v.Numbers, mean) && len(v.Numbers) >= 1000 {
		return trimmed(v, []float64{low, high})
	}
	return []float64{low, high}
}

// trimmed moves the ends of v in, past a tail whose loss makes the span enough times shorter.
func trimmed(v query.Value, ends []float64) []float64 {
	for _, cut := range []struct{ tail, times float64 }{{0.005, 2}, {0.025, 4}} {
		inner := v.Quantiles(cut.tail, 1-cut.tail)
		length := inner[1] - inner[0]
		if length == 0 || ends[1]-ends[0] <= cut.times*length {
			continue
		}
		for i := range ends {
			if math.Abs(ends[i]-inner[i]) > length/4 { // a pile with one long tail keeps its other end
				ends[i] = inner[i]
			}
		}
	}
	return ends
}

// spread returns the mean distance from the mean: a test for far tails that needs no sorting.
func spread(xs []float64, mean float64) float64 {
	sum := 0.0
	for _, x := range xs {
		sum += math.Abs(x - mean)
	}
	return sum / float64(len(xs))
}

// extent returns the span over which an exact answer has any mass to speak of.
// Of a few whole numbers it leaves out none, however slight.
func extent(v query.Value) []float64 {
	if low, high := span(v.Numbers); v.Whole() && high-low < mostIslands {
		return []float64{low, high}
	}
	return bulk(v)
}

// beyond owns up to the share of a pile that a chart's axis leaves out.
func (c call) beyond(ch *chart.Chart, share float64) {
	if share > 0.0005 {
		ch.Notes = append(ch.Notes, c.say("figure_beyond", "Share", c.Locale.Format(numfmt.Share).Text(share)))
	}
}
