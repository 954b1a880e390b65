package markdown

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html"

	"github.com/wander/wander/generator/internal/diag"
)

// swallowing is the elements that, left open, hide the rest of a page or show it as their own text.
var swallowing = strings.Fields("script style textarea title iframe xmp plaintext noembed noframes noscript template pre select object video audio canvas dialog details svg math")

// readHTML reads the author's own HTML, refuses what is never closed, and notes the addresses in it.
func (t tree) readHTML(nodes []ast.Node) {
	var markup mapped
	for _, n := range nodes {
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
	}
	open, last := map[string][]int{}, ""
	for tokens, at := html.NewTokenizer(bytes.NewReader(markup.source)), 0; at < len(markup.source) && !t.enough(); {
		kind := tokens.Next()
		token := markup.slice(at, at+len(tokens.Raw()))
		name, _ := tokens.TagName()
		switch raw := token.source; {
		case kind == html.ErrorToken:
			t.fail(t.place(markup, at).Errorf("this tag never ends, and would hide the rest of the page").Try("close its quotes, and end it with >"))
			return
		case kind == html.CommentToken && bytes.HasPrefix(raw, []byte("<!--")) && (!bytes.HasSuffix(raw, []byte("-->")) || bytes.Contains(raw[1:], []byte("<!--"))):
			t.unclosedComment(t.place(token, 0))
		case kind == html.TextToken && last != "script" && len(open[last]) > 0 && bytes.Contains(raw, []byte("<"+last)):
			open[last] = append(open[last], open[last][0]) // the next closing tag is a later element's
		case kind == html.EndTagToken && len(open[string(name)]) > 0:
			open[string(name)] = open[string(name)][:len(open[string(name)])-1]
		case kind == html.StartTagToken, kind == html.SelfClosingTagToken && string(name) != "svg" && string(name) != "math":
			if slices.Contains(swallowing, string(name)) {
				open[string(name)] = append(open[string(name)], at)
			}
		}
		if kind == html.StartTagToken || kind == html.SelfClosingTagToken || kind == html.TextToken && last == "style" {
			t.tags = append(t.tags, token)
		}
		last, at = string(name), at+len(token.source)
	}
	for name, starts := range open {
		if len(starts) > 0 {
			t.fail(t.place(markup, starts[0]).Errorf("this <%s> is never closed, and would swallow the rest of the page", name).
				Try("close it with </%s>, which /> does not do; to print it as typed, put it between backticks", name))
		}
	}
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

// destination returns the offset of a link's address, which goldmark gives as a slice of the source.
func (t tree) destination(link ast.Node, address []byte) int {
	if at := cap(t.source) - cap(address); len(address) > 0 && at >= 0 && at < len(t.source) && &t.source[at] == &address[0] {
		return at
	}
	return link.Pos()
}

func (t tree) noteLink(link ast.Node, address []byte) {
	t.links = append(t.links, diag.Text{Pos: t.at(t.destination(link, address)), Value: string(address)})
}

var addressInTag = regexp.MustCompile(`(?i)(?:href|src|poster|data)\s*=\s*(?:"([^"]*)|'([^']*)|([^\s>]+))|url\(["']?([^"')]*)|(?:srcset\s*=\s*["']|,)\s*([^\s"',]+)`)

// places returns the function that finds where an address of the finished HTML was typed.
// Its work is put off until a link is broken.
func (p *state) places() func(address string) []diag.Pos {
	typed := sync.OnceValue(func() map[string][]diag.Pos {
		typed := map[string][]diag.Pos{}
		note := func(address string, at diag.Pos) {
			address = p.words(address, "a link")
			typed[address] = append(typed[address], at)
		}
		for _, link := range p.links {
			note(string(util.URLEscape([]byte(link.Value), true)), link.Pos)
		}
		for _, tag := range p.tags {
			for _, m := range addressInTag.FindAllSubmatchIndex(tag.source, -1) {
				group := 2 + slices.IndexFunc(m[2:], func(at int) bool { return at >= 0 })
				note(html.UnescapeString(string(tag.source[m[group]:m[group+1]])), p.place(tag, m[group]))
			}
		}
		return typed
	})
	return func(address string) []diag.Pos {
		if all := typed()[address]; all != nil {
			return all
		}
		for _, s := range p.slots { // a template made it
			if s.at.File != nil && strings.Contains(s.text, `"`+html.EscapeString(address)+`"`) {
				return []diag.Pos{s.at}
			}
		}
		return nil
	}
}
