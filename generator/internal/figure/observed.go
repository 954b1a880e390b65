package figure

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/query"
)

func simulated(chain *sampler.Chain, name string) bool {
	q, err := chain.Model().Quantity(name, 0)
	return err == nil && q.Simulated
}

// observed returns the data that a quantity stands for, which has so many rows: data=, or else what the model says.
func (c call) observed(of query.Origin, rows int) (seen results.Quantity) {
	chain := c.chainOf(query.Value{Of: of})
	if _, written := c.asks("data"); written {
		seen.Value = c.Eval(c.Arg("data"))
	} else if column, found := chain.Model().Observed(model.GroupOf(of.Name)); found && !of.Altered {
		if name := model.GroupOf(of.Name); simulated(chain, name) {
			column.Name = cmp.Or(chain.Model().Units(name), name)
		}
		seen.Value = query.Value{Numbers: column.Values, Labels: column.Labels, Of: query.Origin{Model: of.Model, Name: column.Name}}
	} else {
		c.Fail(c.Errorf("the model does not say what data %s stands for", c.Arg("of").Value).Try(`give it, like data="%s.y"`, of.Model))
	}
	_, position, _ := strings.Cut(strings.TrimSuffix(of.Name, "]"), "[")
	if row, err := strconv.Atoi(position); err == nil && rows == 1 && len(seen.Numbers) > 1 && row <= len(seen.Numbers) { // as in again[2]
		seen.Numbers = seen.Numbers[row-1 : row]
	}
	if c.Err == nil && len(seen.Numbers) != rows {
		c.Fail(c.Errorf("the data has %d values, where %d are needed", len(seen.Numbers), rows).Try("give data= with one for each row"))
	}
	return c.shown(seen.Value, "")
}
