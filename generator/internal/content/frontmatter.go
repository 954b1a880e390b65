package content

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/gohugoio/hugo/parser/pageparser"

	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/yamltree"
)

var (
	// opener leaves out a page that opens with {{<, which Hugo's lexer would take for JSON.
	opener = regexp.MustCompile(`^\s*(---|\+\+\+|\{)(?:[^{%]|$)`)
	// strayKey finds what was meant as front matter: among the first lines, before any heading or code.
	strayKey = regexp.MustCompile("(?i)^(?:(?:[^#`~\n].*|#\\+.*)?\n){0,12}?(?:#\\+|[ \t]{0,3}\"?)(draft\"? *[:=] *(?:true|yes)\\b|status: *draft\\b)")
	jsonKey  = regexp.MustCompile(`^\{\s*(?:["'“}]|\w+ *:|//)`)
)

// frontMatter reads the YAML, TOML or JSON at the top of a page, and returns the Markdown under it.
func frontMatter(file *diag.File) (front yamltree.Node, body diag.Text, err error) {
	between := func(start, end int) diag.Text { return diag.Text{Pos: file.At(start), Value: file.Text[start:end]} }
	m := opener.FindStringSubmatchIndex(file.Text)
	if m == nil || file.Text[m[2]] == '{' && !jsonKey.MatchString(file.Text[m[2]:]) {
		if m := strayKey.FindStringSubmatchIndex(file.Text[:min(len(file.Text), 4096)]); m != nil {
			err = file.At(m[2]).Errorf("this is not in front matter, so the draft would be published").
				Try("make --- the file's first line, write draft: true, and end the front matter with another ---")
		}
		return front, between(0, len(file.Text)), err
	}
	text, start, mark := []byte(file.Text[m[2]:]), m[2], file.Text[m[2]:m[3]]
	if at := bytes.Index(text, []byte("\n"+mark)); at >= 0 && mark != "{" {
		text = text[:at+1+len(mark)] // the lexer would go on through the whole page
	}
	items, err := pageparser.ParseBytes(text, pageparser.Config{NoSummaryDivider: true})
	if err != nil || len(items) == 0 || !items[0].IsFrontMatter() {
		return front, between(0, 0), file.At(start).Errorf("the front matter that starts here never ends").Try("end it with a line of %s", strings.Replace(mark, "{", "}", 1))
	}
	end := start + items[0].Pos() + len(items[0].Val(text))
	if mark == "{" {
		front, err = yamltree.ParseJSON(between(start, end))
		return front, between(end, len(file.Text)), err
	}
	// The lexer stops at three dashes, and people type more.
	pastMark := func(offset int) int { return len(file.Text) - len(strings.TrimLeft(file.Text[offset:], mark)) }
	if mark == "+++" {
		front, err = yamltree.ParseTOML(between(pastMark(start), end))
	} else {
		front, err = yamltree.Parse(between(pastMark(start), end))
	}
	return front, between(pastMark(end), len(file.Text)), err
}
