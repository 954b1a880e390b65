package markdown

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/wander/wander/generator/internal/diag"
)

var (
	quoting = regexp.MustCompile(`^[ \t>]*$`)
	// nesting is the marks of the quotes, lists and footnotes that a line stands in.
	nesting      = regexp.MustCompile(`^(?:[ \t>]|[-+*][ \t]|\d{1,9}[.)][ \t]|\[\^[^\]]{1,99}\]:)*`)
	footnoteMark = regexp.MustCompile(`\[\^.*\]: *`)
	listMark     = regexp.MustCompile(`[^ \t>]`)
	// closing is text that needs no space before it.
	closing = regexp.MustCompile(`^[*_~]*([\s.,;:!?)\]]|$)`)
)

func (d *Document) line() []byte { return d.text[d.lineStart:] }

// Text adds Markdown.
func (d *Document) Text(text string) {
	if d.resume != nil || d.skipped {
		rest, lineIsEmpty := strings.TrimLeft(text, " \t"), quoting.Match(d.line())
		if rest == "" && (d.resume != nil || lineIsEmpty) {
			return
		}
		switch ends := strings.HasPrefix(rest, "\n"); {
		case d.resume != nil && !ends:
			text = "\n" + *d.resume + rest
		case d.resume != nil:
		case lineIsEmpty && ends:
			d.text, text = d.text[:d.lineStart], rest[1:]
		case lineIsEmpty:
			text = rest
		case closing.MatchString(text):
			d.text = bytes.TrimRight(d.text, " \t")
		}
		d.resume, d.skipped = nil, false
	}
	d.text = append(d.text, text...)
	if at := strings.LastIndexByte(text, '\n'); at >= 0 {
		d.lineStart = len(d.text) - len(text) + at + 1
	}
}

// Nothing notes a shortcode that prints nothing. It leaves no space before a full
// stop, and a line that holds no more is dropped.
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
	if body == nil {
		d.Text(d.add(slot{kind: blockSlot, at: at, wrap: wrap}))
		return
	}
	d.block(slot{kind: openSlot, at: at, wrap: wrap}, body)
}

// block leaves a body of one line where it is, which may be a table's cell. A
// longer one gets its tokens on lines of their own.
func (d *Document) block(open slot, body func()) {
	start, end := d.add(open), d.add(slot{kind: closeSlot, at: open.at})
	d.Text(start)
	lineStart, from := d.lineStart, len(d.text)
	if body(); d.lineStart == lineStart {
		d.Text(end)
		return
	}
	written := string(d.text[from:])
	d.text, d.lineStart, d.resume, d.skipped = d.text[:from-len(start)], lineStart, nil, false
	marks := string(nesting.Find(d.line()))
	indent := listMark.ReplaceAllString(footnoteMark.ReplaceAllString(marks, "    "), " ")
	if len(marks) < len(d.line()) {
		d.Text("\n" + indent)
	}
	d.Text(start + "\n" + reindent(written, indent) + indent + end)
	d.resume = &indent
}

// reindent lines a body up with its opening tag, however the author indented it.
// Its first line is what followed that tag. Each line of the result is ended.
func reindent(body, indent string) string {
	var b strings.Builder
	var base *string // the indent of the first line with words
	for i, line := range strings.Split(body, "\n") {
		words := afterIndent(line, strings.Count(indent, ">"))
		switch {
		case words == "" && i == 0:
			continue
		case i == 0:
			base, words = &indent, strings.TrimLeft(line, " \t")
		case base == nil && words != "":
			base = new(line[:len(line)-len(words)])
		case words != "" && strings.HasPrefix(line, *base) && len(*base) <= len(line)-len(words):
			words = line[len(*base):]
		}
		b.WriteString(indent + words + "\n")
	}
	// What precedes the closing tag on its line is no empty line, which would loosen a list.
	if lines := b.String(); strings.HasSuffix(lines, "\n"+indent+"\n") {
		return strings.TrimSuffix(lines, indent+"\n")
	}
	return b.String()
}

// afterIndent returns a line without its leading spaces and its first quote marks.
func afterIndent(line string, quotes int) string {
	for range quotes {
		line = strings.TrimPrefix(strings.TrimLeft(line, " \t"), ">")
	}
	return strings.TrimLeft(line, " \t")
}
