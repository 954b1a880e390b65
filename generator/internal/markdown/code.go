package markdown

import (
	"bytes"
	"html"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/yuin/goldmark/ast"
)

func (t tree) fence(n *ast.FencedCodeBlock) {
	known := len(t.mistakes)
	switch language := t.words(string(n.Language(t.source)), inCode); {
	case language == "math": // as on GitHub
		f := formula{display: true}
		for _, line := range n.Lines().Sliced(0, n.Lines().Len()) {
			f.tex.append(t.slice(line.Start, line.Stop))
		}
		t.maths(n, f)
	case strings.HasPrefix(language, "{"):
		t.refuseChunk(n.Info.Segment)
	default:
		t.code(n, language)
	}
	if lines := n.Lines(); len(t.mistakes) == known && lines.Len() > 0 && len(bytes.TrimSpace(t.source[lines.At(lines.Len()-1).Stop:])) == 0 {
		t.fail(t.at(n.Pos()).Errorf("this code is never closed, and would swallow the rest of the page").Try("end it with a line of the same marks as open it"))
	}
}

// codeSpan fills in a span of code now, since its digits stay plain.
func (t tree) codeSpan(n *ast.CodeSpan) {
	var typed string
	for part := n.FirstChild(); part != nil; part = part.NextSibling() {
		if words, ok := part.(*ast.Text); ok {
			typed += string(words.Value(t.source))
		}
	}
	code := t.words(typed, inCode)
	if inlineCode.MatchString(code) {
		t.fail(t.at(n.Pos()).Errorf("this is inline code of R Markdown's or Quarto's, which wander does not run").
			Try("%s\nto show it as code, write it between <code> and </code>", useValue))
	}
	if code != typed && n.Parent().Kind() != ast.KindImage {
		replace(n, "<code>"+html.EscapeString(strings.ReplaceAll(code, "\n", " "))+"</code>")
	}
}

func (t tree) code(n ast.Node, language string) {
	code := t.words(string(n.Lines().Value(t.source)), inCode)
	marked, class := html.EscapeString(code), ""
	if language != "" {
		var err error
		if marked, err = t.Highlight(language, code); err != nil {
			t.fail(t.at(n.Pos()).Errorf("cannot highlight this code: %v", err).Try("remove the language's name"))
		}
		class = ` class="language-` + html.EscapeString(language) + `"`
	}
	replace(n, `<div class="code"><pre tabindex="0"><code`+class+">"+marked+"</code></pre></div>\n")
}

// stan is a lexer that Chroma lacks.
var stan chroma.Lexer = chroma.MustNewLexer(&chroma.Config{Name: "Stan"}, func() chroma.Rules {
	keywords := strings.Fields(`functions data transformed parameters model generated quantities target return if else for in while
		int real complex vector row_vector matrix array tuple void simplex ordered positive_ordered unit_vector cov_matrix corr_matrix
		cholesky_factor_cov cholesky_factor_corr lower upper offset multiplier`)
	return chroma.Rules{"root": {
		{Pattern: `//.*|/\*[\s\S]*?(\*/|\z)`, Type: chroma.Comment},
		{Pattern: `"[^"\n]*"`, Type: chroma.LiteralString},
		{Pattern: chroma.Words(``, `\b`, keywords...), Type: chroma.Keyword},
		{Pattern: `[A-Za-z]\w*(?=\()`, Type: chroma.NameFunction},
		{Pattern: `[A-Za-z]\w*`, Type: chroma.Name},
		{Pattern: `(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`, Type: chroma.LiteralNumber},
		{Pattern: `[\s\S]`, Type: chroma.Text},
	}}
})

// Highlight marks up code with the few classes that a theme colours: k for a
// keyword, s a string, n a number, c a comment, f a function or a key.
func Highlight(language, code string) (string, error) {
	lexer := stan
	if !strings.EqualFold(language, "stan") {
		lexer = lexers.Get(language)
	}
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
