package markdown

import (
	"html"
	"regexp"
	"strings"

	"github.com/wander/wander/generator/internal/diag"
)

// fill replaces the tokens in HTML, and returns it in the parts that splits make.
func (p *state) fill(text string) []string {
	type frame struct {
		open  int
		parts []string
		strings.Builder
	}
	p.keepPlain(text)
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
		case blockSlot:
			top.WriteString(p.wrapped(id, nil))
		case openSlot:
			stack = append(stack, &frame{open: id})
		case splitSlot:
			top.parts = append(top.parts, top.String())
			top.Reset()
		case closeSlot:
			if top.open != id-1 {
				p.unbalanced(s)
				continue
			}
			stack = stack[:len(stack)-1]
			stack[len(stack)-1].WriteString(p.wrapped(top.open, append(top.parts, top.String())))
		}
	}
	for _, unclosed := range stack[1:] {
		p.unbalanced(p.slots[unclosed.open])
	}
	return append(stack[0].parts, stack[0].String())
}

func (p *state) wrapped(id int, parts []string) string {
	s := p.slots[id]
	if p.blamed[s.at] || (s.question != nil && !s.question.take(parts)) {
		return ""
	}
	p.cursor = s.at
	whole, err := s.wrap(strings.TrimSpace(strings.Join(parts, "")))
	if err != nil {
		p.fail(s.at.Here(err))
	}
	p.slots[id].text = whole
	return whole
}

// blame reports what is wrong with a block's place, unless that has been said at its other end.
func (p *state) blame(m *diag.Mistake) {
	if !p.blamed[m.Pos] {
		p.blamed[m.Pos] = true
		p.fail(m)
	}
}

func (p *state) unbalanced(s slot) {
	p.blame(s.at.Errorf("this shortcode opens and closes in different parts of the Markdown").
		Try("close any code fence inside it, and indent it no further than the text around it"))
}

const inCode = "code"

// words replaces the tokens in text that is not HTML: code, TeX or a heading's name.
func (p *state) words(text, where string) string {
	var b strings.Builder
	for {
		before, id, after, found := p.cutToken(text)
		b.WriteString(before)
		if text = after; !found {
			return b.String()
		}
		switch s := p.slots[id]; s.kind {
		case wordSlot:
			if where == inCode {
				s.text = s.plain
			}
			b.WriteString(s.text)
		case htmlSlot:
			b.WriteString(PlainText(s.text))
		case closeSlot:
			p.unbalanced(s)
		default:
			p.misplaced(s, where)
		}
	}
}

func (p *state) misplaced(s slot, where string) {
	p.blame(s.at.Errorf("this shortcode cannot be drawn inside %s", where).
		Try("move it out of %s; to print a shortcode as typed, write {{</* name */>}}", where))
}

var tag = regexp.MustCompile(`(?s)<svg.*?</svg>|<annotation.*?</annotation>|<[^>]*>`)

// PlainText returns the words of some HTML that this package made.
func PlainText(markup string) string {
	return strings.Join(strings.Fields(html.UnescapeString(tag.ReplaceAllString(markup, ""))), " ")
}
