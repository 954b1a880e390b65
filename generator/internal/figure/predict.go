package figure

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/sampler/query"
)

var _ = define("predict", "of", "label format level from to xlabel ylabel *", predict)

// predictor is what the browser needs to redo a forecast; its data.ts describes it.
type predictor struct {
	Formula *query.Term `json:"formula"`
	// Draws has each draw once, and Repeats how many steps in a row it stood for.
	Draws   map[string][]float64 `json:"draws"`
	Repeats []int                `json:"repeats"`
	// Anchors has the whole chain's centre and range at each setting of Anchored inputs, if the draws are only a sample.
	Anchors   [][]float64   `json:"anchors,omitempty"`
	Inputs    []liveInput   `json:"inputs"`
	Level     float64       `json:"level"`
	Bins      bins          `json:"bins"`
	Median    bool          `json:"median,omitempty"`
	Format    numfmt.Format `json:"format"`
	Width     float64       `json:"width,omitempty"`
	Reach     []float64     `json:"reach,omitempty"`
	Undefined string        `json:"undefined"`
}

type liveInput struct {
	Name   string        `json:"name"`
	Value  float64       `json:"value"`
	Format numfmt.Format `json:"format"`
	// Span is the least and the most in the data, and Notice what to say outside it.
	Span     [2]float64 `json:"span"`
	Notice   string     `json:"notice"`
	Anchored []float64  `json:"anchored,omitempty"`
}

// sliding is a forecast as a formula that the browser can evaluate too.
type sliding struct {
	forecast
	*query.Predictor
	// pile is its value at the starting inputs.
	pile results.Quantity
}

func (fc sliding) starts() map[string]float64 {
	inputs := map[string]float64{}
	for _, in := range fc.inputs {
		inputs[in.name] = in.start
	}
	return inputs
}

// with returns the forecast at the starting inputs, but for any that is named.
func (fc sliding) with(name string, value float64) query.Value {
	inputs := fc.starts()
	inputs[name] = value
	v, err := fc.At(inputs)
	if fc.Err == nil { // one fault is enough: the next value would have the same
		fc.Fail(err)
	}
	return v
}

// predict draws the pile of a forecast, with a slider for each input that ranges.
// The browser gives its layers new numbers, and draws nothing of its own.
func predict(c call) Figure {
	written := map[string]string{}
	for _, in := range c.Inputs {
		written[in.Name.Value] = in.Value.Value
		// A mistake in the quantity or in a name is reported below.
		if column, reads, _ := c.Results.Scope().Input(c.Arg("of").Value, in.Name.Value); reads && column.Labels == nil {
			written[in.Name.Value] = strconv.FormatFloat(c.input(in).start, 'g', -1, 64)
		}
	}
	if c.Err != nil {
		return Figure{}
	}
	built, err := results.Ask(c.Results, c.Arg("of"), func(expr string) (*query.Predictor, error) { return c.Results.Scope().Predictor(expr, written) })
	if err != nil {
		return c.refuse(err)
	}
	of := query.Value{Of: built.Of}
	fc := sliding{c.forecast(c.chainOf(of).Model(), of.Of), built, c.along("x", c.Labelled(of, c.Arg("of"), ""))}
	if c.Err == nil && len(fc.ranging) == 0 {
		c.Fail(c.Errorf("predict needs a slider").Try(`give an input as low:high:start, like km="1:40:10"`))
	}
	if c.Err != nil {
		return Figure{}
	}
	p := &predictor{Formula: fc.Formula, Level: fc.level, Undefined: c.say("predict_undefined")}
	fc.pile.Value = fc.with("", 0)
	c.CheckFormat(fc.pile, "")
	if p.Bins, p.Reach = fc.bins(); c.Err != nil {
		return Figure{}
	}
	ch := pile{call: c, of: fc.pile, level: fc.level}.chart(p.Bins)
	ch.X.Whole = ch.X.Whole && p.Reach == nil && p.Bins.Width == 1
	bars, mean, shade := &ch.Layers[0], &ch.Layers[1], &ch.Layers[2]
	bars.Track.Kind, mean.Track.Kind, shade.Track.Kind = "pile", "mean", "range"
	described := fc.pile.Describe(fc.level)
	if p.Median, p.Format = described.Median, described.Format; p.Format != fc.pile.Format {
		p.Width = described.High - described.Low
	}
	mean.Key, shade.Key = c.centre(described), c.rangeName(fc.level)

	d := draft{Control: "predict", Predict: p}
	var notices []string
	for _, in := range fc.inputs {
		known := fc.Spans[in.name]
		notice := c.say("predict_span", "Label", in.Label, "Range", in.Format.Range(known[0], known[1]))
		if in.start < known[0] || in.start > known[1] {
			notices = append(notices, notice)
		}
		p.Inputs = append(p.Inputs, liveInput{in.name, in.start, in.Format, known, notice, nil})
	}
	if !fc.sendAll(p) {
		fc.sendSample(p)
	}
	for _, in := range fc.ranging {
		d.Sliders = append(d.Sliders, Slider{in.name, in.Label, in.Format.Text(in.start), in.low, in.high, in.sliderStep(), in.start})
	}
	d.Reads = []Read{
		{Name: "mean", Label: mean.Key, Text: p.Format.Text(described.Centre)},
		{Name: "range", Label: shade.Key, Text: p.Format.Range(described.Low, described.High)},
		{Name: "notice", Label: c.say("predict_outside"), Text: strings.Join(notices, "; ")},
	}
	return c.finish(d, []*chart.Chart{ch})
}

// sliderStep returns the slider's step: round, and such that it can rest on the start and both ends.
func (in input) sliderStep() float64 {
	step := math.Pow10(int(math.Floor(math.Log10((in.high - in.low) / 20))))
	if in.Whole() {
		step = max(step, 1)
	}
	reaches := func(x float64) bool { return math.Abs(math.Remainder((x-in.low)/step, 1)) < 1e-6 }
	for range 12 {
		if reaches(in.start) && reaches(in.high) {
			break
		}
		step = chart.Exactly(step / 10)
	}
	return cmp.Or(in.step, step)
}

// bins leave room round the pile for it as it is at either end of each slider, but none beyond
// its reach, so that a probability stays between 0 and 1. An axis that the author fixes has no reach.
func (fc sliding) bins() (b bins, reach []float64) {
	widest, reached, whole := 0.0, [][]float64{fc.pile.Numbers}, fc.pile.Whole()
	for _, in := range fc.ranging {
		for _, end := range []float64{in.low, in.high} {
			v := fc.with(in.name, end) // a formula that fails here fails the build
			from, to := span(v.Numbers)
			widest, reached, whole = max(widest, to-from), append(reached, []float64{from, to}), whole && v.Whole()
		}
	}
	g := fc.ends("")
	if fc.Err != nil {
		return b, nil
	}
	least, most := span(append(reached, fc.corners()...)...)
	if from, to := g.span(least, most); whole && to-from < mostBins {
		return binsOver(from, to, true, 0), nil
	}
	least, most = chart.Widened(least, most)
	if g.from != nil || g.to != nil {
		least, most = g.span(least, most)
		return binsOver(least, most, false, math.MaxInt), nil
	}
	low, high := chart.Widened(fc.pile.Central(0.998))
	width := chart.NiceStep(min(max(widest/mostBins, (high-low)/(mostBins-2)), (high-low)/8))
	below, above := math.Floor(least/width+1e-9), math.Ceil(most/width-1e-9)
	count := min(mostBins, above-below)
	first := min(max(math.Round((low+high)/2/width-count/2), below), above-count)
	return bins{chart.Exactly(first * width), width, int(count)}, []float64{least, most}
}

// corners returns the span of the forecast wherever it has one with every slider at an end.
func (fc sliding) corners() (spans [][]float64) {
	const mostSliders = 4
	if len(fc.ranging) < 2 || len(fc.ranging) > mostSliders {
		return nil
	}
	for corner := range 1 << len(fc.ranging) {
		inputs := fc.starts()
		for i, in := range fc.ranging {
			inputs[in.name] = []float64{in.low, in.high}[corner>>i&1]
		}
		if v, err := fc.At(inputs); err == nil {
			low, high := span(v.Numbers)
			spans = append(spans, []float64{low, high})
		}
	}
	return spans
}
