// Package markdown makes HTML out of Markdown with holes in it.
//
// A Document is written piece by piece: the author's text, and between it what
// the shortcodes give. Each such piece stands in the Markdown as a token of
// digits, so that nothing computed is ever read as markup. The
// whole page is parsed once, which lets footnotes, link references and list
// numbering run through questions and tabs. Then the tokens are filled in.
package markdown

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"

	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/i18n"
)

// A Wrap makes a block's HTML from the HTML of its body.
type Wrap func(body string) (string, error)

type slotKind int

const (
	wordSlot  slotKind = iota // text
	htmlSlot                  // HTML within a line
	blockSlot                 // a block with no body
	openSlot                  // the start of a block with one
	closeSlot                 // its end; always the slot after its start
	splitSlot                 // a cut: between a question's parts, or before a sheet
)

// A slot is what one token stands for.
type slot struct {
	kind slotKind
	// text is a block's HTML once it is made, and plain a word as code shows it.
	text, plain string
	number      bool
	at          diag.Pos
	wrap        Wrap
	// question is set on a block whose task list is to become choices.
	question *Question
}

func (s slot) isBlock() bool { return s.kind == blockSlot || s.kind == openSlot || s.kind == closeSlot }

// Helpers give the reader's words, and do the slow parts of rendering so that the caller can cache them.
type Helpers struct {
	Locale    *i18n.Locale
	MathML    func(tex string, display bool) (string, error)
	Highlight func(language, code string) (string, error)
}

// A state is what the documents of one page share: a fragment's tokens can be
// placed in the document it came from.
type state struct {
	Helpers
	*register
	// cursor is the place being written, and lent the body that a template was last given.
	cursor diag.Pos
	lent   mapped
	// links and tags are where the author typed addresses, in Markdown and in HTML.
	links []diag.Text
	tags  []mapped
	// references are the [name]: lines of the whole page, once it is parsed.
	references []parser.Reference
	slots      []slot
	ids        map[string]int
	headings   []Heading
	mistakes   []error
	blamed     map[diag.Pos]bool
	hasMaths   bool
	// marks is how many have been met in the block being parsed.
	counted ast.Node
	marks   int
}

// A Document is Markdown being written.
type Document struct {
	*state
	text mapped
	// lineStart is where the last line of text starts.
	lineStart int
	// resume is the indent that text must take up after a block's token.
	resume *string
	// skipped says that the current line has held something that prints nothing.
	skipped bool
}

// New starts the document of the page whose body is at start.
func New(start diag.Pos, helpers Helpers) *Document {
	return &Document{state: &state{Helpers: helpers, register: newRegister(), cursor: start, ids: map[string]int{}, blamed: map[diag.Pos]bool{}}}
}

// Again returns nil if the rendered document is final. Otherwise it met numbers or
// macros too late, and the page must be written again into the document returned.
func (d *Document) Again() *Document {
	if !d.stale || d.repeated {
		return nil
	}
	next := New(d.cursor, d.Helpers)
	next.register, d.repeated = d.register, true
	return next
}

// Fragment starts another document on the same page.
func (d *Document) Fragment() *Document { return &Document{state: d.state} }

// marker opens every token. It is random so that no text can hold it, and made of
// digits so that it starts no HTML tag and outlives a template's change of case.
var marker = fmt.Sprintf("9%018d", rand.Int64N(1e18))

const idDigits = 8

func token(id int) string { return fmt.Sprintf("%s%0*d", marker, idDigits, id) }

// cutToken finds the first token in text.
func (p *state) cutToken(text string) (before string, id int, after string, found bool) {
	before, rest, _ := strings.Cut(text, marker)
	if len(rest) >= idDigits {
		if id, err := strconv.Atoi(rest[:idDigits]); err == nil && id >= 0 && id < len(p.slots) {
			return before, id, rest[idDigits:], true
		}
	}
	return text, 0, "", false
}

func (p *state) add(s slot) string {
	p.slots = append(p.slots, s)
	return token(len(p.slots) - 1)
}

func (p *state) fail(err error) { p.mistakes = append(p.mistakes, err) }

// enough reports that the page has more mistakes than a report shows.
func (p *state) enough() bool { return len(p.mistakes) > diag.MostShown }

// String returns the Markdown so far, tokens and all.
func (d *Document) String() string {
	d.lent = d.text
	return string(d.text.source)
}

// Rendered is a finished document.
type Rendered struct {
	// Sheets is the HTML, cut before each second-level heading that no block encloses.
	Sheets   []string
	Headings []Heading
	HasMaths bool
	// Places returns where an address in the HTML was typed.
	Places func(address string) []diag.Pos
}

// Render turns the document into HTML. It reports the mistakes of its fragments too.
func (d *Document) Render() (Rendered, error) {
	if len(d.line()) > 0 { // raw HTML would show whether the file's last line was ended
		d.Text("\n")
	}
	sheets := d.fill(d.convert(commonMark().Parser(), true))
	return Rendered{sheets, d.headings, d.hasMaths, d.places()}, errors.Join(d.mistakes...)
}

// HTML turns a fragment into HTML.
func (d *Document) HTML() string { return d.Fill(d.convert(commonMark().Parser(), false)) }

// Fill replaces the tokens in HTML that a template made.
func (d *Document) Fill(markup string) string { return strings.Join(d.fill(markup), "") }

// Inner returns a fragment for a template that may or may not treat it as
// Markdown. Its text is as typed, with its words filled in; each outermost block
// is rendered now, and stands as one token.
func (d *Document) Inner() string {
	var inner mapped
	defer d.From(d.cursor)
	d.keepPlain(string(d.text.source))
	d.makePlain(strings.Join(linkAddress.FindAllString(string(d.text.source), -1), " "))
	for text := string(d.text.source); ; {
		rest := d.text.after(len(d.text.source) - len(text))
		before, id, after, found := d.cutToken(text)
		if inner.append(rest.slice(0, len(before))); !found {
			d.lent = inner
			return string(inner.source)
		}
		d.cursor = d.place(rest, len(before))
		switch text = after; d.slots[id].kind {
		case blockSlot:
			inner.append(d.made(token(id)))
		case openSlot:
			var body string
			body, text, _ = strings.Cut(after, token(id+1))
			block := d.Fragment()
			block.write(outdent(rest.slice(len(before), len(rest.source)-len(text)), body[strings.LastIndexByte(body, '\n')+1:]))
			markup := block.HTML()
			inner.append(d.made(d.add(slot{kind: blockSlot, at: d.slots[id].at, wrap: func(string) (string, error) { return markup, nil }})))
		default:
			inner.append(d.made(d.Fill(token(id))))
		}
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
