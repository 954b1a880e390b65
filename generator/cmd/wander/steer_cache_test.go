package main

import (
	"maps"
	"strings"
	"testing"
)

// Each edit changes something that only a state other than the page's own shows.
func TestKeptStatesFollowEveryEdit(t *testing.T) {
	installLibraries(t)
	for _, c := range []struct{ name, shown, file, before, after string }{
		{"its words", "Few.", "content/a.md", "Few.", "Hardly any."},
		{"an argument", `{{< value "coin.heads" "0.0" >}}`, "content/a.md", `"0.0"`, `"0.00"`},
		{"the data", `{{< value "coin.flips" >}}`, "content/a.md", "flips: 8", "flips: 9"},
		{"a reference", "[Few][b]", "content/a.md", "example.org", "example.com"},
		{"a macro", `$\few$`, "content/a.md", "{x}", "{y}"},
		{"a linked page", `<a href="b.md">B</a>`, "content/b.md", "slug: one", "slug: two"},
		{"a shortcode", "{{< mine >}}", "content/b.md", "title: B", "title: C"},
		{"a partial", `{{< summary "walk" >}}`, "themes/notebook/layouts/_partials/table.html", "One", "Two"},
	} {
		tree := files{
			"content/a.md": "---\n" + coin + "---\n$\\newcommand{\\few}{x}$\n\n[b]: https://example.org\n\n{{< steer >}}\n{{< knob \"coin.heads\" \"0 3\" >}}\nSome.\n\n" +
				"{{< when \"coin.heads == 0\" >}}\n" + c.shown + "\n{{< /when >}}\n{{< /steer >}}\n",
			"content/b.md": "---\ntitle: B\nslug: one\n---\n",
			"themes/notebook/layouts/_shortcodes/mine.html": "{{ range .Site.Pages }}{{ .Title }}{{ end }}",
			"themes/notebook/layouts/_partials/table.html":  "One",
		}
		s := newSite(t, tree)
		first := statesOf(s.build())
		tree[c.file] = strings.Replace(tree[c.file], c.before, c.after, 1)
		s.write(tree)
		kept := statesOf(s.build())
		s = newSite(t, tree)
		s.cache = t.TempDir()
		if fresh := statesOf(s.build()); !maps.Equal(kept, fresh) || maps.Equal(first, fresh) {
			t.Errorf("after an edit of %s the states went from %v to %v, and built afresh are %v", c.name, first, kept, fresh)
		}
	}
}

func statesOf(built files) files {
	maps.DeleteFunc(built, func(name, _ string) bool { return !strings.HasPrefix(name, "steer/") })
	return built
}
