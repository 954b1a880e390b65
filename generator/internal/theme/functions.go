package theme

import (
	"html/template"
	"maps"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/i18n"
	"github.com/wander/wander/generator/internal/numfmt"
)

// functions returns what a template can call: the theme's assets and words, and
// [helpers]. depth is how many partials enclose the template.
func (t *Theme) functions(depth int) template.FuncMap {
	functions := template.FuncMap{
		"asset": t.asset,
		"style": func(name string) (template.CSS, error) {
			css, err := t.inline(name)
			return template.CSS(css), err
		},
		"script": func(name string) (template.JS, error) {
			js, err := t.inline(name)
			return template.JS(js), err
		},
		"partial": func(name string, dot any) (template.HTML, error) {
			markup, err := t.partial(name, dot, depth)
			return template.HTML(markup), err
		},
		"i18n":     t.say,
		"messages": func(prefix string) i18n.Messages { return t.Locale.Group(prefix) },
		"language": func() string { return t.Locale.Tag.String() },
		"symbols":  func() numfmt.Symbols { return t.Locale.Symbols },
		"errorf":   func(format string, args ...any) (string, error) { return "", fault.New(format, args...) },
	}
	maps.Copy(functions, helpers)
	return functions
}
