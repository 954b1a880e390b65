package figure

import (
	"math"
	"slices"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/query"
)

var _ = define("islands", "of", "label format sizes xlabel", islands)

// mostIslands is as many as fit side by side on a phone.
const mostIslands = 10

// The scene's vertical axis runs from 0 to 1.
const (
	seaLevel    = 0.22
	lowestHill  = 0.07
	tallestHill = 0.42
	// secondRow is how much the sea deepens for a second row of sizes.
	secondRow = 0.13
)

// walkerSymbol is a figure in a square whose centre is at its feet.
const walkerSymbol = "M-30 -30L-30 -30M30 30L30 30" +
	"M0 -30C6 -30 6 -21.5 0 -21.5C-6 -21.5 -6 -30 0 -30Z" + // the head
	"M-4 -20L4 -20L8 -11L5.6 -10L3.2 -15L3.2 -10L5 0L1.6 0L0 -8L-1.6 0L-5 0L-3.2 -10L-3.2 -15L-5.6 -10L-8 -11Z"

// islands draws each value of a whole-number unknown as an island, as tall as its height.
func islands(c call) Figure {
	p := c.hill().profile()
	if c.Err == nil && !p.isIslands() {
		return c.refuse(fault.New("islands are for a whole-number unknown with at most %d values", mostIslands).Try("use curve"))
	}
	sizes := c.sizes(p)
	if c.Err != nil {
		return Figure{}
	}
	first, err := p.chain.Replay(c.Ctx, []int{0})
	if err != nil {
		return c.refuse(err)
	}
	ch := p.islands(sizes)
	ch.Alone, ch.Height = true, ch.Height+chart.LineHeight
	ch.Add(figurine(p.ashore(first[0].From[0])))
	return c.still(ch)
}

// sizes reads the number to write under each island, which is otherwise its height.
func (c call) sizes(p profile) results.Quantity {
	if !c.Has("sizes") {
		return results.Quantity{Value: query.Value{Numbers: coordinates(1, p.points)}, Label: c.say("curve_height"), Format: c.Locale.Format(numfmt.Rate)}
	}
	sizes := c.List("sizes", "sizes", c.Results.Eval)
	if c.Err == nil && p.isIslands() && len(sizes.Numbers) != len(p.points) {
		c.Fail(fault.New("there are %d islands but %d sizes", len(p.points), len(sizes.Numbers)).Try("give one for each island"))
	}
	return sizes
}

func (p profile) isIslands() bool { return p.x.Whole && len(p.points) <= mostIslands }

// ashore returns where a walker stands at x: on the island, or else in the sea.
func (p profile) ashore(x float64) chart.Point {
	return chart.At(x, seaLevel+rise(p.at(x)))
}

func rise(height float64) float64 {
	if height == 0 {
		return 0
	}
	return lowestHill + (tallestHill-lowestHill)*height
}

// mound returns the outline of an island, or of the part of it above a share of its height.
func mound(x, height, above float64) []chart.Point {
	const corners = 16
	half := 0.32 + 0.15*height
	reach := math.Sqrt(1 - above)
	outline := seq.Of(corners+1, func(i int) chart.Point {
		across := -math.Cos(math.Pi*float64(i)/corners) * reach
		up := 1 - across*across
		return chart.At(x+across*half, seaLevel+rise(height)*max(up, 0))
	})
	return append(outline, nil)
}

func (p profile) islands(sizes results.Quantity) *chart.Chart {
	var sand, grass, tops []chart.Point
	var said []string
	for i, point := range p.points {
		x, height := point[0], point[1]
		sand, grass = append(sand, mound(x, height, 0)...), append(grass, mound(x, height, 0.045/max(rise(height), lowestHill))...)
		tops = append(tops, append(p.ashore(x), sizes.Numbers[i]))
		said = append(said, p.say("figure_has", "Value", p.x.Format.Text(x), "Amount", sizes.Format.Text(sizes.Numbers[i])))
	}
	ch := &chart.Chart{
		X: p.x, Y: chart.Axis{Title: sizes.Label, Format: sizes.Format, High: 1}, Scene: true, Height: chart.Short + 24,
		Alt: p.say("islands_alt", "Count", len(p.points), "Sizes", sizes.Label, "Label", p.x.Title, "Values", strings.Join(said, "; ")),
	}
	ch.Add(
		chart.Layer{Mark: chart.Shade, Colour: "sky", Points: chart.Between(p.x.Low, p.x.High)},
		chart.Layer{Mark: chart.Dots, Colour: "sand", Size: 20, Points: []chart.Point{chart.At(p.x.Low+(p.x.High-p.x.Low)*0.3, 0.82)}}, // the sun
		chart.Layer{Mark: chart.Shape, Colour: "sand", Points: sand},
		chart.Layer{Mark: chart.Shape, Colour: "grass", Points: grass},
		chart.Layer{Mark: chart.Shape, Colour: "sea", Points: chart.Box(p.x.Low, p.x.High, -secondRow, seaLevel)},
	)
	p.writeInSea(ch, sizes)
	ch.Add(chart.Layer{Mark: chart.Dots, Colour: "grass", Size: 1, Points: tops, Tip: sizes.Label})
	return ch
}

// writeInSea writes each island's size under it: in one row or two, in full or in thousands
// or millions. Where nothing fits, the sizes are left to a tap and to the text alternative.
func (p profile) writeInSea(ch *chart.Chart, sizes results.Quantity) {
	const gap = 2
	brief := sizes.Format.Stepped(slices.Max(sizes.Numbers) / 10)
	brief.Fixed = false
	for _, f := range []numfmt.Format{sizes.Format, brief} {
		texts := seq.Map(sizes.Numbers, f.Text)
		rows := int(math.Ceil((chart.TextWidth(texts...) + gap) / ch.Across(1)))
		if rows > 2 {
			continue
		}
		if rows == 2 {
			ch.Y.Low, ch.Height = -secondRow, ch.Height+chart.LineHeight
		}
		places := seq.Of(len(texts), func(i int) chart.Point { return chart.At(p.points[i][0], seaLevel/2-secondRow*float64(i%rows)) })
		ch.Add(chart.Layer{Mark: chart.Labels, Colour: "sea", Size: 1, Points: places, Texts: texts, Key: p.say("islands_sizes", "Sizes", sizes.Label)})
		return
	}
}

func figurine(place chart.Point) chart.Layer {
	return chart.Layer{Mark: chart.Dots, Colour: "ink", Size: 54, Symbol: walkerSymbol, Points: []chart.Point{place}}
}
