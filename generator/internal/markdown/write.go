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

func (d *Document) line() []byte { return d.text.source[d.lineStart:] }

// Text adds Markdown.
func (d *Document) Text(text string) { d.write(d.located(text)) }

func (d *Document) put(text string) { d.write(d.made(text)) }

func (d *Document) write(text mapped) {
	if d.resume != nil || d.skipped {
		rest, lineIsEmpty := text.after(len(text.source)-len(bytes.TrimLeft(text.source, " \t"))), quoting.Match(d.line())
		if len(rest.source) == 0 && (d.resume != nil || lineIsEmpty) {
			return
		}
		switch ends := bytes.HasPrefix(rest.source, []byte("\n")); {
		case d.resume != nil && !ends:
			text = d.made("\n" + *d.resume)
			text.append(rest)
		case d.resume != nil:
		case lineIsEmpty && ends:
			d.text.truncate(d.lineStart)
			text = rest.after(1)
		case lineIsEmpty:
			text = rest
		case closing.Match(text.source):
			d.text.truncate(len(bytes.TrimRight(d.text.source, " \t")))
		}
		d.resume, d.skipped = nil, false
	}
	if at := bytes.LastIndexByte(text.source, '\n'); at >= 0 {
		d.lineStart = len(d.text.source) + at + 1
	}
	d.text.append(text)
}

// Nothing notes a shortcode that prints nothing. It leaves no space before a full
// stop, and a line that holds no more is dropped.
func (d *Document) Nothing() { d.skipped = true }

// Word adds text that is shown as it is.
func (d *Document) Word(text string) { d.put(d.add(slot{kind: wordSlot, text: text, plain: text})) }

// Number adds a word in the reader's digits, which code and attributes have in plain ones.
func (d *Document) Number(text, plain string) {
	d.put(d.add(slot{kind: wordSlot, text: text, plain: plain, number: true}))
}

// Inline adds HTML within a line.
func (d *Document) Inline(at diag.Pos, html string) {
	d.put(d.add(slot{kind: htmlSlot, text: html, at: at}))
}

// Block adds a block, which no paragraph encloses. body, if there is one, writes
// its Markdown; wrap is called when the document is rendered.
func (d *Document) Block(at diag.Pos, body func(), wrap Wrap) {
	if body == nil {
		d.put(d.add(slot{kind: blockSlot, at: at, wrap: wrap}))
		return
	}
	d.block(slot{kind: openSlot, at: at, wrap: wrap}, body)
}

// block leaves a body of one line where it is, which may be a table's cell. A
// longer one gets its tokens on lines of their own.
func (d *Document) block(open slot, body func()) {
	start, end := d.add(open), d.add(slot{kind: closeSlot, at: open.at})
	d.put(start)
	lineStart, from := d.lineStart, len(d.text.source)
	body()
	if d.cursor = open.at; d.lineStart == lineStart {
		d.put(end)
		return
	}
	var written mapped
	written.append(d.text.after(from))
	d.text.truncate(from - len(start))
	d.lineStart, d.resume, d.skipped = lineStart, nil, false
	marks := string(nesting.Find(d.line()))
	indent := listMark.ReplaceAllString(footnoteMark.ReplaceAllString(marks, "    "), " ")
	if len(marks) < len(d.line()) {
		d.put("\n" + indent)
	}
	d.put(start + "\n")
	d.write(d.reindent(written, indent))
	d.put(indent + end)
	d.resume = &indent
}

// reindent lines a body up with its opening tag, however the author indented it.
// Its first line is what followed that tag. Each line of the result is ended.
func (d *Document) reindent(body mapped, indent string) (lines mapped) {
	var base *string // the indent of the first line with words
	margin, lineEnd, end := d.made(indent), d.made("\n"), -1
	for i, line := range strings.Split(string(body.source), "\n") {
		words := afterIndent(line, strings.Count(indent, ">"))
		switch end += 1 + len(line); {
		case words == "" && (i == 0 || end == len(body.source) && len(lines.source) > 0):
			continue // what precedes the closing tag on its line is no empty line, which would loosen a list
		case i == 0:
			base, words = &indent, strings.TrimLeft(line, " \t")
		case base == nil && words != "":
			base = new(line[:len(line)-len(words)])
		case words != "" && strings.HasPrefix(line, *base) && len(*base) <= len(line)-len(words):
			words = line[len(*base):]
		}
		lines.append(margin, body.slice(end-len(words), end), lineEnd)
	}
	return lines
}

// outdent takes an indent off each line that has it.
func outdent(text mapped, indent string) (lines mapped) {
	end := 0
	for line := range bytes.Lines(text.source) {
		end += len(line)
		lines.append(text.slice(end-len(bytes.TrimPrefix(line, []byte(indent))), end))
	}
	return lines
}

// afterIndent returns a line without its leading spaces and its first quote marks.
func afterIndent(line string, quotes int) string {
	for range quotes {
		line = strings.TrimPrefix(strings.TrimLeft(line, " \t"), ">")
	}
	return strings.TrimLeft(line, " \t")
}
