package main

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
)

// numbered repeats a pattern, with 0, 1, 2 and so on for each @.
func numbered(pattern string, n int) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.ReplaceAll(pattern, "@", fmt.Sprint(i)))
	}
	return b.String()
}

func frontMatter(yaml string) string { return "---\n" + yaml + "\n---\n" }

func TestEachLimitRefusesWithAPlace(t *testing.T) {
	t.Parallel()
	installLibraries(t)
	repeat := strings.Repeat
	bomb := "params:\n  a0: &a0 [1]\n"
	for i := range 30 {
		bomb += fmt.Sprintf("  a%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d]\n", i+1, i)
	}
	for _, c := range []struct{ name, page, template, want string }{
		{name: "a large page", page: repeat("a", 4<<20+1), want: `a\.md: .* limit of 4 MB`},
		{name: "a long list", page: frontMatter("params: {a: [" + repeat("1, ", 200_001) + "]}"), want: `a\.md:2:\d+: .* 200000 values`},
		{name: "many keys", page: frontMatter("params:\n" + numbered("  k@: 1\n", 5000)), want: `a\.md:5002:\d+: .* 5000 keys`},
		{name: "deep YAML", page: frontMatter("params: " + repeat("[", 65)), want: `a\.md:2:73: .* 64 levels`},
		{name: "an alias bomb", page: frontMatter(bomb), want: `a\.md:\d+:\d+: .* 200000 values`},
		{name: "an alias of itself", page: frontMatter("params: &a {<<: *a}"), want: `a\.md:2:\d+: .* 64 levels`},
		{name: "deep quotes", page: "a\n\n" + repeat(">", 101), want: `a\.md:3:1: .* 100 levels`},
		{name: "deep lists", page: repeat("- ", 101) + "a", want: `a\.md:1:1: .* 100 levels`},
		{name: "deep shortcodes", page: repeat("{{< ask >}}", 51) + repeat("{{< /ask >}}", 51), want: `a\.md:1:1: .* 50 levels`},
		{name: "many arguments", page: "{{< value " + repeat("1 ", 101) + ">}}", want: `a\.md:1:1: .* 100 arguments`},
		{name: "open links", page: "a\n\n" + repeat("[a](", 10_000), want: `a\.md:3:1: .* 1000 marks`},
		{name: "open emphasis", page: repeat("*a_ ", 500_000), want: `a\.md:1:1: .* limit of \d+ marks`},
		{name: "open maths", page: repeat("\\( a\n", 100_000), want: `a\.md:1:1: .* limit of \d+ marks`},
		{name: "many footnotes", page: numbered("a[^@]\n\n[^@]: b\n\n", 5001), want: `a\.md:1:2: .* 10000 footnote marks`},
		{name: "a wide table", page: repeat("|a", 2000) + "\n" + repeat("|-", 2000) + repeat("\nx", 2000), want: `a\.md:1:1: .* 1000000 cells`},
		{name: "a long formula", page: `\(` + repeat("x", 20_001) + `\)`, want: `a\.md:1:3: .* 20000 characters`},
		{name: "a silent loop", template: `{{ range 1000000000000 }}{{ end }}`, want: `x\.html:1:1: .* 2000000 steps`},
		{name: "a loud loop", template: `{{ range 1000000000000 }}` + repeat("x", 1000) + `{{ end }}`, want: `x\.html:1:1: .* 128 MB`},
		{name: "a template that calls itself", template: `{{ define "a" }}{{ template "a" }}{{ end }}{{ template "a" }}`, want: `x\.html:1:\d+: .* template depth`},
		{name: "a partial that calls itself", template: `{{ partial "again" . }}`, want: `again\.html:1:4: .* 20 levels`},
	} {
		tree := files{"content/a.md": c.page}
		if c.template != "" {
			tree = files{
				"content/a.md": "{{< x >}}",
				"themes/notebook/layouts/_shortcodes/x.html":   c.template,
				"themes/notebook/layouts/_partials/again.html": c.template,
			}
		}
		code, mistakes := newSite(t, tree).try("check")
		if code != exitMistake || !regexp.MustCompile(`\A\S*`+c.want+`.*\n(    .*\n)*\z`).MatchString(mistakes) {
			t.Errorf("%s: exit %d\n%.1000s", c.name, code, mistakes)
		}
	}
}

func TestLargeFilesAreRefusedUnread(t *testing.T) {
	t.Parallel()
	s := newSite(t, files{
		"content/a.md":    frontMatter(`models: {m: {data: big.csv, code: "x ~ flat()"}}`) + "[Film](big.mp4)",
		"content/big.csv": "", "content/big.mp4": "",
	})
	must(t, os.Truncate(s.path("content/big.csv"), 64<<20+1))
	must(t, os.Truncate(s.path("content/big.mp4"), 100<<20+1))
	if _, mistakes := s.try("check"); !regexp.MustCompile(`(?s)a\.md:2:20: .* 64 MB.*a\.md:4:8: .* 100 MB`).MatchString(mistakes) {
		t.Error(mistakes)
	}
}

func TestLargePagesAreWhole(t *testing.T) {
	t.Parallel()
	const n = 10_000
	built := newSite(t, files{
		"content/line.md":      numbered(`{{< value "@" "0" >}} {{< check "1 < 2" >}}`, n),
		"content/questions.md": numbered("## Same\n{{< ask >}}\n- [x] a\n- [ ] b\n{{< /ask >}}\n", n/10),
		"content/list.md":      frontMatter("include: one.yaml\nmodels: {m: {code: 'x ~ flat()', data: {y: ["+numbered("@, ", n)+"]}}}") + `{{< value "sum(m.y) + two" >}}`,
		"content/one.yaml":     "include: two.yaml",
		"content/two.yaml":     "include: one.yaml\nlet: {two: 2}",
	}).build()
	for page, want := range map[string]string{
		"line":      "<p>" + strings.TrimSpace(numbered("@ ", n)) + "</p>",
		"questions": `<h2 id="same-999">`,
		"list":      "<p>49,995,002</p>",
	} {
		if !strings.Contains(built[page+"/index.html"], want) {
			t.Errorf("%s lacks %.50s", page, want)
		}
	}
}

func TestThousandsOfMistakesMakeAShortReport(t *testing.T) {
	t.Parallel()
	for _, pattern := range []string{`{{< value "n@" >}}`, `{{< value "@ >}}`, `{{< /n@ >}}`, "[a](n@.md)\n", "[a](#n@)\n", "> [!N@]\n"} {
		_, mistakes := newSite(t, files{"content/a.md": numbered(pattern+"\n", 5000)}).try("check")
		if shown := strings.Count("\n"+mistakes, "\ncontent/a.md:"); shown != 200 || !strings.HasPrefix(mistakes, "content/a.md:1:") || !strings.Contains(mistakes, "\n… and more") {
			t.Errorf("%s: %d shown\n%.500s", pattern, shown, mistakes)
		}
	}
}
