package markdown

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"golang.org/x/net/html"

	"github.com/wander/wander/generator/internal/diag"
)

var (
	// endless is the elements that have no end tag, or need none.
	endless = strings.Fields(`area base br col embed hr img input link meta param source track wbr
		html head body p li dt dd rt rp optgroup option colgroup caption thead tbody tfoot tr td th`)
	// literal is the elements whose text is never maths.
	literal = strings.Fields("script style textarea title pre code kbd samp select svg math")
	// entities has the same length on both sides, so that TeX keeps its places.
	entities = strings.NewReplacer("&lt;", `\lt `, "&gt;", `\gt `, "&amp;", "&    ")
)

// typedHTML returns the HTML that a node is, if it is any.
func (t tree) typedHTML(n ast.Node) (markup mapped) {
	var lines []text.Segment
	switch n := n.(type) {
	case *ast.RawHTML:
		lines = n.Segments.Sliced(0, n.Segments.Len())
	case *ast.HTMLBlock:
		if lines = n.Lines().Sliced(0, n.Lines().Len()); n.HasClosure() {
			lines = append(slices.Clip(lines), n.ClosureLine)
		}
	}
	for _, line := range lines {
		markup.append(t.slice(line.Start, line.Stop))
	}
	return markup
}

// readHTML reads the author's own HTML, refuses tags that do not pair up, and notes the
// addresses in it. It returns the headings that stand inside one of its elements.
func (t tree) readHTML(nodes []ast.Node) (enclosed map[ast.Node]bool) {
	var markup mapped
	headings := map[int][]ast.Node{} // by how much HTML precedes them
	for _, n := range nodes {
		if markup.append(t.typedHTML(n)); n.Kind() == ast.KindHeading {
			headings[len(markup.source)] = append(headings[len(markup.source)], n)
		}
	}
	enclosed = map[ast.Node]bool{}
	open, depth, last := map[string][]int{}, 0, ""
	for tokens, at := html.NewTokenizer(bytes.NewReader(markup.source)), 0; at < len(markup.source) && !t.enough(); {
		kind := tokens.Next()
		token := markup.slice(at, at+len(tokens.Raw()))
		tag, _ := tokens.TagName()
		name := string(tag)
		for i := range token.source {
			for _, heading := range headings[at+i] {
				enclosed[heading] = depth > 0
			}
		}
		isXML := name == "svg" || name == "math" || len(open["svg"])+len(open["math"]) > 0
		switch raw := token.source; {
		case kind == html.ErrorToken:
			t.fail(t.place(markup, at).Errorf("this tag never ends, and would hide the rest of the page").Try("close its quotes, and end it with >"))
			return enclosed
		case kind == html.CommentToken && bytes.HasPrefix(raw, []byte("<!--")) && (!bytes.HasSuffix(raw, []byte("-->")) || bytes.Contains(raw[1:], []byte("<!--"))):
			t.unclosedComment(t.place(token, 0))
		case kind == html.TextToken && last != "script" && len(open[last]) > 0 && bytes.Contains(raw, []byte("<"+last)):
			open[last] = append(open[last], open[last][0]) // the next closing tag is a later element's
		case slices.Contains(endless, name):
		case kind == html.EndTagToken && len(open[name]) == 0:
			t.fail(t.place(token, 0).Errorf("this </%s> closes nothing that the page has opened", name).Try("remove it, or put <%s> where it should start", name))
		case kind == html.EndTagToken:
			open[name], depth = open[name][:len(open[name])-1], depth-1
		case kind == html.StartTagToken, kind == html.SelfClosingTagToken && !isXML:
			open[name], depth = append(open[name], at), depth+1
		}
		if kind == html.StartTagToken || kind == html.SelfClosingTagToken || kind == html.TextToken && last == "style" {
			t.tags = append(t.tags, token)
		}
		last, at = name, at+len(token.source)
	}
	for name, starts := range open {
		if len(starts) > 0 {
			t.fail(t.place(markup, starts[0]).Errorf("this <%s> is never closed, and would swallow the rest of the page", name).
				Try("close it with </%s>, which /> does not do; if it is no tag, write &lt; for its <", name))
		}
	}
	return enclosed
}

// rewriteHTML leaves out the author's comments, and typesets the formulas in words such as a <summary>'s or a <td>'s.
func (t tree) rewriteHTML(block ast.Node) {
	markup := t.typedHTML(block)
	if !bytes.ContainsAny(markup.source, `$\!`) {
		return
	}
	put := func(n ast.Node) { block.Parent().InsertBefore(block.Parent(), block, n) }
	putWords := func(words []byte) { put(newRaw(strings.ReplaceAll(string(words), `\$`, "$"))) }
	for tokens, within := html.NewTokenizer(bytes.NewReader(markup.source)), 0; tokens.Next() != html.ErrorToken; {
		raw := markup.slice(0, len(tokens.Raw()))
		markup = markup.after(len(raw.source))
		switch token := tokens.Token(); {
		case token.Type == html.CommentToken && bytes.HasPrefix(raw.source, []byte("<!--")):
			continue
		case token.Type == html.StartTagToken && slices.Contains(literal, token.Data):
			within++
		case token.Type == html.EndTagToken && slices.Contains(literal, token.Data):
			within--
		case token.Type == html.TextToken && within <= 0:
			written := 0
			for span, f := range t.formulas(raw) {
				copy(f.tex.source, entities.Replace(string(f.tex.source)))
				putWords(raw.source[written:span.Start])
				put(f)
				t.maths(f, f.formula)
				written = span.Stop
			}
			putWords(raw.source[written:])
			continue
		}
		put(newRaw(string(raw.source)))
	}
	replace(block, string(markup.source)) // a tag that goes on past an empty line
}

func (p *state) unclosedComment(at diag.Pos) {
	p.fail(at.Errorf("this comment is never closed").Try("end it with -->; a comment that holds an empty line must start its own line"))
}

// commentParser meets a <!-- that goldmark did not take for a comment, and would publish.
type commentParser struct{}

func (commentParser) Trigger() []byte { return []byte("<") }

func (commentParser) Parse(_ ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	if line, segment := reader.PeekLine(); bytes.HasPrefix(line, []byte("<!--")) {
		treeOf(pc).unclosedComment(treeOf(pc).at(segment.Start))
	}
	return nil
}
