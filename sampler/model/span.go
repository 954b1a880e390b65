package model

import (
	"strings"

	"github.com/wander/wander/sampler/formula"
)

// A span is a piece of a model's code, with the byte at which it begins.
type span struct {
	text string
	at   int
}

func (s span) slice(from, to int) span { return span{s.text[from:to], s.at + from} }

func (s span) trimmed() span {
	rest := strings.TrimSpace(s.text)
	return span{rest, s.at + max(0, strings.Index(s.text, rest))}
}

func (s span) parse() (*formula.Node, error) { return formula.Parse(s.text, s.at) }

// outermost calls visit at each byte outside quotes and brackets, and at the outermost brackets.
func (s span) outermost(visit func(i int)) {
	depth := 0
	var quote byte
	for i := range len(s.text) {
		switch c := s.text[i]; {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '(' || c == '[' || c == '{':
			if depth++; depth == 1 {
				visit(i)
			}
		case c == ')' || c == ']' || c == '}':
			if depth--; depth == 0 {
				visit(i)
			}
		case depth == 0:
			visit(i)
		}
	}
}

// split cuts at each outermost separator.
func (s span) split(separator byte) (items []span) {
	from := 0
	s.outermost(func(i int) {
		if s.text[i] == separator {
			items, from = append(items, s.slice(from, i).trimmed()), i+1
		}
	})
	return append(items, s.slice(from, len(s.text)).trimmed())
}

// bracketed splits "head(a, b)" at its last pair of the given brackets, if it ends with them.
func (s span) bracketed(pair string) (head span, items []span, ok bool) {
	s = s.trimmed()
	open, closed := -1, -1
	s.outermost(func(i int) {
		switch s.text[i] {
		case pair[0]:
			open = i
		case pair[1]:
			closed = i
		}
	})
	if open < 0 || closed < open || closed != len(s.text)-1 {
		return s, nil, false
	}
	return s.slice(0, open).trimmed(), s.slice(open+1, closed).split(','), true
}
