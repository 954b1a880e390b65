package figure

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/numfmt"
)

// mostIslands is as many as fit side by side on a phone.
const mostIslands = 10

// The scene's vertical axis runs from 0 to 1.
const (
	seaLevel    = 0.22
	lowestHill  = 0.07
	tallestHill = 0.42
)

// walkerSymbol is a figure in a square whose centre is at its feet.
const walkerSymbol = "path://M-30 -30L-30 -30M30 30L30 30" +
	"M0 -30C6 -30 6 -21.5 0 -21.5C-6 -21.5 -6 -30 0 -30Z" + // the head
	"M-4 -20L4 -20L8 -11L5.6 -10L3.2 -15L3.2 -10L5 0L1.6 0L0 -8L-1.6 0L-5 0L-3.2 -10L-3.2 -15L-5.6 -10L-8 -11Z"

// Islands draws each value of a whole-number unknown as an island, as tall as its
// height. sizes, if given, is the number to write under each.
func Islands(ctx context.Context, h Hill, sizes *Quantity) (Figure, error) {
	p, err := h.profile(h.span())
	if err != nil {
		return Figure{}, err
	}
	if !p.isIslands() {
		return Figure{}, fault.New("islands are for a whole-number unknown with at most %d values", mostIslands).Try("use curve")
	}
	c, err := p.islands(sizes)
	if err != nil {
		return Figure{}, err
	}
	c.alone, c.plot = true, c.plot+lineHeight
	first, err := h.Chain.Replay(ctx, []int{0})
	if err != nil {
		return Figure{}, err
	}
	c.walker([]point{p.ashore(first[0].From[0])})
	return still(c)
}

func (p profile) isIslands() bool { return p.x.Whole && len(p.values) <= mostIslands }

// ashore returns where a walker stands at x: on the island, or else in the sea.
func (p profile) ashore(x float64) point {
	if x < p.x.low || x > p.x.high {
		return at(min(max(x, p.x.low), p.x.high), seaLevel)
	}
	return at(x, seaLevel+hill(p.of(x)))
}

func hill(height float64) float64 {
	if height == 0 {
		return 0
	}
	return lowestHill + (tallestHill-lowestHill)*height
}

// mound returns the outline of an island, or of the part of it above a share of its height.
func mound(x, height, above float64) []point {
	const corners = 16
	half := 0.32 + 0.15*height
	reach := math.Sqrt(1 - above)
	outline := collect(corners+1, func(i int) point {
		across := -math.Cos(math.Pi*float64(i)/corners) * reach
		rise := 1 - across*across
		return point{numfmt.Digits(x+across*half, 12), numfmt.Digits(seaLevel+hill(height)*max(rise, 0), 3)}
	})
	return append(outline, outline[0], nil)
}

func (p profile) islands(sizes *Quantity) (*chart, error) {
	if sizes == nil {
		sizes = &Quantity{Label: "Height", Format: numfmt.Rate}
		sizes.Numbers = p.heights
	}
	if len(sizes.Numbers) != len(p.values) {
		return nil, fault.New("there are %d islands but %d sizes", len(p.values), len(sizes.Numbers)).Try("give one for each island")
	}
	c := newChart(p.x, axis{Title: sizes.Label, Format: sizes.Format, high: 1})
	c.scene, c.plot = true, shortPlot+24

	var sand, grass, tops []point
	var said []string
	for i, x := range p.values {
		sand, grass = append(sand, mound(x, p.heights[i], 0)...), append(grass, mound(x, p.heights[i], 0.045/max(hill(p.heights[i]), lowestHill))...)
		tops = append(tops, append(p.ashore(x), sizes.Numbers[i]))
		said = append(said, p.x.Format.Text(x)+" has "+sizes.Format.Text(sizes.Numbers[i]))
	}
	c.shade("sky", "sky", c.x.low, c.x.high)
	c.dots("sun", "sand", 20, []point{at(c.x.low+(c.x.high-c.x.low)*0.3, 0.82)})
	c.shape("sand", "sand", sand)
	c.shape("grass", "grass", grass)
	c.shape("sea", "sea", []point{at(c.x.low, seaLevel), at(c.x.high, seaLevel)})
	c.writeInSea(p.values, *sizes)
	c.dots("tops", "grass", 1, tops)
	c.tip("tops", sizes.Label)
	c.alt = fmt.Sprintf("A row of %d islands. %s by %s: %s.", len(p.values), sizes.Label, p.x.Title, strings.Join(said, "; "))
	return c, nil
}

// writeInSea writes each island's size under it: in one row or two, in full or in thousands
// or millions. Where nothing fits, the sizes are left to a tap and to the text alternative.
func (c *chart) writeInSea(xs []float64, sizes Quantity) {
	const gap, secondRow = 2, 0.13
	brief := sizes.Format.Stepped(slices.Max(sizes.Numbers) / 10)
	brief.Fixed = false
	for _, f := range []numfmt.Format{sizes.Format, brief} {
		texts := collect(len(xs), func(i int) string { return f.Text(sizes.Numbers[i]) })
		rows := int(math.Ceil((widestOf(texts) + gap) / c.across(1)))
		if rows > 2 {
			continue
		}
		if rows == 2 { // the sea deepens
			c.y.low, c.plot = -secondRow, c.plot+lineHeight
		}
		written := c.dots("sizes", "sea", 1, nil)
		written.Label = &opts.Label{Show: opts.Bool(true), Position: "inside", Formatter: "{b}", Color: ink("ink"), FontSize: 13}
		written.Data = collect(len(xs), func(i int) opts.ScatterData {
			return opts.ScatterData{Name: texts[i], Value: at(xs[i], seaLevel/2-secondRow*float64(i%rows))}
		})
		c.key("shade", "sea", sizes.Label+", under each island")
		return
	}
}

func (c *chart) walker(place []point) { c.dots("walker", "ink", 54, place).Symbol = walkerSymbol }
