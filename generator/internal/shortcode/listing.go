package shortcode

import (
	"html"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/argument"
	"github.com/wander/wander/generator/internal/listing"
)

var (
	_ = define("model", builtin{argument.Takes("of", "as"), noBody, generated(printModel)})
	_ = define("listing", builtin{argument.Takes("of", "in"), noBody, generated(printListing)})
)

// generated makes a shortcode whose result is Markdown of wander's own making.
func generated(write func(*use) string) func(*use) {
	return func(u *use) {
		fragment := u.doc.Fragment()
		fragment.Text(recall(u, write))
		markup := fragment.HTML()
		u.doc.Block(u.Pos, nil, func(string) (string, error) { return markup, nil })
	}
}

// fenced sets text as a block of code, with a fence that nothing in it can close.
func fenced(language, text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + language + "\n" + strings.TrimRight(text, "\n") + "\n" + fence + "\n\n"
}

// choice returns an argument that is one of some words, of which the first is the default.
func (u *use) choice(name string, words ...string) string {
	given := strings.ToLower(u.Arg(name).Value)
	for _, word := range words {
		if given == word || !u.Has(name) {
			return word
		}
	}
	u.Fail(u.Arg(name).Errorf("%s has no form %q", u.name.Value, u.Arg(name).Value).Try("%s", fault.Suggest(given, words)))
	return ""
}

func printModel(u *use) string {
	form := u.choice("as", "maths", "math", "code")
	m, err := u.Results.Model(u.Arg("of"))
	switch u.Fail(err); {
	case u.Err != nil:
		return ""
	case form == "code":
		return fenced("r", m.Code()) // whose colours suit a model's comments, numbers and calls
	}
	narrow, wide := fenced("math", listing.Maths(m, u.Locale)), fenced("math", listing.WideMaths(m, u.Locale))
	if narrow == wide {
		return narrow
	}
	return "<div class=\"refolds\"><div>\n\n" + narrow + "</div><div>\n\n" + wide + "</div></div>\n"
}

func printListing(u *use) string {
	const longestOpen = 1500 // bytes of data that are shown without a tap
	language := u.choice("in", "numpy", "stan")
	chain, err := u.Results.Chain(u.Arg("of"))
	if u.Fail(err); u.Err != nil {
		return ""
	}
	say := func(id string) string { return html.EscapeString(u.Locale.Say(id)) }
	if language == "numpy" {
		l, err := listing.NumPy(u.Ctx, chain, u.Arg("of").Value, u.Locale)
		u.Fail(err)
		return fenced("python", l.Code) + "<p>" + say("listing_prints") + "</p>\n\n" + fenced("text", l.Output)
	}
	l, err := listing.Stan(chain)
	switch u.Fail(err); {
	case l.Data == "":
		return fenced("stan", l.Code)
	case len(l.Data) > longestOpen:
		return fenced("stan", l.Code) + "<details><summary>" + say("listing_data") + "</summary>\n\n" + fenced("", l.Data) + "</details>\n"
	}
	return fenced("stan", l.Code) + "<p>" + say("listing_data") + "</p>\n\n" + fenced("json", l.Data)
}
