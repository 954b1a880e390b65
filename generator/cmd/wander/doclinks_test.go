package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

var notInAnchor = regexp.MustCompile(`[^\pL\d_ -]`)

// outline returns a page's links within the checkout, and its headings' anchors as GitHub makes them.
func outline(t *testing.T, page string) (links []string, anchors map[string]bool) {
	source, err := os.ReadFile(page)
	must(t, err)
	anchors = map[string]bool{}
	_ = ast.Walk(goldmark.DefaultParser().Parse(text.NewReader(source)), func(n ast.Node, entering bool) (ast.WalkStatus, error) { // no step fails
		switch n := n.(type) {
		case *ast.Link:
			if entering && !strings.Contains(string(n.Destination), ":") {
				links = append(links, string(n.Destination))
			}
		case *ast.Heading:
			words := notInAnchor.ReplaceAllString(strings.ToLower(string(n.Lines().Value(source))), "")
			anchors[strings.ReplaceAll(words, " ", "-")] = true
		}
		return ast.WalkContinue, nil
	})
	return links, anchors
}

func TestTheDocsLinks(t *testing.T) {
	pages, err := filepath.Glob(filepath.Join(checkout, "docs", "*.md"))
	must(t, err)
	for _, page := range append(pages, filepath.Join(checkout, "README.md")) {
		links, _ := outline(t, page)
		for _, link := range links {
			file, anchor, _ := strings.Cut(link, "#")
			target := page
			if file != "" {
				target = filepath.Join(filepath.Dir(page), file)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which is not there", filepath.Base(page), link)
			} else if anchor != "" {
				if _, anchors := outline(t, target); !anchors[anchor] {
					t.Errorf("%s links to %s, which has no such heading", filepath.Base(page), link)
				}
			}
		}
	}
}
