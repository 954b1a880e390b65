// Package content makes a Site out of the files in content/: its settings, its
// pages in order, and what each page declares. It computes nothing.
package content

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/source"
	"github.com/wander/wander/generator/internal/yamltree"
	"github.com/wander/wander/internal/seq"
)

// Dir is the folder of a site that holds its pages.
const Dir = "content"

const settingsFile = Dir + "/site.yaml"

// A Site is everything that was written. Templates see its exported fields.
type Site struct {
	Title, Description, Author, Language string
	// BaseURL is empty, or ends in a slash.
	BaseURL string
	Theme   diag.Text
	Home    *Page
	// Pages is every page that is published, in reading order.
	Pages []*Page
	// Drafts is the pages that were left out.
	Drafts []*Page
}

// Read reads a site. When there are mistakes it still returns what could be
// read, so that later stages can report theirs.
func Read(folder *source.Folder, drafts bool) (*Site, error) {
	names, walkErr := pageFiles(folder)
	l := &loader{folder: folder}
	pages := make([]*Page, len(names))
	errs := seq.Parallel(len(names), func(i int) (err error) {
		pages[i], err = l.page(names[i])
		return err
	})

	site := &Site{Language: "en"}
	var published []*Page
	hidden := draftPaths(pages)
	for i, p := range pages {
		if !drafts && (p.Draft || within(p.Path, hidden)) {
			site.Drafts, errs[i] = append(site.Drafts, p), nil
		} else {
			published = append(published, p)
		}
	}
	applySlugs(pages)
	return site, errors.Join(walkErr, errors.Join(errs...), site.readSettings(folder), site.arrange(published))
}

// draftPaths returns the addresses of the drafts: a section that is a draft hides its pages.
func draftPaths(pages []*Page) map[string]bool {
	paths := map[string]bool{}
	for _, p := range pages {
		if p.Draft && p.Path != "" {
			paths[p.Path] = true
		}
	}
	return paths
}

func within(address string, sections map[string]bool) bool {
	for address != "" {
		if address = parentPath(address); sections[address] {
			return true
		}
	}
	return false
}

// IsPage reports whether a file's name is that of a Markdown page.
func IsPage(name string) bool {
	return slices.Contains([]string{".md", ".markdown"}, strings.ToLower(path.Ext(name)))
}

func pageFiles(folder *source.Folder) ([]string, error) {
	var names []string
	var errs []error
	err := fs.WalkDir(folder.FS(), Dir, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case source.Hidden(name) || entry.Name() == "node_modules":
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.Type()&fs.ModeSymlink != 0 && folder.LeadsToFolder(name) && mayHoldPages(folder, name):
			errs = append(errs, diag.In(name, "this is a link to a folder, and no page is read through one").Try("move the folder itself here, or copy it"))
		case IsPage(name) && !entry.IsDir():
			names = append(names, name)
		case strings.HasSuffix(strings.ToLower(name), ".md.txt"): // as Notepad and TextEdit save one
			errs = append(errs, diag.In(name, "this is not read as a page, since its name ends in .txt").Try("rename it to end in .md; if it is no page, take .md out of its name"))
		case name != settingsFile && (strings.EqualFold(name, settingsFile) || strings.EqualFold(name, Dir+"/site.yml")) && !exists(folder, settingsFile):
			errs = append(errs, diag.In(name, "the site's settings are not read under this name").Try("rename it to site.yaml"))
		}
		return nil
	})
	return names, errors.Join(append(errs, err)...)
}

// mayHoldPages reports whether a linked folder holds a page, or cannot be looked into. One of data alone does no harm.
func mayHoldPages(folder *source.Folder, dir string) bool {
	return fs.WalkDir(folder.FS(), dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && (IsPage(name) || entry.Type()&fs.ModeSymlink != 0) {
			return fs.ErrExist
		}
		return err
	}) != nil
}

func exists(folder *source.Folder, name string) bool {
	_, err := fs.Stat(folder.FS(), name)
	return !errors.Is(err, fs.ErrNotExist)
}

func (s *Site) readSettings(folder *source.Folder) error {
	if !exists(folder, settingsFile) {
		for _, stray := range []string{"site.yaml", "site.yml"} {
			if exists(folder, stray) {
				return diag.In(stray, "the site's settings are not read from beside content/").Try("move this file to %s", settingsFile)
			}
		}
		return nil
	}
	file, err := folder.Text(settingsFile, source.MaxPage)
	if err != nil {
		return diag.In(settingsFile, "").Here(err)
	}
	root, err := yamltree.Parse(diag.Text{Pos: file.At(0), Value: file.Text})
	if err != nil {
		return err
	}
	var r yamltree.Reader
	r.Fields(root, map[string]func(yamltree.Node){
		"title":       func(n yamltree.Node) { s.Title = r.Printed(n).Value },
		"description": func(n yamltree.Node) { s.Description = strings.TrimSpace(r.Printed(n).Value) },
		"theme":       func(n yamltree.Node) { s.Theme = r.Text(n) },
		"author":      func(n yamltree.Node) { s.Author = author(&r, n) },
		"language":    func(n yamltree.Node) { s.Language = cmp.Or(languageCode(&r, n), s.Language) },
		"base_url": func(n yamltree.Node) {
			if s.BaseURL, err = BaseURL(r.Text(n).Value); err != nil {
				r.Fail(n.Errorf("%v", err))
			}
		},
	})
	return r.Err()
}

// BaseURL checks the address that a site is published at, and ends it in a slash.
func BaseURL(address string) (string, error) {
	if address == "" {
		return "", nil
	}
	u, err := url.Parse(address)
	if err != nil || (u.Scheme != "http" && u.Scheme != "https") || u.Host == "" || u.User != nil || strings.ContainsAny(address, "?#") {
		return "", fmt.Errorf("the base URL %q is not a web address like https://example.org/course/", address)
	}
	return strings.TrimRight(u.String(), "/") + "/", nil
}

// Permalink returns a page's whole address, or "" when there is no base URL.
func (s *Site) Permalink(p *Page) string {
	if s.BaseURL == "" {
		return ""
	}
	return s.BaseURL + p.URL()[1:]
}

// BasePath returns the escaped path of the base URL: "/" or "/course/".
func (s *Site) BasePath() string {
	u, _ := url.Parse(s.BaseURL) // checked by BaseURL
	return cmp.Or(u.EscapedPath(), "/")
}
