package shortcode

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/figure"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/generator/internal/yamltree"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/query"
)

var (
	_ = define("histogram", captioned(drawn(histogram), "of", "label format name exact exact_name from to points level truth versus versus_name play"))
	_ = define("trace", captioned(drawn(trace), "of", "label format truth steps play"))
	_ = define("curve", captioned(drawn(curve), "of", "label format from to points peak visits"))
	_ = define("islands", captioned(drawn(islands), "of", "label format sizes"))
	_ = define("walk", captioned(drawn(walk), "of", "label format sizes at"))
	_ = define("scatter", captioned(drawn(scatter), "x y", "xlabel ylabel xformat yformat path play truth"))
	_ = define("sweep", captioned(drawn(sweep), "of", "label format exact truth "+strings.Join(sweptKeys, " ")))
	_ = define("predict", withInputs(captioned(drawn(predict), "of", "label format level")))
	_ = define("band", withInputs(captioned(drawn(band), "of", "label format level")))
)

func withInputs(b builtin) builtin {
	b.Inputs = true
	return b
}

// mostPoints is the finest grid that a figure scores.
const mostPoints = 1000

func histogram(u *use) (figure.Figure, error) {
	p := u.pile(u.Results)
	if u.Has("versus") {
		versus := figure.Quantity(u.List("versus", "", u.Results.Eval))
		p.Versus, p.VersusName = &versus, cmp.Or(u.Arg("versus_name").Value, u.Arg("versus").Value)
		p.Name = cmp.Or(p.Name, u.Arg("of").Value)
	}
	if !u.Flag("play") {
		return u.finish(func() (figure.Figure, error) { return figure.Histogram(p) })
	}
	path, chain := u.steps(u.Results, "of", "")
	return u.finish(func() (figure.Figure, error) { return figure.PlayHistogram(p, chain, path) })
}

// finish makes the figure, unless reading its arguments met a mistake.
func (u *use) finish(build func() (figure.Figure, error)) (figure.Figure, error) {
	if u.Err != nil {
		return figure.Figure{}, nil
	}
	return build()
}

func (u *use) pile(r *results.Results) figure.Pile {
	p := figure.Pile{
		Of: figure.Quantity(u.List("of", "", r.Eval)), Name: u.Arg("name").Value, ExactName: u.Arg("exact_name").Value,
		Grid: u.grid(), Level: u.Level(0), Truth: u.Few("truth"),
	}
	var exact query.Value
	switch yes, isFlag := yamltree.ParseBool(u.Arg("exact").Value); {
	case u.Err != nil || !u.Has("exact") || (isFlag && !yes):
		if u.Err == nil && u.Has("points") {
			u.Fail(u.Arg("points").Errorf("points= scores the exact answer, which is not asked for").Try("add exact=true"))
		}
		return p
	case yes:
		var err error
		exact, err = r.Scope().Exact(u.Arg("of").Value)
		u.Fail(u.Arg("exact").Here(err))
	default:
		exact = u.Eval(u.Arg("exact"))
	}
	if u.Err == nil && exact.Weights == nil {
		u.Fail(u.Arg("exact").Errorf("exact is true, false or an exact answer").Try(`write exact=true, or exact="exact(walk.p)"`))
	}
	p.Exact = &exact
	return p
}

func (u *use) grid() figure.Grid {
	g := figure.Grid{From: u.Number("from"), To: u.Number("to"), Points: u.Whole("points", 2, mostPoints, 0)}
	if g.From != nil && g.To != nil && *g.From >= *g.To {
		u.Fail(u.Arg("from").Errorf("from is %g and to is %g", *g.From, *g.To).Try("make from the smaller"))
	}
	return g
}

// steps evaluates an argument at every step of the one chain that it comes from.
func (u *use) steps(r *results.Results, name, prefix string) (figure.Quantity, *sampler.Chain) {
	q := figure.Quantity(u.List(name, prefix, r.Path))
	if u.Err != nil {
		return q, nil
	}
	chain, err := r.Chain(diag.Text{Pos: u.Pos, Value: q.Of.Chain})
	if err != nil || len(q.Numbers) != chain.Steps*chain.Walkers {
		u.Fail(u.Arg(name).Errorf("this needs a value for every step of one chain").Try("give a chain's unknown, such as walk.p, or a formula of its unknowns"))
	}
	return q, chain
}

func (u *use) path(r *results.Results) figure.Path {
	p := figure.Path{Truth: u.Few("truth")}
	if p.Of, p.Chain = u.steps(r, "of", ""); u.Err == nil {
		p.Steps = p.Chain.Steps
	}
	return p
}

func trace(u *use) (figure.Figure, error) {
	p, draw := u.path(u.Results), figure.Trace
	if u.Err == nil {
		p.Steps = u.Whole("steps", 1, p.Steps, p.Steps)
	}
	if u.Flag("play") {
		draw = figure.PlayTrace
	}
	return u.finish(func() (figure.Figure, error) { return draw(p) })
}

func scatter(u *use) (figure.Figure, error) {
	p, joined, play := figure.Pair{Truth: u.Few("truth")}, u.Flag("path"), u.Flag("play")
	var chain *sampler.Chain
	switch {
	case play:
		p.X, chain = u.steps(u.Results, "x", "x")
		p.Y, _ = u.steps(u.Results, "y", "y")
	case joined:
		p.X, p.Y = figure.Quantity(u.List("x", "x", u.Results.Path)), figure.Quantity(u.List("y", "y", u.Results.Path))
	default:
		p.X, p.Y = figure.Quantity(u.List("x", "x", u.Results.Eval)), figure.Quantity(u.List("y", "y", u.Results.Eval))
	}
	n := len(p.X.Numbers)
	switch {
	case u.Err != nil:
		return figure.Figure{}, nil
	case n != len(p.Y.Numbers):
		return figure.Figure{}, u.Errorf("x has %d values but y has %d", n, len(p.Y.Numbers)).Try("take both from one chain or one table")
	case len(p.Truth) != 0 && len(p.Truth) != 2:
		return figure.Figure{}, u.Arg("truth").Errorf("a scatter's truth is two numbers").Try(`write truth="[x, y]"`)
	case play:
		return figure.PlayRoute(p, chain)
	case !joined:
		return figure.Scatter(p)
	}
	if c, err := u.Results.Chain(diag.Text{Pos: u.Pos, Value: p.X.Of.Chain}); err == nil {
		n = min(n, c.Steps) // the first walker's
	}
	return figure.Route(p, n)
}

// hill reads of= as a chain with one unknown, named alone or with that unknown.
// It also returns the chain's name.
func (u *use) hill() (h figure.Hill, name diag.Text) {
	of, name := u.Arg("of"), u.Arg("of")
	h.Grid = u.grid()
	var written query.Value
	if strings.ContainsAny(of.Value, ".(") || u.Page.Lets[of.Value].File != nil {
		written = u.Eval(of)
		name.Value = written.Of.Chain
	}
	if u.Err != nil {
		return h, name
	}
	refuse := func(what string) (figure.Hill, diag.Text) {
		u.Fail(of.Errorf("%s needs a chain with one unknown, but %s", u.name.Value, what).Try("name such a chain; fix: holds a chain's other unknowns still"))
		return h, name
	}
	if name.Value == "" {
		return refuse("this comes from no chain")
	}
	var err error
	if h.Chain, err = u.Results.Chain(name); err != nil {
		u.Fail(err)
		return h, name
	}
	if names := h.Chain.Names(); len(names) != 1 {
		return refuse(name.Value + " has " + strconv.Itoa(len(names)))
	}
	h.Of = figure.Quantity(u.Unknown(name, 0, query.KeptDraws))
	if written.Numbers != nil && written.Weights == nil && !slices.Equal(written.Numbers, h.Of.Numbers) {
		return refuse("this is a formula of " + name.Value + "." + h.Chain.Names()[0])
	}
	if h.Grid.From == nil || h.Grid.To == nil {
		if exact := u.Unknown(name, 0, query.Exactly); u.Err == nil {
			h.Low, h.High = figure.Extent(exact.Value)
		}
	}
	return h, name
}

func curve(u *use) (figure.Figure, error) {
	h, chain := u.hill()
	h.Visits = u.Whole("visits", 0, mostPoints, 0)
	if u.Flag("peak") && u.Err == nil {
		if exact := u.Unknown(chain, 0, query.Exactly); u.Err == nil {
			h.Peak = []float64{exact.Mode()}
		}
	}
	return u.finish(func() (figure.Figure, error) { return figure.Curve(h) })
}

func (u *use) sizes() *figure.Quantity {
	if !u.Has("sizes") {
		return nil
	}
	sizes := figure.Quantity(u.List("sizes", "sizes", u.Results.Eval))
	return &sizes
}

func islands(u *use) (figure.Figure, error) {
	h, _ := u.hill()
	sizes := u.sizes()
	return u.finish(func() (figure.Figure, error) { return figure.Islands(u.ctx, h, sizes) })
}

func walk(u *use) (figure.Figure, error) {
	h, chain := u.hill()
	sizes := u.sizes()
	if u.Err != nil {
		return figure.Figure{}, nil
	}
	path, shown := u.Unknown(chain, 0, query.EveryStep), u.Whole("at", 0, h.Chain.Steps, h.Chain.Steps)
	return u.finish(func() (figure.Figure, error) { return figure.Walk(u.ctx, h, path.Numbers, sizes, shown) })
}
