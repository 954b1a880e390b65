package figure

import (
	"fmt"
	"slices"
)

// Band draws a forecast's mean and central range against the one input that ranges.
func Band(fc Forecast) (Figure, error) {
	const places = 21
	in := fc.Inputs[slices.IndexFunc(fc.Inputs, Input.ranges)]
	var lows, means, highs []point
	var shown []float64
	for _, x := range evenly(places, in.Low, in.High) {
		value, err := fc.with(in.Name, x)
		if err != nil {
			return Figure{}, err
		}
		low, high := Central(value, fc.Level)
		lows, means, highs = append(lows, at(x, low)), append(means, at(x, value.Mean())), append(highs, at(x, high))
		shown = append(shown, low, value.Mean(), high)
	}
	y := Quantity{Label: fc.Label, Format: fc.Format}.axis(shown)
	y.Whole = false
	c := newChart(axis{in.Label, in.Format, false, in.Low, in.High}, y)
	if known := fc.Spans[in.Name]; known[0] < in.High && known[1] > in.Low {
		c.shade("known", "wash", known[0], known[1])
		c.key("shade", "wash", "Span of the data")
	}
	back := slices.Clone(lows)
	slices.Reverse(back)
	c.shape("band", "pile", slices.Concat(highs, back))
	c.line("high", "pile", 1, highs)
	c.line("low", "pile", 1, lows)
	c.line("mean", "ink", 1.5, means)
	c.key("bar", "pile", RangeName(fc.Level))
	c.key("line", "ink", "Mean")
	c.tip("mean", "Mean")
	c.tip("low", "Range from")
	c.tip("high", "Range to")
	c.alt = fmt.Sprintf("The %s of %s against %s:", RangeName(fc.Level), fc.Label, in.Label)
	for _, i := range []int{0, places / 2, places - 1} {
		c.alt += fmt.Sprintf(" at %s, %s.", in.Format.Text(lows[i][0]), fc.Format.Range(lows[i][1], highs[i][1]))
	}
	return still(c)
}
