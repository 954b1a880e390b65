// Package markdown makes HTML out of Markdown with holes in it.
//
// A Document is written piece by piece: the author's text, and between it what
// the shortcodes give. Each such piece stands in the Markdown as a token of
// letters and digits, so that nothing computed is ever read as markup. The
// whole page is parsed once, which lets footnotes, link references and list
// numbering run through questions and tabs. Then the tokens are filled in.
package markdown

import (
	"crypto/rand"
	"errors"
	"html"
	"regexp"
	"strconv"
	"strings"

	"github.com/wander/wander/generator/internal/diag"
)

// A Wrap makes a block's HTML from the HTML of its body.
type Wrap func(body string) (string, error)

type slotKind int

const (
	wordSlot  slotKind = iota // text
	htmlSlot                  // HTML within a line
	openSlot                  // the start of a block
	closeSlot                 // its end; always the slot after its start
	splitSlot                 // a cut: between a question's parts, or before a sheet
)

// A slot is what one token stands for.
type slot struct {
	kind slotKind
	text string
	at   diag.Pos
	wrap Wrap
	// question is set on a block whose task list is to become choices.
	question *Question
}

// Helpers do the slow parts of rendering, so that the caller can cache them.
type Helpers struct {
	MathML    func(tex string, display bool) (string, error)
	Highlight func(language, code string) (string, error)
}

// A page is what the documents of one page share: a fragment's tokens can be
// placed in the document it came from.
type page struct {
	Helpers
	start    diag.Pos
	slots    []slot
	ids      map[string]int
	headings []Heading
	mistakes []error
	hasMaths bool
}

// A Document is Markdown being written.
type Document struct {
	*page
	text []byte
	// lineStart is where the last line of text starts.
	lineStart int
	// resume is the indent that text must take up after a block's token.
	resume *string
	// skipped says that the current line has held something that prints nothing.
	skipped bool
}

// New starts the document of the page whose body is at start.
func New(start diag.Pos, helpers Helpers) *Document {
	return &Document{page: &page{Helpers: helpers, start: start, ids: map[string]int{}}}
}

// Fragment starts another document on the same page.
func (d *Document) Fragment() *Document { return &Document{page: d.page} }

// marker opens every token. It is random so that no text can hold it.
var marker = "W" + rand.Text()[:12]

func token(id int) string { return marker + strconv.Itoa(id) + "X" }

// cutToken finds the first token in text.
func (p *page) cutToken(text string) (before string, id int, after string, found bool) {
	before, rest, found := strings.Cut(text, marker)
	digits, after, _ := strings.Cut(rest, "X")
	id, err := strconv.Atoi(digits)
	if !found || err != nil || id < 0 || id >= len(p.slots) {
		return text, 0, "", false
	}
	return before, id, after, true
}

func (p *page) add(s slot) string {
	p.slots = append(p.slots, s)
	return token(len(p.slots) - 1)
}

func (p *page) fail(err error) { p.mistakes = append(p.mistakes, err) }

// String returns the Markdown so far, tokens and all.
func (d *Document) String() string { return string(d.text) }

func (d *Document) line() []byte { return d.text[d.lineStart:] }

// Text adds Markdown.
func (d *Document) Text(text string) {
	if d.resume != nil || d.skipped {
		rest := strings.TrimLeft(text, " \t")
		if rest == "" && (d.resume != nil || quoting.Match(d.line())) {
			return
		}
		switch ends := strings.HasPrefix(rest, "\n"); {
		case d.resume != nil && !ends:
			text = "\n" + *d.resume + rest
		case d.resume == nil && quoting.Match(d.line()):
			if text = rest; ends {
				d.text, text = d.text[:d.lineStart], rest[1:]
			}
		}
		d.resume, d.skipped = nil, false
	}
	d.text = append(d.text, text...)
	if at := strings.LastIndexByte(text, '\n'); at >= 0 {
		d.lineStart = len(d.text) - len(text) + at + 1
	}
}

// Nothing notes a shortcode that prints nothing. A line that holds no more is dropped.
func (d *Document) Nothing() { d.skipped = true }

// Word adds text that is shown as it is.
func (d *Document) Word(text string) { d.Text(d.add(slot{kind: wordSlot, text: text})) }

// Inline adds HTML within a line.
func (d *Document) Inline(at diag.Pos, html string) {
	d.Text(d.add(slot{kind: htmlSlot, text: html, at: at}))
}

// Block adds a block, which no paragraph encloses. body, if there is one, writes
// its Markdown; wrap is called when the document is rendered.
func (d *Document) Block(at diag.Pos, body func(), wrap Wrap) {
	d.block(slot{kind: openSlot, at: at, wrap: wrap}, body)
}

var (
	quoting = regexp.MustCompile(`^[ \t>]*$`)
	// nesting is the marks of the quotes, lists and footnotes that a line stands in.
	nesting  = regexp.MustCompile(`^(?:[ \t>]|[-+*][ \t]|\d{1,9}[.)][ \t])*`)
	listMark = regexp.MustCompile(`[^ \t>]`)
	// A table row or a heading cannot be continued on another line.
	unbreakable = regexp.MustCompile(`^(\||#{1,6} )`)
)

func (d *Document) block(open slot, body func()) {
	start, end := d.add(open), d.add(slot{kind: closeSlot, at: open.at})
	marks := string(nesting.Find(d.line()))
	indent := listMark.ReplaceAllString(marks, " ")
	inline := unbreakable.Match(d.line()[len(marks):])
	ownLine := func(token string) {
		if !inline && d.resume == nil && len(nesting.Find(d.line())) < len(d.line()) {
			d.Text("\n" + indent)
		}
		if d.Text(token); !inline {
			d.resume = &indent
		}
	}
	ownLine(start)
	if body != nil {
		body()
	}
	ownLine(end)
}

// A Page is a rendered document.
type Page struct {
	// Sheets is the HTML, cut before each second-level heading that no block encloses.
	Sheets   []string
	Headings []Heading
	HasMaths bool
}

// Render turns the document into HTML. It reports the mistakes of its fragments too.
func (d *Document) Render() (Page, error) {
	sheets := d.fill(d.convert(true))
	return Page{sheets, d.headings, d.hasMaths}, errors.Join(d.mistakes...)
}

// HTML turns a fragment into HTML.
func (d *Document) HTML() string { return d.Fill(d.convert(false)) }

// Fill replaces the tokens in HTML that a template made.
func (d *Document) Fill(markup string) string { return strings.Join(d.fill(markup), "") }

// Inner returns a fragment for a template that may or may not treat it as
// Markdown. Its text is as typed, with its words filled in; each outermost block
// is rendered now, and stands as one empty block.
func (d *Document) Inner() string {
	var b strings.Builder
	for text := d.String(); ; {
		before, id, after, found := d.cutToken(text)
		if b.WriteString(before); !found {
			return b.String()
		}
		if text = after; d.slots[id].kind != openSlot {
			b.WriteString(d.Fill(token(id)))
			continue
		}
		indent := before[strings.LastIndexByte(before, '\n')+1:]
		body, rest, _ := strings.Cut(after, token(id+1))
		block := d.Fragment()
		block.Text(strings.ReplaceAll(token(id)+body+token(id+1), "\n"+indent, "\n"))
		markup, at := block.HTML(), d.slots[id].at
		b.WriteString(d.add(slot{kind: openSlot, at: at, wrap: func(string) (string, error) { return markup, nil }}))
		b.WriteString("\n" + indent + d.add(slot{kind: closeSlot, at: at}))
		text = rest
	}
}

// Unwrapped returns HTML that is one paragraph without that paragraph's tags.
func Unwrapped(markup string) string {
	markup = strings.TrimSpace(markup)
	if inner, ok := strings.CutPrefix(markup, "<p>"); ok && strings.Index(inner, "</p>") == len(inner)-len("</p>") {
		return strings.TrimSuffix(inner, "</p>")
	}
	return markup
}

// fill replaces the tokens in HTML, and returns it in the parts that splits make.
func (p *page) fill(text string) []string {
	type frame struct {
		open  int
		parts []string
		strings.Builder
	}
	stack := []*frame{{open: -1}}
	for {
		top := stack[len(stack)-1]
		before, id, after, found := p.cutToken(text)
		top.WriteString(before)
		if text = after; !found {
			break
		}
		switch s := p.slots[id]; s.kind {
		case wordSlot:
			top.WriteString(html.EscapeString(s.text))
		case htmlSlot:
			top.WriteString(s.text)
		case openSlot:
			stack = append(stack, &frame{open: id})
		case splitSlot:
			top.parts = append(top.parts, top.String())
			top.Reset()
		case closeSlot:
			if top.open != id-1 {
				p.fail(unbalanced(s.at))
				continue
			}
			stack = stack[:len(stack)-1]
			stack[len(stack)-1].WriteString(p.wrapped(p.slots[top.open], append(top.parts, top.String())))
		}
	}
	for _, unclosed := range stack[1:] {
		p.fail(unbalanced(p.slots[unclosed.open].at))
	}
	return append(stack[0].parts, stack[0].String())
}

func (p *page) wrapped(s slot, parts []string) string {
	if s.question != nil && !s.question.take(parts) {
		return ""
	}
	whole, err := s.wrap(strings.TrimSpace(strings.Join(parts, "")))
	if err != nil {
		p.fail(s.at.Here(err))
	}
	return whole
}

func unbalanced(at diag.Pos) error {
	return at.Errorf("this shortcode opens and closes in different parts of the Markdown").
		Try("indent its closing tag like its opening one, and close any code fence inside it")
}

// words replaces the tokens in text that is not HTML: code, TeX or a heading's name.
func (p *page) words(text, where string) string {
	var b strings.Builder
	for {
		before, id, after, found := p.cutToken(text)
		b.WriteString(before)
		if text = after; !found {
			return b.String()
		}
		switch s := p.slots[id]; s.kind {
		case wordSlot:
			b.WriteString(s.text)
		case htmlSlot:
			b.WriteString(PlainText(s.text))
		default:
			p.fail(s.at.Errorf("this shortcode cannot be drawn inside %s", where).
				Try("move it out of %s; to print a shortcode as typed, write {{</* name */>}}", where))
		}
	}
}

var tag = regexp.MustCompile(`(?s)<svg.*?</svg>|<annotation.*?</annotation>|<[^>]*>`)

// PlainText returns the words of some HTML that this package made.
func PlainText(markup string) string {
	return strings.Join(strings.Fields(html.UnescapeString(tag.ReplaceAllString(markup, ""))), " ")
}
