// Package shortcode makes a page's Markdown document, by replacing each
// shortcode with what it computes. What one computes is cached under the page's
// declarations and its own arguments, so after a change of prose no chain runs.
package shortcode

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/argument"
	"github.com/wander/wander/generator/internal/cache"
	"github.com/wander/wander/generator/internal/content"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/engine"
	"github.com/wander/wander/generator/internal/links"
	"github.com/wander/wander/generator/internal/markdown"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/generator/internal/theme"
)

// An Env is what a page's shortcodes work with.
type Env struct {
	Site    *content.Site
	Page    *content.Page
	Results *results.Results
	Memo    *cache.Memo
	Theme   *theme.Theme
	Engines *engine.Engines
	// Link resolves the addresses in HTML that reaches the page later.
	Link func(markup string, places links.Places) (string, error)
}

// An Expansion is what a page's shortcodes made, besides the document.
type Expansion struct {
	// Files are the figures' data, by their path in the site.
	Files                      map[string][]byte
	Figures, Steers, Questions int
}

type bodyRule int

const (
	noBody bodyRule = iota
	captionBody
	neededBody
)

// A builtin is one of wander's own shortcodes.
type builtin struct {
	argument.Signature
	body   bodyRule
	expand func(*use)
}

var builtins = map[string]builtin{}

// define adds a builtin. Each does so beside its code, as var _ = define(…).
func define(name string, b builtin) bool {
	builtins[name] = b
	return true
}

// captioned returns a builtin that takes a caption, as an argument or as its body.
func captioned(expand func(*use), positional, named string) builtin {
	return builtin{argument.Takes(positional, named+" caption"), captionBody, expand}
}

// An expander is one page being expanded.
type expander struct {
	Env
	Expansion
	ctx      context.Context
	mistakes []error
	// reported keeps a broken chain, which each of its uses meets, from counting as many mistakes.
	reported map[string]bool
	// unclosedTabs says that some tabs lost their body, whose tabs are not to blame.
	unclosedTabs bool
	// failures counts the calls that met a mistake, new or not.
	failures int
	// steered says that a steer's body is being written, and state which of its states, unless it is that on the page.
	steered bool
	state   *state
	store   Store
	ids     map[string]int
	// steers counts the blocks so far that have each set of knobs.
	steers    map[string]int
	templates map[string]*theme.Template
}

// Expand writes a page's body into doc. Its figures are still being drawn when it
// returns; rendering doc waits for them.
func Expand(ctx context.Context, env Env, doc *markdown.Document) (Expansion, error) {
	e := &expander{Env: env, ctx: ctx, reported: map[string]bool{}, store: Store{}, ids: map[string]int{}, steers: map[string]int{}, templates: map[string]*theme.Template{}}
	e.Files = map[string][]byte{}
	pieces, err := parse(env.Page.Body)
	e.write(doc, pieces, nil)
	return e.Expansion, errors.Join(append(e.mistakes, err)...)
}

func (e *expander) write(doc *markdown.Document, pieces []piece, parent *use) {
	ordinal := 0
	for _, piece := range pieces {
		if doc.From(piece.at); piece.nothing {
			doc.Nothing()
			continue
		} else if piece.call == nil {
			doc.Text(piece.text)
			continue
		}
		if e.ctx.Err() != nil || len(e.mistakes) > diag.MostShown {
			doc.Word("")
			continue
		}
		u := e.use(piece.call)
		u.doc, u.parent, u.ordinal = doc, parent, ordinal
		ordinal++
		if u.expand(); u.Err == nil {
			continue
		}
		if e.failures++; !e.reported[u.Err.Error()] {
			e.mistakes, e.reported[u.Err.Error()] = append(e.mistakes, u.Err), true
		}
	}
}

// A use is one call being expanded.
type use struct {
	*expander
	*call
	argument.Reader
	doc     *markdown.Document
	parent  *use
	ordinal int
	// group names the radio buttons of a set of tabs, and tabs counts them.
	group string
	tabs  int
	store Store
}

func (e *expander) use(c *call) *use {
	reader := argument.Reader{Call: diag.Text{Pos: c.Pos, Value: c.name.Value}, Ctx: e.ctx, Results: e.Results, Locale: e.Theme.Locale, Plain: e.plain}
	return &use{expander: e, call: c, Reader: reader}
}

// bind checks a call against a builtin's arguments and body.
func (u *use) bind(b builtin) bool {
	u.Bind(b.Signature, u.args)
	switch name := u.name.Value; {
	case b.body == neededBody && u.body == nil:
		u.Fail(u.Errorf("%s is never closed", name).Try("end it with {{< /%s >}}", name))
	case b.body == noBody && u.body != nil:
		u.Fail(u.Errorf("%s takes no body", name).Try("remove {{< /%s >}}", name))
	case u.body != nil && u.Has("caption"):
		u.Fail(u.Arg("caption").Errorf("this figure has both caption= and a body").Try("keep one of them"))
	}
	return u.Err == nil
}

func (u *use) expand() {
	name := u.name.Value
	b, isBuiltin := builtins[name]
	switch {
	case u.broken:
	case slices.Contains(u.Theme.Shortcodes, name):
		custom(u)
		return
	case !isBuiltin:
		known := slices.AppendSeq(slices.Clone(u.Theme.Shortcodes), maps.Keys(builtins))
		remedy := fault.Suggest(name, known)
		if fault.Nearest(name, known) == "" {
			remedy += "\nor write " + u.Theme.ShortcodePath(name) + " (theme: in site.yaml names that folder)"
		}
		u.Fail(u.name.Errorf("unknown shortcode %q", name).Try("%s", remedy))
	case u.bind(b):
		b.expand(u)
		return
	}
	u.standIn()
}

// standIn keeps the place of a call that was refused. Its body may hold mistakes of its own.
func (u *use) standIn() {
	u.broken = true
	u.unclosedTabs = u.unclosedTabs || (u.name.Value == "tabs" && u.body == nil)
	if u.body == nil {
		u.doc.Word("")
		return
	}
	u.doc.Block(u.Pos, u.writeBody, func(body string) (string, error) { return body, nil })
}

func (u *use) writeBody() { u.write(u.doc, u.body, u) }

// recall returns what this call computed in an earlier build, or computes it.
func recall[T any](u *use, compute func(*use) T) T {
	parts := []string{u.Results.Key, u.name.Value}
	for _, a := range u.Given {
		if a.Name.Value != "caption" {
			parts = append(parts, a.Name.Value, a.Value.Value)
		}
	}
	if u.state != nil {
		return recallInState(u, cache.Key(parts...), compute)
	}
	result, _ := cache.Recall(u.Memo, cache.Key(parts...), func() (T, error) { // the error stays in u
		result := compute(u)
		return result, u.Err
	})
	return result
}
