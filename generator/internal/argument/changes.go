package argument

import (
	"math"
	"slices"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/generator/internal/yamltree"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/walk"
)

// Changes reads the values that something is to take, at most so many: a list
// with spaces between them, or low:high[:step].
func (r *Reader) Changes(of results.Change, list diag.Text, most int) (changes []results.Change) {
	add := func(c results.Change, at diag.Pos, text string) {
		if c.Key == "method" && !slices.Contains(sampler.Methods(), c.Text) {
			r.Fail(at.Errorf("unknown method %q", text).Try("%s", fault.Suggest(c.Text, sampler.Methods())))
		} else if need := needs(c); need != "" {
			r.Fail(at.Errorf("%q cannot be a value of %s", text, strings.Replace(c.Key, "data", c.Name, 1)).Try("give %s, with spaces between them", need))
		}
		changes = append(changes, c)
	}
	if strings.Contains(list.Value, ":") && of.Key != "method" {
		for _, of.X = range r.span(list, most) {
			if r.Err == nil {
				add(of, list.Pos, numfmt.Format{Ungrouped: true}.Exact(of.X))
			}
		}
	} else {
		for word := range strings.FieldsSeq(strings.Trim(list.Value, "[]")) {
			var isNumber bool
			if word = strings.TrimRight(word, ",;"); of.Key == "method" {
				of.Text = strings.ToLower(word)
			} else if of.X, isNumber = yamltree.ParseNumber(word); !isNumber {
				of.X = math.NaN()
			}
			add(of, list.Find(word), word)
		}
	}
	if r.Err == nil && (len(changes) < 2 || len(changes) > most) {
		r.Fail(list.Errorf("a %s takes 2 to %d values, not %d", r.Call.Value, most, len(changes)).Try(`put spaces between them, or write "low:high:step"`))
	}
	return changes
}

// needs says what values a change must have, if it has another.
func needs(c results.Change) string {
	whole := c.X == math.Trunc(c.X) && c.X <= 1<<53
	switch counts := []string{"steps", "leapfrogs", "rows"}; {
	case c.Key == "steps" && c.X > walk.MaxSteps:
		return "at most " + numfmt.Count.Text(walk.MaxSteps)
	case slices.Contains(counts, c.Key) && !(whole && c.X >= 1):
		return "whole numbers from 1"
	case (c.Key == "seed" || c.Key == "burn") && !(whole && c.X >= 0):
		return "whole numbers from 0"
	case (c.Key == "nudge" || c.Key == "step_size") && !(c.X > 0):
		return "plain numbers above 0"
	case math.IsNaN(c.X) || math.IsInf(c.X, 0):
		return "plain numbers, like 0.5"
	}
	return ""
}

// span reads low:high[:step], each of which may be an expression.
func (r *Reader) span(list diag.Text, most int) (values []float64) {
	parts := r.Parts(list)
	low, high, step := parts[0], parts[1], append(parts, 1)[2]
	steps := math.Floor(formula.Significant((high-low)/step, 12))
	switch {
	case r.Err != nil:
		return nil
	case len(parts) > 3 || !(step > 0 && steps >= 1):
		r.Fail(list.Errorf("%q is not low:high:step, with at least one step between its ends", list.Value).Try(`write it like "0:8" or "0.1:0.9:0.05"`))
		return nil
	case steps >= float64(most):
		r.Fail(list.Errorf("%q has %.0f values, and the limit is %d", list.Value, steps+1, most).Try("take longer steps"))
		return nil
	}
	for i := range int(steps) + 1 {
		// Each value is the one that an author would type: 0.3, not 0.1 + 0.2.
		x := low + float64(float64(i)*step)
		if math.Abs(x) < step*1e-9 {
			x = 0
		}
		values = append(values, formula.Significant(x, 14))
	}
	return values
}
