// Package yamltree makes a tree of located values out of YAML, TOML or JSON, and
// reads them as the types that front matter needs. A value is read from the characters
// typed, so `title: 1.10` and `format: 0.00` keep their zeros.
package yamltree

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/internal/seq"
)

const (
	mostDepth = 64
	mostKeys  = 5_000   // the parser's time grows with their square
	mostNodes = 200_000 // with every alias spelt out
)

// A Kind is the shape of a value.
type Kind int

// The kinds.
const (
	Empty Kind = iota
	Scalar
	List
	Map
)

// A Node is one value. Its Text is the characters of a scalar, and the place of any kind.
type Node struct {
	diag.Text
	Kind Kind
	// Key is the name that the value has in its map.
	Key diag.Text
	// Items are a list's values or a map's, in the order written.
	Items []Node
	// Quoted says that a scalar stands in quotes.
	Quoted bool
	// plain is what YAML itself makes of a scalar.
	plain any
}

// Parse reads the YAML that stands at text.
func Parse(text diag.Text) (Node, error) {
	c := converter{text: text, firstLine: text.Line(), anchors: map[string]ast.Node{}}
	tokens := lexer.Tokenize(text.Value)
	if err := c.checkSize(tokens); err != nil {
		return Node{}, err
	}
	file, err := parser.Parse(tokens, 0)
	if syntax, ok := errors.AsType[yaml.Error](err); ok {
		return Node{}, c.syntaxMistake(syntax)
	} else if err != nil {
		return Node{}, text.Errorf("this is not valid YAML: %v", err)
	}
	root := Node{Text: diag.Text{Pos: text.Pos}}
	for _, doc := range file.Docs {
		if doc.Body == nil {
			continue
		}
		if root.Kind != Empty {
			return Node{}, c.pos(doc.Body.GetToken()).Errorf("a second YAML document starts here").Try("remove the --- above it")
		}
		root = c.node(doc.Body, 0)
	}
	return root, c.err
}

type converter struct {
	text      diag.Text
	firstLine int
	anchors   map[string]ast.Node
	nodes     int
	err       error
	// The last place found, so that the values of one long line cost no more than the line.
	line, column int
	last         diag.Pos
}

// hiddenSpace matches a no-break space where YAML needs a plain one: in an indent, or after a colon.
var hiddenSpace = regexp.MustCompile(`(?m)(?:^ *|^ *[\w-]+:)\x{a0}`)

func (c *converter) syntaxMistake(syntax yaml.Error) error {
	at, what := c.pos(syntax.GetToken()), syntax.GetMessage()
	if key, _, twice := strings.Cut(what, " already defined at "); twice {
		return at.Errorf("%s is given twice", strings.TrimPrefix(key, "mapping key ")).Try("remove one")
	}
	if strings.Contains(what, "'\t'") || strings.Contains(what, "tab character") {
		return at.Errorf("YAML cannot be indented with a tab").Try("indent with spaces")
	}
	if found := hiddenSpace.FindStringIndex(c.text.Value); found != nil {
		return c.text.Plus(found[1] - len("\u00a0")).Errorf("this is a no-break space").Try("type a plain space in its place")
	}
	return at.Errorf("this is not valid YAML: %s", what).
		Try(`indent with spaces, close every bracket, and put "quotes" round text that holds ": " or starts with a sign`)
}

// checkSize refuses what would keep the parser busy, before it starts.
func (c *converter) checkSize(tokens token.Tokens) error {
	depth, dashes, keys := 0, 0, 0
	for i, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			depth++
		case token.SequenceEndType, token.MappingEndType:
			depth--
		case token.MappingValueType:
			keys++
		}
		if dashes++; t.Type != token.SequenceEntryType && t.Type != token.MappingKeyType {
			dashes = 0
		}
		if depth+dashes > mostDepth || keys > mostKeys || i > 2*mostNodes {
			return tooBig(c.pos(t))
		}
	}
	return nil
}

func tooBig(at diag.Pos) error {
	return at.Errorf("this passes the limit of %d values, %d keys or %d levels", mostNodes, mostKeys, mostDepth).Try("put long data in a CSV file")
}

func (c *converter) pos(t *token.Token) diag.Pos {
	if t == nil {
		return c.text.Pos
	}
	if t.Position.Line != c.line || t.Position.Column < c.column {
		c.line, c.column = t.Position.Line, 1
		c.last = c.text.File.Line(c.firstLine + c.line - 1)
	}
	for ; c.column < t.Position.Column; c.column++ {
		r, size := utf8.DecodeRuneInString(c.last.File.Text[c.last.Offset:])
		if r == '\n' {
			break
		}
		c.last = c.last.Plus(size)
	}
	return c.last
}

func (c *converter) node(from ast.Node, depth int) Node {
	n := Node{Text: diag.Text{Pos: c.pos(from.GetToken())}}
	if c.nodes++; c.err == nil && (c.nodes > mostNodes || depth > mostDepth) {
		c.err = tooBig(n.Pos)
	}
	if c.err != nil {
		return n
	}
	switch from := from.(type) {
	case *ast.NullNode:
	case *ast.TagNode:
		c.err = n.Errorf("YAML reads a leading ! as a tag").Try(`put "quotes" round the value`)
	case *ast.AnchorNode:
		c.anchors[from.Name.GetToken().Value] = from.Value
		return c.node(from.Value, depth+1)
	case *ast.AliasNode:
		if target, ok := c.anchors[from.Value.GetToken().Value]; ok {
			return c.node(target, depth+1)
		}
		c.err = n.Errorf("YAML reads a leading * as an alias, and there is no such anchor").Try(`put "quotes" round the value`)
	case *ast.SequenceNode:
		n.Kind = List
		for _, item := range from.Values {
			n.Items = append(n.Items, c.node(item, depth+1))
		}
	case *ast.MappingNode:
		n.Kind = Map
		var merged []Node
		for _, entry := range from.Values {
			if entry.Key.IsMergeKey() {
				merged = append(merged, c.merge(entry.Value, depth+1)...)
				continue
			}
			key := c.node(entry.Key, depth+1)
			item := c.node(entry.Value, depth+1)
			item.Key = key.Text
			if item.Kind == Empty {
				item.Pos = key.Pos
			}
			n.Items = append(n.Items, item)
		}
		if !from.IsFlowStyle && len(n.Items) > 0 {
			n.Pos = n.Items[0].Key.Pos
		}
		n.Items = withDefaults(n.Items, merged)
	case *ast.LiteralNode:
		n.Kind, n.Value, n.plain = Scalar, from.Value.Value, from.Value.Value
		n.Pos = n.Find("\n").Plus(1)
	case ast.ScalarNode:
		n.Kind, n.Value, n.plain = Scalar, strings.TrimSpace(from.GetToken().Value), from.GetValue()
		n.Quoted = from.GetToken().Type == token.DoubleQuoteType || from.GetToken().Type == token.SingleQuoteType
		if s, ok := n.plain.(string); ok {
			n.Value = s
		}
	default:
		c.err = n.Errorf("wander cannot read this YAML").Try("use plain keys, lists and values")
	}
	return n
}

// merge returns the entries that "<<: *anchor" brings into a map.
func (c *converter) merge(from ast.Node, depth int) []Node {
	n := c.node(from, depth)
	if n.Kind != Map && c.err == nil {
		c.err = c.pos(from.GetToken()).Errorf("<< takes one set of keys").Try("write it like <<: *name")
	}
	return n.Items
}

// withDefaults adds to a map's entries those of defaults whose keys it lacks.
func withDefaults(entries, defaults []Node) []Node {
	if len(defaults) == 0 {
		return entries
	}
	own := map[string]bool{}
	for _, entry := range entries {
		own[entry.Key.Value] = true
	}
	return append(slices.DeleteFunc(defaults, func(n Node) bool { return own[n.Key.Value] }), entries...)
}

// Plain returns the value as maps, slices and scalars, for templates.
func (n Node) Plain() any {
	switch n.Kind {
	case List:
		return seq.Map(n.Items, Node.Plain)
	case Map:
		entries := map[string]any{}
		for _, item := range n.Items {
			entries[item.Key.Value] = item.Plain()
		}
		return entries
	default:
		return n.plain
	}
}
