package content

import (
	"fmt"
	"strings"
	"testing"

	"github.com/wander/wander/generator/internal/cases"
	"github.com/wander/wander/generator/internal/i18n"
)

// TestCases gives a line for each published page: its address, language and title, and whatever else it has.
func TestCases(t *testing.T) {
	cases.Run(t, "testdata/*.txtar", func(t *testing.T, input string) string {
		site, err := Read(cases.Folder(t, input), false)
		if err != nil {
			return cases.Mistakes(err)
		}
		site.Entitle(i18n.English().Say)
		var lines []string
		for _, p := range site.Pages {
			line := fmt.Sprintf("/%s %s %q", p.Path, p.Language, p.Title)
			if p.Author != "" {
				line += " by " + p.Author
			}
			for _, alias := range p.Aliases {
				line += " from " + alias.Output
			}
			if body := strings.TrimSpace(p.Body.Value); body != "" {
				line += ": " + body
			}
			lines = append(lines, line)
		}
		return strings.Join(lines, "\n")
	})
}
