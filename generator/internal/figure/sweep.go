package figure

import (
	"math"
	"slices"
	"strings"

	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/generator/internal/yamltree"
	"github.com/wander/wander/sampler"
)

const mostFrames = 40

var sweptKeys = []string{"nudge", "steps", "burn", "seed"}

var _ = define("sweep", "of", "label format exact truth "+strings.Join(sweptKeys, " "), sweep)

// sweep draws the trace and the pile of one of several chains, which a slider chooses among.
func sweep(c call) Figure {
	given := slices.DeleteFunc(slices.Clone(sweptKeys), func(key string) bool { return !c.Has(key) })
	if len(given) != 1 {
		return c.refuse(c.Errorf("a sweep changes exactly one of %s", strings.Join(sweptKeys, ", ")).Try(`give one, like nudge="0.01 0.1 1"`))
	}
	key, list := given[0], c.Arg(given[0])
	values, base := c.swept(key, list), c.path()
	if c.Err != nil {
		return Figure{}
	}
	chain, unknown := base.of.Of.Chain, base.of.Of.Name
	if names := base.of.chain.Names(); len(names) == 1 {
		unknown = names[0]
	} else if key == "nudge" && !slices.Contains(names, unknown) {
		return c.refuse(c.Arg("of").Errorf("a sweep changes the nudge of the unknown that it shows").Try("show one of %s", strings.Join(names, ", ")))
	}

	var paths []path
	var piles []pile
	d, own := draft{Control: "sweep", Shown: len(values) / 2}, c.Results
	defer func() { c.Results = own }()
	for i, value := range values {
		settings := own.Settings(chain)
		if set(&settings, base.of.chain, key, unknown, value) {
			d.Shown = i
		}
		var err error
		if c.Results, err = own.With(chain, settings, list.Pos); err != nil {
			return c.refuse(err)
		}
		if paths, piles = append(paths, c.path()), append(piles, c.pile()); c.Err != nil {
			return Figure{}
		}
	}
	n, settings := len(values), collect(len(values), func(i int) string { return c.Locale.Format(numfmt.Format{}).Exact(values[i]) })
	d.Sliders = []Slider{{Name: "setting", Label: c.say("sweep_" + key), Text: settings[d.Shown], Max: float64(n - 1), Step: 1, Value: float64(d.Shown)}}
	d.Texts = map[string][]string{"setting": settings}
	d.read("accept", c.say("figure_accept"), collect(n, func(i int) string { return c.Locale.Format(numfmt.Rate).Text(paths[i].of.chain.Accept()) }), d.Shown)
	d.read("mean", c.say("sweep_mean"), collect(n, func(i int) string { return piles[i].of.Format.Text(piles[i].of.Mean()) }), d.Shown)
	return c.finish(d, alike(paths, piles, d.Shown)...)
}

// alike draws each trace over its pile. The quantity's axis is the same for all, so they can be compared.
func alike(paths []path, piles []pile, shown int) [][]*chart.Chart {
	walked, binned := [][]float64{paths[0].truth}, [][]float64{}
	for i, p := range piles {
		b := p.bins()
		walked, binned = append(walked, paths[i].of.Numbers), append(binned, []float64{b.centre(0), b.centre(b.Count - 1)})
	}
	low, high := span(binned...)
	y, b := axisOver(paths[0].of.Quantity, walked...), binsOver(low, high, piles[0].whole(), len(piles[shown].of.Numbers))
	return collect(len(paths), func(i int) []*chart.Chart {
		trace, pile := paths[i].chart(0, nil, y), piles[i].chart(b)
		trace.Height, pile.Height = chart.Short, chart.Short
		for j, l := range trace.Layers { // the legend stays as it is, and a sweep may change the burn-in
			if trace.Layers[j].Key = ""; l.Mark == chart.Shade {
				trace.Layers[j].Key = paths[i].say("sweep_dropped")
			}
		}
		return []*chart.Chart{trace, pile}
	})
}

// swept reads the values of a sweep, which spaces separate.
func (c call) swept(key string, list diag.Text) []float64 {
	var values []float64
	for word := range strings.FieldsSeq(strings.Trim(list.Value, "[]")) {
		x, ok := yamltree.ParseNumber(strings.TrimRight(word, ",;"))
		if count := key != "nudge"; !ok || x < 0 || (x == 0 && key == "steps") || (count && (x != math.Trunc(x) || x > 1<<53)) {
			c.Fail(list.Find(word).Errorf("%q cannot be a chain's %s", word, key).Try(`give plain numbers with spaces between them, like "10 100 1000"`))
		}
		values = append(values, x)
	}
	if c.Err == nil && (len(values) < 2 || len(values) > mostFrames) {
		c.Fail(list.Errorf("a sweep takes 2 to %d values, not %d", mostFrames, len(values)).Try("put spaces between them"))
	}
	return values
}

// set changes one key of a chain's settings, and reports whether it had that value already.
func set(s *sampler.Settings, was *sampler.Chain, key, unknown string, value float64) (same bool) {
	switch key {
	case "nudge":
		if s.Nudge == nil {
			s.Nudge = map[string]float64{}
		}
		same, s.Nudge[unknown] = s.Nudge[unknown] == value, value
	case "steps":
		same, s.Steps = was.Steps == int(value), int(value)
		if s.Burn >= s.Steps {
			s.Burn = -1 // the default share, where the chain's own would leave nothing
		}
	case "burn":
		same, s.Burn = was.Burn == int(value), int(value)
	case "seed":
		same, s.Seed = s.Seed == uint64(value), uint64(value)
	}
	return same
}
