package shortcode

import (
	"fmt"
	"html/template"
	"regexp"
	"strings"

	"github.com/wander/wander/generator/internal/argument"
	"github.com/wander/wander/generator/internal/content"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/markdown"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/generator/internal/theme"
)

// A Context is the dot of a site's own shortcode. Its names are Hugo's, and
// Eval, Value, Interval and Check besides.
type Context struct {
	Name    string
	Ordinal int
	Inner   template.HTML
	Page    PageContext
	Site    *content.Site

	u *use
}

func (u *use) context() *Context {
	return &Context{Name: u.name.Value, Ordinal: u.ordinal, Page: PageContext{u.Page, u.Site, u}, Site: u.Site, u: u}
}

// Parent returns the shortcode that encloses this one, or nil.
func (c *Context) Parent() *Context {
	if c.u.parent == nil {
		return nil
	}
	return c.u.parent.context()
}

// Position returns the file and line of the call, for errorf.
func (c *Context) Position() string { return fmt.Sprintf("%s:%d", c.u.File.Path, c.u.Line()) }

// Store returns this call's own store, which the shortcodes in its body reach through Parent.
func (c *Context) Store() Store {
	if c.u.store == nil {
		c.u.store = Store{}
	}
	return c.u.store
}

// Scratch is Store, under its older name.
func (c *Context) Scratch() Store { return c.Store() }

// IsNamedParams reports whether the arguments have names.
func (c *Context) IsNamedParams() bool { return len(c.u.args) > 0 && c.u.args[0].Name.File != nil }

// Get returns an argument by its name or its position from 0, or "" if there is none.
func (c *Context) Get(key any) any {
	for i, a := range c.u.args {
		if named := c.IsNamedParams(); (named && key == a.Name.Value) || (!named && key == i) {
			return a.Typed
		}
	}
	return ""
}

// Params returns the arguments, as a map or as a list.
func (c *Context) Params() any {
	named, listed := map[string]any{}, []any{}
	for _, a := range c.u.args {
		named[a.Name.Value], listed = a.Typed, append(listed, a.Typed)
	}
	if c.IsNamedParams() {
		return named
	}
	return listed
}

// InnerDeindent returns Inner without the indent of the shortcode itself.
func (c *Context) InnerDeindent() template.HTML {
	indent := c.u.Before()
	if strings.TrimSpace(indent) != "" {
		return c.Inner
	}
	return template.HTML(strings.ReplaceAll(string(c.Inner), "\n"+indent, "\n"))
}

// Eval returns an expression's value: a number, a text, true or false, or a list of numbers or texts.
func (c *Context) Eval(expr any) any {
	result := runBuiltin(c, "eval", []any{expr}, evaluate)
	switch {
	case len(result.Numbers) == 0 && c.u.Err != nil:
		return 0.0
	case result.Texts != nil && result.Scalar:
		return result.Texts[0]
	case result.Texts != nil:
		return result.Texts
	case !result.Scalar:
		return result.Numbers
	case result.Truth:
		return result.Numbers[0] != 0
	}
	return result.Numbers[0]
}

type evaluated struct {
	Numbers       []float64
	Texts         []string
	Scalar, Truth bool
}

func evaluate(u *use) evaluated {
	of := u.Arg("of")
	v := u.Eval(of)
	result := evaluated{Numbers: v.Numbers, Scalar: v.Scalar, Truth: v.Truth}
	for i := range v.Numbers {
		if low, high := v.Neighbours(i); low < high && u.Err == nil { // value names both, but one number cannot
			u.Fail(u.Results.Settled(of))
		}
	}
	if v.Labels != nil {
		result.Texts = results.Quantity{Value: v}.Texts()
	}
	return result
}

// Value is the value shortcode: an expression, and perhaps a format.
func (c *Context) Value(args ...any) string { return runBuiltin(c, "value", args, value).Text }

// Interval is the interval shortcode: an expression, and perhaps a format and a level.
func (c *Context) Interval(args ...any) string { return runBuiltin(c, "interval", args, interval).Text }

// Check is the check shortcode.
func (c *Context) Check(claim any) string { return runBuiltin(c, "check", []any{claim}, holds) }

// runBuiltin calls a builtin from a template. A mistake is placed at the
// argument that the expression came from, or else at the call.
func runBuiltin[T any](c *Context, name string, args []any, compute func(*use) T) (result T) {
	inner := c.u.use(&call{Pos: c.u.Pos, name: diag.Text{Pos: c.u.Pos, Value: name}})
	for _, a := range args {
		text := diag.Text{Pos: c.u.Pos, Value: fmt.Sprint(a), Elsewhere: true}
		for _, given := range c.u.args {
			if given.Value.Value == text.Value {
				text = given.Value
			}
		}
		inner.args = append(inner.args, argument.Arg{Value: text})
	}
	b, known := builtins[name]
	if !known {
		b = builtins["check"] // one expression
	}
	if inner.bind(b) {
		result = recall(inner, compute)
	}
	c.u.Fail(inner.Err)
	return result
}

// blockTag matches HTML that no paragraph can hold.
var blockTag = regexp.MustCompile(`(?i)^\s*<(address|article|aside|blockquote|details|div|dl|fieldset|figure|footer|form|h[1-6]|header|hr|nav|ol|p|pre|section|table|ul)[\s/>]`)

// custom expands a shortcode that the site's theme defines. With {{% %}} its
// output is Markdown, and with {{< >}} it is HTML.
func custom(u *use) {
	t, err := u.template()
	if err == nil && !u.closed && t.UsesInner {
		err = u.Errorf("%s is never closed", u.name.Value).Try("end it with {{< /%s >}}, or write {{< %[1]s />}}", u.name.Value)
	}
	if u.Fail(err); err != nil {
		u.standIn()
		return
	}
	inner := u.doc.Fragment()
	u.write(inner, u.body, u)
	u.doc.From(u.Pos)
	c := u.context()
	if c.Inner = template.HTML(inner.String()); !u.markdown {
		c.Inner = template.HTML(inner.Inner())
	}
	output, err := t.Execute(c)
	if u.Err == nil {
		u.Fail(err)
	}
	// A template's file ends in a line break, which is no part of a sentence.
	switch output = strings.TrimSuffix(output, "\n"); {
	case strings.TrimSpace(output) == "":
		u.doc.Nothing()
	case u.markdown:
		u.doc.Text(output)
	case blockTag.MatchString(output):
		output = u.doc.Fill(output)
		u.doc.Block(u.Pos, nil, func(string) (string, error) { return output, nil })
	default:
		u.doc.Inline(u.Pos, u.doc.Fill(output))
	}
}

func (u *use) markdownify(text any) template.HTML {
	fragment := u.doc.Fragment()
	fragment.Text(fmt.Sprint(text))
	return template.HTML(markdown.Unwrapped(fragment.HTML()))
}

// template returns a site's shortcode, bound to this page's Markdown.
func (u *use) template() (*theme.Template, error) {
	if t := u.templates[u.name.Value]; t != nil {
		return t, nil
	}
	t, err := u.Theme.Shortcode(u.name.Value, u.markdownify)
	u.templates[u.name.Value] = t
	return t, err
}
