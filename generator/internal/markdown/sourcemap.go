package markdown

import (
	"bytes"
	"strings"

	"github.com/wander/wander/generator/internal/diag"
)

// A mapped is text that knows, for each of its bytes, the offset in the author's file that it came from.
type mapped struct {
	source []byte
	from   []int32
}

func (m mapped) slice(start, end int) mapped {
	return mapped{m.source[start:end:end], m.from[start:end:end]}
}

func (m mapped) after(start int) mapped { return m.slice(start, len(m.source)) }

func (m *mapped) append(parts ...mapped) {
	for _, part := range parts {
		m.source, m.from = append(m.source, part.source...), append(m.from, part.from...)
	}
}

func (m *mapped) truncate(length int) { m.source, m.from = m.source[:length], m.from[:length] }

// From says where in the author's file the next text comes from, or the shortcode that makes it.
func (d *Document) From(at diag.Pos) { d.cursor = at }

// made maps text that the author did not type to the place being written.
func (p *state) made(text string) mapped {
	m := mapped{[]byte(text), make([]int32, len(text))}
	for i := range m.from {
		m.from[i] = int32(p.cursor.Offset)
	}
	return m
}

// located maps text byte by byte as far as it is the author's: all of it, or the body that a template was lent.
func (p *state) located(text string) mapped {
	m := p.made(text)
	if p.cursor.File != nil && strings.HasPrefix(p.cursor.File.Text[p.cursor.Offset:], text) {
		for i := range m.from {
			m.from[i] += int32(i)
		}
	} else if body := bytes.TrimSpace(p.lent.source); len(body) > 0 {
		if i := bytes.Index(m.source, body); i >= 0 {
			copy(m.from[i:i+len(body)], p.lent.from[bytes.Index(p.lent.source, body):])
		}
	}
	return m
}

// place returns where a byte of m came from.
func (p *state) place(m mapped, offset int) diag.Pos {
	if len(m.from) == 0 {
		return p.cursor
	}
	return p.cursor.File.At(int(m.from[min(max(offset, 0), len(m.from)-1)]))
}

// at returns where a byte of the parsed text came from.
func (t tree) at(offset int) diag.Pos { return t.place(t.mapped, offset) }
