package shortcode

import (
	"cmp"
	"fmt"
	"html/template"
	"math"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/query"
)

var (
	_ = define("summary", captioned(tabular(summary), "of", "level"))
	_ = define("table", captioned(tabular(data), "of", "rows columns"))
)

// A grid is a table of text. The theme's table.html gets it with its Caption.
type grid struct {
	Title  string
	Header []string
	Rows   [][]string
	// Named says that the first cell of each row names it.
	Named bool
	Note  string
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

func summary(u *use) grid {
	of, level := u.Arg("of"), u.Level(results.DefaultLevel)
	chain, err := u.Results.Chain(of)
	if u.Fail(err); u.Err != nil {
		return grid{}
	}
	g := grid{Title: "Summary of " + of.Value, Header: []string{"Unknown", "Mean", u.Locale.Say("figure_range", "Level", u.Locale.Format(numfmt.Format{Suffix: "%", Shift: 2}).Text(level)), "ESS", "R-hat"}, Named: true}
	for j := range chain.Names() {
		q, pile := u.Unknown(of, j, query.KeptDraws), chain.Pile(j)
		if math.IsNaN(pile.ESS()) {
			u.Fail(of.Errorf("%s never changes, or is too short, so it has no ESS", q.Label).Try("summarise a longer chain, whose unknowns move"))
		}
		if u.Err != nil {
			return grid{}
		}
		g.Rows = append(g.Rows, []string{
			q.Label, q.Format.Text(q.Mean()), q.Format.Range(q.Central(level)), numfmt.Count.Text(pile.ESS()), numfmt.Rate.Text(pile.Rhat()),
		})
	}
	return g
}

func data(u *use) grid {
	const usualRows, mostRows = 200, 10_000
	of, limit := u.Arg("of"), u.Whole("rows", 1, mostRows, usualRows)
	m, err := u.Results.Model(of)
	if u.Fail(err); u.Err != nil {
		return grid{}
	}
	rows, columns := 0, u.columns(m.Data())
	for _, column := range columns {
		if column.Labels == nil { // text is shown as typed, gaps and all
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
	g := grid{Title: "Data of " + of.Value, Rows: make([][]string, min(rows, limit))}
	for _, column := range columns {
		q := results.Quantity{Value: query.Value{Numbers: column.Values, Labels: column.Labels}}
		q.Label, q.Format = u.Results.Show(query.Origin{Model: of.Value, Name: column.Name})
		g.Header = append(g.Header, cmp.Or(q.Label, "#"))
		for i := range g.Rows {
			switch {
			case i >= len(column.Values):
				g.Rows[i] = append(g.Rows[i], "")
			case column.Labels == nil && !q.Format.Fixed: // data is shown as it was given
				g.Rows[i] = append(g.Rows[i], numfmt.Format{Ungrouped: true}.Exact(column.Values[i]))
			default:
				g.Rows[i] = append(g.Rows[i], cell(q, i))
			}
		}
	}
	if rows > limit {
		g.Note = fmt.Sprintf("The first %s of %s rows.", numfmt.Count.Text(float64(limit)), numfmt.Count.Text(float64(rows)))
	}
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
