package shortcode

import (
	"html/template"
	"strings"
)

func tabs(u *use) {
	for _, p := range u.body {
		if p.call != nil && p.call.name.Value != "tab" || strings.TrimSpace(p.text) != "" {
			u.fail(u.Errorf("tabs holds something that is not in a tab").Try(`put it between {{< tab "Title" >}} and {{< /tab >}}`))
		}
	}
	u.group = u.id("tabs")
	u.doc.Block(u.Pos, u.writeBody, func(body string) (string, error) {
		return u.Theme.Partial("tabs.html", map[string]any{"Tabs": template.HTML(body)})
	})
}

func tab(u *use) {
	if u.parent == nil || u.parent.name.Value != "tabs" {
		u.fail(u.Errorf("this tab is not inside tabs").Try("put it between {{< tabs >}} and {{< /tabs >}}"))
		return
	}
	u.doc.Block(u.Pos, u.writeBody, func(body string) (string, error) {
		return u.Theme.Partial("tab.html", map[string]any{
			"Group": u.parent.group, "Title": u.arg("title").Value, "First": u.ordinal == 0, "Panel": template.HTML(body),
		})
	})
}
