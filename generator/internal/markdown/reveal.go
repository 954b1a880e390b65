package markdown

import (
	"strconv"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
)

// conceal notes that a node shows only once the question that ends at end is answered.
func (t tree) conceal(n, end ast.Node) {
	for _, part := range descendants(n) {
		if kind := part.Kind(); (kind == ast.KindHeading || kind == east.KindFootnoteLink) && t.concealed[part] == nil {
			t.concealed[part] = end
		}
	}
}

// concealReveal does so for all that follows a question's choices.
func (t tree) concealReveal(choices, end ast.Node) {
	for n := choices.NextSibling(); n != nil && n != end; n = n.NextSibling() {
		t.conceal(n, end)
	}
}

// moveFootnotes puts a footnote that only one reveal refers to at the end of that
// reveal. At the foot of the page it could give the answer away.
func (t tree) moveFootnotes(nodes []ast.Node) {
	if len(t.concealed) == 0 {
		return
	}
	homes := map[int]ast.Node{} // by the footnote's number; nil is the page
	var notes []*east.Footnote
	for _, n := range nodes {
		switch n := n.(type) {
		case *east.Footnote:
			notes = append(notes, n)
		case *east.FootnoteLink:
			if home, met := homes[n.Index]; met && home != t.concealed[n] {
				homes[n.Index] = nil
			} else {
				homes[n.Index] = t.concealed[n]
			}
		}
	}
	moved := false
	for _, note := range notes {
		foot, end := note.Parent(), homes[note.Index]
		if moved = moved || end != nil; moved {
			note.SetAttributeString("value", []byte(strconv.Itoa(note.Index)))
		}
		if end == nil {
			continue
		}
		if end.PreviousSibling().Kind() != east.KindFootnoteList {
			end.Parent().InsertBefore(end.Parent(), end, east.NewFootnoteList())
		}
		if end.PreviousSibling().AppendChild(end.PreviousSibling(), note); !foot.HasChildren() {
			remove(foot)
		}
	}
}
