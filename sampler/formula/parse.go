package formula

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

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
	r := reader{src: src, base: base}
	for i := range src {
		r.offsets = append(r.offsets, i)
	}
	r.offsets = append(r.offsets, len(src))
	masked, err := r.mask()
	if err != nil {
		return nil, err
	}
	tree, err := parser.Parse(masked)
	if err != nil {
		return nil, r.reword(err)
	}
	return r.convert(tree.Node, 0)
}

// A reader narrows the language of expr's parser, which counts in runes, to ours.
type reader struct {
	src     string
	base    int
	offsets []int // of each rune, and of the end
	parts   int
}

func (r *reader) offset(char int) int { return r.offsets[max(0, min(char, len(r.offsets)-1))] }

func (r *reader) text(at file.Location) string {
	return r.src[r.offset(at.From):r.offset(max(at.From, at.To))]
}

func inName(c rune) bool { return c == '_' || unicode.IsLetter(c) || unicode.IsDigit(c) }

// mask hides every name from the parser, which reserves words that authors use,
// such as "in" and "count". Names are read back from the source by position.
func (r *reader) mask() (string, error) {
	chars := []rune(r.src)
	for i := 0; i < len(chars); i++ {
		c, at := chars[i], r.base+r.offset(i)
		switch rest := r.src[r.offset(i):]; {
		case c == '"' || c == '\'':
			for i++; i < len(chars) && chars[i] != c; i++ {
				if chars[i] == '\\' {
					i++
				}
			}
		case strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*"):
			return "", fault.At(at, "%s has no meaning here", rest[:2]).Try("divide with /; in a model, # starts a comment")
		case inName(c):
			start := i
			for i+1 < len(chars) && inName(chars[i+1]) {
				i++
			}
			word := string(chars[start : i+1])
			exponent := start > 1 && chars[start-1] == '.' && unicode.IsDigit(chars[start-2]) && (c == 'e' || c == 'E')
			if !unicode.IsDigit(c) && !exponent && !slices.Contains([]string{"and", "or", "not", "true", "false"}, word) {
				chars[start] = '_'
			}
		case c == '$' || c == '%' || c == '`':
			return "", fault.At(at, "%c has no meaning here", c).Try("write plain numbers, such as 1250 or 0.05")
		case unicode.IsSpace(c):
			chars[i] = ' '
		case c > unicode.MaxASCII:
			return "", fault.At(at, "%q has no meaning here", c).Try("use the plain signs of a keyboard: + - * / ^ <= >= \"")
		}
	}
	return string(chars), nil
}

func (r *reader) reword(err error) error {
	var syntax *file.Error
	if !errors.As(err, &syntax) {
		return fault.At(r.base, "this expression cannot be read").Try(grammar)
	}
	at, token := r.base+r.offset(syntax.From), r.text(syntax.Location)
	switch message := syntax.Message; {
	case strings.Contains(message, "exceeds maximum"):
		return tooBig(r.base)
	case strings.Contains(message, "EOF") || strings.Contains(message, "end of expression"):
		return fault.At(at, "the expression ends too soon").Try("close every bracket, and finish the last operation")
	case strings.Contains(message, "number syntax") || strings.Contains(message, "invalid"):
		return fault.At(at, "this is not a number or text that can be read").Try("write 2 * x for 2x, and 1e20 for a very large number")
	case strings.Contains(message, "not terminated"):
		return fault.At(at, "a quotation mark is not closed").Try("end the text with the mark that began it")
	case token == "=":
		return fault.At(at, "unexpected =").Try("compare with ==")
	case token == ",":
		return fault.At(at, "unexpected comma").Try("write numbers without separators, and a list as [1, 2]")
	}
	return fault.At(at, "unexpected %q", token).Try(grammar)
}

func tooBig(at int) error {
	return fault.At(at, "this expression is too big: the limits are %d parts and %d levels", MaxParts, MaxNesting).
		Try("split it into named parts")
}

func (r *reader) convert(from ast.Node, depth int) (*Node, error) {
	if r.parts++; r.parts > MaxParts || depth > MaxNesting {
		return nil, tooBig(r.base)
	}
	n := &Node{At: r.base + r.offset(from.Location().From)}
	args, known := r.describe(n, from)
	if !known {
		return nil, fault.At(n.At, "%q has no meaning here", r.text(from.Location())).Try(grammar)
	}
	for _, arg := range args {
		converted, err := r.convert(arg, depth+1)
		if err != nil {
			return nil, err
		}
		n.Args = append(n.Args, converted)
	}
	switch from.(type) {
	case *ast.UnaryNode:
		if n.Name == "+" {
			return n.Args[0], nil
		}
	case *ast.ConditionalNode:
		n.At = n.Args[0].At
	case *ast.BinaryNode:
		return r.regroup(n)
	}
	return n, nil
}

// describe fills in n, but for its arguments, which it returns.
func (r *reader) describe(n *Node, from ast.Node) (args []ast.Node, known bool) {
	switch from := from.(type) {
	case *ast.IntegerNode:
		n.Value = float64(from.Value)
	case *ast.FloatNode:
		n.Value = from.Value
	case *ast.BoolNode:
		n.Value = truth(from.Value)
	case *ast.StringNode:
		n.Kind, n.Name = Text, from.Value
	case *ast.IdentifierNode:
		n.Kind, n.Name = Name, r.text(from.Location())
	case *ast.ArrayNode:
		n.Kind, args = List, from.Nodes
	case *ast.MapNode:
		n.Kind, args = Record, from.Pairs
	case *ast.PairNode:
		_, named := from.Key.(*ast.StringNode)
		n.Kind, n.Name = Field, strings.Trim(r.text(from.Key.Location()), `"'`)
		n.At = r.base + r.offset(from.Key.Location().From)
		return []ast.Node{from.Value}, named
	case *ast.MemberNode:
		if word := r.text(from.Location()); word != "[" {
			n.Kind, n.Name = Member, word
			return []ast.Node{from.Node}, true
		}
		n.Kind, args = Index, []ast.Node{from.Node, from.Property}
	case *ast.CallNode:
		_, named := from.Callee.(*ast.IdentifierNode)
		n.Kind, n.Name = Call, r.text(from.Callee.Location())
		return from.Arguments, named && n.Name != "if" && n.Name != "neg"
	case *ast.ConditionalNode:
		n.Kind, n.Name, args = Call, "if", []ast.Node{from.Cond, from.Exp1, from.Exp2}
		return args, from.Cond != from.Exp1
	case *ast.UnaryNode:
		n.Kind, n.Name, args = Call, spelling(from.Operator), []ast.Node{from.Node}
		if n.Name == "-" {
			n.Name = "neg"
		}
	case *ast.BinaryNode:
		n.Kind, n.Name = Call, spelling(from.Operator)
		return []ast.Node{from.Left, from.Right}, n.binding() < tightest
	default:
		return nil, false
	}
	return args, true
}

func spelling(operator string) string {
	switch operator {
	case "&&":
		return "and"
	case "||":
		return "or"
	case "!":
		return "not"
	case "**":
		return "^"
	}
	return operator
}

// regroup mends the two places where the parser would silently read an operator
// otherwise than Python and R do: "not a < b" and "a == b == c".
func (r *reader) regroup(n *Node) (*Node, error) {
	left := n.Args[0]
	// The parser itself joins a < x < b with an "and", placed on a comparison.
	typed := (n.Is("and") || n.Is("or")) && !strings.ContainsAny(r.src[n.At-r.base:][:1], "<>")
	switch {
	case typed || left.Kind != Call || r.closedBetween(left.At, n.At):
		return n, nil
	case left.Is("not"):
		n.Args[0] = left.Args[0]
		inner, err := r.regroup(n)
		left.Args[0] = inner
		return left, err
	case IsComparison(n.Name) && (IsComparison(left.Name) || left.Is("and")):
		return nil, fault.At(n.At, "only < <= > >= can be chained").Try("join the two comparisons with and")
	}
	return n, nil
}

// closedBetween reports whether a parenthesis open at one byte closes before another.
func (r *reader) closedBetween(from, to int) bool {
	depth := 0
	for i := from; i < to && depth >= 0; i++ {
		switch r.src[i-r.base] {
		case '(':
			depth++
		case ')':
			depth--
		}
	}
	return depth < 0
}
