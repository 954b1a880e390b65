// Package theme makes a page's frame: it runs the layouts, and bundles the
// scripts and styles that they ask for. A site's themes/NAME folder shadows the
// built-in theme file by file.
package theme

import (
	"context"
	"errors"
	"html/template"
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

// A Theme is safe for concurrent use.
type Theme struct {
	// Shortcodes names the site's own.
	Shortcodes []string

	ctx   context.Context
	dir   string
	files map[string][]byte
	// paths are the files' own, for messages.
	paths map[string]string
	libs  *libraries.Set
	memo  *cache.Memo
	// assetsKey is a hash of the site's own assets; wander's build is part of every key.
	assetsKey string
	// made holds each template and asset.
	made      once.Map
	published sync.Map
}

// Load reads the theme that a site names.
func Load(ctx context.Context, folder *source.Folder, name diag.Text, libs *libraries.Set, memo *cache.Memo) (*Theme, error) {
	t := &Theme{ctx: ctx, dir: path.Join(Dir, themes.Default), files: map[string][]byte{}, paths: map[string]string{}, libs: libs, memo: memo}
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
	_, builtinErr := t.read(themes.Theme, themes.Default, themes.Theme.ReadFile)
	own, err := t.read(folder.FS(), t.dir, func(name string) ([]byte, error) {
		file, err := folder.Bytes(name, source.MaxFile)
		return file, diag.In(name, "").Here(err)
	})
	t.assetsKey = cache.Key(own...)
	t.Shortcodes = t.names(shortcodesDir)
	return t, errors.Join(builtinErr, err)
}

// read adds the layouts and assets under dir, and returns each asset's name and content.
func (t *Theme) read(files fs.FS, dir string, readFile func(string) ([]byte, error)) (assets []string, err error) {
	err = fs.WalkDir(files, dir, func(name string, entry fs.DirEntry, err error) error {
		inner := olderFolders.Replace(strings.TrimPrefix(name, dir+"/"))
		isAsset := strings.HasPrefix(inner, assetsDir)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil
		case err != nil:
			return diag.In(name, "cannot read this folder: %v", errors.Unwrap(err)).Try("keep the theme itself, not a link to it, inside the site")
		case entry.IsDir() && (source.Hidden(inner) || entry.Name() == "node_modules"):
			return fs.SkipDir
		case entry.IsDir() || source.Hidden(inner) || (!isAsset && !strings.HasPrefix(inner, layoutsDir)):
			return nil
		case !entry.Type().IsRegular():
			return diag.In(name, "a theme's file cannot be a link").Try("put the file itself here")
		}
		t.files[inner], err = readFile(name)
		t.paths[inner] = path.Join(t.dir, strings.TrimPrefix(name, dir+"/"))
		if isAsset {
			assets = append(assets, inner, string(t.files[inner]))
		}
		return err
	})
	return assets, err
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
	page, err := once.Do(&t.made, file, func() (*Template, error) {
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
