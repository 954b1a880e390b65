package markdown

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

var (
	// spoken is the attributes whose words a reader sees or hears.
	spoken    = strings.Fields("alt title label placeholder abbr aria-label aria-description aria-valuetext aria-placeholder")
	thousands = regexp.MustCompile(`,(\d{3})`)
	// linkAddress is for Markdown that is handed to a template unparsed.
	linkAddress = regexp.MustCompile(`\]\([^\s)]+`)
)

// keepPlain gives plain digits to the words in HTML that a browser reads, and no person: in attributes, styles and scripts.
func (p *state) keepPlain(markup string) {
	if !strings.Contains(markup, marker) {
		return
	}
	for tokens, last := html.NewTokenizer(strings.NewReader(markup)), ""; tokens.Next() != html.ErrorToken; {
		if last == "style" || last == "script" {
			p.makePlain(string(tokens.Raw()))
		}
		closing := strings.HasPrefix(string(tokens.Raw()[:min(2, len(tokens.Raw()))]), "</")
		name, more := tokens.TagName()
		if last = string(name); closing {
			last = ""
		}
		for more {
			var key, value []byte
			if key, value, more = tokens.TagAttr(); !slices.Contains(spoken, string(key)) {
				p.makePlain(string(value))
			}
		}
	}
}

func (p *state) makePlain(text string) {
	for _, id, rest, found := p.cutToken(text); found; _, id, rest, found = p.cutToken(rest) {
		if s := &p.slots[id]; s.number {
			s.text = thousands.ReplaceAllString(s.plain, "$1")
		}
	}
}
