package formula

import (
	"math"
	"strings"
	"unicode"

	"github.com/wander/wander/fault"
)

// Limits on one expression.
const (
	MaxLength  = 20_000 // bytes
	MaxParts   = 5_000  // numbers, names and operators
	MaxNesting = 250
)

const grammar = "an expression holds numbers, names, functions, + - * / ^, comparisons, and, or, not and a ? b : c"

// Parse reads an expression that begins at byte base of the author's text.
func Parse(src string, base int) (*Node, error) {
	if len(src) > MaxLength {
		return nil, fault.At(base, "this expression is %d bytes long, and the limit is %d", len(src), MaxLength).
			Try("split it into named parts")
	}
	if strings.TrimSpace(src) == "" {
		return nil, fault.At(base, "the expression is missing").Try(grammar)
	}
	p := parser{rest: src, end: base + len(src)}
	p.take()
	n := p.expression(choosing)
	if p.takes(";"); p.next.text != "" { // as one would end a line of Stan
		p.unexpected()
	}
	if p.err == nil && !n.fits(new(0), 0) {
		p.err = fault.At(base, "this expression is too big: the limits are %d parts and %d levels", MaxParts, MaxNesting).
			Try("split it into named parts")
	}
	if p.err != nil {
		return nil, p.err
	}
	return n, nil
}

func (n *Node) fits(parts *int, depth int) bool {
	*parts++
	ok := *parts <= MaxParts && depth <= MaxNesting
	for _, arg := range n.Args {
		ok = ok && arg.fits(parts, depth+1)
	}
	return ok
}

// A parser reads by Pratt's method. After a mistake it sees only the end of the text.
type parser struct {
	last, next token
	rest       string
	end        int // the byte after rest
	err        error
}

func (p *parser) take() token {
	p.last, p.rest = p.next, strings.TrimLeftFunc(p.rest, unicode.IsSpace)
	next, err := scan(p.rest, p.end-len(p.rest))
	if p.next, p.rest = next, p.rest[len(next.text):]; err != nil {
		p.fail(err)
	}
	return p.last
}

// takes takes the next token if it is the given sign.
func (p *parser) takes(sign string) bool {
	found := p.next.Is(sign)
	if found {
		p.take()
	}
	return found
}

func (p *parser) expect(sign string) {
	if !p.takes(sign) {
		p.unexpected()
	}
}

func (p *parser) fail(err error) {
	if p.err == nil {
		p.err, p.rest, p.next = err, "", token{Node: Node{Kind: Call}}
	}
}

func (p *parser) unexpected() {
	switch t := p.next; {
	case t.text == "":
		p.fail(fault.At(p.last.At+max(0, len(p.last.text)-1), "the expression ends too soon").Try("close every bracket, and finish the last operation"))
	case p.cut() != "":
		p.fail(fault.At(t.At, "unexpected comma").Try("%s", withPoint(p.cut())))
	case t.text == "|":
		p.fail(fault.At(t.At, "| has no meaning here").Try(joinConditions))
	case t.text == ";":
		p.fail(fault.At(t.At, "unexpected semicolon").Try("put commas between arguments, and write decimals with a point, as in normal(0, 2.5)"))
	case t.text == ",":
		p.fail(fault.At(t.At, "unexpected comma").Try("write numbers without separators, and a list as [1, 2]"))
	case t.text == "if" || t.text == "else":
		p.fail(fault.At(t.At, "unexpected %q", t.text).Try("choose with condition ? a : b"))
	case (t.Kind == Name || t.Is("(")) && (p.last.Kind == Number || p.last.Is(")")):
		p.fail(fault.At(t.At, "unexpected %q", t.text).Try("put an operator before it, as in 2 * x"))
	default:
		p.fail(fault.At(t.At, "unexpected %q", t.text).Try(grammar))
	}
}

const digits = "0123456789"

// cut returns the digits on both sides of the next token, if that is a comma with no space to part them.
func (p *parser) cut() string {
	before, after := p.last.text, p.rest[:len(p.rest)-len(strings.TrimLeft(p.rest, digits))]
	if !p.next.Is(",") || p.last.Kind != Number || strings.Trim(before, digits) != "" || p.last.At+len(before) != p.next.At ||
		after == "" || strings.HasPrefix(p.rest[len(after):], ".") {
		return ""
	}
	return before + "," + after
}

// withPoint words the remedy for a number with a comma in it.
func withPoint(cut string) string {
	before, after, _ := strings.Cut(cut, ",")
	if len(after) == 3 && before != "0" {
		return "write " + before + after + ", without separators, or for decimals " + before + "." + after + ", with a point"
	}
	return "write " + before + "." + after + ", with a point"
}

func call(name string, at int, args ...*Node) *Node {
	return &Node{Kind: Call, At: at, Name: name, Args: args}
}

// expression reads on while the operators bind at least so tightly.
func (p *parser) expression(least int) *Node {
	left := p.prefixed(least)
	for {
		switch op, binding := p.next.Node, p.next.binding(); {
		case least == choosing && p.takes("?"):
			yes := p.expression(choosing)
			p.expect(":")
			return call("if", left.At, left, yes, p.expression(choosing))
		case binding < least || binding == tightest || binding == denying:
			return left
		case binding == comparing:
			left = p.comparisons(left)
		case p.takes("^"):
			left = call("^", op.At, left, p.expression(raising))
		default:
			p.take()
			left = call(op.Name, op.At, left, p.expression(binding+1))
		}
	}
}

// comparisons reads a < x < b as a < x and x < b.
func (p *parser) comparisons(left *Node) (all *Node) {
	for chains := true; p.next.binding() == comparing; {
		op := p.take()
		if chains = chains && !op.Is("==") && !op.Is("!="); all != nil && !chains {
			p.fail(fault.At(op.At, "only < <= > >= can be chained").Try("join the two comparisons with and"))
		}
		comparison := call(op.Name, op.At, left, p.expression(adding))
		if left = comparison.Args[1]; all == nil {
			all = comparison
		} else {
			all = call("and", op.At, all, comparison)
		}
	}
	return all
}

func (p *parser) prefixed(least int) *Node {
	switch at := p.next.At; {
	case p.takes("not"):
		return call("not", at, p.expression(max(denying, min(least, multiplying))))
	case p.takes("-"):
		return call("neg", at, p.expression(negating))
	case p.takes("+"):
		return p.expression(negating)
	}
	return p.suffixed(p.primary())
}

func (p *parser) primary() *Node {
	switch n := p.next.Node; {
	case n.Kind != Call:
		p.take()
		return &n
	case p.takes("("):
		defer p.expect(")")
		return p.expression(choosing)
	case p.takes("["):
		return p.items(&Node{Kind: List, At: n.At}, "]", p.item)
	case p.takes("{"):
		return p.items(&Node{Kind: Record, At: n.At}, "}", p.field)
	}
	p.unexpected()
	return &Node{}
}

// suffixed reads the members, indices and arguments that follow n.
func (p *parser) suffixed(n *Node) *Node {
	for {
		switch at := p.next.At; {
		case n.Kind != Number && p.takes("."):
			if first := []rune(p.next.text + ".")[0]; first != '_' && !unicode.IsLetter(first) {
				p.unexpected()
			}
			name := p.take()
			n = &Node{Kind: Member, At: name.At, Name: name.text, Args: []*Node{n}}
		case p.takes("["):
			n = &Node{Kind: Index, At: at, Args: []*Node{n, p.item()}}
			if p.next.Is(":") || p.next.Is(",") {
				p.fail(fault.At(at, "%q has no meaning in these brackets", p.next.text).Try("pick one element, as in x[2], or take first(x, n)"))
			}
			p.expect("]")
		case n.Kind == Name && p.takes("("):
			n = p.function(p.items(call(n.Name, n.At), ")", p.item))
		default:
			return n
		}
	}
}

// function rewrites a call that is another way to write a number or an operator.
func (p *parser) function(n *Node) *Node {
	switch {
	case n.binding() < tightest:
		p.fail(fault.At(n.At, "%q has no meaning here", n.Name).Try(grammar))
	case n.Is("pi") && len(n.Args) == 0:
		return &Node{Kind: Number, At: n.At, Value: math.Pi}
	case n.Is("pi"):
		p.fail(fault.At(n.At, "pi takes no arguments").Try("multiply with *, as in pi * (a + b)"))
	case n.Is("pow") && len(n.Args) == 2:
		n.Name = "^"
	case n.Is("pow"):
		p.fail(fault.At(n.At, "pow takes 2 arguments, not %d", len(n.Args)).Try("%s", n.Remedy("write pow(x, y), or x^y")))
	}
	return n
}

// items reads n's arguments, up to a closing bracket and with commas between. It refuses
// commas that are surely within numbers, as in [0,05] and [1,5, 2,5].
func (p *parser) items(n *Node, closing string, item func() *Node) *Node {
	cuts, spaced, at := 0, 0, 0
	for !p.takes(closing) {
		n.Args = append(n.Args, item())
		if cut := p.cut(); cut != "" {
			_, after, _ := strings.Cut(cut, ",")
			if isKey := strings.HasPrefix(strings.TrimSpace(p.rest[len(after):]), ":"); !isKey && (n.Kind == Record || len(after) > 1 && after[0] == '0') {
				p.unexpected()
			}
			n.cut, cuts, at = cut, cuts+1, p.next.At
		} else if p.next.Is(",") && strings.HasPrefix(p.rest, " ") {
			spaced++
		}
		given := len(n.Args) == 1 && (strings.HasSuffix(n.Name, "df") || strings.HasSuffix(n.Name, "mf")) // as in normal_lcdf(y | mu, sd)
		if more := given && p.takes("|") || p.takes(","); !more {
			p.expect(closing)
			break
		}
	}
	if n.Kind == List && spaced > 0 && 3*cuts >= len(n.Args) && cuts <= spaced+1 {
		p.fail(fault.At(at, "this comma starts a new value, but looks like part of a number").Try("%s; or put a space after every comma", withPoint(n.cut)))
	}
	return n
}

func (p *parser) item() *Node { return p.expression(choosing) }

func (p *parser) field() *Node {
	if p.next.Kind == Call {
		p.unexpected()
	}
	key := p.take()
	if key.Kind == Number {
		key.Name = key.text
	}
	p.expect(":")
	return &Node{Kind: Field, At: key.At, Name: key.Name, Args: []*Node{p.item()}}
}
