package content

import (
	"regexp"
	"strings"
	"time"

	"golang.org/x/text/language"

	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/source"
	"github.com/wander/wander/generator/internal/yamltree"
	"github.com/wander/wander/internal/seq"
)

// A Page is one address of the site. Templates see its exported fields.
type Page struct {
	Title, Description string
	// Author is the site's, and Language the section's, unless the page has its own.
	Author, Language string
	Date             time.Time
	Weight           float64
	Draft            bool
	Params           map[string]any
	// Path is the address from the site's root, unescaped: "", "a/" or "404.html".
	Path    string
	Aliases []Alias

	Tags       []*Page // the page of each tag
	Parent     *Page
	Pages      []*Page // a section's pages, or a tag's
	Prev, Next *Page

	// Body is the Markdown, with its shortcodes. A page that wander adds, such as
	// a tag's, has no file behind it.
	Body   diag.Text
	Layout diag.Text
	Declared

	slug              string
	tagNames, aliases []diag.Text
}

// Written reports whether the page comes from a file.
func (p *Page) Written() bool { return p.Body.File != nil }

// ReadPage reads one Markdown file with all that it includes. When there are
// mistakes it still returns what could be read.
func ReadPage(folder *source.Folder, name string) (*Page, error) {
	return (&loader{folder: folder}).page(name)
}

func (l *loader) page(name string) (*Page, error) {
	p := &Page{Path: address(name), Title: titleFrom(name), Body: diag.Text{Pos: (&diag.File{Path: name}).At(0)}}
	file, err := l.folder.Text(name, source.MaxPage)
	if err != nil {
		return p, p.Body.Here(err)
	}
	p.Body.Pos = file.At(0)
	root, body, err := frontMatter(file)
	if p.Body = body; err != nil {
		p.Err = err
		return p, err
	}

	d := l.declarer(&p.Declared, name)
	fields := d.fields()
	fields["title"] = func(n yamltree.Node) {
		if title := d.words(n); title != "" {
			p.Title = title
		}
	}
	fields["description"] = func(n yamltree.Node) { p.Description = strings.TrimSpace(d.words(n)) }
	fields["tags"] = func(n yamltree.Node) { p.tagNames = tagNames(d.Texts(n), n.Kind) }
	fields["author"] = func(n yamltree.Node) { p.Author = author(&d.Reader, n) }
	fields["language"] = func(n yamltree.Node) { p.Language = languageCode(&d.Reader, n) }
	fields["slug"] = func(n yamltree.Node) { p.slug = d.slug(n, p) }
	fields["aliases"] = func(n yamltree.Node) { p.aliases = d.Texts(n) }
	fields["date"] = func(n yamltree.Node) { p.Date = d.Date(n) }
	fields["weight"] = func(n yamltree.Node) { p.Weight = d.Number(n) }
	fields["draft"] = func(n yamltree.Node) { p.Draft = d.Bool(n) }
	fields["layout"] = func(n yamltree.Node) { p.Layout = d.Text(n) }
	fields["params"] = func(n yamltree.Node) {
		if d.Entries(n) != nil {
			p.Params = n.Plain().(map[string]any)
		}
	}
	d.Fields(root, fields)
	d.resolve()
	return p, d.Err()
}

// words reads a text that is printed as it is, where a shortcode would be too.
func (d *declarer) words(n yamltree.Node) string {
	text := d.Printed(n)
	if at := strings.Index(text.Value, "{{<"); at >= 0 {
		d.Fail(text.At(at).Errorf("a shortcode does not work in front matter").Try("move it into the page's text"))
	} else if at := maths.FindStringIndex(text.Value); at != nil {
		d.Fail(text.At(at[0]).Errorf("maths cannot be drawn in a title or a description, which a browser's tab and a search show too").Try("type the symbols themselves, such as θ or σ²"))
	}
	return text.Value
}

var maths = regexp.MustCompile(`\\\(.*\\\)|\$(?:\pL|[^\s$]*[\\^_](?:[^$]*[^\s$])?)\$`)

// author reads a name, or a list of them.
func author(r *yamltree.Reader, n yamltree.Node) string {
	names := seq.Map(r.Texts(n), func(name diag.Text) string { return strings.TrimSpace(name.Value) })
	return strings.Join(names, ", ")
}

func languageCode(r *yamltree.Reader, n yamltree.Node) string {
	if r.Text(n).Value == "" {
		return ""
	}
	tag, err := language.Parse(n.Value)
	if err != nil {
		r.Fail(n.Errorf("%q is not a language code", n.Value).Try("write it like en, de or pt-BR"))
		return ""
	}
	return tag.String()
}

// tagNames also takes `tags: a, b` for two tags.
func tagNames(texts []diag.Text, kind yamltree.Kind) []diag.Text {
	if kind != yamltree.Scalar {
		return texts
	}
	var names []diag.Text
	for name := range strings.SplitSeq(texts[0].Value, ",") {
		names = append(names, diag.Text{Pos: texts[0].Pos, Value: strings.TrimSpace(name)})
	}
	return names
}
