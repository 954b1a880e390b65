package generator

import (
	"context"
	"errors"
	"html/template"
	"path/filepath"
	"strconv"

	"github.com/wander/wander/generator/internal/cache"
	"github.com/wander/wander/generator/internal/content"
	"github.com/wander/wander/generator/internal/links"
	"github.com/wander/wander/generator/internal/markdown"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/generator/internal/shortcode"
	"github.com/wander/wander/generator/internal/theme"
)

// A build is one run of the pipeline.
type build struct {
	*Builder
	site   *content.Site
	shared *results.Shared
	theme  *theme.Theme
	linker *links.Linker
}

// A share is one page's part of the site.
type share struct {
	files   map[string][]byte
	figures int
	err     error
}

// memo returns the cached results of one part of this site. The name only says
// where to look: each result on the memo is under a hash of what decides it.
func (b build) memo(name string) *cache.Memo {
	site, _ := filepath.Abs(b.options.Site) // failing that, sites share a memo, which is merely slower
	return b.store.Memo(cache.Key(site, name))
}

func (b build) page(ctx context.Context, p *content.Page) share {
	var languageErr error
	b.theme, languageErr = b.theme.In(p.Language)
	view, made := theme.View{Page: p, Site: b.site}, share{files: map[string][]byte{}}
	var places links.Places
	if p.Written() {
		made, places = b.body(ctx, &view)
	}
	markup, layoutErr := b.theme.Page(view)
	if layoutErr != nil {
		return share{err: errors.Join(languageErr, made.err, layoutErr)}
	}
	whole := made.err == nil
	linked, linkErr := b.linker.Rewrite(p, b.theme.Locale.Unbroken(markup), places, whole, func(path string) bool { return made.files[path] != nil || b.theme.Has(path) })
	made.files[p.Output()] = linked
	return share{made.files, made.figures, errors.Join(languageErr, made.err, linkErr)}
}

// body fills a view with the page's content, and returns its figures with their data files, and the places of its links.
func (b build) body(ctx context.Context, view *theme.View) (share, links.Places) {
	p := view.Page
	memo, numbers := b.memo(p.Body.File.Path+b.theme.LocaleKey), b.shared.Open(ctx, p)
	_, verifyErr := cache.Recall(memo, numbers.Key, func() (string, error) { return "", numbers.Verify() })

	doc := markdown.New(p.Body.Pos, markdown.Helpers{
		Locale: b.theme.Locale,
		MathML: func(tex string, display bool) (string, error) {
			return cache.Recall(memo, cache.Key("maths", tex, strconv.FormatBool(display)), func() (string, error) {
				return b.engines.MathML(ctx, tex, display)
			})
		},
		Highlight: func(language, code string) (string, error) {
			return cache.Recall(memo, cache.Key("code", language, code), func() (string, error) { return markdown.Highlight(language, code) })
		},
	})
	var expanded shortcode.Expansion
	var rendered markdown.Rendered
	var expandErr, renderErr error
	for ; doc != nil; doc = doc.Again() {
		expanded, expandErr = shortcode.Expand(ctx, shortcode.Env{
			Site: b.site, Page: p, Results: numbers, Memo: memo, Theme: b.theme, Engines: b.engines,
			Link: func(markup string, places links.Places) (string, error) {
				linked, err := b.linker.Rewrite(p, b.theme.Locale.Unbroken(markup), places, false, b.theme.Has)
				return string(linked), err
			},
		}, doc)
		rendered, renderErr = doc.Render()
	}

	for _, part := range rendered.Sheets {
		view.Sheets = append(view.Sheets, template.HTML(part))
	}
	view.Headings, view.HasMaths = rendered.Headings, rendered.HasMaths
	view.Figures, view.Questions = expanded.Figures+expanded.Steers, expanded.Questions
	err := errors.Join(verifyErr, expandErr, renderErr, ctx.Err())
	memo.Save(err == nil)
	return share{expanded.Files, expanded.Figures, err}, rendered.Places
}
