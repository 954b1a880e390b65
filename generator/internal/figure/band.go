package figure

import (
	"cmp"
	"math"
	"slices"

	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/query"
)

var _ = define("band", "of", "label format level data lines name from to xlabel ylabel *", band)

// band draws a derived quantity's mean and central range against the one input that ranges.
func band(c call) Figure {
	const places, mostLines, few = 21, 100, 64
	of, lines := c.Arg("of"), c.Whole("lines", 0, mostLines, 0)
	rows, err := c.Results.Members(of, few)
	if err != nil {
		return c.refuse(err)
	}
	chain := c.chainOf(rows[0])
	if chain == nil {
		return c.refuse(of.Errorf("%s is not a derived quantity of a chain", of.Value).Try("name one after its chain, as in fit.expected"))
	}
	enough, isSimulated := 100_000, simulated(chain, model.GroupOf(rows[0].Of.Name))
	if isSimulated { // each draw costs several times as much
		enough /= 5
	}
	fc := c.forecast(chain.Model(), rows[0].Of)
	if c.Err == nil && len(fc.ranging) != 1 {
		c.Fail(c.Errorf("band needs one input that ranges, not %d", len(fc.ranging)).Try(`give one as low:high, like km="1:40", and the others as numbers`))
	} else if lines > 0 && isSimulated {
		c.Fail(c.Arg("lines").Errorf("a draw of %s is scattered points, not a line", of.Value).Try("draw lines of the quantity that it is simulated around"))
	}
	if c.Err != nil {
		return Figure{}
	}
	in := fc.ranging[0]
	q := c.along("y", c.Labelled(fc.at(in.start, enough), of, ""))
	// A few draws are enough to tell where the curve bends.
	rough := func(x float64) float64 { return fc.at(x, few).Mean() }
	xs := evenly(places, in.low, in.high)
	even := joined(xs, seq.Map(xs, rough))
	low, high := span(coordinates(1, even), q.Numbers)
	xs = coordinates(0, refined(even, rough, (high-low)/100, func(int) int { return 2 }, query.Value{}))
	if c.Err != nil {
		return Figure{}
	}

	described := q.Describe(fc.level)
	name, f := c.rangeName(fc.level), described.Format
	ch := &chart.Chart{X: axis(c.along("x", in.Quantity), in.low, in.high)}
	ch.Alt = c.say("band_alt", "Level", c.percent(fc.level), "Y", q.Label, "X", ch.X.Title)
	middle := chart.Layer{Colour: "ink", Size: 1.5, Key: c.centre(described), Tip: c.centre(described)}
	var lows, highs []chart.Point
	single := make([][]chart.Point, min(lines, len(q.Numbers)))
	for _, x := range xs {
		if q.Value = fc.at(x, enough); c.Err != nil {
			return Figure{}
		}
		low, high := q.Central(fc.level)
		centre := q.Mean()
		if described.Median {
			centre = q.Quantiles(0.5)[0]
		}
		// The error shrinks with the range, so one a tenth as wide has one more digit.
		if f != q.Format && described.High > described.Low && high > low {
			f.Decimals = min(described.Format.Decimals+int(math.Round(math.Log10((described.High-described.Low)/(high-low)))), mostDecimals)
		}
		lows, highs, middle.Points = append(lows, chart.At(x, low)), append(highs, chart.At(x, high)), append(middle.Points, chart.At(x, centre))
		middle.Texts = append(middle.Texts, c.told(ch.X.Title, in.Format.Text(x))+"\n"+c.told(middle.Key, f.Text(centre))+"\n"+c.told(name, f.Range(low, high)))
		if x == even[0][0] || x == even[places/2][0] || x == even[places-1][0] {
			ch.Alt += " " + c.say("band_at_alt", "Value", in.Format.Text(x), "Range", f.Range(low, high))
		}
		for i, draw := range sample(len(q.Numbers), lines) {
			single[i] = append(single[i], chart.At(x, q.Numbers[draw]))
		}
	}
	slices.Reverse(lows)
	ch.Add(chart.Layer{Mark: chart.Shape, Colour: "pile", Size: 0.75, Clear: 0.4, Points: slices.Concat(highs, lows), Key: name})
	if lines > 0 {
		ch.Layers[0].Clear, middle.Size = 0.7, 2
		thin := chart.Layer{Colour: "path", Size: 0.75, Clear: 0.4, Key: c.say("band_lines", "Count", len(single))}
		for _, line := range single {
			thin.Points = append(append(thin.Points, line...), nil)
		}
		ch.Add(thin)
	}
	ch.Add(middle)
	fc.addData(ch, q)
	ch.Y = c.bounded(axisOver(q, coordinates(1, drawn(slices.DeleteFunc(slices.Clone(ch.Layers), func(l chart.Layer) bool { return l.Mark == chart.Shade })...))), "")
	ch.X.Whole, ch.Y.Whole = false, false
	return c.still(ch)
}

// at returns so many draws of the forecast, with its first input that ranges at x.
func (fc forecast) at(x float64, draws int) query.Value {
	given := slices.Clone(fc.texts)
	for _, in := range fc.inputs {
		if in.name == fc.ranging[0].name {
			in.start = x
		}
		given = append(given, model.Given{Name: in.name, Value: in.start, Same: true})
	}
	if fc.Err != nil { // one fault is enough: the next place would have the same
		return query.Value{}
	}
	v, err := results.Ask(fc.Results, fc.Arg("of"), func(expr string) (query.Value, error) { return fc.Results.Scope().At(expr, draws, given...) })
	if fc.Fail(err); err == nil && !v.Of.Draws {
		fc.Fail(fc.Arg("of").Errorf("%s depends on no free unknown, so it has no range", fc.Arg("of").Value).Try("choose a quantity that does"))
	}
	return v
}

// addData draws the observed points if data= asks for them, and else shades their span. Where
// an input that sorts the rows into kinds is held, they are the rows of that kind.
func (fc forecast) addData(ch *chart.Chart, q results.Quantity) {
	in := fc.ranging[0]
	if wanted, _ := fc.asks("data"); !wanted {
		if low, high := span(in.Numbers); low < in.high && high > in.low {
			ch.Layers = slices.Insert(ch.Layers, 0, chart.Layer{Mark: chart.Shade, Colour: "wash", Points: chart.Between(low, high), Key: fc.say("band_known")})
		}
		return
	}
	seen := fc.observed(q.Of, len(in.Numbers))
	if fc.Err != nil {
		return
	}
	rows := slices.DeleteFunc(seq.Indices(len(in.Numbers)), func(i int) bool { return in.Numbers[i] < in.low || in.Numbers[i] > in.high })
	var kinds, others []string
	keep := func(column []float64, value float64, label, text string) {
		rows = slices.DeleteFunc(rows, func(i int) bool { return column[i] != value })
		kinds = append(kinds, fc.told(label, text))
	}
	for _, held := range fc.texts {
		column, _ := fc.model.Data().Find(held.Name)
		if len(column.Values) == len(in.Numbers) {
			keep(column.Values, float64(slices.Index(column.Labels, held.Text)+1), fc.column(held.Name).Label, held.Text)
		}
	}
	for _, held := range fc.inputs {
		switch distinct := seq.Distinct(held.Numbers); {
		case held.name == in.name || len(held.Numbers) != len(in.Numbers):
		case slices.Contains(distinct, held.start) && (len(distinct) <= 2 || fc.model.Groups(held.name)):
			keep(held.Numbers, held.start, held.Label, held.Format.Text(held.start))
		default:
			others = append(others, held.Label)
		}
	}
	shown := seq.Pick(rows, sample(len(rows), mostDots))
	dots := chart.Layer{Mark: chart.Cloud, Colour: "exact", Size: 5, Key: cmp.Or(fc.Words("name"), fc.say("figure_data")), Tip: q.Label}
	if dots.Points = joined(seq.Pick(in.Numbers, shown), seq.Pick(seen.Numbers, shown)); len(shown) > 100 {
		dots.Size = 3
	}
	if kinds != nil {
		dots.Key = fc.say("histogram_named", "Label", dots.Key, "Name", in.Format.Join(kinds))
	}
	ch.Add(dots)
	ch.Cloud, ch.Height = true, chart.Tall+24
	if others != nil {
		ch.Notes = append(ch.Notes, fc.say("band_others", "Labels", in.Format.Join(others)))
	}
	if len(shown) < len(rows) {
		ch.Notes = append(ch.Notes, fc.say("scatter_shown", "Shown", len(shown), "Count", len(rows)))
	}
	if len(shown) > 0 {
		low, high := span(coordinates(1, drawn(dots)))
		ch.Alt += " " + fc.say("band_data_alt", "Count", len(shown), "Value", q.Format.Text(low), "Range", q.Format.Range(low, high))
	}
}
