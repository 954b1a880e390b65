package figure

import (
	"slices"

	"github.com/wander/wander/generator/internal/chart"
)

var _ = define("band", "of", "label format level *", band)

// band draws a forecast's mean and central range against the one input that ranges.
func band(c call) Figure {
	const places = 21
	fc := c.forecast()
	if c.Err == nil && len(fc.ranging) != 1 {
		c.Fail(c.Errorf("band needs one input that ranges, not %d", len(fc.ranging)).Try(`give one as low:high, like km="1:40", and the others as numbers`))
	}
	if c.Err != nil {
		return Figure{}
	}
	in, name := fc.ranging[0], c.say("figure_range", "Level", c.percent(fc.level))
	var lows, means, highs []chart.Point
	var shown []float64
	for _, x := range evenly(places, in.low, in.high) {
		value := fc.with(in.name, x)
		if c.Err != nil {
			return Figure{}
		}
		low, high := value.Central(fc.level)
		lows, means, highs = append(lows, chart.At(x, low)), append(means, chart.At(x, value.Mean())), append(highs, chart.At(x, high))
		shown = append(shown, low, value.Mean(), high)
	}
	ch := &chart.Chart{X: axis(in.Quantity, in.low, in.high), Y: axisOver(fc.of, shown), Alt: c.say("band_alt", "Level", c.percent(fc.level), "Y", fc.of.Label, "X", in.Label)}
	ch.X.Whole, ch.Y.Whole = false, false
	if known := fc.Spans[in.name]; known[0] < in.high && known[1] > in.low {
		ch.Add(chart.Layer{Mark: chart.Shade, Colour: "wash", Points: chart.Between(known[0], known[1]), Key: c.say("band_known")})
	}
	back := slices.Clone(lows)
	slices.Reverse(back)
	ch.Add(
		chart.Layer{Mark: chart.Shape, Colour: "pile", Points: slices.Concat(highs, back), Key: name},
		chart.Layer{Colour: "ink", Size: 1.5, Points: means, Key: c.say("figure_mean"), Tip: c.say("figure_mean")},
		chart.Layer{Colour: "pile", Size: 1, Points: lows, Tip: c.say("band_from")},
		chart.Layer{Colour: "pile", Size: 1, Points: highs, Tip: c.say("band_to")},
	)
	for _, i := range []int{0, places / 2, places - 1} {
		ch.Alt += " " + c.say("band_at_alt", "Value", in.Format.Text(lows[i][0]), "Range", fc.of.Format.Range(lows[i][1], highs[i][1]))
	}
	return c.still(ch)
}
