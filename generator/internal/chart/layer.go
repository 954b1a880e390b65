package chart

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
	"github.com/go-echarts/go-echarts/v2/types"
)

// A Point is x and y, and perhaps the value to tell in place of y. nil lifts the pen.
type Point []float64

// At returns a point.
func At(x, y float64) Point { return Point{x, y} }

// A Mark is a way to draw points. What lies beyond the axes is cut off.
type Mark int

// The marks: first those that join their points, and from Dots on those that do not.
const (
	Line     Mark = iota
	Dashes        // a dashed line
	Steps         // a line that steps halfway between its points, as the outline of bars does
	Area          // a line over a tint of its colour
	Envelope      // a line too dense to follow, as the band between its lowest and highest point in each of the chart's Columns
	Shape         // filled outlines, edged if they have a Size
	Shade         // a Tall Shape under every other layer
	Bars          // a bar at each point, Size apart on the horizontal axis
	Dots          // a dot or a Symbol at each point
	Cloud         // many dots as one path, which is several times faster
	Diamonds
	Crosses
	Lefts // arrowheads
	Rights
	Labels // one of Texts at each point
)

// looks has each mark's class in a legend, and its symbol.
var looks = map[Mark]struct{ key, symbol string }{
	Line: {key: "line"}, Dashes: {key: "dash"}, Steps: {key: "line"}, Area: {key: "area"}, Envelope: {key: "line"},
	Shape: {key: "bar"}, Shade: {key: "shade"}, Bars: {key: "bar"}, Dots: {key: "dot"}, Cloud: {key: "dot"}, Labels: {key: "shade"},
	Diamonds: {"diamond", "diamond"},
	Crosses:  {"cross", "path://M0 1L1 0L4 3L7 0L8 1L5 4L8 7L7 8L4 5L1 8L0 7L3 4Z"},
	Lefts:    {symbol: "path://M0 4L8 0L8 8Z"},
	Rights:   {symbol: "path://M8 4L0 0L0 8Z"},
}

// A Layer is points drawn in one way.
type Layer struct {
	Mark Mark
	// Colour names a CSS variable of the theme, so that one picture serves light and dark.
	Colour string
	// Size is a line's thickness or a dot's width, in pixels.
	Size float64
	// Clear is how much shows through a line, a dot or a fill, from 0 to 1.
	Clear  float64
	Points []Point
	// Tall measures y from 0 at the foot of the vertical axis to 1 at its top, wherever those move.
	Tall bool
	// Single says that each of Bars stands for its own x, not for the range round it.
	Single bool
	// Symbol is an SVG path to draw in place of each dot.
	Symbol string
	// Key names the layer in the legend, and Tip when it is tapped. Without them it is in neither.
	Key, Tip string
	// Texts are what Labels show. Any other point tells its own when tapped, in place of its numbers.
	Texts []string
	Track Track
}

// Uprights returns the points of a Tall line across the whole height at each x.
func Uprights(xs ...float64) (points []Point) {
	for _, x := range xs {
		points = append(points, At(x, 0), At(x, 1), nil)
	}
	return points
}

// Between returns the points of a Shade.
func Between(from, to float64) []Point { return Box(from, to, 0, 1) }

// Box returns the corners of a rectangle, the left ones first.
func Box(left, right, bottom, top float64) []Point {
	return []Point{At(left, bottom), At(left, top), At(right, top), At(right, bottom)}
}

// A Track says how the controls change a layer. The theme's data.ts says what each Kind holds.
type Track struct {
	Kind   string    `json:"kind"`
	Series int       `json:"series"`
	Counts [][]int   `json:"counts,omitempty"`
	Totals []int     `json:"totals,omitempty"`
	Floor  float64   `json:"floor,omitempty"`
	Ends   []int     `json:"ends,omitempty"`
	Points [][]Point `json:"points,omitempty"`
	// Earlier is how many stops before the present one still show their points.
	Earlier int `json:"earlier,omitempty"`
	// Follows is how many layers before this one lies the line that it leads.
	Follows int `json:"follows,omitempty"`
	// Again says that Points are those of the track before, and need not be sent twice.
	Again bool `json:"-"`
}

// Playing returns l with a track that has points for each stop, as it is at one of them.
func (l Layer) Playing(t Track, stop int) Layer {
	l.Track, l.Points = t, slices.Concat(t.Points[max(0, stop-t.Earlier):stop+1]...)
	return l
}

// A series is a layer in the option. charts.ts works out what depends on the axes, which may move.
type series struct {
	charts.SingleSeries
	Tall     bool    `json:"tall,omitempty"`
	Bin      float64 `json:"bin,omitempty"`
	Single   bool    `json:"single,omitempty"`
	Fill     float64 `json:"fill,omitempty"`
	Envelope int     `json:"envelope,omitempty"`
}

func ink(colour string) string { return "var(--" + colour + ")" }

func (l Layer) series(columns int) series {
	s, opacity := series{Tall: l.Tall || l.Mark == Shade}, Exactly(1-l.Clear)
	s.Type, s.Color, s.Data, s.Symbol = types.ChartLine, ink(l.Colour), l.Points, looks[l.Mark].symbol
	if l.Mark < Bars {
		s.LineStyle = &opts.LineStyle{Width: float32(l.Size)}
	} else if l.Mark >= Dots {
		s.Type, s.SymbolSize = types.ChartScatter, l.Size
	}
	switch {
	case l.Clear == 0 || l.Mark == Shape:
	case l.Mark < Bars:
		s.LineStyle.Opacity = opts.Float(float32(opacity))
	default:
		s.ItemStyle = &opts.ItemStyle{Opacity: opts.Float(float32(opacity))}
	}
	switch l.Mark {
	case Dashes:
		s.LineStyle.Width, s.LineStyle.Type = float32(cmp.Or(l.Size, 1.75)), "dashed"
	case Steps:
		s.Step = "middle"
	case Area:
		s.AreaStyle = &opts.AreaStyle{Opacity: opts.Float(0.12)}
	case Envelope:
		s.Fill, s.Envelope = 1, columns
	case Shape, Shade:
		s.Fill = opacity
	case Bars:
		s.Type, s.Bin, s.Single = types.ChartBar, l.Size, l.Single
	case Cloud:
		s.Large = opts.Bool(true)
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

// shortened returns l with no more digits than its picture and its tips show.
func (l Layer) shortened(x, y Axis) Layer {
	if l.Tall || l.Mark == Shade {
		y = Axis{High: 1}
	}
	told := l.Tip != "" && l.Texts == nil
	cutX, cutY := x.cutter(told), y.cutter(told)
	cut := func(points []Point) []Point {
		short := make([]Point, len(points))
		for i, p := range points {
			if p != nil {
				short[i] = append(At(cutX(p[0]), cutY(p[1])), p[2:]...)
			}
		}
		return short
	}
	l.Points, l.Track.Points = cut(l.Points), slices.Clone(l.Track.Points)
	for i, points := range l.Track.Points {
		l.Track.Points[i] = cut(points)
	}
	if l.Track.Again {
		l.Track.Points = nil
	}
	return l
}

// cutter returns a function that drops the digits of a value that no pixel shows, nor its
// format if it is told. It does not round, so that rounding it later gives the same text.
func (a Axis) cutter(told bool) func(float64) float64 {
	const places = 2000 // that the widest screen can tell apart along an axis
	seen := -int(math.Floor(math.Log10((a.High - a.Low) / places)))
	return func(x float64) float64 {
		decimals := seen
		if told && a.Format.Fixed {
			decimals = max(seen, a.Format.Decimals+a.Format.Shift+1)
		} else if told && x != 0 {
			decimals = max(seen, 1, 3-int(math.Floor(math.Log10(math.Abs(x)))))
		}
		scaled := x * math.Pow10(decimals)
		if !(math.Abs(scaled) < 1e12) {
			return x
		}
		whole := math.Trunc(scaled+math.Copysign(1e-3, x)) + 0 // 0.29 * 100 falls just short of 29
		if decimals < 0 {
			return whole * math.Pow10(-decimals)
		}
		return whole / math.Pow10(decimals)
	}
}
