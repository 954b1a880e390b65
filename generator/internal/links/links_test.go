package links

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/wander/wander/generator/internal/cases"
	"github.com/wander/wander/generator/internal/content"
	"github.com/wander/wander/generator/internal/diag"
)

// TestCases takes each page's body for its HTML. It gives those bodies rewritten, and the names of the other files.
// A ´ in a case is the combining accent that a Mac may save in place of é.
func TestCases(t *testing.T) {
	cases.Run(t, "testdata/*.txtar", func(t *testing.T, input string) string {
		folder := cases.Folder(t, strings.ReplaceAll(input, "´", "\u0301"))
		site, err := content.Read(folder, false)
		linker, made, got := New(site, folder, "themes/own"), map[string][]byte{}, ""
		for _, p := range site.Pages {
			places := func(address string) []diag.Pos { return []diag.Pos{p.Body.Find(address)} }
			page, linkErr := linker.Rewrite(p, p.Body.Value, places, true, func(string) bool { return false })
			made[p.Output()], got, err = nil, got+string(page), errors.Join(err, linkErr)
		}
		if err := errors.Join(err, linker.Finish(made)); err != nil {
			return cases.Mistakes(err)
		}
		for _, name := range slices.Sorted(maps.Keys(made)) {
			if _, refresh, isAlias := strings.Cut(string(made[name]), "url="); isAlias {
				got += name + " to " + refresh[:strings.IndexByte(refresh, '"')] + "\n"
			} else if made[name] != nil {
				got += name + ": " + string(made[name])
			}
		}
		return strings.ReplaceAll(got, "\u0301", "´")
	})
}
