// Package generator turns a folder of lessons into a static site.
//
// Data flows one way, and nothing is written until everything has passed:
//
//	content → results → shortcode (figure, engine) → markdown → theme → links → output
//
// [Builder.Render] is that pipeline for the site, and build.page for one page.
package generator

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/wander/wander/generator/internal/cache"
	"github.com/wander/wander/generator/internal/content"
	"github.com/wander/wander/generator/internal/engine"
	"github.com/wander/wander/generator/internal/libraries"
	"github.com/wander/wander/generator/internal/links"
	"github.com/wander/wander/generator/internal/output"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/generator/internal/source"
	"github.com/wander/wander/generator/internal/theme"
	"github.com/wander/wander/themes"
)

// Options say what to build. Every field may be left empty.
type Options struct {
	// Site is the folder that holds content/. Out is SITE/public by default,
	// and Cache a folder in the user's cache folder.
	Site, Out, Cache string
	// BaseURL overrides base_url in site.yaml.
	BaseURL string
	Drafts  bool
	// Log gets notices, such as that the libraries are being installed.
	Log io.Writer
	// Progress is called as chains run, from several goroutines.
	Progress func(chain string, done, total int)
}

// A Site is a finished site.
type Site struct {
	// Files are by their path from the site's root: islands/index.html.
	Files                  map[string][]byte
	Pages, Chains, Figures int
	// BasePath is the path of the base URL: "/" or "/course/".
	BasePath string
	// Out is the folder that Build wrote to, and Written how many files it changed.
	Out     string
	Written int
}

// A Builder builds one site, any number of times. Its engines stay warm in between.
type Builder struct {
	options Options
	store   *cache.Store
	libs    *libraries.Set
	engines *engine.Engines
	// read is the folder as the last Render read it.
	read *source.Folder
}

// New returns a builder, which must be closed.
func New(o Options) *Builder {
	o.Site = cmp.Or(o.Site, ".")
	o.Out = cmp.Or(o.Out, filepath.Join(o.Site, "public"))
	o.Log = cmp.Or(o.Log, io.Discard)
	libs := libraries.New(o.Log)
	return &Builder{options: o, store: cache.Open(o.Cache), libs: libs, engines: engine.New(libs)}
}

// Close stops the builder's engines.
func (b *Builder) Close() { b.engines.Close() }

// Outdated reports whether anything that the last Render read has changed since.
func (b *Builder) Outdated() bool { return b.read != nil && b.read.Changed() }

// CheckBaseURL reports whether url can be a site's base URL.
func CheckBaseURL(url string) error {
	_, err := content.BaseURL(url)
	return err
}

// Build renders the site and writes it.
func (b *Builder) Build(ctx context.Context) (*Site, error) {
	o := b.options
	sources := []string{o.Site, filepath.Join(o.Site, content.Dir), filepath.Join(o.Site, theme.Dir), filepath.Join(o.Site, links.StaticDir)}
	if err := output.Check(o.Out, sources); err != nil {
		return nil, err
	}
	site, err := b.Render(ctx)
	if err != nil {
		return nil, err
	}
	site.Out = o.Out
	site.Written, err = output.Write(o.Out, site.Files, sources)
	return site, err
}

// Render makes the site in memory. Its error joins every mistake in the site.
func (b *Builder) Render(ctx context.Context) (*Site, error) {
	folder, err := openSite(b.options.Site)
	if b.read = folder; err != nil {
		return nil, err
	}
	defer folder.Close() //nolint:errcheck // only read
	defer b.store.Prune()
	b.libs.Retry()

	site, readErr := content.Read(folder, b.options.Drafts)
	if site.BaseURL, err = content.BaseURL(cmp.Or(b.options.BaseURL, site.BaseURL)); err != nil {
		return nil, err
	}
	run := build{Builder: b, site: site, shared: results.NewShared(b.store, site.Pages, b.options.Progress)}
	assets := run.memo(theme.Dir)
	if run.theme, err = theme.Load(ctx, folder, site, b.libs, assets, b.options.Log); err != nil {
		return nil, errors.Join(readErr, err)
	}
	site.Entitle(run.theme.Locale.Say)
	run.linker = links.New(site, folder, path.Join(theme.Dir, cmp.Or(site.Theme.Value, themes.Default)))

	pages := make([]share, len(site.Pages))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0) + 2) // a page spends part of its time waiting for figures
	for i, p := range site.Pages {
		workers.Go(func() error {
			pages[i] = run.page(ctx, p)
			return nil
		})
	}
	_ = workers.Wait() // each page holds its own mistakes
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	finished, err := run.gather(pages)
	assets.Save(err == nil)
	if err := errors.Join(readErr, err); err != nil {
		return nil, err
	}
	return finished, nil
}
