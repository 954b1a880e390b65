package shortcode

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/gohugoio/hugo/parser/pageparser"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/diag"
)

var (
	closingTag = regexp.MustCompile(`^\{\{[<%]\s*/\s*([\pL\d_/-]+)\s*[>%]\}\}`)
	tagEnd     = regexp.MustCompile(`\}\}|\{\{[<%]|\n|$`)
)

// skip steps over a tag that the lexer refused, so that the mistakes after it are found too.
func (p *parser) skip(c *call, mistake error) diag.Pos {
	rest := c.File.Text[c.Offset:]
	// The lexer may have been started after this tag's opening.
	if m := closingTag.FindStringSubmatchIndex(rest); m != nil {
		c.name = diag.Text{Pos: c.Plus(m[2]), Value: rest[m[2]:m[3]]}
		p.close(c)
		return c.Plus(m[1])
	}
	p.mistakes = append(p.mistakes, mistake)
	if c.broken = true; c.closed && len(c.args) == 0 && len(p.open[c.name.Value]) > 0 {
		p.close(c)
	} else {
		p.add(c)
	}
	braces := min(len("{{<"), len(rest))
	end := c.Plus(braces + tagEnd.FindStringIndex(rest[braces:])[0])
	if strings.HasPrefix(c.File.Text[end.Offset:], "}}") {
		return end.Plus(len("}}"))
	}
	return end
}

// nearestOpen returns the open shortcode whose name a closing tag may have misspelt, or "".
func (p *parser) nearestOpen(name string) string {
	const mostCompared = 100
	if len(p.open) > mostCompared {
		return ""
	}
	return fault.Nearest(name, slices.DeleteFunc(slices.Collect(maps.Keys(p.open)), func(name string) bool { return len(p.open[name]) == 0 }))
}

// lexerMistake puts the lexer's complaint, made here about the tag at start, into an author's terms.
func lexerMistake(item pageparser.Item, here diag.Text, start diag.Pos) error {
	complaint := ""
	if item.Err != nil {
		complaint = item.Err.Error()
	}
	read := start.File.Text[start.Offset:max(here.Offset, start.Offset)]
	switch has := func(words string) bool { return strings.Contains(complaint, words) }; {
	case has("comment must be closed"):
		return start.Errorf("this printed shortcode never ends").Try("end it with */>}}")
	case has("does not match") || has("none is open"):
		return start.Errorf("this closing tag cannot be read").Try("write it like {{< /ask >}}")
	case has("unterminated"):
		return here.Plus(-1).Errorf("this quote is never closed").Try("close it on the same line")
	case has("unclosed") || strings.Contains(read, "\n\n") || strings.ContainsAny(here.Value, "{}>%") || complaint == "":
		return start.Errorf("this shortcode never ends").Try(`end it with >}}, and put "quotes" round each expression`)
	case has("Cannot mix"):
		return here.Errorf("arguments must be all named or all by position").Try(`name them all, like of="walk.p" format="0.00", and end with >}}`)
	case here.Value == "\u00a0":
		return here.Errorf("this is a no-break space").Try("type a plain space in its place")
	case has("unrecognized character"):
		return here.Errorf("%q cannot stand here in a shortcode", here.Value).Try(`put straight "quotes" round the argument, and end with >}}`)
	}
	return here.Errorf("%s", complaint).Try(`write it like {{< value "mean(walk.p)" >}}`)
}
