// Package chart lays out layers of marks on two axes, and writes them as an
// ECharts option with what the browser must know to tell and to move them.
//
// It knows no chain and no words. A chart is drawn at the width of a small
// phone and scaled by CSS, so ticks and margins are settled here, once.
package chart

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/numfmt"
)

// Sizes, in the pixels of a chart before it is scaled.
const (
	Width      = 300
	LineHeight = 14
	// Tall and Short are the usual heights between a chart's axes.
	Tall, Short = 122, 84

	right     = 25
	leastLeft = 46
)

// An Axis is a span of one quantity.
type Axis struct {
	Title     string        `json:"title"`
	Format    numfmt.Format `json:"format"`
	Whole     bool          `json:"whole,omitempty"`
	Low, High float64       `json:"-"`
	// Categories name the whole numbers of a vertical axis, from 0 at its top downward.
	Categories []string `json:"-"`
}

// Rows returns a vertical axis of categories. The ith is at -i.
func Rows(title string, names []string) Axis {
	return Axis{Title: title, Categories: names, Low: 0.4 - float64(len(names)), High: 0.6}
}

// A Chart is layers on two axes, in the order of its legend.
type Chart struct {
	X, Y   Axis
	Layers []Layer
	// Facets, if any, stand in place of those: rows of 1, 2, 3… small charts, as in a table of pairs.
	Facets [][]*Chart
	// Height is that between the axes, and Tall if it is 0.
	Height int
	// Scene leaves out the vertical axis. Alone says that no other chart's axis need line up with a scene's.
	// Stacked says that the chart below has the title of the horizontal axis.
	Scene, Alone, Stacked bool
	// Cloud makes a tap find the nearest point in both directions, not only along X.
	Cloud bool
	// Zooms says that playback shows the first steps up close.
	Zooms bool
	// Notes end the legend.
	Notes []string
	// Alt is the text alternative, and MovedAlt that of the chart once a control has changed it.
	Alt, MovedAlt string
}

// Add puts layers over those that c has.
func (c *Chart) Add(layers ...Layer) { c.Layers = append(c.Layers, layers...) }

// Across returns the pixels that a length of the horizontal axis takes.
func (c *Chart) Across(length float64) float64 {
	return (Width - right - c.left()) * length / (c.X.High - c.X.Low)
}

// Columns returns how many pixels lie between the ends of the horizontal axis.
func (c *Chart) Columns() int { return Width - right - int(c.left()) }

// LeastPitch returns how far apart rows must be for their names.
func (c *Chart) LeastPitch() int {
	if slices.ContainsFunc(c.uprightTicks(), func(t tick) bool { return strings.Contains(t.label, "\n") }) {
		return 2 * LineHeight
	}
	return LineHeight
}

// ReachThirdTick lengthens a horizontal axis that has room for only two labels, at the end that is nearer to another.
func (c *Chart) ReachThirdTick() {
	if c.X.check() != nil {
		return
	}
	if ticks := levelTicks(c.X, c.left()); len(ticks) == 2 {
		longer, below, above := c.X, 2*ticks[0].value-ticks[1].value, 2*ticks[1].value-ticks[0].value
		if c.X.Low-below < above-c.X.High {
			longer.Low = min(longer.Low, below)
		} else {
			longer.High = max(longer.High, above)
		}
		if len(levelTicks(longer, c.left())) > 2 {
			c.X = longer
		}
	}
}

func (c *Chart) uprightTicks() (ticks []tick) {
	for i, name := range c.Y.Categories {
		ticks = append(ticks, tick{float64(-i), twoLines(name, Width*0.4)})
	}
	if c.Scene || ticks != nil || c.Y.check() != nil {
		return ticks
	}
	return uprightTicks(c.Y, max(5, float64(c.Height)/28))
}

func (c *Chart) left() float64 {
	if c.Alone {
		return right
	}
	left := float64(leastLeft)
	for _, t := range c.uprightTicks() {
		width := TextWidth(t.label)
		if c.Y.Categories != nil {
			first, second, _ := strings.Cut(t.label, "\n")
			width = max(proseWidth(first), proseWidth(second))
		}
		left = max(left, math.Ceil(width)+8)
	}
	return min(left, Width/2)
}

// A Key is one entry of a legend. Mark is a class of the theme's figure.css,
// and Colour the name of a CSS variable.
type Key struct {
	Mark, Colour, Label string
}

// A Panel is a chart as the engine, the theme and the browser get it. The theme's data.ts describes it too.
type Panel struct {
	Option   json.RawMessage `json:"option"`
	Width    int             `json:"width"`
	Height   int             `json:"height"`
	Alt      string          `json:"alt"`
	MovedAlt string          `json:"movedAlt,omitempty"`
	Legend   []Key           `json:"-"`
	// Axes has the two of each grid of the option.
	Axes   [][2]Axis `json:"axes"`
	Tips   []Tip     `json:"tips"`
	Cloud  bool      `json:"cloud,omitempty"`
	Rows   bool      `json:"rows,omitempty"`
	Tracks []Track   `json:"tracks,omitempty"`
	Zooms  bool      `json:"zooms,omitempty"`
}

// A Tip says that a series of the option tells its values, and under what name.
type Tip struct {
	Series int      `json:"series"`
	Label  string   `json:"label"`
	Texts  []string `json:"texts,omitempty"`
}

// option is what the engine's charts.ts completes and draws; its option.ts describes it too.
type option struct {
	Grid   []opts.Grid  `json:"grid"`
	XAxis  []optionAxis `json:"xAxis"`
	YAxis  []optionAxis `json:"yAxis"`
	Series []series     `json:"series"`
}

type optionAxis struct {
	opts.XAxis
	Ticks []tick `json:"ticks,omitempty"`
	// Indented starts the title of a vertical axis at its grid, not at the edge of the chart.
	Indented bool `json:"indented,omitempty"`
}

// add adds a grid at these distances from the edges of the chart.
func (o *option) add(left, right, top, bottom int, x, y optionAxis) {
	o.Grid = append(o.Grid, opts.Grid{Left: strconv.Itoa(left), Right: strconv.Itoa(right), Top: strconv.Itoa(top), Bottom: strconv.Itoa(bottom)})
	o.XAxis, o.YAxis = append(o.XAxis, x), append(o.YAxis, y)
}

func (a Axis) option(title []string, ticks []tick) optionAxis {
	return optionAxis{XAxis: opts.XAxis{Min: Exactly(a.Low), Max: Exactly(a.High), Name: strings.Join(title, "\n")}, Ticks: ticks}
}

func (a Axis) check() error {
	if extent := a.High - a.Low; !(extent > 0 && extent < 1e300) {
		return fault.New("%s runs from %g to %g, which cannot be drawn", a.Title, a.Low, a.High).Try("rescale it, or draw its log")
	}
	return nil
}

// Panel lays the chart out.
func (c *Chart) Panel() (Panel, error) {
	p, o := Panel{Width: Width, Alt: c.Alt, MovedAlt: c.MovedAlt, Tips: []Tip{}, Cloud: c.Cloud, Rows: c.Y.Categories != nil, Zooms: c.Zooms}, option{}
	layout := c.single
	if c.Facets != nil {
		layout = c.triangle
	}
	err := layout(&p, &o)
	if err != nil {
		return p, err
	}
	for _, note := range c.Notes {
		p.Legend = append(p.Legend, Key{Mark: "note", Label: note})
	}
	p.Option, err = json.Marshal(o)
	return p, err
}

func (c *Chart) single(p *Panel, o *option) error {
	if err := cmp.Or(c.X.check(), c.Y.check()); err != nil {
		return err
	}
	xTitle, yTitle := wrapped(c.X.Title, float64(min(c.Columns()+2*right, Width-right-leastLeft))), wrapped(c.Y.Title, Width)
	if c.Stacked || c.X.Title == "" {
		xTitle = nil
	}
	left, top, bottom := c.left(), 14+LineHeight*len(yTitle), 28+LineHeight*len(xTitle)
	if c.Scene || c.Y.Title == "" {
		top, yTitle = 4, nil
	}
	p.Height = top + cmp.Or(c.Height, Tall) + bottom
	o.add(int(left), right, top, bottom, c.X.option(xTitle, levelTicks(c.X, left)), c.Y.option(yTitle, c.uprightTicks()))
	p.add(o, c, c.Columns())
	return nil
}

// add writes a chart's layers on the last grid of o. Shades lie under the others.
func (p *Panel) add(o *option, c *Chart, columns int) {
	p.Axes = append(p.Axes, [2]Axis{c.X, c.Y})
	var shades, others []Layer
	for _, l := range c.Layers {
		key := Key{looks[l.Mark].key, l.Colour, l.Key}
		if l.Mark == Line && l.Size > 3 {
			key.Mark = "thick"
		}
		if l.Key != "" && !slices.Contains(p.Legend, key) {
			p.Legend = append(p.Legend, key)
		}
		if l = l.shortened(c.X, c.Y); l.Mark == Shade {
			shades = append(shades, l)
		} else {
			others = append(others, l)
		}
	}
	for _, l := range append(shades, others...) {
		if l.Tip != "" {
			p.Tips = append(p.Tips, Tip{len(o.Series), l.Tip, l.Texts})
		}
		if l.Track.Kind != "" {
			l.Track.Series = len(o.Series)
			p.Tracks = append(p.Tracks, l.Track)
		}
		s := l.series(columns)
		s.XAxisIndex = len(o.Grid) - 1
		o.Series = append(o.Series, s)
	}
}
