package theme

import (
	"html/template"
	"maps"

	"github.com/wander/wander/fault"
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
			return template.JS(t.withWords(js)), err
		},
		"partial": func(name string, dot any) (template.HTML, error) {
			markup, err := t.partial(name, dot, depth)
			return template.HTML(markup), err
		},
		"i18n":        t.say,
		"language":    func() string { return t.Locale.Tag.String() },
		"rightToLeft": func() bool { return t.Locale.RightToLeft() },
		"errorf":      func(format string, args ...any) (string, error) { return "", fault.New(format, args...) },
	}
	maps.Copy(functions, helpers)
	return functions
}
