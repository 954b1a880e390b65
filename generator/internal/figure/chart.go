package figure

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
	"github.com/go-echarts/go-echarts/v2/types"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/numfmt"
)

// A chart is drawn at the width of a small phone, in these pixels, and scaled by CSS.
const (
	width      = 300
	right      = 25
	leastLeft  = 46
	lineHeight = 14
	tallPlot   = 122
	shortPlot  = 84
)

// A point is x and y, and perhaps the value to show in place of y. nil lifts the pen.
type point []float64

func at(x, y float64) point { return point{numfmt.Digits(x, 12), numfmt.Digits(y, 12)} }

// An axis is a span of one quantity.
type axis struct {
	Title     string        `json:"title"`
	Format    numfmt.Format `json:"format"`
	Whole     bool          `json:"whole,omitempty"`
	low, high float64
}

// axis returns an axis for q that holds the values, with a little room round them.
func (q Quantity) axis(values ...[]float64) axis {
	low, high := widened(span(values...))
	room := (high - low) / 25
	return axis{q.Label, q.Format, q.Whole(), low - room, high + room}
}

func span(values ...[]float64) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, xs := range values {
		if len(xs) > 0 {
			low, high = min(low, slices.Min(xs)), max(high, slices.Max(xs))
		}
	}
	return low, high
}

// A chart is series on two axes.
type chart struct {
	x, y axis
	// plot is the height between the axes. scene leaves out the vertical axis.
	// alone says that no other chart's axis need line up with a scene's.
	// stacked says that the chart below has the title of the horizontal axis.
	plot                  int
	scene, alone, stacked bool
	// zooms says that playback shows the first steps up close.
	zooms bool

	series []charts.SingleSeries
	legend []Key
	alt    string
	tips   tips
	reels  []reel
}

// tips says what a tap on a chart tells.
type tips struct {
	X axis `json:"x"`
	Y axis `json:"y"`
	// Series has the name and the label of each series that can be tapped.
	Series [][2]string `json:"series"`
	// Bin is the width of the bars, when each stands for a range of values.
	Bin float64 `json:"bin,omitempty"`
	// Cloud picks the nearest point in both directions, not only along x.
	Cloud bool `json:"cloud,omitempty"`
}

func newChart(x, y axis) *chart { return &chart{x: x, y: y, plot: tallPlot} }

func (c *chart) tip(series, label string) {
	c.tips.Series = append(c.tips.Series, [2]string{series, label})
}

func (c *chart) key(mark, colour, label string) {
	c.legend = append(c.legend, Key{mark, colour, label})
}

// ink names a colour of the theme, so that one picture serves light and dark.
func ink(colour string) string { return "var(--" + colour + ")" }

// add appends a series, and returns it for further settings until the next is added.
func (c *chart) add(kind, name, colour string, points []point) *charts.SingleSeries {
	if points == nil {
		points = []point{}
	}
	c.series = append(c.series, charts.SingleSeries{Type: kind, Name: name, Data: points, Color: ink(colour)})
	return &c.series[len(c.series)-1]
}

func (c *chart) line(name, colour string, thickness float32, points []point) *charts.SingleSeries {
	s := c.add(types.ChartLine, name, colour, points)
	s.Symbol, s.LineStyle = "none", &opts.LineStyle{Width: thickness}
	return s
}

func (c *chart) dashes(name, colour string, points ...point) {
	c.line(name, colour, 1.75, points).LineStyle.Type = "dashed"
}

// shape fills outlines. Each must end at the x where it began.
func (c *chart) shape(name, colour string, outlines []point) {
	s := c.line(name, colour, 0, outlines)
	s.LineStyle.Opacity = opts.Float(0)
	s.AreaStyle = &opts.AreaStyle{Color: ink(colour), Opacity: opts.Float(1), Origin: "start"}
}

// shade fills the whole height between two values of x.
func (c *chart) shade(name, colour string, from, to float64) {
	c.shape(name, colour, []point{at(max(from, c.x.low), c.y.high), at(min(to, c.x.high), c.y.high)})
}

// upright returns the ends of a line across the whole height.
func (c *chart) upright(x float64) []point { return []point{at(x, c.y.low), at(x, c.y.high)} }

func (c *chart) dots(name, colour string, size float64, points []point) *charts.SingleSeries {
	s := c.add(types.ChartScatter, name, colour, points)
	s.SymbolSize, s.ItemStyle = size, &opts.ItemStyle{Opacity: opts.Float(1)}
	return s
}

// cloud draws many dots as one path, which is several times faster.
func (c *chart) cloud(name, colour string, size float64, points []point) {
	s := c.dots(name, colour, size, points)
	s.Large, s.LargeThreshold = opts.Bool(true), 1
}

func (c *chart) bars(name, colour string, b bins, heights []float64) {
	filled := 0.86
	if b.Count <= 12 {
		filled = 0.7
	}
	points := collect(b.Count, func(i int) point { return point{b.centre(i), numfmt.Digits(heights[i], 8)} })
	c.add(types.ChartBar, name, colour, points).BarWidth = strconv.FormatFloat(c.across(b.Width)*filled, 'f', 1, 64)
	if !c.x.Whole || b.Width > 1 {
		c.tips.Bin = b.Width
	}
}

// across returns the pixels that a length of the horizontal axis takes.
func (c *chart) across(length float64) float64 {
	return (width - right - c.left()) * length / (c.x.high - c.x.low)
}

func (c *chart) uprightTicks() []tick {
	if c.scene {
		return nil
	}
	return uprightTicks(c.y.low, c.y.high, c.y.Format, c.y.Whole)
}

func (c *chart) left() float64 {
	if c.alone {
		return right
	}
	left := float64(leastLeft)
	for _, t := range c.uprightTicks() {
		left = max(left, math.Ceil(textWidth(t.label))+8)
	}
	return min(left, width/2)
}

// A panel is a chart as the browser gets it.
type panel struct {
	Option json.RawMessage `json:"option"`
	Width  int             `json:"width"`
	Height int             `json:"height"`
	Tips   tips            `json:"tips"`
	Reels  []reel          `json:"reels,omitempty"`
	Zooms  bool            `json:"zooms,omitempty"`
}

func (c *chart) panel() (panel, error) {
	for _, a := range []axis{c.x, c.y} {
		if extent := a.high - a.low; !(extent > 0 && extent < 1e300) {
			return panel{}, fault.New("%s runs from %g to %g, which cannot be drawn", a.Title, a.low, a.high).Try("rescale it, or draw its log")
		}
	}
	xTitle, yTitle := wrapped(c.x.Title, width-right-leastLeft), wrapped(c.y.Title, width)
	if c.stacked {
		xTitle = nil
	}
	top, bottom := 14+lineHeight*len(yTitle), 28+lineHeight*len(xTitle)
	if c.scene {
		top, yTitle = 4, nil
	}
	left := c.left()
	chart := charts.NewLine()
	chart.SetGlobalOptions(
		charts.WithGridOpts(opts.Grid{Left: strconv.Itoa(int(left)), Right: strconv.Itoa(right), Top: strconv.Itoa(top), Bottom: strconv.Itoa(bottom)}),
		charts.WithXAxisOpts(opts.XAxis{
			Type: "value", Min: c.x.low, Max: c.x.high, Name: strings.Join(xTitle, "\n"), NameLocation: "middle", NameGap: 25,
			AxisLabel: labels(levelTicks(c.x.low, c.x.high, c.x.Format, c.x.Whole, left)),
		}),
		charts.WithYAxisOpts(opts.YAxis{
			Type: "value", Min: c.y.low, Max: c.y.high, Name: strings.Join(yTitle, "\n"), NameGap: 12, AxisLabel: labels(c.uprightTicks()),
		}),
	)
	chart.MultiSeries = c.series
	chart.Validate()
	option, err := json.Marshal(chart.JSON())
	c.tips.X, c.tips.Y = c.x, c.y
	return panel{option, width, top + c.plot + bottom, c.tips, c.reels, c.zooms}, err
}

// labels packs ticks into the one field that go-echarts has for them; charts.ts unpacks it.
func labels(ticks []tick) *opts.AxisLabel {
	packed, _ := json.Marshal(collect(len(ticks), func(i int) []any { return []any{ticks[i].value, ticks[i].label} })) // finite numbers and text
	return &opts.AxisLabel{Formatter: types.FuncStr(packed)}
}

// proseWidth is textWidth for words, whose small letters are narrower than digits.
func proseWidth(text string) (pixels float64) {
	for _, r := range text {
		switch w := textWidth(string(r)); {
		case unicode.IsUpper(r):
			pixels += max(w, 10.5)
		case unicode.IsLower(r):
			pixels += w * 0.88
		default:
			pixels += w
		}
	}
	return pixels
}

func widestOf(labels []string) (pixels float64) {
	for _, label := range labels {
		pixels = max(pixels, textWidth(label))
	}
	return pixels
}

// wrapped breaks a title into lines of at most room pixels.
func wrapped(title string, room float64) []string {
	lines := []string{""}
	for _, r := range strings.Join(strings.Fields(title), " ") {
		last := &lines[len(lines)-1]
		if *last += string(r); proseWidth(*last) <= room {
			continue
		}
		cut := strings.LastIndexByte(*last, ' ')
		if cut <= 0 {
			cut = len(*last) - len(string(r))
		}
		rest := strings.TrimSpace((*last)[cut:])
		*last = (*last)[:cut]
		lines = append(lines, rest)
	}
	return lines
}
