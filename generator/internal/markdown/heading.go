package markdown

import (
	"bytes"
	"cmp"
	"strconv"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/wander/wander/generator/internal/content"
)

// A Heading is an entry of a page's contents list.
type Heading struct {
	Level    int
	ID, Text string
	// Class is what the author gave it with {.name}.
	Class string
}

// heading gives a heading an id. goldmark's own would drop every letter that is
// not ASCII, and would be made of tokens.
func (t tree) heading(n *ast.Heading) {
	attribute := func(name string) string {
		value, _ := n.AttributeString(name)
		text, _ := value.([]byte)
		return t.words(string(text), "a heading")
	}
	for _, a := range n.Attributes() {
		if !html.GlobalAttributeFilter.Contains(a.Name) && !bytes.HasPrefix(a.Name, []byte("data-")) && !bytes.HasPrefix(a.Name, []byte("aria-")) {
			t.fail(t.at(n.Pos()).Errorf("the braces at this heading's end would be left out, as if they gave it an attribute").Try(`put \ before each brace`))
		}
	}
	text := t.words(PlainText(t.render(n)), "a heading")
	stem := cmp.Or(attribute("id"), content.Slug(text), "section")
	if t.ids[stem] > 0 && attribute("id") != "" {
		t.fail(t.at(n.Pos()).Errorf("an earlier heading has the id %q, so links to this one would lead there", stem).Try("give one of them another {#id}"))
	}
	id := stem
	for t.ids[id] > 0 {
		id = stem + "-" + strconv.Itoa(t.ids[stem])
		t.ids[stem]++
	}
	t.ids[id] = 1
	n.SetAttributeString("id", []byte(id))
	if t.concealed[n] == nil {
		t.headings = append(t.headings, Heading{n.Level, id, text, attribute("class")})
	}
}
