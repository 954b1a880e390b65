// Package shortcode makes a page's Markdown document, by replacing each
// shortcode with what it computes. What one computes is cached under the page's
// declarations and its own arguments, so after a change of prose no chain runs.
package shortcode

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/cache"
	"github.com/wander/wander/generator/internal/content"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/engine"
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
}

// An Expansion is what a page's shortcodes made, besides the document.
type Expansion struct {
	// Files are the figures' data, by their path in the site.
	Files              map[string][]byte
	Figures, Questions int
}

type bodyRule int

const (
	noBody bodyRule = iota
	captionBody
	neededBody
)

// A builtin is one of wander's own shortcodes.
type builtin struct {
	// positional names the arguments in the order they may be given without
	// names. The first needed of them must be there.
	positional []string
	needed     int
	named      []string
	// inputs lets any other name through, as an input of a formula.
	inputs bool
	body   bodyRule
	expand func(*use)
}

// builtins is filled by init because a shortcode's body leads back to it.
var builtins map[string]builtin

func init() {
	builtins = map[string]builtin{
		"value":    {positional: []string{"of", "format"}, needed: 1, expand: word(value)},
		"interval": {positional: []string{"of", "format", "level"}, needed: 1, expand: word(interval)},
		"check":    {positional: []string{"of"}, needed: 1, expand: check},
		"ref":      {positional: []string{"path"}, needed: 1, expand: ref},
		"relref":   {positional: []string{"path"}, needed: 1, expand: ref},
		"ask":      {positional: []string{"answer"}, body: neededBody, expand: ask},
		"tabs":     {body: neededBody, expand: tabs},
		"tab":      {positional: []string{"title"}, needed: 1, body: neededBody, expand: tab},
		"summary":  captioned(tabular(summary), "of", "level"),
		"table":    captioned(tabular(data), "of", "rows columns"),

		"histogram": captioned(drawn(histogram), "of", "label format name exact exact_name from to points level truth versus versus_name play"),
		"trace":     captioned(drawn(trace), "of", "label format truth steps play"),
		"curve":     captioned(drawn(curve), "of", "label format from to points peak visits"),
		"islands":   captioned(drawn(islands), "of", "label format sizes"),
		"walk":      captioned(drawn(walk), "of", "label format sizes at"),
		"scatter":   captioned(drawn(scatter), "x y", "xlabel ylabel xformat yformat path play truth"),
		"sweep":     captioned(drawn(sweep), "of", "label format exact truth "+strings.Join(sweptKeys, " ")),
		"predict":   withInputs(captioned(drawn(predict), "of", "label format level")),
		"band":      withInputs(captioned(drawn(band), "of", "label format level")),
	}
}

func captioned(expand func(*use), positional, named string) builtin {
	needed := strings.Fields(positional)
	return builtin{positional: needed, needed: len(needed), named: strings.Fields(named + " caption"), body: captionBody, expand: expand}
}

func withInputs(b builtin) builtin {
	b.inputs = true
	return b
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
	store        Store
	ids          map[string]int
	templates    map[string]*theme.Template
}

// Expand writes a page's body into doc. Its figures are still being drawn when it
// returns; rendering doc waits for them.
func Expand(ctx context.Context, env Env, doc *markdown.Document) (Expansion, error) {
	e := &expander{Env: env, ctx: ctx, reported: map[string]bool{}, store: Store{}, ids: map[string]int{}, templates: map[string]*theme.Template{}}
	e.Files = map[string][]byte{}
	pieces, err := parse(env.Page.Body)
	e.write(doc, pieces, nil)
	return e.Expansion, errors.Join(append(e.mistakes, err)...)
}

func (e *expander) write(doc *markdown.Document, pieces []piece, parent *use) {
	ordinal := 0
	for _, piece := range pieces {
		if piece.call == nil {
			doc.Text(piece.text)
			continue
		}
		if e.ctx.Err() != nil || len(e.mistakes) > diag.MostShown {
			doc.Word("")
			continue
		}
		u := &use{expander: e, call: piece.call, doc: doc, parent: parent, ordinal: ordinal}
		ordinal++
		if u.expand(); u.err != nil && !e.reported[u.err.Error()] {
			e.mistakes, e.reported[u.err.Error()] = append(e.mistakes, u.err), true
		}
	}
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
		u.fail(u.name.Errorf("unknown shortcode %q", name).Try("%s", remedy))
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
	for _, a := range u.given {
		if a.name.Value != "caption" {
			parts = append(parts, a.name.Value, a.value.Value)
		}
	}
	result, _ := cache.Recall(u.Memo, cache.Key(parts...), func() (T, error) { // the error stays in u
		result := compute(u)
		return result, u.err
	})
	return result
}
