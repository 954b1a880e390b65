package shortcode

import (
	"html/template"
	"strconv"
	"sync"

	"github.com/wander/wander/generator/internal/cache"
	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/figure"
	"github.com/wander/wander/generator/internal/markdown"
	"github.com/wander/wander/generator/internal/theme"
	"github.com/wander/wander/internal/seq"
)

// A picture is what the theme's figure.html gets.
type picture struct {
	figure.Figure
	Kind     string
	Drawings []drawing
	// URL is the address of the figure's data.
	URL string
	// ID and Title, such as "Figure 2", are those of a numbered figure.
	ID, Title string
	Caption   template.HTML
}

// Legend returns the keys of all the drawings, for a theme that shows them in one list.
func (p picture) Legend() (keys []chart.Key) {
	for _, d := range p.Drawings {
		keys = append(keys, d.Legend...)
	}
	return keys
}

type drawing struct {
	figure.Still
	// Shapes is what goes inside the svg element.
	Shapes template.HTML
}

func init() {
	for name, kind := range figure.Kinds {
		define(name, builtin{kind.Signature, captionBody, drawn(kind)})
	}
}

// drawn makes the shortcode of a kind of figure.
func drawn(kind figure.Kind) func(*use) {
	return func(u *use) {
		f := recall(u, func(u *use) figure.Figure { return kind.Make(&u.Reader) })
		pending := seq.Map(f.Stills, u.draw)
		p := picture{Figure: f, Kind: u.name.Value, URL: u.publish(f)}
		if f.Numbered || u.Err != nil && u.Has("id") {
			var err error
			p.ID = u.Arg("id").Value
			p.Title, err = u.doc.Figure(u.Arg("id"))
			u.Fail(err)
		}
		u.withCaption(func(caption template.HTML) (string, error) {
			p := p
			p.Caption = caption
			for i, wait := range pending {
				shapes, err := wait()
				if err != nil {
					return "", err
				}
				p.Drawings = append(p.Drawings, drawing{f.Stills[i], template.HTML(shapes)})
			}
			return u.Theme.Partial("figure.html", p)
		})
	}
}

// publish keeps a figure's data for the browser, and returns its address.
func (u *use) publish(f figure.Figure) string {
	if u.state != nil {
		return u.state.addFigure(f.Data)
	}
	data := []byte(f.Data)
	path := theme.Hashed("figures/"+u.name.Value+".json", data)
	if u.Err == nil {
		u.Files[path] = data
		u.Figures++
	}
	return "/" + path
}

// plain writes the maths in a label as plain text.
func (e *expander) plain(label string) (string, error) {
	return markdown.Plain(label, func(tex string, display bool) (string, error) { return e.Engines.MathML(e.ctx, tex, display) })
}

// draw starts drawing a chart, and returns the function that waits for it.
func (e *expander) draw(s figure.Still) func() (string, error) {
	if e.state != nil { // the browser draws it
		return func() (string, error) { return "", nil }
	}
	wait := sync.OnceValues(func() (string, error) {
		return cache.Recall(e.Memo, cache.Key("svg", s.Option, strconv.Itoa(s.Width), strconv.Itoa(s.Height)), func() (string, error) {
			return e.Engines.SVG(e.ctx, s.Option, s.Width, s.Height)
		})
	})
	go wait() //nolint:errcheck // the caller's own call gets the error
	return wait
}

// withCaption adds a block whose caption is the call's body or its caption=.
func (u *use) withCaption(render func(caption template.HTML) (string, error)) {
	var body func()
	if u.body != nil {
		body = u.writeBody
	}
	u.doc.Block(u.Pos, body, func(caption string) (string, error) {
		if u.Err != nil {
			return "", nil
		}
		if u.Has("caption") {
			u.doc.From(u.Arg("caption").Pos)
			caption = u.doc.Label(u.Arg("caption").Value)
		}
		return render(template.HTML(caption))
	})
}
