package figure

import (
	"math"

	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler"
)

// mostDecimals is how far a readout goes to tell two numbers apart.
const mostDecimals = 12

// proposes reports whether a chain's method puts a proposal to a verdict. Gibbs and NUTS draw their next place outright.
func proposes(chain *sampler.Chain) bool {
	return chain.Method() != "gibbs" && chain.Method() != "nuts"
}

// landing returns where a step left the walker.
func landing(s sampler.Step) []float64 {
	if s.Moved {
		return s.Proposal
	}
	return s.From
}

// A column of a readout has a text before the first step, and one for each step.
type column struct {
	name, atStart string
	text          func(sampler.Step) string
}

// verdicts adds to the readout some columns, and then how each step was decided.
// With sea, that is what lies where there is no height.
func (c call) verdicts(d *draft, chain *sampler.Chain, steps []sampler.Step, shown int, sea bool, columns ...column) {
	const narrowest = 54 // pixels of a label that, in the readout's type, fill a quarter of a phone
	add := func(col column) (widest float64) {
		texts := append([]string{col.atStart}, seq.Map(steps, col.text)...)
		d.read(col.name, c.say("walk_"+col.name), texts, shown)
		return chart.TextWidth(texts...)
	}
	if proposes(chain) {
		columns = append(columns, column{"ratio", nothing, c.ratio}, column{"random", nothing, c.random})
	}
	widest := 0.0
	for _, col := range columns {
		widest = max(widest, add(col))
	}
	// The last four entries share a row if they can.
	for i := len(d.Reads) - 4; i >= 0 && i < len(d.Reads); i++ {
		d.Reads[i].Narrow = widest <= narrowest && proposes(chain)
	}
	add(column{"verdict", c.say("walk_ready"), func(s sampler.Step) string { return c.say(verdict(chain.Method(), s, sea)) }})
}

// verdict returns the id of the message that says how a step was decided.
func verdict(method string, s sampler.Step, sea bool) string {
	switch {
	case s.Diverged:
		return "walk_diverged"
	case method == "gibbs":
		return "walk_gibbs"
	case method == "nuts":
		return "walk_nuts"
	case math.IsNaN(s.U) && sea:
		return "walk_at_sea"
	case math.IsNaN(s.U):
		return "walk_no_height"
	case s.Moved && s.Ratio >= 1:
		return "walk_uphill"
	case s.Moved:
		return "walk_under"
	}
	return "walk_over"
}

func (c call) ratio(s sampler.Step) string {
	switch {
	case math.IsNaN(s.Ratio):
		return nothing
	case s.Ratio > 999:
		return ">" + c.Locale.Count(999)
	}
	return c.Locale.Format(apart(s)).Text(s.Ratio)
}

func (c call) random(s sampler.Step) string {
	if math.IsNaN(s.U) {
		return nothing
	}
	return c.Locale.Format(apart(s)).Text(s.U)
}

// apart returns a format in which a ratio under 1 differs from 1 and from its random number, so that the verdict follows from their texts.
func apart(s sampler.Step) numfmt.Format {
	f := numfmt.Rate
	for f.Decimals < mostDecimals && !math.IsNaN(s.U) && s.Ratio < 1 && (f.Text(s.Ratio) == f.Text(s.U) || f.Text(s.Ratio) == f.Text(1)) {
		f.Decimals++
	}
	return f
}
