package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
)

// freeBlocks takes the blocks that share a line with words out of their paragraphs.
func (t tree) freeBlocks(root ast.Node) {
	for _, n := range descendants(root) {
		switch n := n.(type) {
		case *ast.Text:
			inside := n.Parent()
			if id, _, found := t.firstBlock(n.Segment); found && inside.Type() == ast.TypeInline && inside.Kind() != ast.KindCodeSpan {
				t.misplaced(t.slots[id], "a link, an image or emphasis")
			}
		case *ast.Paragraph:
			_, isChoice := n.FirstChild().(*east.TaskCheckBox)
			if !isChoice && bytes.Contains(n.Lines().Value(t.source), []byte(marker)) {
				t.cutParagraph(n)
			}
		}
	}
}

// firstBlock finds the first token of a block in a stretch of the source.
func (t tree) firstBlock(in text.Segment) (id, start int, found bool) {
	for start = in.Start; ; start += len(marker) {
		at := bytes.Index(t.source[start:in.Stop], []byte(marker))
		if start += at; at < 0 {
			return 0, 0, false
		}
		if _, id, _, found = t.cutToken(string(t.source[start:min(start+len(marker)+idDigits, in.Stop)])); found && t.slots[id].isBlock() {
			return id, start, true
		}
	}
}

// cutParagraph replaces a paragraph by its blocks and the paragraphs between them.
func (t tree) cutParagraph(whole *ast.Paragraph) {
	parent := whole.Parent()
	var part *ast.Paragraph
	keep := func(n ast.Node) {
		if words, ok := n.(*ast.Text); ok && part == nil {
			if words.Segment = words.Segment.TrimLeftSpace(t.source); words.Segment.IsEmpty() {
				whole.RemoveChild(whole, n)
				return
			}
		}
		if part == nil {
			part = ast.NewParagraph()
			part.SetLines(whole.Lines())
			parent.InsertBefore(parent, whole, part)
		}
		part.AppendChild(part, n)
	}
	for whole.HasChildren() {
		if words, ok := whole.FirstChild().(*ast.Text); ok {
			if id, start, found := t.firstBlock(words.Segment); found {
				before := words.Segment.WithStop(start)
				keep(ast.NewTextSegment(before.TrimRightSpace(t.source)))
				parent.InsertBefore(parent, whole, &tokenLine{id: id})
				part, words.Segment = nil, words.Segment.WithStart(start+len(marker)+idDigits)
				continue
			}
		}
		keep(whole.FirstChild())
	}
	remove(whole)
}
