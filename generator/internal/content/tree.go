package content

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/wander/wander/generator/internal/source"
)

// titleFrom makes a title for a page or a folder that has none.
func titleFrom(name string) string {
	if IsPage(name) {
		name = address(name)
	}
	if name == "" || name == NotFoundPath {
		return ""
	}
	words := strings.NewReplacer("-", " ", "_", " ").Replace(path.Base(name))
	first, size := utf8.DecodeRuneInString(words)
	return string(unicode.ToUpper(first)) + words[size:]
}

// A tree finds pages by their folded address.
type tree map[string]*Page

// arrange puts pages into sections and tags, adding the list pages that nobody wrote.
func (s *Site) arrange(pages []*Page) error {
	t := tree{}
	var errs []error
	for _, p := range pages {
		errs = append(errs, p.readAliases())
		if other := t[source.Fold(p.Path)]; other != nil {
			errs = append(errs, p.Body.File.At(0).Errorf("%s and %s would both be published at %s", other.Body.File.Path, p.Body.File.Path, p.URL()).
				Try("rename or remove one of them"))
		} else {
			t[source.Fold(p.Path)] = p
		}
	}
	s.Home = t.at("", "")
	s.Home.Description = cmp.Or(s.Home.Description, s.Description)
	for _, p := range pages {
		if t[source.Fold(p.Path)] == p {
			t.attach(p)
		}
	}
	s.Pages = readingOrder(s.Home, nil)
	errs = append(errs, s.addTags(t))
	s.Pages = append(s.Pages, t.at(NotFoundPath, ""))
	for _, p := range s.Pages { // a section comes before its pages
		if p.Parent != nil {
			p.Language = cmp.Or(p.Language, p.Parent.Language)
		}
		p.Language, p.Author = cmp.Or(p.Language, s.Language), cmp.Or(p.Author, s.Author)
	}
	return errors.Join(errs...)
}

// Entitle gives the site and its pages the titles that nobody wrote. say returns a message in the site's language.
func (s *Site) Entitle(say func(id string, pairs ...any) string) {
	s.Title = cmp.Or(s.Title, s.Home.Title, say("title_site"))
	titles := map[string]string{"": s.Title, tagsPath: say("title_tags"), NotFoundPath: say("title_lost")}
	for _, p := range s.Pages {
		p.Title = cmp.Or(p.Title, titles[p.Path])
	}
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
			slug := tagSlug(name.Value)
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
			tag.Parent = t.at(tagsPath, "")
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
