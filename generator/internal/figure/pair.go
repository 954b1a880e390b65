package figure

import (
	"strings"

	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/draws"
	"github.com/wander/wander/sampler/query"
)

// A pair is two lists of one length, to draw against each other.
type pair struct {
	call
	x, y results.Quantity
	// truth is empty, or an x and a y.
	truth []float64
}

func (c call) pair(x, y results.Quantity) pair {
	x.Value, y.Value = query.Pair(x.Value, y.Value)
	both := []results.Quantity{x, y}
	c.tellApart(both)
	p := pair{c, both[0], both[1], c.Few("truth")}
	switch {
	case c.Err != nil:
	case len(x.Numbers) != len(y.Numbers):
		c.Fail(c.Errorf("x has %d values but y has %d", len(x.Numbers), len(y.Numbers)).Try("take both from one chain or one table"))
	case x.Weights != nil || y.Weights != nil:
		c.Fail(c.Errorf("an exact answer has no draws to pair").Try("leave out exact()"))
	case len(p.truth) != 0 && len(p.truth) != 2:
		c.Fail(c.Arg("truth").Errorf("a %s's truth is two numbers", c.Call.Value).Try(`write truth="[x, y]"`))
	}
	return p
}

// walkedPair reads x= and y= at every step of one chain.
func (c call) walkedPair() (p pair, x, y walks) {
	x, y = c.walks("x", "x"), c.walks("y", "y")
	if p = c.pair(x.Quantity, y.Quantity); c.Err == nil && x.chain.Steps != y.chain.Steps {
		c.Fail(c.Errorf("x has %d steps but y has %d", x.chain.Steps, y.chain.Steps).Try("take both from one chain"))
	}
	return p, x, y
}

func (p pair) points(indices []int) []chart.Point {
	return joined(seq.Pick(p.x.Numbers, indices), seq.Pick(p.y.Numbers, indices))
}

// divergences marks the kept steps that diverged, if the pair is a chain's draws and there are any.
func (p pair) divergences(size float64) []chart.Layer {
	const most = 60
	chain := p.chainOf(p.x.Value)
	if chain == nil || chain != p.chainOf(p.y.Value) || len(p.x.Numbers) != (chain.Steps-chain.Burn)*chain.Walkers || chain.Divergences() == 0 {
		return nil
	}
	var diverged []int
	for w := range chain.Walkers {
		for i, yes := range chain.Where(draws.Diverged, w)[chain.Burn:] {
			if yes {
				diverged = append(diverged, w*(chain.Steps-chain.Burn)+i)
			}
		}
	}
	key := p.say("figure_divergences", "Count", len(diverged))
	if len(diverged) > most {
		key = p.say("figure_some_divergences", "Shown", most, "Count", len(diverged))
	}
	points := p.points(seq.Pick(diverged, sample(len(diverged), most)))
	return []chart.Layer{{Mark: chart.Cloud, Colour: "bad", Size: size, Points: points, Key: key, Tip: p.say("figure_diverged", "Label", p.y.Label)}}
}

// chart puts layers, and the true values, on axes that hold xs and ys.
func (p pair) chart(xs, ys []float64, alt string, layers []chart.Layer) *chart.Chart {
	half := len(p.truth) / 2
	ch := &chart.Chart{
		X: p.bounded(axisOver(p.x, xs, p.truth[:half]), ""), Y: p.bounded(axisOver(p.y, ys, p.truth[half:]), "y"),
		Layers: layers, Height: chart.Tall + 24, Cloud: true, Alt: alt,
	}
	if half > 0 {
		at, write := chart.At(p.truth[0], p.truth[1]), p.truthWriter()
		ch.Add(p.diamond(at, 13))
		ch.Alt += " " + p.say("scatter_truth_alt", "Name", p.truthName(2), "X", write(p.x.Format, at[0]), "Y", write(p.y.Format, at[1]))
	}
	return ch
}

// diamond marks the true values.
func (p pair) diamond(at chart.Point, size float64) chart.Layer {
	name := p.truthName(2)
	told := p.tell(name, at, p.truthWriter())
	return chart.Layer{Mark: chart.Diamonds, Colour: "truth", Size: size, Points: []chart.Point{at}, Key: name, Tip: name, Texts: []string{told}}
}

// tell returns what a named point says when it is tapped.
func (p pair) tell(name string, at chart.Point, write func(numfmt.Format, float64) string) string {
	return strings.Join([]string{name, p.told(p.x.Label, write(p.x.Format, at[0])), p.told(p.y.Label, write(p.y.Format, at[1]))}, "\n")
}
