package listing

import (
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/formula"
)

// How tightly an expression holds together, for placing brackets.
const (
	conditional = iota
	either
	both
	negated
	compared
	added
	multiplied
	signed
	raised
	atom
)

var bindings = map[string]int{
	"or": either, "and": both, "<": compared, "<=": compared, ">": compared, ">=": compared, "==": compared, "!=": compared,
	"+": added, "-": added, "*": multiplied, "/": multiplied, "^": raised,
}

// A phrase is an expression in some language.
type phrase struct {
	text    string
	binding int
}

func word(format string, args ...any) phrase { return phrase{fmt.Sprintf(format, args...), atom} }

func (p phrase) String() string { return p.text }

// within returns the text, in brackets if it binds less tightly than its place needs.
func (p phrase) within(least int) string {
	if p.binding < least {
		return "(" + p.text + ")"
	}
	return p.text
}

// infix joins two phrases by a sign that binds as one of wander's operators does.
func infix(a phrase, op, sign string, b phrase) phrase {
	binding := bindings[op]
	left, right := binding, binding+1
	if binding == raised || binding == compared {
		left++
	}
	if b.binding == signed && binding != compared {
		right = raised
	}
	return phrase{a.within(left) + sign + b.within(right), binding}
}

// minus needs no brackets round a product: -a * b is the same either way.
func minus(a phrase) phrase {
	if a.binding == multiplied && !strings.HasPrefix(a.text, "-") {
		return phrase{"-" + a.text, multiplied}
	}
	return phrase{"-" + a.within(raised), signed}
}

func joined[T any](items []T, separator string, text func(T) string) string {
	return strings.Join(seq.Map(items, text), separator)
}

func numbers(values []float64) string { return joined(values, ", ", formula.Exactly) }

// columns is how many characters of code fit across a phone.
const columns = 40

// A codeWriter is code being written.
type codeWriter struct {
	strings.Builder
	step  string // of indentation
	depth int
}

// line writes one statement, broken to fit a phone.
func (p *codeWriter) line(format string, args ...any) {
	indent := strings.Repeat(p.step, p.depth)
	for i, part := range broken(fmt.Sprintf(format, args...), columns-len(indent), columns-len(indent+p.step)) {
		if part != "" {
			p.WriteString(indent + strings.Repeat(p.step, min(i, 1)) + part)
		}
		p.WriteString("\n")
	}
}

// plain writes lines as they are.
func (p *codeWriter) plain(text string) {
	for line := range strings.SplitSeq(text, "\n") {
		p.WriteString(strings.TrimRight(strings.Repeat(p.step, p.depth)+line, " ") + "\n")
	}
}

// comment writes words after a #, on as many lines as they need.
func (p *codeWriter) comment(words string) {
	const sign = "#"
	line := sign
	for w := range strings.FieldsSeq(words) {
		if line != sign && len(p.step)*p.depth+utf8.RuneCountInString(line+w) >= columns {
			p.plain(line)
			line = sign
		}
		line += " " + w
	}
	p.plain(line)
}

func (p *codeWriter) indented(body func()) {
	p.depth++
	body()
	p.depth--
}

// broken cuts code into lines, after a comma or a bracket or before an operator.
func broken(code string, first, later int) []string {
	var pieces []piece
	depth, quoted, from, cost := 0, false, 0, 0
	cut := func(at, rank int) {
		pieces = append(pieces, piece{code[from:at], float64(utf8.RuneCountInString(code[from:at])), cost})
		from, cost = at, 4*depth+rank
	}
	for i := 0; i < len(code)-1; i++ {
		sign, _, _ := strings.Cut(code[i+1:min(i+6, len(code))], " ")
		switch c := code[i]; {
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '(' || c == '[':
			if depth++; i > 0 && code[i-1] != ' ' && c == '(' && code[i+1] != ')' {
				cut(i+1, 1)
			}
		case c == ')' || c == ']':
			depth--
		case c == ' ' && strings.HasPrefix(sign, "T["):
			cut(i, 0)
		case c == ',' && !strings.HasPrefix(code[i+1:], " ]"):
			cut(i+1, 0)
		case c == ' ' && strings.Contains(" + - ? : and or && || | & ", " "+sign+" "):
			cut(i, 1)
		case c == ' ' && strings.Contains(" * / .* ./ < <= > >= ", " "+sign+" "):
			cut(i, 6)
		}
	}
	cut(len(code), 0)
	return fold(pieces, float64(first), float64(later)+1)
}

// A piece is text that stays on one line, with the cost of starting a line with it.
type piece struct {
	text  string
	width float64
	cost  int
}

// fold breaks pieces into lines, at the places whose costs add up to the least.
// The first line has so much room, and each later one so much.
func fold(pieces []piece, first, later float64) (lines []string) {
	const perLine, perColumnOver = 3, 20
	// least[i] is the cost of the pieces from i on, and end[i] where their first line ends.
	least, end := make([]float64, len(pieces)+1), make([]int, len(pieces))
	for i := len(pieces) - 1; i >= 0; i-- {
		room := later
		if least[i] = math.Inf(1); i == 0 {
			room = first
		}
		for j := i; j < len(pieces) && (j == i || room >= 0); j++ {
			room -= pieces[j].width
			if cost := float64(perLine+pieces[i].cost) + perColumnOver*max(0, -room) + least[j+1]; cost <= least[i] {
				least[i], end[i] = cost, j+1
			}
		}
	}
	for i := 0; i < len(pieces); i = end[i] {
		lines = append(lines, strings.TrimSpace(joined(pieces[i:end[i]], "", func(p piece) string { return p.text })))
	}
	return lines
}
