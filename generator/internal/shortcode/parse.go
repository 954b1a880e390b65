package shortcode

import (
	"errors"
	"regexp"
	"strings"

	"github.com/gohugoio/hugo/parser/pageparser"

	"github.com/wander/wander/generator/internal/argument"
	"github.com/wander/wander/generator/internal/diag"
)

const (
	mostNesting   = 50
	mostArguments = 100
)

// A piece is text or a call.
type piece struct {
	at   diag.Pos
	text string
	call *call
	// nothing stands where a call has been taken out.
	nothing bool
}

// A call is one use of a shortcode. Its place is that of its opening braces.
type call struct {
	diag.Pos
	name diag.Text
	args []argument.Arg
	// markdown is the {{% %}} notation.
	markdown bool
	// closed says that it has a closing tag, or closes itself.
	closed bool
	// broken says that its tag could not be read, which has been reported.
	broken bool
	body   []piece
	depth  int
}

// parse reads a page's body as a tree. A closing tag pairs with the nearest
// opening of its name; a call that none pairs with has no body.
func parse(body diag.Text) ([]piece, error) {
	p := parser{typed: []byte(body.Value), open: map[string][]int{}}
	for rest, source := 0, withoutComments(body.Value); rest < len(source) && len(p.mistakes) <= diag.MostShown; {
		p.start, p.source = body.Plus(rest), source[rest:]
		rest = p.read().Offset - body.Offset
	}
	if p.tooDeep || len(p.mistakes) > diag.MostShown {
		p.pieces = nil
	}
	return p.pieces, errors.Join(p.mistakes...)
}

// commentOrCode matches a comment, or something in which <!-- starts none: code, a script, a shortcode's tag or an escape.
var commentOrCode = regexp.MustCompile("(?s)<!--.*?(?:-->|$)|````.*?(?:````|$)|```.*?(?:```|$)|``.*?(?:``|$)|`[^`\n]*`?|" +
	`~~~.*?(?:~~~|$)|<script.*?(?:</script|$)|\{\{[<%].*?(?:\}\}|$)|\\.`)

// withoutComments blanks a body's comments, so that the lexer finds no shortcode in them.
func withoutComments(body string) []byte {
	source := []byte(body)
	if !strings.Contains(body, "<!--") {
		return source
	}
	for _, span := range commentOrCode.FindAllIndex(source, -1) {
		// One that is not closed before the next is a mistake, or stands in code after all.
		if found := body[span[0]:span[1]]; strings.LastIndex(found, "<!--") == 0 && strings.HasSuffix(found, "-->") {
			copy(source[span[0]:], strings.Repeat(".", span[1]-span[0]))
		}
	}
	return source
}

type parser struct {
	typed []byte
	// source is what the lexer has left to read, from start on.
	start  diag.Pos
	source []byte
	items  *pageparser.Iterator
	pieces []piece
	// open has, by name, the indices in pieces of the calls that could still be closed.
	open     map[string][]int
	tooDeep  bool
	mistakes []error
}

// read goes on until the lexer gives up, and returns where to start it again.
func (p *parser) read() diag.Pos {
	end := p.start.Plus(len(p.source))
	items, err := pageparser.ParseBytes(p.source, pageparser.Config{NoFrontMatter: true, NoSummaryDivider: true})
	if err != nil {
		p.mistakes = append(p.mistakes, p.start.Errorf("%v", err))
		return end
	}
	typed := p.typed[len(p.typed)-len(p.source):]
	for p.items = pageparser.NewIterator(items); !p.tooDeep; {
		switch item := p.items.Next(); {
		case item.IsEOF():
			return end
		case item.IsError():
			return p.skip(&call{Pos: p.text(item).Pos}, lexerMistake(item, p.text(item), p.text(item).Pos))
		case item.IsLeftShortcodeDelim():
			c := &call{Pos: p.text(item).Pos, markdown: item.IsShortcodeMarkupDelimiter()}
			if err := p.tag(c); err != nil {
				return p.skip(c, err)
			}
		default:
			p.pieces = append(p.pieces, piece{at: p.start.Plus(item.Pos()), text: item.ValStr(typed)})
		}
	}
	return end
}

func (p *parser) add(c *call) {
	if !c.closed {
		p.open[c.name.Value] = append(p.open[c.name.Value], len(p.pieces))
	}
	p.pieces = append(p.pieces, piece{at: c.Pos, call: c})
}

func (p *parser) text(item pageparser.Item) diag.Text {
	return diag.Text{Pos: p.start.Plus(item.Pos()), Value: item.ValStr(p.source)}
}

var quoted = regexp.MustCompile(`^(?:\\"|[^"\n])*`)

func (p *parser) arg(item pageparser.Item) argument.Arg {
	a := argument.Arg{Value: p.text(item), Typed: item.ValTyped(p.source)}
	// The lexer drops every backslash of a string that holds \", which would ruin its maths.
	if before := strings.TrimRight(a.Value.File.Text[:a.Value.Offset], `\`); strings.HasSuffix(before, `"`) && strings.Contains(a.Value.Value, `"`) {
		a.Value.Value = strings.ReplaceAll(quoted.FindString(a.Value.File.Text[len(before):]), `\"`, `"`)
		a.Typed = a.Value.Value
	}
	return a
}

// tag reads from one pair of opening braces to the closing ones.
func (p *parser) tag(c *call) error {
	closing := false
	for {
		switch item := p.items.Next(); {
		case item.IsError() || item.IsEOF():
			return lexerMistake(item, p.text(item), c.Pos)
		case item.IsShortcodeClose():
			closing, c.closed = c.name.Value == "", true
		case item.IsShortcodeName() || item.IsInlineShortcodeName():
			c.name = p.text(item)
		case item.IsShortcodeParam() && len(c.args) == mostArguments:
			return c.Errorf("this shortcode passes the limit of %d arguments", mostArguments).Try("put long data in a model")
		case item.IsShortcodeParam():
			c.args = append(c.args, p.arg(item))
		case item.IsShortcodeParamVal():
			if len(c.args) == 0 || c.args[len(c.args)-1].Name.File != nil {
				return p.text(item).Errorf("this value has no name").Try(`write it as name="value"`)
			}
			last := &c.args[len(c.args)-1]
			name := last.Value
			*last = p.arg(item)
			last.Name = name
			if v := last.Value; strings.HasSuffix(v.File.Text[:v.Offset], "=") && strings.Contains(v.Value, "}}") {
				return v.Find("}}").Plus(-1).Errorf("the shortcode's end is taken for part of this value").Try("put a space before it")
			}
		case item.IsRightShortcodeDelim() && c.name.Value == "":
			return c.Errorf("this shortcode has no name").Try(`write it like {{< value "1 + 1" >}}`)
		case item.IsRightShortcodeDelim() && closing:
			p.close(c)
			return nil
		case item.IsRightShortcodeDelim():
			p.add(c)
			return nil
		}
	}
}

// close moves everything since the matching opening into its body.
func (p *parser) close(closer *call) {
	open := p.open[closer.name.Value]
	if len(open) == 0 {
		stray := closer.Errorf("this closes %q, which is not open here", closer.name.Value).Try("remove it, or close inner shortcodes before outer ones")
		p.mistakes = append(p.mistakes, stray)
		near := p.nearestOpen(closer.name.Value)
		if _, isBuiltin := builtins[closer.name.Value]; near == "" || isBuiltin && builtins[near].expand != nil {
			return
		}
		_, open = stray.Try("did you mean %q?", near), p.open[near]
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
	if p.tooDeep = c.depth > mostNesting; p.tooDeep {
		p.mistakes = append(p.mistakes, c.Errorf("shortcodes are nested past the limit of %d levels", mostNesting).Try("nest them less"))
	}
	c.closed, c.body = true, append([]piece{}, p.pieces[at+1:]...)
	p.pieces = p.pieces[:at+1]
}
