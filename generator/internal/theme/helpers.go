package theme

import (
	"cmp"
	"errors"
	"fmt"
	"html/template"
	"math"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/gohugoio/hugo/common/hreflect"
	hugotext "github.com/gohugoio/hugo/common/text"
	"github.com/spf13/cast"

	"github.com/wander/wander/generator/internal/content"
	"github.com/wander/wander/generator/internal/markdown"
)

// helpers are the most used of Hugo's template functions. Hugo's own packages for
// them import 350 others, so testdata/hugo.txt holds these to what Hugo prints.
var helpers = template.FuncMap{
	"markdownify":  func(v any) template.HTML { return template.HTML(markdown.Unwrapped(markdown.Label(text(v)))) },
	"plainify":     func(v any) string { return markdown.PlainText(text(v)) },
	"safeHTML":     func(v any) template.HTML { return template.HTML(text(v)) },
	"safeHTMLAttr": func(v any) template.HTMLAttr { return template.HTMLAttr(text(v)) },
	"safeCSS":      func(v any) template.CSS { return template.CSS(text(v)) },
	"safeURL":      func(v any) template.URL { return template.URL(text(v)) },
	"relURL":       fromRoot,
	"lower":        func(v any) string { return strings.ToLower(text(v)) },
	"upper":        func(v any) string { return strings.ToUpper(text(v)) },
	"trim":         func(v, cut any) string { return strings.Trim(text(v), text(cut)) },
	"split":        func(v, by any) []string { return strings.Split(text(v), text(by)) },
	"replace": func(v, from, to any, limit ...int) string {
		return strings.Replace(text(v), text(from), text(to), append(limit, -1)[0])
	},
	"chomp":     chomp,
	"hasPrefix": func(v, start any) bool { return strings.HasPrefix(text(v), text(start)) },
	"urlize":    func(v any) string { return content.Slug(text(v)) },
	"anchorize": func(v any) string { return content.Slug(text(v)) },
	"string":    text,
	"int":       cast.ToIntE,
	"float":     cast.ToFloat64E,
	"cond":      func(test, yes, no any) any { return map[bool]any{true: yes, false: no}[hreflect.IsTruthful(test)] },
	"isset":     isSet,
	"in":        holds,
	"delimit":   delimit,
	"default":   orDefault,
	"slice":     func(items ...any) []any { return items },
	"dict":      dict,
	"eq":        func(a any, others ...any) bool { return holds(others, a) },
	"ne":        func(a any, others ...any) bool { return !holds(others, a) },
	"lt":        func(a, b any) bool { return order(a, b) < 0 },
	"le":        func(a, b any) bool { return order(a, b) <= 0 },
	"gt":        func(a, b any) bool { return order(a, b) > 0 },
	"ge":        func(a, b any) bool { return order(a, b) >= 0 },
	"add":       arithmetic(func(a, b float64) float64 { return a + b }),
	"sub":       arithmetic(func(a, b float64) float64 { return a - b }),
	"mul":       arithmetic(func(a, b float64) float64 { return a * b }),
	"div":       arithmetic(func(a, b float64) float64 { return a / b }),
}

func text(v any) string {
	if s, err := cast.ToStringE(v); err == nil {
		return s
	}
	return fmt.Sprint(v)
}

func kind(v any) reflect.Kind { return reflect.ValueOf(v).Kind() }

func elements(list any) []any {
	all, _ := hreflect.ToSliceAny(list) // anything else has none
	return all
}

func fromRoot(v any) string {
	address := text(v)
	if u, err := url.Parse(address); err == nil && (u.IsAbs() || u.Host != "") {
		return address
	}
	return "/" + strings.TrimPrefix(address, "/")
}

func chomp(v any) any {
	if markup, ok := v.(template.HTML); ok {
		return template.HTML(hugotext.Chomp(string(markup)))
	}
	return hugotext.Chomp(text(v))
}

func delimit(list, by any, last ...any) string {
	var b strings.Builder
	all := elements(list)
	for i, element := range all {
		if i == len(all)-1 && len(last) > 0 {
			by = last[0]
		}
		if i > 0 {
			b.WriteString(text(by))
		}
		b.WriteString(text(element))
	}
	return b.String()
}

func holds(whole, part any) bool {
	if kind(whole) == reflect.String {
		return strings.Contains(text(whole), text(part))
	}
	return slices.ContainsFunc(elements(whole), func(element any) bool {
		switch a, b := kind(element), kind(part); {
		case hreflect.IsNumber(a) && hreflect.IsNumber(b), a == reflect.String && b == reflect.String:
			return order(element, part) == 0
		case a == reflect.Pointer:
			return element == part
		}
		return reflect.DeepEqual(element, part)
	})
}

// order compares two texts as texts, and anything else as numbers.
func order(a, b any) int {
	if kind(a) == reflect.String && kind(b) == reflect.String {
		return cmp.Compare(text(a), text(b))
	}
	number := func(v any) float64 {
		if date, ok := v.(time.Time); ok {
			v = date.Unix()
		}
		return cast.ToFloat64(v)
	}
	return cmp.Compare(number(a), number(b))
}

func isSet(collection, key any) bool {
	if entries, ok := collection.(map[string]any); ok {
		_, found := entries[text(key)]
		return found
	}
	i, isIndex := key.(int)
	return isIndex && i >= 0 && i < len(elements(collection))
}

func orDefault(otherwise, v any) any {
	if _, isBool := v.(bool); isBool || hreflect.IsTruthful(v) {
		return v
	}
	return otherwise
}

func dict(pairs ...any) (map[string]any, error) {
	if len(pairs)%2 != 0 {
		return nil, errors.New("dict takes a value for each key")
	}
	entries := map[string]any{}
	for pair := range slices.Chunk(pairs, 2) {
		entries[text(pair[0])] = pair[1]
	}
	return entries, nil
}

// arithmetic gives a whole result as an int, so that it prints as one.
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
