// Package figure makes figures out of a shortcode's arguments: for each, its
// charts, their text alternatives, and the data that its controls replay.
//
// A kind is one file, which registers its arguments and a function that turns
// them into layers of package chart. A figure's size is bounded, however long
// its chain. Paths are thinned to what pixels can show, and playback's stops and
// a forecast's draws are capped.
package figure

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/wander/wander/generator/internal/argument"
	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/results"
)

// A Kind is one shortcode that shows a figure.
type Kind struct {
	argument.Signature
	draw func(call) Figure
}

// Kinds has every kind of figure, by name.
var Kinds = map[string]Kind{}

// define adds a kind, with the arguments that [argument.Takes] reads. A * among
// the named ones lets any other name through, as an input of a formula.
func define(name, positional, named string, draw func(call) Figure) bool {
	named, inputs := strings.CutSuffix(named, " *")
	k := Kind{argument.Takes(positional, named+" caption id"), draw}
	k.Inputs = inputs
	Kinds[name] = k
	return true
}

// Make makes the figure of one call. It is empty if r has met a mistake.
func (k Kind) Make(r *argument.Reader) Figure {
	if k.Inputs {
		if k.findInputs(r); r.Err != nil {
			return Figure{}
		}
	}
	f := k.draw(call{r})
	f.Numbered = r.Has("id")
	return f
}

// findInputs takes for an input each of the figure's own arguments that is named like one of the formula's.
func (k Kind) findInputs(r *argument.Reader) {
	for _, name := range k.Named {
		isInput, err := results.Ask(r.Results, r.Arg("of"), func(expr string) (bool, error) {
			column, reads, err := r.Results.Scope().Input(expr, name)
			// One number needs no new value, so level=0.9 is the range's even where the data has a level.
			return reads && (!column.Scalar || !slices.Contains([]string{"label", "format", "level"}, name)), err
		})
		if r.Fail(err); err != nil {
			return
		}
		if i := slices.IndexFunc(r.Given, func(a argument.Arg) bool { return a.Name.Value == name }); i >= 0 && isInput && name != "caption" {
			r.Inputs = append(r.Inputs, r.Given[i])
			r.Given = slices.Delete(r.Given, i, i+1)
		}
	}
	slices.SortFunc(r.Inputs, func(a, b argument.Arg) int { return a.Value.Offset - b.Value.Offset })
}

// A Figure is ready for the engine and the theme's template.
type Figure struct {
	// Stills are the charts of the still picture, before they are drawn.
	Stills []Still
	// Reads is the readout beside the still picture; the controls keep it current.
	Reads []Read
	// Player and Sliders are the controls, if any.
	Player  Player
	Sliders []Slider
	// Data is what the browser loads on first touch, as JSON.
	Data string
	// Numbered says that id= is the figure's own, and no input of its formula.
	Numbered bool
}

// A Still is one chart of a figure.
type Still struct {
	Option        string
	Width, Height int
	Alt           string
	// Legend is the chart's own. Legends has it too, among those of the other views that the controls can show.
	Legend  []chart.Key
	Legends []Legend
}

// A Legend is that of some views of a chart.
type Legend struct {
	Keys []chart.Key
	// Views lists their numbers, unless they are all that there are. Away says that the still picture is none of them.
	Views string
	Away  bool
}

// A Read is one entry of a readout.
type Read struct {
	Name, Label, Text string
	// Narrow says that a quarter of a phone's width holds every text that it will have.
	Narrow bool
}

// A Player is the state of the playback controls. Steps is 0 when there are none.
type Player struct {
	Steps, At int
	// Burn is the length of the first stretch, when the reader may keep or drop it.
	Burn    int
	Dropped bool
}

// A Slider is one range control.
type Slider struct {
	Name, Label, Text     string
	Min, Max, Step, Value float64
}

// A draft is a figure being made. Its fields are what the browser gets; the theme's data.ts describes them.
type draft struct {
	Figure   `json:"-"`
	Views    [][]chart.Panel     `json:"views"`
	Shown    int                 `json:"shown"`
	Control  string              `json:"control,omitempty"`
	Stops    []int               `json:"stops,omitempty"`
	Animated int                 `json:"animated,omitempty"`
	Texts    map[string][]string `json:"reads,omitempty"`
	Predict  *predictor          `json:"predict,omitempty"`
}

// finish lays out each view of a figure: the charts that show together.
func (c call) finish(d draft, views ...[]*chart.Chart) Figure {
	for _, view := range views {
		var panels []chart.Panel
		last := view[len(view)-1]
		last.Y.Title = cmp.Or(c.Words("ylabel"), last.Y.Title)
		for _, ch := range view {
			if ch.X.Title == last.X.Title {
				ch.X.Title = cmp.Or(c.Words("xlabel"), ch.X.Title)
			}
			if d.Control != "" {
				ch.MovedAlt = c.say("chart_moved_alt", "Y", ch.Y.Title, "X", ch.X.Title)
			}
			p, err := ch.Panel()
			c.Fail(err)
			panels = append(panels, p)
		}
		d.Views = append(d.Views, panels)
	}
	for i, p := range d.Views[d.Shown] {
		d.Stills = append(d.Stills, Still{string(p.Option), p.Width, p.Height, p.Alt, p.Legend, d.legends(i)})
	}
	encoded, err := json.Marshal(d)
	c.Fail(err)
	d.Data = string(encoded)
	return d.Figure
}

// legends returns each legend that the nth chart has in some view.
func (d *draft) legends(n int) (all []Legend) {
	for i, view := range d.Views {
		keys := view[n].Legend
		if at := slices.IndexFunc(all, func(l Legend) bool { return slices.Equal(l.Keys, keys) }); at >= 0 {
			all[at].Views += " " + strconv.Itoa(i)
		} else {
			all = append(all, Legend{keys, strconv.Itoa(i), !slices.Equal(keys, d.Views[d.Shown][n].Legend)})
		}
	}
	if len(all) == 1 {
		all[0].Views = ""
	}
	return slices.DeleteFunc(all, func(l Legend) bool { return l.Keys == nil })
}

// still makes a figure of one chart and no controls.
func (c call) still(ch *chart.Chart) Figure { return c.finish(draft{}, []*chart.Chart{ch}) }

// read adds an entry to the readout, with its text for every stop or view.
func (d *draft) read(name, label string, texts []string, shown int) {
	if d.Texts == nil {
		d.Texts = map[string][]string{}
	}
	d.Texts[name] = texts
	d.Reads = append(d.Reads, Read{Name: name, Label: label, Text: texts[shown]})
}
