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

// mostPoints is the finest grid that a figure scores.
const mostPoints = 1000

func histogram(u *use) (figure.Figure, error) {
	p := u.pile(u.Results)
	if u.has("versus") {
		versus := u.list("versus", "", u.Results.Eval)
		p.Versus, p.VersusName = &versus, cmp.Or(u.arg("versus_name").Value, u.arg("versus").Value)
		p.Name = cmp.Or(p.Name, u.arg("of").Value)
	}
	if !u.flag("play") {
		return u.finish(func() (figure.Figure, error) { return figure.Histogram(p) })
	}
	path, chain := u.steps(u.Results, "of", "")
	return u.finish(func() (figure.Figure, error) { return figure.PlayHistogram(p, chain, path) })
}

// finish makes the figure, unless reading its arguments met a mistake.
func (u *use) finish(build func() (figure.Figure, error)) (figure.Figure, error) {
	if u.err != nil {
		return figure.Figure{}, nil
	}
	return build()
}

func (u *use) pile(r *results.Results) figure.Pile {
	p := figure.Pile{
		Of: u.list("of", "", r.Eval), Name: u.arg("name").Value, ExactName: u.arg("exact_name").Value,
		Grid: u.grid(), Level: u.level(0), Truth: u.few("truth"),
	}
	var exact query.Value
	switch yes, isFlag := yamltree.ParseBool(u.arg("exact").Value); {
	case u.err != nil || !u.has("exact") || (isFlag && !yes):
		if u.err == nil && u.has("points") {
			u.fail(u.arg("points").Errorf("points= scores the exact answer, which is not asked for").Try("add exact=true"))
		}
		return p
	case yes:
		exact = u.evalDerived(u.arg("exact"), "exact("+u.arg("of").Value+")")
	default:
		exact = u.eval(u.arg("exact"))
	}
	if u.err == nil && exact.Weights == nil {
		u.fail(u.arg("exact").Errorf("exact is true, false or an exact answer").Try(`write exact=true, or exact="exact(walk.p)"`))
	}
	p.Exact = &exact
	return p
}

func (u *use) grid() figure.Grid {
	g := figure.Grid{From: u.number("from"), To: u.number("to"), Points: u.whole("points", 2, mostPoints, 0)}
	if g.From != nil && g.To != nil && *g.From >= *g.To {
		u.fail(u.arg("from").Errorf("from is %g and to is %g", *g.From, *g.To).Try("make from the smaller"))
	}
	return g
}

// steps evaluates an argument at every step of the one chain that it comes from.
func (u *use) steps(r *results.Results, name, prefix string) (figure.Quantity, *sampler.Chain) {
	q := u.list(name, prefix, r.Path)
	if u.err != nil {
		return q, nil
	}
	chain, err := r.Chain(diag.Text{Pos: u.Pos, Value: q.Of.Chain})
	if err != nil || len(q.Numbers) != chain.Steps*chain.Walkers {
		u.fail(u.arg(name).Errorf("this needs a value for every step of one chain").Try("give a chain's unknown, such as walk.p, or a formula of its unknowns"))
	}
	return q, chain
}

func (u *use) path(r *results.Results) figure.Path {
	p := figure.Path{Truth: u.few("truth")}
	if p.Of, p.Chain = u.steps(r, "of", ""); u.err == nil {
		p.Steps = p.Chain.Steps
	}
	return p
}

func trace(u *use) (figure.Figure, error) {
	p, draw := u.path(u.Results), figure.Trace
	if u.err == nil {
		p.Steps = u.whole("steps", 1, p.Steps, p.Steps)
	}
	if u.flag("play") {
		draw = figure.PlayTrace
	}
	return u.finish(func() (figure.Figure, error) { return draw(p) })
}

func scatter(u *use) (figure.Figure, error) {
	p, joined, play := figure.Pair{Truth: u.few("truth")}, u.flag("path"), u.flag("play")
	var chain *sampler.Chain
	switch {
	case play:
		p.X, chain = u.steps(u.Results, "x", "x")
		p.Y, _ = u.steps(u.Results, "y", "y")
	case joined:
		p.X, p.Y = u.list("x", "x", u.Results.Path), u.list("y", "y", u.Results.Path)
	default:
		p.X, p.Y = u.list("x", "x", u.Results.Eval), u.list("y", "y", u.Results.Eval)
	}
	n := len(p.X.Numbers)
	switch {
	case u.err != nil:
		return figure.Figure{}, nil
	case n != len(p.Y.Numbers):
		return figure.Figure{}, u.Errorf("x has %d values but y has %d", n, len(p.Y.Numbers)).Try("take both from one chain or one table")
	case len(p.Truth) != 0 && len(p.Truth) != 2:
		return figure.Figure{}, u.arg("truth").Errorf("a scatter's truth is two numbers").Try(`write truth="[x, y]"`)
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
// It also returns the expression for the unknown's draws.
func (u *use) hill() (h figure.Hill, draws string) {
	of, name := u.arg("of"), u.arg("of")
	h.Grid = u.grid()
	var written query.Value
	if strings.ContainsAny(of.Value, ".(") || u.Page.Lets[of.Value].File != nil {
		written = u.eval(of)
		name.Value = written.Of.Chain
	}
	if u.err != nil {
		return h, ""
	}
	refuse := func(what string) (figure.Hill, string) {
		u.fail(of.Errorf("%s needs a chain with one unknown, but %s", u.name.Value, what).Try("name such a chain; fix: holds a chain's other unknowns still"))
		return h, ""
	}
	if name.Value == "" {
		return refuse("this comes from no chain")
	}
	var err error
	if h.Chain, err = u.Results.Chain(name); err != nil {
		u.fail(err)
		return h, ""
	}
	if names := h.Chain.Names(); len(names) != 1 {
		return refuse(name.Value + " has " + strconv.Itoa(len(names)))
	}
	draws = name.Value + "." + h.Chain.Names()[0]
	h.Of = u.labelled(u.evalDerived(of, draws), of, "")
	if written.Numbers != nil && written.Weights == nil && !slices.Equal(written.Numbers, h.Of.Numbers) {
		return refuse("this is a formula of " + draws)
	}
	if h.Grid.From == nil || h.Grid.To == nil {
		if exact := u.evalDerived(of, "exact("+draws+")"); u.err == nil {
			h.Low, h.High = figure.Extent(exact)
		}
	}
	return h, draws
}

func curve(u *use) (figure.Figure, error) {
	h, draws := u.hill()
	h.Visits = u.whole("visits", 0, mostPoints, 0)
	if u.flag("peak") && u.err == nil {
		h.Peak = u.evalDerived(u.arg("peak"), "mode(exact("+draws+"))").Numbers
	}
	return u.finish(func() (figure.Figure, error) { return figure.Curve(h) })
}

func (u *use) sizes() *figure.Quantity {
	if !u.has("sizes") {
		return nil
	}
	sizes := u.list("sizes", "sizes", u.Results.Eval)
	return &sizes
}

func islands(u *use) (figure.Figure, error) {
	h, _ := u.hill()
	sizes := u.sizes()
	return u.finish(func() (figure.Figure, error) { return figure.Islands(u.ctx, h, sizes) })
}

func walk(u *use) (figure.Figure, error) {
	h, draws := u.hill()
	sizes := u.sizes()
	if u.err != nil {
		return figure.Figure{}, nil
	}
	path, shown := u.evalDerived(u.arg("of"), "path("+draws+")"), u.whole("at", 0, h.Chain.Steps, h.Chain.Steps)
	return u.finish(func() (figure.Figure, error) { return figure.Walk(u.ctx, h, path.Numbers, sizes, shown) })
}
