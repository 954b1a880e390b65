package markdown

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/internal/long"
)

// TestJumbledMarkup checks that any mix of marks gives located mistakes, or HTML with no
// token in it whose links are each traced to the very bytes that were typed.
func TestJumbledMarkup(t *testing.T) {
	pieces := []string{
		"\n", "\n", "\n\n", " ", "    ", "\t", "a", "5", "é", "> ", "\n- ", "\n- [x] a\n", "## ", "|", "\n|-|-|\n", "*", "`", "\n```", "math", "{", "}", "&", "%", `\`, `\\`, "\n---\n",
		"$", "$", "$$", `\(`, `\)`, `\[`, `\]`, `\begin{align}`, `\end{align}`, `\label{a}`, `\eqref{a}`, `\def\a{`, "[](#a)", "[^1]", "\n[^1]: ", "![", "](b)",
		"[a](lost.md)", "[a](lost.md)", `<a href="lost.md">`, "<div>", "</div>", "\n<td>", "&lt;", "~", "\n[a]: ", "[one][a]", "<!--", "-->", "<style>", "</style>", ":::", "«1»", "«#a»", "«ask", "/ask»", "«box", "/box»",
	}
	random, pages := rand.New(rand.NewPCG(1, 2)), long.Or(3_000, 50_000)
	for range pages {
		var input string
		for range random.IntN(16) {
			input += pieces[random.IntN(len(pieces))]
		}
		page, err := render(t, input)
		for _, e := range fault.Split(err) {
			if m, placed := errors.AsType[*diag.Mistake](e); !placed || m.Remedy == "" {
				t.Fatalf("%q: %v has no place or no remedy", input, e)
			}
		}
		shown := strings.Join(page.Sheets, "")
		if err != nil {
			shown = diag.Report(err)
		}
		if strings.Contains(shown, marker) || strings.ContainsRune(shown, hiddenPipe) {
			t.Fatalf("%q gives %q", input, shown)
		}
		for _, at := range page.Places("lost.md") {
			if !strings.HasPrefix(input[at.Offset:], "lost.md") && !strings.HasPrefix(input[at.Offset:], "«") {
				t.Fatalf("%q: a link is placed at byte %d", input, at.Offset)
			}
		}
	}
}
