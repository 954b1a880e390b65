package figure

import (
	"github.com/wander/wander/generator/internal/numfmt"
)

// A Frame is one chain of a sweep.
type Frame struct {
	// Setting is the value that sets this chain apart, as text.
	Setting string
	Path    Path
	Pile    Pile
	Accept  float64
}

// Sweep draws the trace and the pile of one of several chains, which a slider
// chooses among. The quantity's axis is the same for all, so they can be compared.
func Sweep(label string, frames []Frame, shown int) (Figure, error) {
	var paths, piles [][]float64
	for _, frame := range frames {
		b := frame.Pile.bins()
		paths, piles = append(paths, frame.Path.Of.Numbers), append(piles, []float64{b.centre(0), b.centre(b.Count - 1)})
	}
	first := frames[0]
	y := first.Path.Of.axis(append(paths, first.Path.Truth)...)
	low, high := span(piles...)
	b := binsOver(low, high, first.Pile.whole(), len(frames[shown].Pile.Of.Numbers))

	views := collect(len(frames), func(i int) []*chart {
		view := []*chart{frames[i].Path.chart(0, nil, y), frames[i].Pile.chart(b)}
		for _, c := range view {
			c.plot = shortPlot
		}
		view[0].legend = nil // it states the burn-in, which a sweep may change
		if frames[i].Path.Chain.Burn > 0 {
			view[0].key("shade", "wash", "First stretch, dropped")
		}
		return view
	})
	settings := collect(len(frames), func(i int) string { return frames[i].Setting })
	f := Figure{Sliders: []Slider{{Name: "setting", Label: label, Text: settings[shown], Max: float64(len(frames) - 1), Step: 1, Value: float64(shown)}}}
	data := live{Reads: map[string][]string{"setting": settings}}
	f.read(&data, "accept", "Accept rate", collect(len(frames), func(i int) string { return numfmt.Rate.Text(frames[i].Accept) }), shown)
	f.read(&data, "mean", "Mean of the pile", collect(len(frames), func(i int) string {
		return frames[i].Pile.Of.Format.Text(frames[i].Pile.Of.Mean())
	}), shown)
	return f.assemble(data, shown, views...)
}
