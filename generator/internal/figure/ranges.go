package figure

import (
	"slices"
	"strings"

	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/internal/seq"
)

// ranges are the layers that draw some rows' draws: a thin line, a thick one and a dot.
type ranges [3]chart.Layer

func newRanges(colour string) ranges {
	return ranges{{Colour: colour, Size: 1.25}, {Colour: colour, Size: 4}, {Mark: chart.Cloud, Colour: "ink", Size: 6}}
}

func (r *ranges) add(q results.Quantity, level, y float64) results.Description {
	d := q.Describe(level)
	r[0].Points = append(r[0].Points, chart.At(d.Low, y), chart.At(d.High, y), nil)
	if low, high := q.Central(innerLevel); level > innerLevel {
		r[1].Points = append(r[1].Points, chart.At(low, y), chart.At(high, y), nil)
	}
	r[2].Points = append(r[2].Points, chart.At(d.Centre, y))
	return d
}

// drawRows draws rows on the axis of x. name and versusName are the legend's words for their two sides.
func (c call) drawRows(all []row, x results.Quantity, level float64, truth []float64, name, versusName string) *chart.Chart {
	const mostSaid = 12
	rows, rangeName, truthName := seq.Pick(all, sample(len(all), mostRows)), c.rangeName(level), c.truthName(1)
	own, other := newRanges("path"), newRanges("versus")
	raw := chart.Layer{Mark: chart.Diamonds, Colour: "exact", Size: 9, Key: versusName}
	truths := chart.Layer{Mark: chart.Crosses, Colour: "truth", Size: 8, Key: truthName}
	apart, pitch := 0.0, 22
	if len(rows[0].versus.Numbers) > 1 {
		apart, pitch = 0.18, 26
	} else if len(rows) > 20 {
		pitch, raw.Size = 15, 7
	}
	alt := c.say("forest_alt", "Count", len(rows), "Level", c.percent(level))
	writeTruth := c.truthWriter()
	var centres []string
	for i, r := range rows {
		y, f := float64(-i), r.of.Format
		d := own.add(r.of, level, y+apart)
		centres = append(centres, c.centre(d))
		told := []string{c.told(c.centre(d), d.CentreText), c.told(rangeName, d.RangeText)}
		if len(r.versus.Numbers) > 1 {
			d := other.add(results.Quantity{Value: r.versus, Format: f}, level, y-apart)
			told = append(told, c.told(versusName, c.say("forest_centre", "Value", d.CentreText, "Range", d.RangeText)))
		} else if len(r.versus.Numbers) == 1 {
			raw.Points, told = append(raw.Points, chart.At(r.versus.Numbers[0], y)), append(told, c.told(versusName, f.Text(r.versus.Numbers[0])))
		}
		if r.truth != nil {
			truths.Points, told = append(truths.Points, chart.At(r.truth[0], y)), append(told, c.told(truthName, writeTruth(f, r.truth[0])))
		}
		own[2].Texts = append(own[2].Texts, r.name+"\n"+strings.Join(told, "\n"))
		if i < mostSaid {
			alt += " " + c.say("forest_row_alt", "Name", r.name, "Numbers", strings.Join(told, "; "))
		}
	}
	own[2].Key = strings.Join(seq.Distinct(centres), " / ")
	own[0].Key, own[2].Tip = rangeName, own[2].Key
	if level > innerLevel {
		own[1].Key = c.percent(innerLevel)
	}
	if other[1].Key = versusName; apart > 0 {
		own[1].Key = name
	}
	layers := slices.DeleteFunc(slices.Concat(own[:2], other[:2], []chart.Layer{raw, truths, other[2], own[2]}), func(l chart.Layer) bool { return l.Points == nil })
	ch := &chart.Chart{
		X: axisOver(x, coordinates(0, drawn(layers...)), truth), Y: chart.Rows("", seq.Of(len(rows), func(i int) string { return rows[i].name })), Alt: alt,
	}
	ch.X.Whole, ch.Height = false, max(pitch, ch.LeastPitch())*len(rows)+6
	ch.ReachThirdTick()
	ch.X = c.bounded(ch.X, "")
	if len(rows) < len(all) {
		ch.Notes = []string{c.say("forest_shown", "Shown", len(rows), "Count", len(all))}
	}
	if ch.X.Low < 0 && ch.X.High > 0 {
		ch.Add(chart.Layer{Colour: "edge", Size: 1, Tall: true, Points: chart.Uprights(0)})
	}
	ch.Add(layers...)
	c.markTruth(ch, truth, x.Format, chart.Layer{Tall: true, Points: chart.Uprights(truth...)})
	return ch
}
