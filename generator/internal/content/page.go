package content

import (
	"strings"
	"time"

	"github.com/gohugoio/hugo/parser/pageparser"

	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/source"
	"github.com/wander/wander/generator/internal/yamltree"
)

// A Page is one address of the site. Templates see its exported fields.
type Page struct {
	Title, Description string
	Date               time.Time
	Weight             float64
	Draft              bool
	Params             map[string]any
	// Path is the address from the site's root, unescaped: "", "a/" or "404.html".
	Path string

	Tags       []*Page // the page of each tag
	Parent     *Page
	Pages      []*Page // a section's pages, or a tag's
	Prev, Next *Page

	// Body is the Markdown, with its shortcodes. A page that wander adds, such as
	// a tag's, has no file behind it.
	Body   diag.Text
	Layout diag.Text
	Declared

	tagNames []diag.Text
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
	front, body, err := splitFrontMatter(file)
	if err != nil {
		return p, err
	}
	p.Body = body
	root, err := yamltree.Parse(front)
	if err != nil {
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
	text := d.Text(n)
	if at := strings.Index(text.Value, "{{<"); at >= 0 {
		d.Fail(text.At(at).Errorf("a shortcode does not work in front matter").Try("move it into the page's text"))
	}
	return text.Value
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

func splitFrontMatter(file *diag.File) (front, body diag.Text, err error) {
	from := func(offset int) diag.Text { return diag.Text{Pos: file.At(offset), Value: file.Text[offset:]} }
	front = diag.Text{Pos: file.At(0)}
	opening := from(len(file.Text) - len(strings.TrimLeft(file.Text, " \t\n")))
	if strings.HasPrefix(opening.Value, "+++") {
		return front, body, opening.Errorf("front matter is YAML here, not TOML").Try("put it between two lines of ---, as key: value")
	}
	// The lexer would take a page that opens with {{< or #+ for other kinds of front matter.
	if !strings.HasPrefix(opening.Value, "---") {
		return front, from(0), nil
	}
	text := []byte(file.Text)
	items, err := pageparser.ParseBytes(text, pageparser.Config{NoSummaryDivider: true})
	if err != nil || len(items) == 0 || !items[0].IsFrontMatter() {
		return front, body, opening.Errorf("the front matter that starts here never ends").Try("end it with a line of ---")
	}
	// The lexer stops at three dashes, and people type more.
	pastDashes := func(offset int) int { return len(text) - len(strings.TrimLeft(file.Text[offset:], "-")) }
	start, end := pastDashes(opening.Offset), items[0].Pos()+len(items[0].Val(text))
	front = diag.Text{Pos: file.At(start), Value: file.Text[start:end]}
	return front, from(pastDashes(end)), nil
}
