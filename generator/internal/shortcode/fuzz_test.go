package shortcode

import (
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/cache"
	"github.com/wander/wander/generator/internal/content"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/links"
	"github.com/wander/wander/generator/internal/markdown"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/generator/internal/source"
	"github.com/wander/wander/generator/internal/theme"
)

// FuzzPage reads front matter, shortcodes and Markdown. No chain runs, so no figure
// is drawn: "box" stands in for one. Every mistake must have a place, and a page
// without mistakes must hold no token.
func FuzzPage(f *testing.F) {
	cases, err := txtar.ParseFile("../../cmd/wander/testdata/writing.txtar")
	must(f, err)
	for _, c := range cases.Files {
		if page, _, ok := strings.Cut(string(c.Data), "=>\n"); ok {
			f.Add(strings.NewReplacer(`trace "walk.p"`, "box", "/trace", "/box").Replace(page))
		}
	}
	f.Add("---\nmodels: {m: {data: {a: [1, 2]}, code: \"x ~ flat()\", show: {a: {format: '0'}}}}\nchains: {c: {like: d}}\ntags: [a]\nlet: {b: 1}\n---\n{{< table m />}}")
	f.Add("{{% wrap %}}\n# {{< value 1 >}}\n{{< box >}}\n{{% /wrap %}} {{< wrap >}}{{< box >}}\na\n{{< /box >}}{{< /wrap >}}")
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		f.Add(jumble(random, 3))
	}
	builtins["box"] = builtin{body: captionBody, expand: tabular(func(*use) grid { return grid{} })}

	dir := f.TempDir()
	wrap := filepath.Join(dir, "themes/notebook/layouts/_shortcodes/wrap.html")
	must(f, errors.Join(os.MkdirAll(filepath.Dir(wrap), 0o755), os.WriteFile(wrap, []byte("<div>{{ .Inner }}</div>"), 0o644)))
	folder, err := source.Open(dir)
	must(f, err)
	f.Cleanup(func() { must(f, folder.Close()) })
	store := cache.Open(f.TempDir())
	look, err := theme.Load(f.Context(), folder, &content.Site{Language: "en"}, nil, store.Memo("theme"), io.Discard)
	must(f, err)
	helpers := markdown.Helpers{
		Locale:    look.Locale,
		MathML:    func(tex string, _ bool) (string, error) { return tex, nil },
		Highlight: func(language, code string) (string, error) { return language + code, nil },
	}
	probe := markdown.New(diag.Pos{}, helpers)
	probe.Word("")
	token := regexp.MustCompile(probe.String()[:12])

	f.Fuzz(func(t *testing.T, text string) {
		must(t, os.WriteFile(filepath.Join(dir, "a.md"), []byte(text), 0o644))
		p, readErr := content.ReadPage(folder, "a.md")
		p.Chains = nil
		doc := markdown.New(p.Body.Pos, helpers)
		numbers := results.NewShared(store, []*content.Page{p}, nil).Open(t.Context(), p)
		_, expandErr := Expand(t.Context(), Env{Page: p, Results: numbers, Memo: store.Memo("page"), Theme: look, Link: func(markup string, _ links.Places) (string, error) { return markup, nil }}, doc)
		page, renderErr := doc.Render()

		err := errors.Join(readErr, expandErr, renderErr)
		for _, e := range fault.Split(err) {
			if _, placed := errors.AsType[*diag.Mistake](e); !placed {
				t.Errorf("a mistake with no place: %v", e)
			}
		}
		shown := strings.Join(page.Sheets, "")
		for _, h := range page.Headings {
			shown += h.ID + h.Text + h.Class
		}
		if err != nil {
			shown = diag.Report(err)
		}
		if token.MatchString(shown) {
			t.Errorf("a token shows:\n%s", shown)
		}
	})
}

// jumble nests shortcodes in Markdown at random, which changes of single bytes seldom do.
func jumble(random *rand.Rand, depth int) string {
	pieces := []string{
		"\n", "\n", "\n\n", " ", "  ", "    ", "\t", "a", "> ", "- ", "1. ", "\n- [x] a", "\n- [ ] ", "## ", " {#", "}", "|", "\n|-|\n", "*", "`", "\n```", "[", "](b)", "![",
		"[^1]", "\n[^1]: ", "[!TIP]", `\(`, `\)`, "$$", "$", `\begin{align}`, `\end{align}`, `\label{a}`, `\eqref{a}`, `\def\a{`, "[](#a)", "<style>", ":::", "<div>", "</div>", "<!--", "-->", "\n---", `{{< value 1 >}}`, `{{< check "1 < 2" >}}`, "{{< box />}}",
	}
	pairs := [][2]string{
		{"{{< box >}}", "{{< /box >}}"}, {"{{< wrap >}}", "{{< /wrap >}}"}, {"{{% wrap %}}", "{{% /wrap %}}"},
		{"{{< ask >}}\n- [x] a\n- [ ] b", "{{< /ask >}}"}, {"{{< tabs >}}{{< tab a >}}", "{{< /tab >}}{{< /tabs >}}"},
	}
	var b strings.Builder
	for range random.IntN(4 * (depth + 1)) {
		if pair := pairs[random.IntN(len(pairs))]; depth > 0 && random.IntN(6) == 0 {
			b.WriteString(pair[0] + jumble(random, depth-1) + pair[1])
		} else {
			b.WriteString(pieces[random.IntN(len(pieces))])
		}
	}
	return b.String()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
