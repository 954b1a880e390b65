// Package theme makes a page's frame: it runs the layouts, and bundles the
// scripts and styles that they ask for. A site's themes/NAME folder shadows the
// built-in theme file by file.
package theme

import (
	"context"
	"errors"
	"html/template"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/cache"
	"github.com/wander/wander/generator/internal/content"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/i18n"
	"github.com/wander/wander/generator/internal/libraries"
	"github.com/wander/wander/generator/internal/markdown"
	"github.com/wander/wander/generator/internal/once"
	"github.com/wander/wander/generator/internal/source"
	"github.com/wander/wander/themes"
)

// Dir is the folder of a site that holds its themes.
const Dir = "themes"

const (
	layoutsDir    = "layouts/"
	partialsDir   = layoutsDir + "_partials/"
	shortcodesDir = layoutsDir + "_shortcodes/"
	assetsDir     = "assets/"
	baseLayout    = layoutsDir + "baseof.html"
)

// olderFolders takes the names that Hugo used before version 0.146.
var olderFolders = strings.NewReplacer(layoutsDir+"partials/", partialsDir, layoutsDir+"shortcodes/", shortcodesDir)

// A Theme speaks one language; [Theme.In] gives another. It is safe for concurrent use.
type Theme struct {
	*parts
	Locale *i18n.Locale
	// LocaleKey changes whenever the locale's words or digits might.
	LocaleKey string
}

// parts are what a theme's languages share.
type parts struct {
	// Shortcodes names the site's own.
	Shortcodes []string
	// Key changes whenever the site's own layouts or assets do.
	Key string

	ctx   context.Context
	dir   string
	files map[string][]byte
	// paths are the files' own, for messages.
	paths map[string]string
	libs  *libraries.Set
	memo  *cache.Memo
	log   io.Writer
	// The keys are hashes of the site's own assets and language files; wander's build is part of every key.
	assetsKey, wordsKey string
	// made holds each template and asset.
	made      once.Map
	published sync.Map
}

// Load reads the theme that a site names, in the site's language. Notices go to log.
func Load(ctx context.Context, folder *source.Folder, site *content.Site, libs *libraries.Set, memo *cache.Memo, log io.Writer) (*Theme, error) {
	t := &Theme{parts: &parts{ctx: ctx, dir: path.Join(Dir, themes.Default), files: map[string][]byte{}, paths: map[string]string{}, libs: libs, memo: memo, log: log}}
	name := site.Theme
	if name.Value != "" && name.Value != themes.Default {
		entries, _ := fs.ReadDir(folder.FS(), Dir) // no folder, no themes
		known := []string{themes.Default}
		for _, entry := range entries {
			known = append(known, entry.Name())
		}
		if !slices.Contains(known, name.Value) {
			return nil, name.Errorf("there is no folder %s/%s", Dir, name.Value).Try("%s", fault.Suggest(name.Value, known))
		}
		t.dir = path.Join(Dir, name.Value)
	}
	_, builtinErr := t.read(themes.Theme, themes.Default, []string{layoutsDir, assetsDir}, themes.Theme.ReadFile)
	own, err := t.read(folder.FS(), t.dir, []string{layoutsDir, assetsDir, i18n.Dir}, func(name string) ([]byte, error) {
		file, err := folder.Bytes(name, source.MaxFile)
		return file, diag.In(name, "").Here(err)
	})
	t.assetsKey, t.wordsKey = cache.Key(own[assetsDir]...), cache.Key(own[i18n.Dir]...)
	t.Shortcodes, t.Key = t.names(shortcodesDir), cache.Key(t.assetsKey, cache.Key(own[layoutsDir]...))
	speaking, languageErr := t.In(site.Language)
	return speaking, errors.Join(builtinErr, err, languageErr)
}

// read adds some folders of dir, and returns for each its files' names and contents.
func (t *Theme) read(files fs.FS, dir string, folders []string, readFile func(string) ([]byte, error)) (map[string][]string, error) {
	found := map[string][]string{}
	err := fs.WalkDir(files, dir, func(name string, entry fs.DirEntry, err error) error {
		inner := olderFolders.Replace(strings.TrimPrefix(name, dir+"/"))
		top := inner[:strings.IndexByte(inner, '/')+1]
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil
		case err != nil:
			return diag.In(name, "cannot read this folder: %v", errors.Unwrap(err)).Try("keep the theme itself, not a link to it, inside the site")
		case entry.IsDir() && (source.Hidden(inner) || entry.Name() == "node_modules"):
			return fs.SkipDir
		case entry.IsDir() || source.Hidden(inner) || !slices.Contains(folders, top):
			return nil
		case !entry.Type().IsRegular():
			return diag.In(name, "a theme's file cannot be a link").Try("put the file itself here")
		}
		t.files[inner], err = readFile(name)
		t.paths[inner] = path.Join(t.dir, strings.TrimPrefix(name, dir+"/"))
		found[top] = append(found[top], inner, string(t.files[inner]))
		return err
	})
	return found, err
}

// names returns the templates in a folder and below it, without their ending.
func (t *Theme) names(dir string) []string {
	var names []string
	for _, file := range slices.Sorted(maps.Keys(t.files)) {
		if name, ok := strings.CutPrefix(file, dir); ok && path.Ext(name) == ".html" && file != baseLayout && !strings.HasPrefix(name, "_") {
			names = append(names, strings.TrimSuffix(name, ".html"))
		}
	}
	return names
}

// ShortcodePath returns where a site would define a shortcode.
func (t *Theme) ShortcodePath(name string) string {
	return path.Join(t.dir, shortcodesDir, name+".html")
}

// A View is the dot of a layout.
type View struct {
	*content.Page
	Site *content.Site
	// Sheets is the page's content, cut before each second-level heading.
	Sheets             []template.HTML
	Headings           []markdown.Heading
	HasMaths           bool
	Figures, Questions int
}

// Content returns the page's content whole.
func (v View) Content() template.HTML {
	var all strings.Builder
	for _, sheet := range v.Sheets {
		all.WriteString(string(sheet))
	}
	return template.HTML(all.String())
}

// Contents returns the headings for a contents list: the second and third levels.
func (v View) Contents() []markdown.Heading {
	return slices.DeleteFunc(slices.Clone(v.Headings), func(h markdown.Heading) bool { return h.Level != 2 && h.Level != 3 })
}

// Permalink returns the page's whole address, or "" when the site has no base URL.
func (v View) Permalink() string { return v.Site.Permalink(v.Page) }

// Page puts a page's content into its layout.
func (t *Theme) Page(v View) (string, error) {
	layout := strings.TrimSuffix(v.Layout.Value, ".html")
	switch {
	case layout == "" && v.Path == content.NotFoundPath:
		layout = "404"
	case layout == "":
		layout = "page"
	case !slices.Contains(t.names(layoutsDir), layout):
		return "", v.Layout.Errorf("unknown layout %q", layout).Try("%s", fault.Suggest(layout, t.names(layoutsDir)))
	}
	file := layoutsDir + layout + ".html"
	page, err := once.Do(&t.made, t.LocaleKey+file, func() (*Template, error) {
		if defines.Match(t.files[file]) {
			return t.parse(t.functions(0), baseLayout, file)
		}
		return t.parse(t.functions(0), file)
	})
	if err != nil {
		return "", err
	}
	return page.Execute(v)
}
