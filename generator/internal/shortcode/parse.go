package shortcode

import (
	"errors"
	"strings"

	"github.com/gohugoio/hugo/parser/pageparser"

	"github.com/wander/wander/generator/internal/diag"
)

// mostNesting is the depth of shortcodes past which a page is refused.
const mostNesting = 50

// A piece is text or a call.
type piece struct {
	text string
	call *call
}

// A call is one use of a shortcode. Its place is that of its opening braces.
type call struct {
	diag.Pos
	name diag.Text
	args []arg
	// markdown is the {{% %}} notation.
	markdown bool
	// closed says that it has a closing tag, or closes itself.
	closed bool
	body   []piece
	depth  int
}

// An arg has no name when it is given by position.
type arg struct {
	name, value diag.Text
	typed       any
}

// parse reads a page's body as a tree. A closing tag pairs with the nearest
// opening of its name; a call that none pairs with has no body.
func parse(body diag.Text) ([]piece, error) {
	source := []byte(body.Value)
	items, err := pageparser.ParseBytes(source, pageparser.Config{NoFrontMatter: true, NoSummaryDivider: true})
	if err != nil {
		return nil, body.Errorf("%v", err)
	}
	p := parser{body: body, source: source, items: pageparser.NewIterator(items), open: map[string][]int{}}
	for {
		switch item := p.items.Next(); {
		case item.IsEOF():
			return p.pieces, errors.Join(p.mistakes...)
		case item.IsError():
			return nil, p.lexerMistake(item, p.text(item).Pos)
		case item.IsLeftShortcodeDelim():
			if err := p.tag(item); err != nil {
				return nil, err
			}
		default:
			p.pieces = append(p.pieces, piece{text: item.ValStr(source)})
		}
	}
}

type parser struct {
	body   diag.Text
	source []byte
	items  *pageparser.Iterator
	pieces []piece
	// open has, by name, the indices in pieces of the calls that could still be closed.
	open     map[string][]int
	mistakes []error
}

func (p *parser) text(item pageparser.Item) diag.Text {
	return diag.Text{Pos: p.body.Plus(item.Pos()), Value: item.ValStr(p.source)}
}

// tag reads from one pair of opening braces to the closing ones.
func (p *parser) tag(braces pageparser.Item) error {
	c := &call{Pos: p.text(braces).Pos, markdown: braces.IsShortcodeMarkupDelimiter()}
	closing := false
	for {
		switch item := p.items.Next(); {
		case item.IsError() || item.IsEOF():
			return p.lexerMistake(item, c.Pos)
		case item.IsShortcodeClose():
			closing, c.closed = c.name.Value == "", true
		case item.IsShortcodeName() || item.IsInlineShortcodeName():
			c.name = p.text(item)
		case item.IsShortcodeParam():
			c.args = append(c.args, arg{value: p.text(item), typed: item.ValTyped(p.source)})
		case item.IsShortcodeParamVal():
			if len(c.args) == 0 || c.args[len(c.args)-1].name.File != nil {
				return p.text(item).Errorf("this value has no name").Try(`write it as name="value"`)
			}
			last := &c.args[len(c.args)-1]
			*last = arg{last.value, p.text(item), item.ValTyped(p.source)}
			if v := last.value; strings.HasSuffix(v.File.Text[:v.Offset], "=") && strings.Contains(v.Value, "}}") {
				return v.Find("}}").Plus(-1).Errorf("the shortcode's end is taken for part of this value").Try("put a space before it")
			}
		case item.IsRightShortcodeDelim() && c.name.Value == "":
			return c.Errorf("this shortcode has no name").Try(`write it like {{< value "1 + 1" >}}`)
		case item.IsRightShortcodeDelim() && closing:
			return p.close(c)
		case item.IsRightShortcodeDelim():
			if !c.closed {
				p.open[c.name.Value] = append(p.open[c.name.Value], len(p.pieces))
			}
			p.pieces = append(p.pieces, piece{call: c})
			return nil
		}
	}
}

// close moves everything since the matching opening into its body.
func (p *parser) close(closer *call) error {
	open := p.open[closer.name.Value]
	if len(open) == 0 {
		p.mistakes = append(p.mistakes, strayCloser(closer.Pos, closer.name.Value))
		return nil
	}
	at := open[len(open)-1]
	c := p.pieces[at].call
	for _, inner := range p.pieces[at:] {
		if inner.call == nil {
			continue
		}
		if name := inner.call.name.Value; !inner.call.closed {
			p.open[name] = p.open[name][:len(p.open[name])-1]
		}
		c.depth = max(c.depth, inner.call.depth+1)
	}
	if c.depth > mostNesting {
		return c.Errorf("shortcodes are nested past the limit of %d levels", mostNesting).Try("nest them less")
	}
	c.closed, c.body = true, append([]piece{}, p.pieces[at+1:]...)
	p.pieces = p.pieces[:at+1]
	return nil
}

func strayCloser(at diag.Pos, name string) error {
	return at.Errorf("this closes %q, which is not open here", name).Try("check its spelling, and close inner shortcodes before outer ones")
}

// lexerMistake puts the lexer's complaint about the tag at start into an author's terms.
func (p *parser) lexerMistake(item pageparser.Item, start diag.Pos) error {
	here, complaint := p.text(item), ""
	if item.Err != nil {
		complaint = item.Err.Error()
	}
	read := start.File.Text[start.Offset:max(here.Offset, start.Offset)]
	switch has := func(words string) bool { return strings.Contains(complaint, words) }; {
	case has("comment must be closed"):
		return start.Errorf("this printed shortcode never ends").Try("end it with */>}}")
	case has("does not match"):
		return strayCloser(start, here.Value)
	case has("none is open"):
		return start.Errorf("this closes a shortcode, but none is open").Try("remove it, or open one above")
	case has("unterminated"):
		return here.Plus(-1).Errorf("this quote is never closed").Try("close it on the same line")
	case has("unclosed") || strings.Contains(read, "\n\n") || strings.ContainsAny(here.Value, "{}>%") || complaint == "":
		return start.Errorf("this shortcode never ends").Try(`end it with >}}, and put "quotes" round each expression`)
	case has("Cannot mix"):
		return here.Errorf("arguments must be all named or all by position").Try(`name them all, like of="walk.p" format="0.00", and end with >}}`)
	case has("unrecognized character"):
		return here.Errorf("%q cannot stand here in a shortcode", here.Value).Try(`put straight "quotes" round the argument, and end with >}}`)
	}
	return here.Errorf("%s", complaint).Try(`write it like {{< value "mean(walk.p)" >}}`)
}
