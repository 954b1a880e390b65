package theme

import (
	"errors"
	"fmt"
	"html/template"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/spf13/cast"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/content"
	"github.com/wander/wander/generator/internal/i18n"
	"github.com/wander/wander/generator/internal/markdown"
	"github.com/wander/wander/generator/internal/numfmt"
)

// functions returns what a template can call: wander's assets, and the most used
// of Hugo's functions. depth is how many partials enclose the template.
func (t *Theme) functions(depth int) template.FuncMap {
	text := func(v any) string { return fmt.Sprint(v) }
	return template.FuncMap{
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
		"symbols":  func() numfmt.Symbols { return t.Locale.Symbols },
		"errorf":   func(format string, args ...any) (string, error) { return "", fault.New(format, args...) },

		"markdownify":  func(v any) template.HTML { return template.HTML(markdown.Unwrapped(markdown.Label(text(v)))) },
		"plainify":     func(v any) string { return markdown.PlainText(text(v)) },
		"safeHTML":     func(v any) template.HTML { return template.HTML(text(v)) },
		"safeHTMLAttr": func(v any) template.HTMLAttr { return template.HTMLAttr(text(v)) },
		"safeCSS":      func(v any) template.CSS { return template.CSS(text(v)) },
		"safeURL":      func(v any) template.URL { return template.URL(text(v)) },
		"relURL":       func(v any) string { return "/" + strings.TrimPrefix(text(v), "/") },
		"lower":        func(v any) string { return strings.ToLower(text(v)) },
		"upper":        func(v any) string { return strings.ToUpper(text(v)) },
		"trim":         func(v any, cut string) string { return strings.Trim(text(v), cut) },
		"split":        func(v any, by string) []string { return strings.Split(text(v), by) },
		"replace":      func(v any, from, to string) string { return strings.ReplaceAll(text(v), from, to) },
		"chomp":        func(v any) string { return strings.TrimRight(text(v), "\n") },
		"hasPrefix":    func(v any, start string) bool { return strings.HasPrefix(text(v), start) },
		"urlize":       func(v any) string { return content.Slug(text(v)) },
		"anchorize":    func(v any) string { return content.Slug(text(v)) },
		"string":       text,
		"int":          cast.ToIntE,
		"float":        cast.ToFloat64E,
		"cond":         func(test bool, yes, no any) any { return map[bool]any{true: yes, false: no}[test] },
		"isset":        isSet,
		"in":           holds,
		"delimit":      func(list any, by string) string { return strings.Join(texts(list), by) },
		"default":      orDefault,
		"slice":        func(items ...any) []any { return items },
		"dict":         dict,
		"add":          arithmetic(func(a, b float64) float64 { return a + b }),
		"sub":          arithmetic(func(a, b float64) float64 { return a - b }),
		"mul":          arithmetic(func(a, b float64) float64 { return a * b }),
		"div":          arithmetic(func(a, b float64) float64 { return a / b }),
	}
}

// texts returns each element of a list as text.
func texts(list any) (all []string) {
	if v := reflect.ValueOf(list); v.Kind() == reflect.Slice {
		for _, element := range v.Seq2() {
			all = append(all, fmt.Sprint(element))
		}
	}
	return all
}

func holds(whole, part any) bool {
	if text, ok := whole.(string); ok {
		return strings.Contains(text, fmt.Sprint(part))
	}
	return slices.Contains(texts(whole), fmt.Sprint(part))
}

func isSet(collection, key any) bool {
	if entries, ok := collection.(map[string]any); ok {
		_, found := entries[fmt.Sprint(key)]
		return found
	}
	i, isIndex := key.(int)
	return isIndex && i >= 0 && i < len(texts(collection))
}

func orDefault(otherwise, v any) any {
	_, isBool := v.(bool)
	if set, _ := template.IsTrue(v); set || isBool {
		return v
	}
	return otherwise
}

func dict(pairs ...any) (map[string]any, error) {
	if len(pairs)%2 != 0 {
		return nil, errors.New("dict takes a value for each key")
	}
	entries := map[string]any{}
	for i := 0; i < len(pairs); i += 2 {
		entries[fmt.Sprint(pairs[i])] = pairs[i+1]
	}
	return entries, nil
}

// arithmetic gives a whole result as an int, so that it prints and compares as one.
func arithmetic(operate func(a, b float64) float64) func(a, b any) (any, error) {
	return func(a, b any) (any, error) {
		x, errX := cast.ToFloat64E(a)
		y, errY := cast.ToFloat64E(b)
		result := operate(x, y)
		if math.IsNaN(result) || math.IsInf(result, 0) {
			return nil, fmt.Errorf("%v and %v give %v", a, b, result)
		}
		if whole := int(result); float64(whole) == result {
			return whole, errors.Join(errX, errY)
		}
		return result, errors.Join(errX, errY)
	}
}
