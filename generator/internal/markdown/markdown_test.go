package markdown

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/wander/wander/generator/internal/cases"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/i18n"
)

// Cases stand in for shortcodes with «a value», «#a-figure», «ask…/ask» and «box…/box», whose body is a fragment.
var standIn = regexp.MustCompile(`(?s)«(ask|box)(.*?)/(?:ask|box)»|«(.*?)»`)

func expand(t *testing.T, d *Document, text diag.Text) {
	for {
		d.From(text.Pos)
		m := standIn.FindStringSubmatchIndex(text.Value)
		if m == nil {
			d.Text(text.Value)
			return
		}
		part := func(i int) diag.Text { return diag.Text{Pos: text.Plus(m[i]), Value: text.Value[m[i]:m[i+1]]} }
		d.Text(text.Value[:m[0]])
		at := text.Plus(m[0])
		switch d.From(at); {
		case m[2] < 0 && strings.HasPrefix(part(6).Value, "#"):
			title, err := d.Figure(diag.Text{Pos: part(6).Plus(1), Value: part(6).Value[1:]})
			d.Block(at, nil, func(string) (string, error) { return "<figure>" + title + "</figure>", err })
		case m[2] < 0:
			d.Number(part(6).Value, strings.ReplaceAll(part(6).Value, ",", "."))
		case part(2).Value == "ask":
			d.Question(at, func() { expand(t, d, part(4)) }, func(q Question) (string, error) {
				return fmt.Sprint(q.Prompt, "|", q.Choices, "|", q.Reveal), nil
			})
		default:
			body := d.Fragment()
			expand(t, body, part(4))
			d.Inline(at, body.HTML())
		}
		text = diag.Text{Pos: text.Plus(m[1]), Value: text.Value[m[1]:]}
	}
}

var english = i18n.English()

func render(t *testing.T, input string) (page Rendered, err error) {
	start := (&diag.File{Path: "a.md", Text: input}).At(0)
	for d := New(start, Helpers{Locale: english, Highlight: Highlight, MathML: func(tex string, _ bool) (string, error) {
		return "⟦" + strings.Join(strings.Fields(tex), " ") + "⟧", nil
	}}); d != nil; d = d.Again() {
		expand(t, d, diag.Text{Pos: start, Value: input})
		page, err = d.Render()
	}
	return page, err
}

var scrolls = regexp.MustCompile(` class="scroll"[^>]*`)

func TestCases(t *testing.T) {
	cases.Run(t, "testdata/*.txtar", func(t *testing.T, input string) string {
		page, err := render(t, input)
		if err != nil {
			return cases.Mistakes(err)
		}
		var places string
		for _, at := range page.Places("lost.md") {
			places += fmt.Sprintln(at.Errorf("lost"))
		}
		if places != "" {
			return places
		}
		return scrolls.ReplaceAllString(strings.Join(page.Sheets, ""), "")
	})
}
