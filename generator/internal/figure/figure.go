// Package figure makes figures out of numbers: for each, the ECharts option of
// its still picture, its text alternative, and the data that its controls replay.
//
// A figure's size is bounded, however long its chain. Paths are thinned to what
// pixels can show, and playback's stops and a forecast's draws are capped.
package figure

import (
	"encoding/json"
	"errors"

	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/sampler/query"
)

// A Quantity is numbers with the words and the format to show them in.
type Quantity struct {
	query.Value
	Label  string
	Format numfmt.Format
}

// A Figure is ready for the engine and the theme's template.
type Figure struct {
	Stills []Still
	Legend []Key
	// Reads is the readout beside the still picture; the controls keep it current.
	Reads []Read
	// Player and Sliders are the controls, if any.
	Player  Player
	Sliders []Slider
	// Data is what the browser loads on first touch, as JSON.
	Data string
}

// A Still is one chart of a figure, before it is drawn.
type Still struct {
	Option        string
	Width, Height int
	Alt           string
}

// A Key is one entry of a legend. Mark is bar, line, dash, dot, diamond, shade or note,
// and Colour the name of a CSS variable.
type Key struct {
	Mark, Colour, Label string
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

// live is the figure as the browser gets it; the theme's data.ts describes it too.
type live struct {
	// Views are the sets of charts that a toggle or a sweep's slider chooses among.
	Views [][]panel `json:"views"`
	// Stops are the step counts that playback can show.
	Stops []int `json:"stops,omitempty"`
	// Reads holds each readout's text per stop, or per view when there are no stops.
	Reads   map[string][]string `json:"reads,omitempty"`
	Predict *predictor          `json:"predict,omitempty"`
}

// assemble finishes f, whose still picture is the view at index shown.
func (f Figure) assemble(data live, shown int, views ...[]*chart) (Figure, error) {
	var errs []error
	for i, view := range views {
		var panels []panel
		for _, c := range view {
			p, err := c.panel()
			errs, panels = append(errs, err), append(panels, p)
			if i == shown {
				f.Stills = append(f.Stills, Still{string(p.Option), p.Width, p.Height, c.alt})
				f.Legend = append(f.Legend, c.legend...)
			}
		}
		data.Views = append(data.Views, panels)
	}
	encoded, err := json.Marshal(data)
	f.Data = string(encoded)
	return f, errors.Join(append(errs, err)...)
}

// still makes a figure of one chart and no controls.
func still(c *chart) (Figure, error) { return Figure{}.assemble(live{}, 0, []*chart{c}) }

// read adds an entry to the readout, with its text for every stop or view.
func (f *Figure) read(data *live, name, label string, texts []string, shown int) {
	if data.Reads == nil {
		data.Reads = map[string][]string{}
	}
	data.Reads[name] = texts
	f.Reads = append(f.Reads, Read{Name: name, Label: label, Text: texts[shown]})
}

// collect returns f(0) to f(n-1).
func collect[T any](n int, f func(i int) T) []T {
	all := make([]T, n)
	for i := range all {
		all[i] = f(i)
	}
	return all
}

func count(n int) string { return numfmt.Count.Text(float64(n)) }
