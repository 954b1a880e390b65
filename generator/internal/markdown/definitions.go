package markdown

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// definitionChecker refuses the footnotes and the [name]: lines that goldmark would drop.
type definitionChecker struct{}

func (definitionChecker) Transform(root *ast.Document, _ text.Reader, pc parser.Context) {
	t := treeOf(pc)
	if !bytes.Contains(t.source, []byte("]:")) {
		return
	}
	marks, typed := map[string]bool{}, sync.OnceValue(func() map[string]int { return countNames(t.cursor.File.Text) })
	for _, n := range descendants(root) {
		if t.enough() {
			return
		}
		switch n := n.(type) {
		case *east.Footnote:
			at, mark := t.at(n.Pos()), "[^"+t.words(string(n.Ref), "a footnote's mark")+"]"
			if marks[mark] {
				t.fail(at.Errorf("an earlier footnote is called %s, so this one would be left out", mark).Try("give it, and its mark, another name"))
			} else if n.Index < 0 && typed()[strings.ToLower(mark)] == 1 { // a mark may be in a "when" that does not hold
				t.fail(at.Errorf("nothing refers to this footnote, so it would be left out").Try("put %s where it belongs, or remove it", mark))
			}
			marks[mark] = true
		case *ast.LinkReferenceDefinition:
			at, name := t.at(n.Pos()), "["+t.words(string(n.Label), "a link")+"]"
			first, _ := pc.Reference(util.ToLinkReference(n.Label))
			switch {
			case string(n.Destination) == "#", len(n.Destination) == 0, name == "[//]": // ways to write a comment
			case !bytes.Equal(first.Destination(), n.Destination):
				t.fail(at.Errorf("an earlier line gives %s another address, so this one would be ignored", name).Try("give it, and its links, another name"))
			case !bytes.ContainsAny(n.Destination, "/.#:") && typed()[strings.ToLower(name)] == 1:
				t.fail(at.Errorf("this line would be left out, as the address of a link called %s", name).Try(`put \ before its [`))
			}
		}
	}
}

// countNames counts each [name] of a file, in lower case.
func countNames(file string) map[string]int {
	counts := map[string]int{}
	for rest := range strings.SplitSeq(strings.ToLower(file), "[") {
		if name, _, closed := strings.Cut(rest, "]"); closed {
			counts["["+name+"]"]++
		}
	}
	return counts
}

// byName matches a footnote's mark, or a link whose address is to be given elsewhere.
var byName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:\[(\^[\pL\d_-]+)\]|\[[^\[\],]*\pL{3}[^\[\],]*\]\[([\pL\d][^\[\]]*)\])(?:[^(\[]|$)`)
})

// undefinedParser meets those of them that nothing defines, which would be published as typed.
type undefinedParser struct{}

func (undefinedParser) Trigger() []byte { return []byte("[") }

func (undefinedParser) Parse(_ ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	line, segment := reader.PeekLine()
	m, t := byName().FindSubmatch(line[:min(len(line), longestMarkup)]), treeOf(pc)
	if m == nil || t.enough() {
		return nil
	}
	_, defined := pc.Reference(util.ToLinkReference(m[2]))
	if before := reader.PrecendingCharacter(); m[2] != nil && (defined || unicode.IsLetter(before) || before == ']') {
		return nil // or it indexes an array
	}
	at, name := t.at(segment.Start), "["+t.words(string(m[1])+string(m[2]), "a link")+"]"
	if strings.Contains(at.File.Text, "\n"+name+":") {
		t.fail(at.Errorf("%s is out of reach here", name).Try("move this out of its shortcode, or what defines it out of any"))
	} else {
		t.fail(at.Errorf("nothing defines %s, so this would be printed as typed", name).
			Try("add a line that starts with %s: and goes on with a footnote's text or a link's address\nto print it as typed, put it between backticks", name))
	}
	return nil
}
