package figure

import (
	"errors"
	"slices"
	"strings"

	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler"
)

const mostFrames = 40

var sweptKeys = []string{"nudge", "steps", "burn", "seed"}

var _ = define("sweep", "of", "label format exact truth truth_name from to xlabel ylabel "+strings.Join(sweptKeys, " "), sweep)

// sweep draws the trace and the pile of one of several chains, which a slider chooses among.
func sweep(c call) Figure {
	given := slices.DeleteFunc(slices.Clone(sweptKeys), func(key string) bool { return !c.Has(key) })
	if len(given) != 1 {
		return c.refuse(c.Errorf("a sweep changes exactly one of %s", strings.Join(sweptKeys, ", ")).Try(`give one, like nudge="0.01 0.1 1"`))
	}
	key, list := given[0], c.Arg(given[0])
	base := c.path()
	if c.Err != nil {
		return Figure{}
	}
	chain, unknown := base.of.Of.Chain, base.of.Of.Name
	if names := base.of.chain.Names(); len(names) == 1 {
		unknown = names[0]
	} else if key == "nudge" && !slices.Contains(names, unknown) {
		return c.refuse(c.Arg("of").Errorf("a sweep changes the nudge of the unknown that it shows").Try("show one of %s", strings.Join(names, ", ")))
	}

	walked := base.of.chain
	changes := c.Changes(results.Change{Owner: chain, Key: key, Name: unknown}, list, mostFrames)
	var paths []path
	var piles []pile
	d, own := draft{Control: "sweep", Shown: len(changes) / 2}, c.Results
	defer func() { c.Results = own }()
	for i := 0; i < len(changes) && c.Err == nil; i++ {
		if changes[i].X == setting(walked, key, unknown) {
			d.Shown = i
		}
		if c.Results = own.With(changes[i]); key == "steps" && changes[i].X <= float64(walked.Burn) {
			c.Results = c.Results.With(results.Change{Owner: chain, Key: "burn", X: -1}) // the default share, where the chain's own would leave nothing
		}
		if _, err := c.Results.Chain(diag.Text{Pos: list.Pos, Value: chain}); err != nil {
			return c.refuse(movedTo(list.Pos, err))
		}
		paths, piles = append(paths, c.path()), append(piles, c.pile())
		paths[i].of.Label = piles[i].of.Label // xlabel= and ylabel= are the pile's
	}
	if c.Err != nil {
		return Figure{}
	}
	n, settings := len(changes), seq.Of(len(changes), func(i int) string { return c.Locale.Format(numfmt.Format{}).Exact(changes[i].X) })
	d.Sliders = []Slider{{Name: "setting", Label: c.say("sweep_" + key), Text: settings[d.Shown], Max: float64(n - 1), Step: 1, Value: float64(d.Shown)}}
	d.Texts = map[string][]string{"setting": settings}
	if proposes(walked) {
		d.read("accept", c.say("figure_accept"), seq.Of(n, func(i int) string { return c.Locale.Format(numfmt.Rate).Text(paths[i].of.chain.Accept()) }), d.Shown)
	}
	d.read("mean", c.say("sweep_mean"), seq.Of(n, func(i int) string {
		pile := piles[i].of.Describe(results.DefaultLevel)
		if pile.Median {
			return c.say("table_median", "Value", pile.CentreText)
		}
		return pile.CentreText
	}), d.Shown)
	return c.finish(d, alike(paths, piles, d.Shown)...)
}

// alike draws each trace over its pile. The quantity's axis is the same for all, so they can be compared.
func alike(paths []path, piles []pile, shown int) [][]*chart.Chart {
	walked, binned := [][]float64{paths[0].truth}, [][]float64{}
	for i, p := range piles {
		b := p.bins()
		walked, binned = append(walked, paths[i].of.Numbers), append(binned, []float64{b.centre(0), b.centre(b.Count - 1)})
	}
	low, high := piles[0].grid.span(span(binned...))
	y, b := paths[0].bounded(axisOver(paths[0].of.Quantity, walked...), ""), binsOver(low, high, piles[0].whole(), len(piles[shown].of.Numbers))
	return seq.Of(len(paths), func(i int) []*chart.Chart {
		trace, pile := paths[i].chart(0, nil, y), piles[i].chart(b)
		trace.Height, pile.Height = chart.Short, chart.Short
		return []*chart.Chart{trace, pile}
	})
}

// setting returns the value that a chain has for a key that can be swept.
func setting(c *sampler.Chain, key, unknown string) float64 {
	if key == "nudge" {
		nudge, _ := c.Nudge(slices.Index(c.Names(), unknown))
		return nudge
	}
	return map[string]float64{"steps": float64(c.Steps), "burn": float64(c.Burn), "seed": float64(c.Seed())}[key]
}

// movedTo puts the mistakes of a changed chain at the values that changed it.
func movedTo(at diag.Pos, err error) error {
	if m, ok := errors.AsType[*diag.Mistake](err); ok {
		return at.Errorf("%s", m.What).Try("%s", m.Remedy)
	}
	return err
}
