package shortcode

import (
	"html/template"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/query"
)

var (
	_ = define("summary", captioned(tabular(summary), "of", "level rows"))
	_ = define("table", captioned(tabular(data), "of", "rows columns"))
)

// A grid is a table of text. The theme's table.html gets it with its Caption.
type grid struct {
	Title  string
	Header []string
	Rows   [][]string
	// Named says that the first cell of each row names it.
	Named bool
	// Long says that it scrolls in a box, and Terse that its cells are short enough to stay on one line.
	Long, Terse bool
	Note        string
}

// tabular makes a shortcode that shows a table.
func tabular(compute func(*use) grid) func(*use) {
	return func(u *use) {
		g := recall(u, compute)
		u.withCaption(func(caption template.HTML) (string, error) {
			return u.Theme.Partial("table.html", struct {
				grid
				Caption template.HTML
			}{g, caption})
		})
	}
}

// rows returns how many of so many rows a table shows.
func (u *use) rows(of int) int {
	const usual, most = 200, 10_000
	return min(of, u.Whole("rows", 1, most, usual))
}

// note owns up to the rows that a table leaves out, or that are out of sight until it is scrolled.
func (u *use) note(g grid, of int) string {
	shown := len(g.Rows)
	switch {
	case shown < of:
		return u.Locale.Say("table_first_rows", "Count", shown, "All", of)
	case g.Long:
		return u.Locale.Say("table_rows", "Count", shown)
	}
	return ""
}

func summary(u *use) grid {
	of, level := u.Arg("of"), u.Level(results.DefaultLevel)
	chain, err := u.Results.Chain(of)
	if u.Fail(err); u.Err != nil {
		return grid{}
	}
	say, percent := u.Locale.Say, u.Locale.Format(numfmt.Format{Suffix: "%", Shift: 2})
	g := grid{Title: say("table_summary", "Chain", of.Value), Named: true, Header: []string{
		say("table_unknown"), say("table_mean"), say("table_range", "Level", percent.Text(level)), say("table_ess"), say("table_rhat"),
	}}
	figure := func(f numfmt.Format, x float64) string {
		if math.IsNaN(x) { // it never changes, as a whole number that the data leaves in no doubt
			return "–"
		}
		return u.Locale.Format(f).Text(x)
	}
	const mostUnboxed, longestTerse = 30, 16
	names := chain.Names()
	all, order := len(names), seq.Indices(len(names))
	shown := u.rows(all)
	if g.Long, g.Terse = shown > mostUnboxed, true; g.Long || shown < all { // a group must not push single unknowns out of sight
		slices.SortStableFunc(order, func(a, b int) int { return strings.Count(names[a], "[") - strings.Count(names[b], "[") })
	}
	for _, j := range order[:shown] {
		q := u.Unknown(of, j, query.KeptDraws)
		if u.Err != nil {
			return grid{}
		}
		d := q.Describe(level)
		if d.Median {
			d.CentreText = say("table_median", "Value", d.CentreText)
		}
		g.Terse = g.Terse && utf8.RuneCountInString(d.RangeText) <= longestTerse && !d.Median
		g.Rows = append(g.Rows, []string{q.Label, d.CentreText, d.RangeText, figure(numfmt.Count, chain.Pile(j).ESS()), figure(numfmt.Rate, chain.Pile(j).Rhat())})
	}
	if g.Note = u.note(g, all); len(g.Rows) < all {
		ess, rhat := worst(chain)
		g.Note = say("table_first_unknowns", "Count", len(g.Rows), "All", all, "ESS", figure(numfmt.Count, ess), "Rhat", figure(numfmt.Rate, rhat))
	}
	return g
}

// worst returns the least ESS and the greatest R-hat of a chain's unknowns.
func worst(c *sampler.Chain) (ess, rhat float64) {
	ess, rhat = math.NaN(), math.NaN()
	for j := range c.Names() {
		if p := c.Pile(j); !math.IsNaN(p.ESS()) {
			if !(p.ESS() >= ess) {
				ess = p.ESS()
			}
			if !(p.Rhat() <= rhat) {
				rhat = p.Rhat()
			}
		}
	}
	return ess, rhat
}

func data(u *use) grid {
	of := u.Arg("of")
	m, err := u.Results.Model(of)
	if u.Fail(err); u.Err != nil {
		return grid{}
	}
	rows, columns := 0, u.columns(m.Data())
	for _, column := range columns {
		if column.Labels == nil { // text is shown gaps and all
			u.Fail(column.Err)
		}
		rows = max(rows, len(column.Values))
	}
	if rows == 0 && u.Err == nil {
		u.Fail(of.Errorf("model %s has no data", of.Value).Try("give it data:, or remove this table"))
	}
	if u.Err != nil {
		return grid{}
	}
	g := grid{Title: u.Locale.Say("table_data", "Model", of.Value), Rows: make([][]string, u.rows(rows))}
	for _, column := range columns {
		q := u.Labelled(query.Value{Numbers: column.Values, Of: query.Origin{Model: of.Value, Name: column.Name}}, diag.Text{Value: "#"}, "")
		g.Header = append(g.Header, q.Label)
		q.Format.Ungrouped = q.Format.Ungrouped || !q.Format.Fixed // data is shown as it was given
		for i := range g.Rows {
			switch {
			case i >= len(column.Values) || math.IsNaN(column.Values[i]):
				g.Rows[i] = append(g.Rows[i], "")
			case column.Labels != nil:
				g.Rows[i] = append(g.Rows[i], column.Labels[int(column.Values[i])-1])
			case column.Typed != nil && !q.Format.Fixed:
				g.Rows[i] = append(g.Rows[i], q.Format.Respell(column.Typed[i]))
			default:
				g.Rows[i] = append(g.Rows[i], q.Format.Exact(column.Values[i]))
			}
		}
	}
	const inSight = 8 // the theme's box holds about so many
	g.Long = len(g.Rows) > inSight
	g.Note = u.note(g, rows)
	return g
}

// columns returns the columns that columns= names, or else them all.
func (u *use) columns(all model.Data) (chosen model.Data) {
	list := u.Arg("columns")
	if list.Value == "" {
		return all
	}
	for name := range strings.FieldsSeq(strings.ReplaceAll(list.Value, ",", " ")) {
		if column, found := all.Find(name); found {
			chosen = append(chosen, column)
		} else {
			u.Fail(list.Find(name).Errorf("there is no column %q", name).Try("%s", fault.Suggest(name, all.Names())))
		}
	}
	return chosen
}
