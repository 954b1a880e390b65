package shortcode

import (
	"regexp"

	"github.com/wander/wander/generator/internal/argument"
)

var _ = define("when", builtin{argument.Takes("of", ""), neededBody, when})

// indented matches a body that Markdown would take for code, were it not lined up with its tag.
var indented = regexp.MustCompile(`^[ \t]*\n\s*?( {4}|\t)`)

// when shows its body if a claim holds. The body is part of the text around it: words
// in a sentence, rows in a table, or whole paragraphs.
func when(u *use) {
	shown := recall(u, func(u *use) bool { return u.verdictOn(u.Arg("of")) })
	if shown && len(u.body) > 0 && indented.MatchString(u.body[0].text) && u.Before() == "" {
		u.doc.Block(u.Pos, u.writeBody, func(body string) (string, error) { return body, nil })
		return
	}
	if u.doc.Nothing(); shown {
		u.write(u.doc, u.body, u.parent)
		u.doc.Nothing()
	}
}
