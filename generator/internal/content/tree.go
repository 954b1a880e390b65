package content

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/wander/wander/generator/internal/source"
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

// titleFrom makes a title for a page or a folder that has none.
func titleFrom(name string) string {
	if IsPage(name) {
		name = address(name)
	}
	if name == "" {
		return ""
	}
	words := strings.NewReplacer("-", " ", "_", " ").Replace(path.Base(name))
	first, size := utf8.DecodeRuneInString(words)
	return string(unicode.ToUpper(first)) + words[size:]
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

// A tree finds pages by their folded address.
type tree map[string]*Page

// arrange puts pages into sections and tags, adding the list pages that nobody wrote.
func (s *Site) arrange(pages []*Page) error {
	t := tree{}
	var errs []error
	for _, p := range pages {
		if other := t[source.Fold(p.Path)]; other != nil {
			errs = append(errs, p.Body.File.At(0).Errorf("%s and %s would both be published at %s", other.Body.File.Path, p.Body.File.Path, p.URL()).
				Try("rename or remove one of them"))
		} else {
			t[source.Fold(p.Path)] = p
		}
	}
	s.Home = t.at("", "")
	s.Title = cmp.Or(s.Title, s.Home.Title, "Lessons")
	s.Home.Title = cmp.Or(s.Home.Title, s.Title)
	s.Home.Description = cmp.Or(s.Home.Description, s.Description)
	for _, p := range pages {
		if t[source.Fold(p.Path)] == p {
			t.attach(p)
		}
	}
	s.Pages = readingOrder(s.Home, nil)
	errs = append(errs, s.addTags(t))
	s.Pages = append(s.Pages, t.at(NotFoundPath, "Page not found"))
	return errors.Join(errs...)
}

// at returns the page at an address, adding one if nobody wrote it.
func (t tree) at(address, title string) *Page {
	if t[source.Fold(address)] == nil {
		t[source.Fold(address)] = &Page{Path: address, Title: title}
	}
	return t[source.Fold(address)]
}

func (t tree) attach(p *Page) {
	for p.Parent == nil && p.Path != "" && p.Path != NotFoundPath {
		p.Parent = t.at(parentPath(p.Path), titleFrom(parentPath(p.Path)))
		p.Parent.Pages = append(p.Parent.Pages, p)
		p = p.Parent
	}
}

// readingOrder sorts each section, links neighbours, and appends every page to all.
func readingOrder(p *Page, all []*Page) []*Page {
	weight := func(p *Page) float64 { return cmp.Or(p.Weight, math.Inf(1)) } // a page with none comes last
	slices.SortFunc(p.Pages, func(a, b *Page) int {
		return cmp.Or(cmp.Compare(weight(a), weight(b)), a.Date.Compare(b.Date), cmp.Compare(a.Path, b.Path))
	})
	all = append(all, p)
	for i, child := range p.Pages {
		if i > 0 {
			child.Prev, p.Pages[i-1].Next = p.Pages[i-1], child
		}
		all = readingOrder(child, all)
	}
	return all
}

// addTags adds a page for each tag, and one that lists the tags. An author's
// own page at such an address takes the list.
func (s *Site) addTags(t tree) error {
	var errs []error
	tags := map[string]*Page{}
	for _, p := range s.Pages {
		for _, name := range p.tagNames {
			slug := Slug(strings.NewReplacer("+", " plus ", "#", " sharp ").Replace(name.Value))
			if slug == "" || len(slug) > 100 {
				errs = append(errs, name.Errorf("the tag %q cannot be part of an address", name.Value).Try("use a word or two"))
				continue
			}
			tag := t.at(tagsPath+slug+"/", name.Value)
			if !slices.Contains(p.Tags, tag) {
				tags[slug], p.Tags, tag.Pages = tag, append(p.Tags, tag), append(tag.Pages, p)
			}
		}
	}
	for _, slug := range slices.Sorted(maps.Keys(tags)) {
		if tag := tags[slug]; tag.Parent == nil {
			tag.Parent = t.at(tagsPath, "Tags")
			if tag.Parent.Parent == nil {
				tag.Parent.Parent = s.Home
				s.Pages = append(s.Pages, tag.Parent)
			}
			tag.Parent.Pages = append(tag.Parent.Pages, tag)
			s.Pages = append(s.Pages, tag)
		}
	}
	return errors.Join(errs...)
}
