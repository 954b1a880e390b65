package shortcode

import (
	"html/template"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/wander/wander/generator/internal/argument"
	"github.com/wander/wander/generator/internal/markdown"
)

var (
	_ = define("tabs", builtin{argument.Takes("", ""), neededBody, tabs})
	_ = define("tab", builtin{argument.Takes("title", ""), neededBody, tab})
)

var unseen = regexp.MustCompile(`^(?s:[\s>]|<!--.*?-->)*$`)

func tabs(u *use) {
	if u.steered { // where a count would differ from state to state
		u.group = "tabs-at-" + strconv.Itoa(u.Offset)
	} else {
		u.group = u.id("tabs")
	}
	u.doc.Block(u.Pos, u.writeBody, func(body string) (string, error) {
		return u.Theme.Partial("tabs.html", map[string]any{"Tabs": template.HTML(body)})
	})
	refused := func(p piece) bool { return p.call != nil && p.call.broken }
	stray := func(p piece) bool {
		return !unseen.MatchString(p.text) || (p.call != nil && p.call.name.Value != "tab" && p.call.name.Value != "check")
	}
	if slices.ContainsFunc(u.body, stray) && !slices.ContainsFunc(u.body, refused) {
		u.Fail(u.Errorf("tabs holds something that is not in a tab").Try(`put it between {{< tab "Title" >}} and {{< /tab >}}`))
	}
}

func tab(u *use) {
	if u.parent == nil || u.parent.group == "" {
		if !u.unclosedTabs && (u.parent == nil || !u.parent.broken) {
			u.Fail(u.Errorf("this tab is not inside tabs").Try("put it between {{< tabs >}} and {{< /tabs >}}"))
		}
		u.standIn()
		return
	}
	u.parent.tabs++
	first := u.parent.tabs == 1
	u.doc.Block(u.Pos, u.writeBody, func(body string) (string, error) {
		var title any = u.Arg("title").Value
		if typed := u.Arg("title"); strings.Contains(typed.Value, `\(`) || strings.Count(typed.Value, "$") > 1 {
			u.doc.From(typed.Pos)
			title = template.HTML("<span>" + markdown.Unwrapped(u.doc.Label(typed.Value)) + "</span>")
		}
		return u.Theme.Partial("tab.html", map[string]any{
			"Group": u.parent.group, "Title": title, "First": first, "Panel": template.HTML(body),
		})
	})
}
