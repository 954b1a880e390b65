package links

import (
	"cmp"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"maps"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/wander/wander/generator/internal/content"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/source"
)

// StaticDir is the folder of a site, or of a theme, that is published as it is.
const StaticDir = "static"

// A file is published beside the pages. From is where it comes from, for a message.
type file struct {
	content []byte
	from    diag.Pos
}

var (
	// housekeeping is what tools leave in a folder, and secret what they keep there.
	housekeeping = []string{".git", ".gitignore", ".gitkeep", ".gitattributes", ".hg", ".svn", ".ds_store", "thumbs.db", "desktop.ini", ".wander-output", ".wander-staging"}
	secret       = regexp.MustCompile(`(?i)^\.(env(\..*)?|envrc|ssh|aws|netrc|npmrc|renviron|rhistory)$`)
)

// readStatic reads the files that are published whether or not a link leads to them. A later one replaces an earlier.
func (l *Linker) readStatic(themeDir string) error {
	var errs []error
	read := func(name, as string) {
		bytes, err := l.folder.Bytes(name, source.MaxFile)
		l.static[as] = file{bytes, diag.In(name, "").Pos}
		errs = append(errs, l.static[as].from.Here(err))
	}
	walk := func(dir, under string) {
		errs = append(errs, l.folder.Walk(dir, func(name string, entry fs.DirEntry) error {
			switch {
			case source.Leftover(entry.Name()) || slices.Contains(housekeeping, strings.ToLower(entry.Name())):
				return fs.SkipDir
			case entry.Type()&fs.ModeSymlink != 0:
				return diag.In(name, "a symbolic link is never published").Try("put a copy in its place")
			case secret.MatchString(entry.Name()):
				return diag.In(name, "this would be published, and such files hold secrets").Try("move it out of %s/", dir)
			case !entry.IsDir():
				read(name, strings.TrimPrefix(name, under+"/"))
			}
			return nil
		}))
	}
	walk(path.Join(themeDir, StaticDir), path.Join(themeDir, StaticDir))
	// These mean nothing unless they are published, and no link leads to them.
	for _, dir := range []string{".", content.Dir} {
		for _, name := range []string{"CNAME", "robots.txt", ".well-known"} {
			walk(path.Join(dir, name), dir)
		}
	}
	walk(StaticDir, StaticDir)
	return errors.Join(errs...)
}

// redirect returns the page at an alias, which sends readers on.
func (l *Linker) redirect(from content.Alias, p *content.Page) []byte {
	dir, _ := path.Split(from.Output)
	to := html.EscapeString(l.relative(&content.Page{Path: dir}, url.URL{Path: p.Path}))
	return fmt.Appendf(nil, `<!doctype html>
<html lang="%s"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1"><title>%s</title>
<link rel="canonical" href="%s"><meta name="robots" content="noindex"><meta http-equiv="refresh" content="0; url=%[4]s"></head>
<body><a href="%[4]s">%[2]s</a><script>location.replace(document.links[0].href+location.hash)</script></body></html>
`, p.Language, html.EscapeString(p.Title), cmp.Or(html.EscapeString(l.site.Permalink(p)), to), to)
}

// Finish checks the links to parts of pages. To the files that the build made it adds
// the static ones, those that links lead to, and a page for each alias.
func (l *Linker) Finish(made map[string][]byte) error {
	for _, optional := range []string{".nojekyll", "sitemap.xml"} {
		if _, own := l.static[optional]; own {
			delete(made, optional)
		}
	}
	taken := names{}
	for name := range made {
		taken.claim(name)
	}
	errs := []error{l.staticErr, l.checkAnchors()}
	add := func(name string, f file, what, remedy string) {
		if other := taken.claim(name); other != "" {
			errs = append(errs, f.from.Errorf("%s would be published in the place of %s", what, other).Try("%s", remedy))
		}
		made[name] = f.content
	}
	for _, files := range []map[string]file{l.static, l.linked} {
		for _, name := range slices.Sorted(maps.Keys(files)) {
			add(name, files[name], "this file", "rename it")
		}
	}
	for _, p := range l.site.Pages {
		for _, alias := range p.Aliases {
			add(alias.Output, file{l.redirect(alias, p), alias.At}, "this alias", "remove it")
		}
	}
	return errors.Join(errs...)
}

// names holds those taken in the output, as a system that ignores letter case sees them. A folder's ends in a slash.
type names map[string]string

// claim takes a name for a file, and returns what stands in its way, if anything.
func (p names) claim(name string) string {
	if other := p[source.Fold(name)]; other != "" {
		return other
	}
	p[source.Fold(name)] = name
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if other := p[source.Fold(dir)]; other != "" && !strings.HasSuffix(other, "/") {
			return other
		}
		p[source.Fold(dir)] = dir + "/"
	}
	return ""
}
