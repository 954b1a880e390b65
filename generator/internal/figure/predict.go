package figure

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/sampler/query"
)

// mostDistinct is how many different draws a phone can put through a formula in one frame.
const mostDistinct = 60_000

// A Forecast is a derived quantity as a function of some inputs.
type Forecast struct {
	*query.Predictor
	Label  string
	Format numfmt.Format
	Inputs []Input
	Level  float64
}

// An Input is held at Start, or ranges from Low to High.
type Input struct {
	Name, Label            string
	Format                 numfmt.Format
	Low, High, Start, Step float64
	// Whole says that the data holds only whole numbers.
	Whole bool
}

func (in Input) ranges() bool { return in.Low < in.High }

// predictor is what the browser needs to redo a forecast.
type predictor struct {
	Formula *query.Term `json:"formula"`
	// Draws has each draw once, and Repeats how many steps in a row it stood for.
	Draws   map[string][]float64 `json:"draws"`
	Repeats []int                `json:"repeats"`
	Inputs  []liveInput          `json:"inputs"`
	Level   float64              `json:"level"`
	Bins    bins                 `json:"bins"`
}

type liveInput struct {
	Name   string        `json:"name"`
	Value  float64       `json:"value"`
	Format numfmt.Format `json:"format"`
	// Span is the least and the most in the data, and Notice what to say outside it.
	Span   [2]float64 `json:"span"`
	Notice string     `json:"notice"`
}

func (fc Forecast) starts() map[string]float64 {
	inputs := map[string]float64{}
	for _, in := range fc.Inputs {
		inputs[in.Name] = in.Start
	}
	return inputs
}

// with returns the forecast at the starting inputs, but for one.
func (fc Forecast) with(name string, value float64) (query.Value, error) {
	inputs := fc.starts()
	inputs[name] = value
	return fc.At(inputs)
}

// Predict draws the pile of a forecast, with a slider for each input that ranges.
func Predict(fc Forecast) (Figure, error) {
	live := live{Predict: &predictor{Formula: fc.Formula, Level: fc.Level}}
	thinned := fc.pack(live.Predict)
	value, err := fc.At(fc.starts())
	if err != nil {
		return Figure{}, err
	}
	b, err := fc.bins(value)
	if err != nil {
		return Figure{}, err
	}
	live.Predict.Bins = b
	pile := Pile{Of: Quantity{value, fc.Label, fc.Format}, Level: fc.Level}
	c := pile.chart(b)
	c.x.Whole, c.tips.Bin = false, b.Width
	c.legend = []Key{{"line", "ink", "Mean"}, {"shade", "wash", RangeName(fc.Level)}}
	if thinned != "" {
		c.key("note", "", thinned)
	}

	var f Figure
	var notices []string
	for _, in := range fc.Inputs {
		known := fc.Spans[in.Name]
		notice := in.Label + ": " + in.Format.Range(known[0], known[1])
		if in.Start < known[0] || in.Start > known[1] {
			notices = append(notices, notice)
		}
		live.Predict.Inputs = append(live.Predict.Inputs, liveInput{in.Name, in.Start, in.Format, known, notice})
		if in.ranges() {
			f.Sliders = append(f.Sliders, Slider{in.Name, in.Label, in.Format.Text(in.Start), in.Low, in.High, in.step(), in.Start})
		}
	}
	f.Reads = []Read{
		{Name: "mean", Label: "Mean", Text: fc.Format.Text(value.Mean())},
		{Name: "range", Label: RangeName(fc.Level), Text: fc.Format.Range(Central(value, fc.Level))},
		{Name: "notice", Label: "Outside the data, which covers only", Text: strings.Join(notices, "; ")},
	}
	return f.assemble(live, 0, []*chart{c})
}

// step returns the slider's step: round, and such that it can rest on the start and both ends.
func (in Input) step() float64 {
	step := math.Pow10(int(math.Floor(math.Log10((in.High - in.Low) / 20))))
	if in.Whole {
		step = max(step, 1)
	}
	reaches := func(x float64) bool { return math.Abs(math.Remainder((x-in.Low)/step, 1)) < 1e-6 }
	for range 12 {
		if reaches(in.Start) && reaches(in.High) {
			break
		}
		step = exactly(step / 10)
	}
	return cmp.Or(in.Step, step)
}

// bins leave room for the pile as it is at either end of each slider. Those are
// evaluated here also so that a formula which fails there fails the build.
func (fc Forecast) bins(start query.Value) (bins, error) {
	low, high := widened(Central(start, 0.998))
	widest := high - low
	for _, in := range fc.Inputs {
		for _, end := range []float64{in.Low, in.High} {
			value, err := fc.with(in.Name, end)
			if err != nil {
				return bins{}, err
			}
			from, to := span(value.Numbers)
			widest = max(widest, to-from)
		}
	}
	b := bins{Width: niceStep(widest / mostBins)}.follow(low, high)
	b.Low = (low+high)/2 - b.Width*mostBins/2
	return b.follow(low, high), nil
}

// pack gives p the draws, with repeats counted instead of copied. A chain with too
// many is thinned, for the still picture too, and pack returns the words that say so.
func (fc Forecast) pack(p *predictor) string {
	names := slices.Sorted(maps.Keys(fc.Draws))
	p.Draws, p.Repeats = map[string][]float64{}, nil
	n := len(fc.Draws[names[0]])
	for i := range n {
		if i > 0 && !slices.ContainsFunc(names, func(name string) bool { return fc.Draws[name][i] != fc.Draws[name][i-1] }) {
			p.Repeats[len(p.Repeats)-1]++
			continue
		}
		p.Repeats = append(p.Repeats, 1)
		for _, name := range names {
			p.Draws[name] = append(p.Draws[name], numfmt.Digits(fc.Draws[name][i], 12))
		}
		if len(p.Repeats) > mostDistinct || i >= 4*mostDistinct {
			for _, name := range names {
				fc.Draws[name] = collect(mostDistinct, func(i int) float64 { return fc.Draws[name][i*n/mostDistinct] })
			}
			fc.pack(p)
			return fmt.Sprintf("From %s of the %s kept steps", count(mostDistinct), count(n))
		}
	}
	return ""
}
