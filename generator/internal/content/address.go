package content

import (
	"cmp"
	"errors"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/yamltree"
)

// Addresses with a meaning of their own.
const (
	NotFoundPath = "404.html"
	tagsPath     = "tags/"
)

// address returns the Path of the page in a file.
func address(name string) string {
	dir, base := path.Split(strings.TrimPrefix(name, Dir+"/"))
	switch stem := strings.TrimSuffix(base, path.Ext(base)); {
	case strings.EqualFold(strings.TrimPrefix(stem, "_"), "index"):
		return dir
	case dir+stem == "404":
		return NotFoundPath
	default:
		return dir + stem + "/"
	}
}

func parentPath(address string) string {
	parent, _ := path.Split(strings.TrimSuffix(address, "/"))
	return parent
}

// URL returns the page's address from the site's root, for a link: "/a/".
func (p *Page) URL() string { return (&url.URL{Path: "/" + p.Path}).EscapedPath() }

// RelPermalink is URL, under Hugo's name.
func (p *Page) RelPermalink() string { return p.URL() }

// Output returns the file that the page is written to.
func (p *Page) Output() string {
	if p.Path == NotFoundPath {
		return p.Path
	}
	return p.Path + "index.html"
}

// Slug makes a heading or a tag into part of an address. Letters of every script stay.
func Slug(text string) string {
	words := strings.Map(func(r rune) rune {
		switch {
		case unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark), r == '_':
			return unicode.ToLower(r)
		case unicode.IsSpace(r), r == '-', r == '/':
			return ' '
		}
		return -1
	}, norm.NFC.String(text))
	return strings.Join(strings.Fields(words), "-")
}

var (
	// device matches the names that Windows keeps for devices, with any ending.
	device = regexp.MustCompile(`(?i)^(con|prn|aux|nul|(com|lpt)[\d¹²³])(\.|$)`)
	// part matches a name that an address can hold on every system.
	part = regexp.MustCompile(`^[\pL\pN_][\pL\pN\pM _.,+~@()&'=-]*$`)
)

func usable(name string) bool {
	return utf8.RuneCountInString(name) <= 100 && part.MatchString(name) && !device.MatchString(name) && strings.TrimRight(name, ". ") == name
}

// tagSlug returns a tag's part of its address.
func tagSlug(name string) string {
	slug := Slug(strings.NewReplacer("+", " plus ", "#", " sharp ").Replace(name))
	if device.MatchString(slug) {
		return slug + "_"
	}
	return slug
}

// slug reads the last part of a page's address, which Hugo puts in lower case with - for spaces.
func (d *declarer) slug(n yamltree.Node, p *Page) string {
	slug := strings.Join(strings.Fields(strings.ToLower(norm.NFC.String(strings.Trim(d.Text(n).Value, "/")))), "-")
	switch {
	case slug == "":
	case p.Path == "" || p.Path == NotFoundPath:
		d.Fail(n.Errorf("this page's address is fixed").Try("remove its slug"))
	case !usable(slug):
		d.Fail(n.Errorf("%q cannot be the last part of an address on every system", n.Value).Try("use letters, digits and -, and no name of a Windows device such as aux"))
	default:
		return slug
	}
	return ""
}

// applySlugs moves each page that has a slug, and the pages under it.
func applySlugs(pages []*Page) {
	slugs := map[string]string{}
	for _, p := range pages {
		if p.slug != "" {
			slugs[p.Path] = p.slug
		}
	}
	var moved func(address string) string
	moved = func(address string) string {
		if address == "" || address == NotFoundPath {
			return address
		}
		return moved(parentPath(address)) + cmp.Or(slugs[address], path.Base(address)) + "/"
	}
	for _, p := range pages {
		p.Path = moved(p.Path)
	}
}

// An Alias is an earlier address of a page.
type Alias struct {
	// Output is the file that sends readers on.
	Output string
	At     diag.Pos
}

// readAliases makes files of a page's aliases. As in Hugo, one with no leading slash is beside the page.
func (p *Page) readAliases() error {
	var errs []error
	for _, typed := range p.aliases {
		to, err := url.PathUnescape(typed.Value)
		if !path.IsAbs(to) {
			to = parentPath(p.Path) + to
		}
		to = path.Clean(strings.TrimLeft(to, "/"))
		if ext := strings.ToLower(path.Ext(to)); ext != ".html" && ext != ".htm" {
			to = path.Join(to, "index.html")
		}
		if err != nil || slices.ContainsFunc(strings.Split(to, "/"), func(name string) bool { return !usable(name) }) {
			errs = append(errs, typed.Errorf("%q cannot be an address of this site on every system", typed.Value).Try("write the old address from the site's root, like /week-1/coins/"))
		} else if !slices.ContainsFunc(p.Aliases, func(a Alias) bool { return a.Output == to }) {
			p.Aliases = append(p.Aliases, Alias{to, typed.Pos})
		}
	}
	return errors.Join(errs...)
}
