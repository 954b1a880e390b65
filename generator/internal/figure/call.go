package figure

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/wander/wander/generator/internal/argument"
	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/generator/internal/yamltree"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/query"
)

// A call is one figure's arguments, and the words to describe it in.
type call struct{ *argument.Reader }

func (c call) say(id string, pairs ...any) string { return c.Locale.Say(id, pairs...) }

// refuse notes a mistake, and returns no figure.
func (c call) refuse(err error) Figure {
	c.Fail(err)
	return Figure{}
}

// asks reads an argument that is true, false or an expression: whether it is wanted, and whether it is an expression.
func (c call) asks(name string) (wanted, written bool) {
	yes, isFlag := yamltree.ParseBool(c.Arg(name).Value)
	written = c.Has(name) && !isFlag
	return yes || written, written
}

// percent writes the level of a range.
func (c call) percent(level float64) string {
	return c.Locale.Format(numfmt.Format{Suffix: "%", Shift: 2}).Text(level)
}

func (c call) rangeName(level float64) string {
	return c.say("figure_range", "Level", c.percent(level))
}

// centre returns the name of a description's middle: the mean, where there is one.
func (c call) centre(d results.Description) string {
	if d.Median {
		return c.say("figure_median")
	}
	return c.say("figure_mean")
}

// summary returns the sentence that gives a description's numbers.
func (c call) summary(d results.Description, level float64) string {
	id := "figure_mean_alt"
	if d.Median {
		id = "figure_median_alt"
	}
	return c.say(id, "Value", d.CentreText, "Level", c.percent(level), "Range", d.RangeText)
}

// told returns a labelled value, for a legend or a tip.
func (c call) told(label, value string) string {
	return c.say("figure_told", "Label", label, "Value", value)
}

// shown gives a value the label and the format of its model's show, whatever the call says of the figure as a whole.
func (c call) shown(v query.Value, written string) results.Quantity {
	return c.Labelled(v, diag.Text{Pos: c.Call.Pos, Value: written}, "no such ")
}

// along returns q under the title that the call gives the axis, x or y, on which it lies.
func (c call) along(axis string, q results.Quantity) results.Quantity {
	q.Label = cmp.Or(c.Words(axis+"label"), q.Label)
	return q
}

// chainOf returns the one chain that v comes from, or nil.
func (c call) chainOf(v query.Value) *sampler.Chain {
	chain, _ := c.Results.Chain(diag.Text{Pos: c.Call.Pos, Value: v.Of.Chain}) // one that gave v has run
	return chain
}

// axisOver returns an axis for q that holds the values, with a little room round them.
func axisOver(q results.Quantity, values ...[]float64) chart.Axis {
	low, high := chart.Widened(span(values...))
	room := (high - low) / 25
	return axis(q, low-room, high+room)
}

// bounded returns a with the ends that the call gives it: from= and to=, after prefix.
func (c call) bounded(a chart.Axis, prefix string) chart.Axis {
	return c.cut(a, c.ends(prefix), prefix)
}

// cut returns a with the ends that g has, which were given after prefix.
func (c call) cut(a chart.Axis, g grid, prefix string) chart.Axis {
	low, high := g.span(a.Low, a.High)
	if c.Err == nil && (low >= min(high, a.High) || high <= a.Low) {
		c.Fail(c.Errorf("%sfrom= and %[1]sto= leave nothing to show: %s lies between %.4g and %.4g", prefix, a.Title, a.Low, a.High).
			Try("give the ends of that quantity's axis"))
	}
	a.Low, a.High = low, high
	return a
}

func axis(q results.Quantity, low, high float64) chart.Axis {
	return chart.Axis{Title: q.Label, Format: q.Format, Whole: q.Whole(), Low: low, High: high}
}

// markTruth adds the layer that marks the true values, under the name that the call gives them.
func (c call) markTruth(ch *chart.Chart, values []float64, f numfmt.Format, l chart.Layer) {
	if len(values) == 0 {
		return
	}
	write := c.truthWriter()
	name, text := c.truthName(len(values)), f.Join(seq.Map(values, func(x float64) string { return write(f, x) }))
	l.Mark, l.Colour, l.Key = chart.Dashes, "truth", c.told(name, text)
	ch.Add(l)
	ch.Alt += " " + c.say("figure_told_alt", "Label", name, "Value", text)
}

// truthWriter returns what writes the true values. One that is itself an estimate gets only the digits that its error supports.
func (c call) truthWriter() func(numfmt.Format, float64) string {
	evaluated := sync.OnceValues(func() (query.Value, error) { return c.Results.Eval(c.Arg("truth")) })
	return func(f numfmt.Format, x float64) string {
		truth, _ := evaluated() // its mistakes have been noted
		estimate := numfmt.Estimate{X: x}
		if i := slices.Index(truth.Numbers, x); i >= 0 {
			estimate.Error, estimate.Spread = truth.Error(i), truth.Spread(i)
		}
		return f.Row([]numfmt.Estimate{estimate}, 0)[0]
	}
}

func (c call) truthName(count int) string {
	return cmp.Or(c.Words("truth_name"), c.say("figure_truth", "Count", count))
}

// ownedName matches a name of a model or a chain, as in fit.slope.
var ownedName = regexp.MustCompile(`[\pL_][\pL\d_]*\.[\pL_][\pL\d_]*`)

// siblings reports whether two values are different members of one group.
func siblings(a, b query.Value) bool {
	return a.Of.Name != b.Of.Name && a.Of.Model == b.Of.Model && model.GroupOf(a.Of.Name) == model.GroupOf(b.Of.Name) && !a.Of.Altered && !b.Of.Altered
}

// versus reads versus=, and the legend's words for both sides. Unless the author has named it, of gets a label that is true of both.
func (c call) versus(of *results.Quantity) (versus *results.Quantity, name, versusName string) {
	versus = new(c.List("versus", "", c.Results.Eval))
	switch {
	case c.Has("label") || of.Label == c.Words("xlabel"):
	case siblings(of.Value, versus.Value):
		of.Label = c.Labelled(wholeOf(of.Value), c.Arg("of"), "").Label
	case of.Of.Draws && versus.Of.Draws && of.Of.Name != versus.Of.Name && of.Label != versus.Label && versus.Label != c.Arg("versus").Value:
		of.Label = of.Format.Join([]string{of.Label, versus.Label})
	}
	if a, b := of.Format, versus.Format; b.Fixed && (a.Prefix != b.Prefix || a.Suffix != b.Suffix) { // neither's units are true of both
		of.Format = c.Locale.Format(numfmt.Format{})
	}
	name, versusName = c.names(of.Value, versus.Value)
	return versus, name, versusName
}

// tellApart adds its chain to the label of each quantity that shares it with one of another chain.
func (c call) tellApart(all []results.Quantity) {
	first, shared := map[string]string{}, map[string]bool{} // by label
	for _, q := range all {
		first[q.Label] = cmp.Or(first[q.Label], q.Of.Chain)
		shared[q.Label] = shared[q.Label] || q.Of.Chain != "" && q.Of.Chain != first[q.Label]
	}
	for i, q := range all {
		if shared[q.Label] && q.Of.Chain != "" {
			all[i].Label = c.say("histogram_named", "Label", q.Label, "Name", c.say("figure_chain", "Name", q.Of.Chain))
		}
	}
}

// names returns the legend's words for of= and versus=: the author's, or else whatever tells the two apart.
func (c call) names(of, versus query.Value) (string, string) {
	name := func(arg string, v, other query.Value) string {
		label, _ := c.Results.Show(v.Of)
		otherLabel, _ := c.Results.Show(other.Of)
		written := c.Arg(arg).Value
		switch member := ownedName.FindString(written); {
		case siblings(v, other):
			if strings.ContainsFunc(v.Of.Member, unicode.IsLetter) {
				return v.Of.Member
			}
			return label
		case member == written && label != "" && label != otherLabel:
			return label
		case v.Of.Chain == "" && member != "" && other.Of.Chain != "" && v.Weights == nil:
			return c.say("figure_from_data")
		case v.Of.Chain != "" && other.Of.Chain != "" && v.Of.Chain != other.Of.Chain && v.Weights == nil:
			return c.say("figure_chain", "Name", v.Of.Chain)
		}
		return written
	}
	return cmp.Or(c.Words("name"), name("of", of, versus)), cmp.Or(c.Words("versus_name"), name("versus", versus, of))
}
