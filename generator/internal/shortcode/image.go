package shortcode

import (
	"cmp"
	"html/template"

	"github.com/wander/wander/generator/internal/markdown"
)

var _ = define("figure", captioned(image, "src", "alt id title link target rel class width height loading attr attrlink"))

// A plate is what the theme's image.html gets.
type plate struct {
	// Given is the arguments by name, as in Hugo's figure shortcode.
	Given map[string]string
	// Number is "Figure 2", if the image has an id.
	Number, Alt     string
	Caption, Credit template.HTML
}

func image(u *use) {
	p := plate{Given: map[string]string{}}
	for _, a := range u.Given {
		p.Given[a.Name.Value] = a.Value.Value
	}
	if u.Has("id") {
		var err error
		p.Number, err = u.doc.Figure(u.Arg("id"))
		u.Fail(err)
	}
	u.withCaption(func(caption template.HTML) (string, error) {
		p.Caption, p.Credit = template.HTML(markdown.Unwrapped(string(caption))), template.HTML(markdown.Unwrapped(u.doc.Label(p.Given["attr"])))
		p.Alt = cmp.Or(p.Given["alt"], markdown.PlainText(string(caption)), p.Given["title"])
		return u.Theme.Partial("image.html", p)
	})
}
