package results_test

import (
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/wander/wander/generator/internal/cache"
	"github.com/wander/wander/generator/internal/cases"
	"github.com/wander/wander/generator/internal/content"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/results"
)

// A case is a page. Each line of its body is an expression, which gives its label and its
// text, or "with NAME NUMBER ...", which changes those values for the lines below.
func TestCases(t *testing.T) {
	cases.Run(t, "testdata/*.txtar", func(t *testing.T, input string) (output string) {
		p, err := content.ReadPage(cases.Folder(t, "== a.md ==\n"+input), "a.md")
		if err != nil {
			t.Fatal(err)
		}
		own := results.NewShared(cache.Open(t.TempDir()), []*content.Page{p}, nil).Open(t.Context(), p)
		r, offset, errs := own, 0, []error{own.Verify()}
		for line := range strings.Lines(p.Body.Value) {
			expr := diag.Text{Pos: p.Body.Plus(offset), Value: strings.TrimSpace(line)}
			if offset += len(line); strings.HasPrefix(line, "with ") {
				r, err = changed(own, expr)
				errs = append(errs, err)
				continue
			} else if expr.Value == "" {
				continue
			}
			v, err := r.Eval(expr)
			if q := r.Quantity(v); err == nil {
				output += strings.TrimSpace(q.Label+" | "+strings.Join(q.Texts(), " ")) + "\n"
			}
			errs = append(errs, err)
		}
		if err := errors.Join(errs...); err != nil {
			output += cases.Mistakes(err)
		}
		return output
	})
}

func changed(r *results.Results, line diag.Text) (*results.Results, error) {
	var changes []results.Change
	for words := strings.Fields(line.Value)[1:]; len(words) > 1; words = words[2:] {
		c, _, err := r.Own(diag.Text{Pos: line.Find(words[0]), Value: words[0]})
		if err != nil {
			return r, err
		}
		c.X, _ = strconv.ParseFloat(words[1], 64) // a slip shows in the case's result
		changes = append(changes, c)
	}
	return r.With(changes...), nil
}
