// Package links makes a page's links relative, so that the site works under any
// path, and finds the broken ones. It works on the finished HTML, and so treats
// Markdown, the author's raw HTML and the theme alike. A file of content/ is
// published only if a link leads to it, and one of static/ always.
package links

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/content"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/once"
	"github.com/wander/wander/generator/internal/source"
)

// A Linker resolves the links of one site's pages. It is safe for concurrent use.
type Linker struct {
	site   *content.Site
	folder *source.Folder
	// pages finds a page by its address, with or without the slash, or by its file in content/.
	// Its keys and the listing's are composed: é is one character, however it was typed or saved.
	pages  map[string]*content.Page
	drafts map[*content.Page]bool
	// listing is the other files that a link could name.
	listing   func() map[string]entry
	static    map[string]file
	staticErr error
	loaded    once.Map

	mu      sync.Mutex
	ids     map[*content.Page]map[string]bool
	anchors []anchor
	linked  map[string]file
}

// An entry is a file of content/ or of static/, by its path in the site.
type entry struct {
	path                string
	publishable, static bool
}

// An anchor is a link to a part of a page, which can be checked once that page is made.
type anchor struct {
	link
	to *content.Page
	id string
}

// Places returns where an address was typed in a page's file.
type Places func(address string) []diag.Pos

// A link is an address as it was written on a page.
type link struct {
	from    *content.Page
	address string
	places  Places
}

// New returns the linker of a site, whose theme is in themeDir.
func New(site *content.Site, folder *source.Folder, themeDir string) *Linker {
	l := &Linker{site: site, folder: folder, pages: map[string]*content.Page{}, ids: map[*content.Page]map[string]bool{}, static: map[string]file{}, linked: map[string]file{}}
	l.staticErr = l.readStatic(themeDir)
	name := func(p *content.Page, output string) {
		output = norm.NFC.String(output)
		if l.pages[output] = p; path.Base(output) == "index.html" {
			l.pages[path.Dir(output)] = p
		}
	}
	for _, p := range site.Pages {
		for _, alias := range p.Aliases {
			name(p, alias.Output)
		}
	}
	for _, p := range slices.Concat(site.Drafts, site.Pages) {
		if name(p, p.Output()); p.Written() {
			name(p, fileOf(p))
		}
	}
	l.drafts = map[*content.Page]bool{}
	for _, p := range site.Drafts {
		l.drafts[p] = true
	}
	l.listing = sync.OnceValue(l.list)
	return l
}

// fileOf returns a page's file, from content/.
func fileOf(p *content.Page) string { return strings.TrimPrefix(p.Body.File.Path, content.Dir+"/") }

// list walks content/ rather than asking for each file, so that a link in the wrong
// letter case fails on every system, as it would once published.
func (l *Linker) list() map[string]entry {
	listing := map[string]entry{}
	for name := range l.static {
		// An editor finds a static file from content/ by the second name.
		for _, key := range []string{name, path.Join("..", StaticDir, name)} {
			listing[norm.NFC.String(key)] = entry{name, true, true}
		}
		if dir, base := path.Split(name); base == "index.html" {
			listing[norm.NFC.String(path.Clean(dir))] = entry{dir, true, true}
		}
	}
	_ = fs.WalkDir(l.folder.FS(), content.Dir, func(name string, found fs.DirEntry, err error) error { // what cannot be listed is not found
		inner := strings.TrimPrefix(name, content.Dir+"/")
		if from := l.static[inner].from.File; err == nil && !found.IsDir() && !content.IsPage(name) && (from == nil || from.Path != name) {
			listing[norm.NFC.String(inner)] = entry{inner, found.Type().IsRegular() && !source.Hidden(name), false}
		}
		return nil
	})
	return listing
}

// A target is where a link leads.
type target struct {
	path string
	page *content.Page
	// file is the content of a file of content/ or static/.
	file []byte
}

// find looks for what a link's path leads to. made reports the paths that the build itself adds.
func (l *Linker) find(k link, to string, made func(string) bool) (target, error) {
	candidates := l.candidates(k.from, to)
	for _, name := range candidates {
		name = norm.NFC.String(name)
		if p := l.pages[name]; p != nil && l.drafts[p] {
			return target{}, k.refuse("leads to a draft", "publish that page, or remove the link")
		} else if p != nil {
			return target{path: p.Path, page: p}, nil
		}
		if made(name) {
			return target{path: name}, nil
		}
		if found, ok := l.listing()[name]; found.static {
			return target{path: found.path, file: l.static[found.path].content}, nil
		} else if ok && !found.publishable {
			return target{}, k.refuse("leads to a dotfile, an editor's leftover or a symbolic link, which are never published", "link to a copy under a plain name")
		} else if ok {
			file, err := l.load(found.path)
			if err != nil {
				return target{}, k.everywhere(err)
			}
			return target{path: found.path, file: file}, nil
		}
	}
	if !fs.ValidPath(candidates[0]) {
		return target{}, k.refuse("leads out of content/", "copy the file into content/")
	}
	known := slices.DeleteFunc(slices.Collect(maps.Keys(l.pages)), func(name string) bool { return l.drafts[l.pages[name]] })
	for name, found := range l.listing() {
		if found.publishable && fs.ValidPath(name) {
			known = append(known, name)
		}
	}
	for _, name := range candidates {
		if near := fault.Nearest(name, known); near != "" {
			return target{}, k.refuse("leads nowhere", fmt.Sprintf("did you mean %q?", "/"+near))
		}
	}
	return target{}, k.refuse("leads nowhere", "name a page's .md file or another file of content/ or static/; a link to another site starts with https://")
}

// candidates returns what a path may mean, the likelier first. A file's name is
// read from the page's own file, as an editor does; a folder's from the page's
// address, as a browser does.
func (l *Linker) candidates(from *content.Page, to string) []string {
	to = strings.ReplaceAll(to, `\`, "/")
	if path.IsAbs(to) {
		base, _ := url.PathUnescape(l.site.BasePath()) // it was escaped by net/url
		return []string{path.Clean("./" + to), path.Clean("./" + strings.TrimPrefix(to, base))}
	}
	names := []string{path.Join(path.Dir(from.Output()), to)}
	if from.Written() {
		names = append(names, path.Join(path.Dir(fileOf(from)), to))
	}
	if ext := path.Ext(to); ext != "" && ext != "." {
		slices.Reverse(names)
	}
	return names
}

func (l *Linker) load(name string) ([]byte, error) {
	return once.Do(&l.loaded, name, func() ([]byte, error) {
		from := path.Join(content.Dir, name)
		bytes, err := l.folder.Bytes(from, source.MaxFile)
		l.mu.Lock()
		defer l.mu.Unlock()
		l.linked[name] = file{bytes, diag.In(from, "").Pos}
		return bytes, err
	})
}

// relative returns the address of a path of the site, from a page. The 404 page
// is served at any depth, so its links start from the top.
func (l *Linker) relative(from *content.Page, to url.URL) string {
	if from.Path == content.NotFoundPath {
		to.Path = "/" + to.Path
		return l.site.BasePath() + to.String()[1:]
	}
	here := from.Path
	up := ""
	for !strings.HasPrefix(to.Path, here) {
		here, _ = path.Split(strings.TrimSuffix(here, "/"))
		up += "../"
	}
	if to.Path = up + to.Path[len(here):]; to.Path == "" {
		to.Path = "./"
	}
	return to.String()
}

func (l *Linker) checkAnchors() error {
	var errs []error
	broken := map[*content.Page]int{}
	for _, a := range l.anchors {
		// A page with mistakes has no ids, and a browser knows "top" by itself.
		if ids, made := l.ids[a.to]; made && !ids[a.id] && a.id != "top" && !strings.HasPrefix(a.id, ":~:") {
			if broken[a.from]++; broken[a.from] > diag.MostShown+1 {
				continue
			}
			known := slices.DeleteFunc(slices.Collect(maps.Keys(ids)), func(id string) bool { return strings.Contains(id, ":") })
			errs = append(errs, a.refuse("leads to no heading of that page", fault.Suggest(a.id, known)))
		}
	}
	return errors.Join(errs...)
}

// refuse reports a broken link wherever it was typed. One that the author did not type came from the theme.
func (k link) refuse(problem, remedy string) error {
	return k.everywhere(fault.New("the link %q %s", k.address, problem).Try("%s", remedy))
}

func (k link) everywhere(err error) error {
	if !k.from.Written() {
		return diag.In("themes", "").Here(err)
	}
	var errs []error
	for _, at := range k.places(k.address) {
		if len(errs) <= diag.MostShown {
			errs = append(errs, at.Here(err))
		}
	}
	return cmp.Or(errors.Join(errs...), k.from.Body.Here(err))
}
