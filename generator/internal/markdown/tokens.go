package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// A tokenLine is a line that holds only a block, or its start or end.
type tokenLine struct {
	ast.BaseBlock
	id int
}

var kindToken = ast.NewNodeKind("Token")

func (*tokenLine) Kind() ast.NodeKind { return kindToken }

func (n *tokenLine) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

// tokenParser ends a paragraph at such a line, however far it is indented.
type tokenParser struct{}

func (tokenParser) Trigger() []byte { return []byte{marker[0]} }

func (tokenParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	id, s := loneToken(reader, pc)
	if !s.isBlock() {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return &tokenLine{id: id}, parser.NoChildren
}

func (tokenParser) Continue(ast.Node, text.Reader, parser.Context) parser.State { return parser.Close }
func (tokenParser) Close(ast.Node, text.Reader, parser.Context)                 {}
func (tokenParser) CanInterruptParagraph() bool                                 { return true }
func (tokenParser) CanAcceptIndentedLine() bool                                 { return true }

// loneToken returns the token that has the current line to itself, or a word's empty slot.
func loneToken(reader text.Reader, pc parser.Context) (int, slot) {
	line, _ := reader.PeekLine()
	if line = bytes.TrimSpace(line); len(line) == len(marker)+idDigits {
		p := treeOf(pc)
		if _, id, _, found := p.cutToken(string(line)); found {
			return id, p.slots[id]
		}
	}
	return 0, slot{}
}

// htmlParser ends raw HTML where a block's body starts or ends, as an empty line would.
type htmlParser struct{ parser.BlockParser }

func (p htmlParser) Continue(n ast.Node, reader text.Reader, pc parser.Context) parser.State {
	endsAtEmptyLine := n.(*ast.HTMLBlock).HTMLBlockType >= ast.HTMLBlockType6
	if _, s := loneToken(reader, pc); endsAtEmptyLine && (s.kind == openSlot || s.kind == closeSlot) {
		return parser.Close
	}
	return p.BlockParser.Continue(n, reader, pc)
}

// pairTokens makes each block's end a sibling of its start, and cuts each question into its parts.
func (t tree) pairTokens(root ast.Node) {
	lines := map[int]*tokenLine{}
	var order []*tokenLine
	for _, n := range descendants(root) {
		if line, ok := n.(*tokenLine); ok {
			lines[line.id], order = line, append(order, line)
		}
	}
	for _, end := range order {
		start := lines[end.id-1]
		if t.slots[end.id].kind != closeSlot || start == nil {
			continue // the start is in raw HTML or code, where fill and words meet it
		}
		// An end that was indented too far has landed in the body's last list or quote.
		var last ast.Node = end
		for last.Parent() != nil && last.Parent() != start.Parent() && last.NextSibling() == nil {
			last = last.Parent()
		}
		if last.Parent() != start.Parent() {
			t.unbalanced(t.slots[end.id])
			continue
		}
		if last != end {
			last.Parent().InsertAfter(last.Parent(), last, end)
		}
		if s := t.slots[start.id]; s.question != nil {
			t.question(s, start, end)
		}
	}
}

// siblings returns the nodes from first on that no block among them encloses.
func (t tree) siblings(first, end ast.Node) []ast.Node {
	var nodes []ast.Node
	depth := 0
	for n := first; n != nil && n != end; n = n.NextSibling() {
		if line, ok := n.(*tokenLine); ok && t.slots[line.id].kind == openSlot {
			depth++
		} else if ok && t.slots[line.id].kind == closeSlot {
			depth--
		} else if depth == 0 {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// split puts a cut before n.
func (t tree) split(n ast.Node) {
	n.Parent().InsertBefore(n.Parent(), n, newRaw(t.add(slot{kind: splitSlot})))
}

// cutSheets passes over the enclosed headings, since a sheet must not end inside the author's own element.
func (t tree) cutSheets(root ast.Node, enclosed map[ast.Node]bool) {
	for _, n := range t.siblings(root.FirstChild(), nil) {
		if heading, ok := n.(*ast.Heading); ok && heading.Level == 2 && !enclosed[n] {
			t.split(n)
		}
	}
}
