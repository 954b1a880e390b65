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
}

// A Chart is layers on two axes, in the order of its legend.
type Chart struct {
	X, Y   Axis
	Layers []Layer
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

func (c *Chart) uprightTicks() []tick {
	if c.Scene {
		return nil
	}
	return uprightTicks(c.Y)
}

func (c *Chart) left() float64 {
	if c.Alone {
		return right
	}
	left := float64(leastLeft)
	for _, t := range c.uprightTicks() {
		left = max(left, math.Ceil(TextWidth(t.label))+8)
	}
	return min(left, Width/2)
}

// A Key is one entry of a legend. Mark is bar, line, dash, dot, diamond, shade or note,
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
	Tracks []Track   `json:"tracks,omitempty"`
	Zooms  bool      `json:"zooms,omitempty"`
}

// A Tip says that a series of the option tells its values, and under what name.
type Tip struct {
	Series int    `json:"series"`
	Label  string `json:"label"`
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
}

func (a Axis) option(title []string, ticks []tick) optionAxis {
	return optionAxis{opts.XAxis{Min: a.Low, Max: a.High, Name: strings.Join(title, "\n")}, ticks}
}

func (a Axis) check() error {
	if extent := a.High - a.Low; !(extent > 0 && extent < 1e300) {
		return fault.New("%s runs from %g to %g, which cannot be drawn", a.Title, a.Low, a.High).Try("rescale it, or draw its log")
	}
	return nil
}

// Panel lays the chart out.
func (c *Chart) Panel() (Panel, error) {
	if err := cmp.Or(c.X.check(), c.Y.check()); err != nil {
		return Panel{}, err
	}
	xTitle, yTitle := wrapped(c.X.Title, Width-right-leastLeft), wrapped(c.Y.Title, Width)
	if c.Stacked {
		xTitle = nil
	}
	left, top, bottom := c.left(), 14+LineHeight*len(yTitle), 28+LineHeight*len(xTitle)
	if c.Scene {
		top, yTitle = 4, nil
	}
	p := Panel{Width: Width, Height: top + cmp.Or(c.Height, Tall) + bottom, Alt: c.Alt, MovedAlt: c.MovedAlt, Cloud: c.Cloud, Zooms: c.Zooms}
	o := option{
		Grid:  []opts.Grid{{Left: strconv.Itoa(int(left)), Right: strconv.Itoa(right), Top: strconv.Itoa(top), Bottom: strconv.Itoa(bottom)}},
		XAxis: []optionAxis{c.X.option(xTitle, levelTicks(c.X, left))},
		YAxis: []optionAxis{c.Y.option(yTitle, c.uprightTicks())},
	}
	p.add(&o, c)
	for _, note := range c.Notes {
		p.Legend = append(p.Legend, Key{Mark: "note", Label: note})
	}
	var err error
	p.Option, err = json.Marshal(o)
	return p, err
}

// add writes a chart's layers on the last grid of o. Shades lie under the others.
func (p *Panel) add(o *option, c *Chart) {
	p.Axes = append(p.Axes, [2]Axis{c.X, c.Y})
	for _, l := range c.Layers {
		if l.Key != "" {
			p.Legend = append(p.Legend, Key{keyMarks[l.Mark], l.Colour, l.Key})
		}
	}
	isShade := func(l Layer) bool { return l.Mark == Shade }
	shades := slices.DeleteFunc(slices.Clone(c.Layers), func(l Layer) bool { return !isShade(l) })
	for _, l := range append(shades, slices.DeleteFunc(slices.Clone(c.Layers), isShade)...) {
		if l.Tip != "" {
			p.Tips = append(p.Tips, Tip{len(o.Series), l.Tip})
		}
		if l.Track.Kind != "" {
			l.Track.Series = len(o.Series)
			p.Tracks = append(p.Tracks, l.Track)
		}
		o.Series = append(o.Series, l.series())
	}
}
