package chart

import (
	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
	"github.com/go-echarts/go-echarts/v2/types"

	"github.com/wander/wander/generator/internal/numfmt"
)

// A Point is x and y, and perhaps the value to tell in place of y. nil lifts the pen.
type Point []float64

// At returns a point.
func At(x, y float64) Point { return Point{numfmt.Digits(x, 12), numfmt.Digits(y, 12)} }

// A Mark is a way to draw points.
type Mark int

// The marks.
const (
	Line     Mark = iota
	Dashes        // a dashed line
	Steps         // a line that steps halfway between its points, as the outline of bars does
	Area          // a line over a tint of its colour
	Shape         // filled outlines, each of which ends at the x where it began
	Shade         // the whole height between the x of two points, under every other layer
	Bars          // a bar at each point, Size apart on the horizontal axis
	Dots          // a dot or a Symbol at each point
	Cloud         // many dots as one path, which is several times faster
	Diamonds      // a diamond at each point
	Labels        // one of Texts at each point
)

var keyMarks = map[Mark]string{
	Line: "line", Dashes: "dash", Steps: "line", Area: "line", Shape: "bar", Shade: "shade",
	Bars: "bar", Dots: "dot", Cloud: "dot", Diamonds: "diamond", Labels: "shade",
}

// A Layer is points drawn in one way.
type Layer struct {
	Mark Mark
	// Colour names a CSS variable of the theme, so that one picture serves light and dark.
	Colour string
	// Size is a line's thickness or a dot's width, in pixels.
	Size   float64
	Points []Point
	// Tall measures y from 0 at the foot of the vertical axis to 1 at its top, wherever those move.
	Tall bool
	// Symbol is an SVG path to draw in place of each dot.
	Symbol string
	Texts  []string
	// Key names the layer in the legend, and Tip when it is tapped. Without them it is in neither.
	Key, Tip string
	Track    Track
}

// Uprights returns the points of a Tall line across the whole height at each x.
func Uprights(xs ...float64) (points []Point) {
	for _, x := range xs {
		points = append(points, At(x, 0), At(x, 1), nil)
	}
	return points
}

// Between returns the points of a Shade.
func Between(from, to float64) []Point { return []Point{At(from, 1), At(to, 1)} }

// A Track says how the controls change a layer. The theme's data.ts says what each Kind holds.
type Track struct {
	Kind   string    `json:"kind"`
	Series int       `json:"series"`
	Counts [][]int   `json:"counts,omitempty"`
	Totals []int     `json:"totals,omitempty"`
	Floor  float64   `json:"floor,omitempty"`
	Ends   []int     `json:"ends,omitempty"`
	Points [][]Point `json:"points,omitempty"`
}

// A series is a layer in the option. charts.ts works out what depends on the axes, which may move.
type series struct {
	charts.SingleSeries
	Tall bool    `json:"tall,omitempty"`
	Bin  float64 `json:"bin,omitempty"`
}

func ink(colour string) string { return "var(--" + colour + ")" }

func (l Layer) series() series {
	s := series{Tall: l.Tall || l.Mark == Shade}
	s.Type, s.Color, s.Data = types.ChartLine, ink(l.Colour), append([]Point{}, l.Points...)
	if l.Mark <= Shade {
		s.LineStyle = &opts.LineStyle{Width: float32(l.Size)}
	} else if l.Mark >= Dots {
		s.Type, s.SymbolSize = types.ChartScatter, l.Size
	}
	switch l.Mark {
	case Dashes:
		s.LineStyle = &opts.LineStyle{Width: 1.75, Type: "dashed"}
	case Steps:
		s.Step = "middle"
	case Area:
		s.AreaStyle = &opts.AreaStyle{Opacity: opts.Float(0.12)}
	case Shape, Shade:
		s.LineStyle.Opacity, s.AreaStyle = opts.Float(0), &opts.AreaStyle{Opacity: opts.Float(1), Origin: "start"}
	case Bars:
		s.Type, s.Bin = types.ChartBar, l.Size
	case Cloud:
		s.Large = opts.Bool(true)
	case Diamonds:
		s.Symbol = "diamond"
	case Labels:
		s.Label = &opts.Label{Show: opts.Bool(true), Position: "inside", Formatter: "{b}", Color: ink("ink"), FontSize: 13}
		named := make([]opts.ScatterData, len(l.Points))
		for i, point := range l.Points {
			named[i] = opts.ScatterData{Name: l.Texts[i], Value: point}
		}
		s.Data = named
	}
	if l.Symbol != "" {
		s.Symbol = "path://" + l.Symbol
	}
	return s
}

// Playing returns l with a track that has its points at each stop, and those of one stop to show.
func (l Layer) Playing(kind string, points [][]Point, shown int) Layer {
	l.Track, l.Points = Track{Kind: kind, Points: points}, points[shown]
	return l
}
