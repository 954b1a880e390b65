package markdown

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html"

	"github.com/wander/wander/generator/internal/diag"
)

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
