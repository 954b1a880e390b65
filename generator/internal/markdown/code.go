package markdown

import (
	"html"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/yuin/goldmark/ast"
)

func (t tree) code(n ast.Node, language string) {
	code := t.words(string(n.Lines().Value(t.source)), "code")
	marked, class := html.EscapeString(code), ""
	if language != "" {
		var err error
		if marked, err = t.Highlight(language, code); err != nil {
			t.fail(t.finder.Next(language).Errorf("cannot highlight this code: %v", err).Try("remove the language's name"))
		}
		class = ` class="language-` + html.EscapeString(language) + `"`
	}
	replace(n, `<div class="code"><pre tabindex="0"><code`+class+">"+marked+"</code></pre></div>\n")
}

// Highlight marks up code with the few classes that a theme colours: k for a
// keyword, s a string, n a number, c a comment, f a function or a key.
func Highlight(language, code string) (string, error) {
	lexer := lexers.Get(language)
	if lexer == nil {
		return html.EscapeString(code), nil
	}
	tokens, err := chroma.Coalesce(lexer).Tokenise(nil, code)
	if err != nil {
		return "", err
	}
	var b strings.Builder
	for _, token := range tokens.Tokens() {
		if class := classOf(token.Type); class != "" {
			b.WriteString(`<span class="` + class + `">` + html.EscapeString(token.Value) + "</span>")
		} else {
			b.WriteString(html.EscapeString(token.Value))
		}
	}
	return b.String(), nil
}

func classOf(t chroma.TokenType) string {
	switch {
	case t.InCategory(chroma.Keyword), t == chroma.OperatorWord:
		return "k"
	case t.InSubCategory(chroma.LiteralString):
		return "s"
	case t.InSubCategory(chroma.LiteralNumber):
		return "n"
	case t.InCategory(chroma.Comment):
		return "c"
	case t == chroma.NameFunction, t == chroma.NameBuiltin, t == chroma.NameTag:
		return "f"
	}
	return ""
}
