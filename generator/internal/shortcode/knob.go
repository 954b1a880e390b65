package shortcode

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/wander/wander/generator/internal/argument"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/query"
)

var knobTakes = builtin{argument.Takes("of values label?", "format"), noBody, strayKnob}

var _ = define("knob", knobTakes)

// A knob is one thing that a reader can change, as the theme's steer.html gets it.
type knob struct {
	Label string
	// Texts are its values as shown, and At the position of the page's own.
	Texts []string
	At    int
	// Of is its name as typed.
	Of      string
	Changes []results.Change
}

// strayKnob is a knob that no steer has claimed.
func strayKnob(u *use) {
	if u.parent == nil || !u.parent.broken {
		u.Fail(u.Errorf("this knob is not directly inside a steer").Try("put it straight after {{< steer >}}"))
	}
	u.doc.Nothing()
}

func readKnob(u *use) knob {
	of := u.Arg("of")
	own, origin, err := u.Results.Own(of)
	if u.Fail(err); err != nil {
		return knob{}
	}
	k := knob{Of: of.Value, Changes: u.Changes(own, u.Arg("values"), mostStates)}
	for i, c := range k.Changes {
		if u.Err == nil && slices.Contains(k.Changes[:i], c) {
			u.Fail(u.Arg("values").Errorf("%s is given twice", plain(c)).Try("remove one"))
		}
		if u.Err == nil && c.Key == "rows" && c.X > own.X {
			u.Fail(u.Arg("values").Errorf("the data has %g rows, so it cannot give %g", own.X, c.X).Try("choose from 1 to %g", own.X))
		}
	}
	if k.At = slices.Index(k.Changes, own); k.At < 0 {
		k.At = len(slices.DeleteFunc(slices.Clone(k.Changes), func(c results.Change) bool { return c.X >= own.X }))
		k.Changes = slices.Insert(k.Changes, k.At, own)
	}

	shown := query.Value{Of: origin, Counted: origin.Name == ""}
	for _, c := range k.Changes {
		shown.Numbers = append(shown.Numbers, c.X)
	}
	label, _ := u.Results.Show(origin)
	label, err = u.plain(label)
	u.Fail(err)
	k.Label, k.Texts = cmp.Or(u.Words("label"), u.knobLabel(own, label)), knobTexts(k.Changes, u.Labelled(shown, of, "").Format, u.Has("format"))
	return k
}

func (u *use) knobLabel(c results.Change, quantity string) string {
	switch {
	case c.Element > 0:
		return quantity + " [" + u.Locale.Count(c.Element) + "]"
	case c.Key == "data" || c.Key == "fix":
		return quantity
	case c.Name != "":
		return u.Locale.Say("steer_"+c.Key+"_of", "Label", quantity)
	}
	return u.Locale.Say("steer_" + c.Key)
}

// knobTexts writes a knob's values. Unless the format was asked for, it gains the
// decimals that they were typed with: a nudge is often finer than its unknown's format.
func knobTexts(changes []results.Change, f numfmt.Format, asked bool) (texts []string) {
	const mostDecimals = 12
	rounds := func(c results.Change) bool {
		scaled := formula.Significant(c.X*math.Pow10(f.Decimals+f.Shift), mostDecimals)
		return scaled != math.Round(scaled)
	}
	for f.Fixed && !asked && f.Decimals < mostDecimals && slices.ContainsFunc(changes, rounds) {
		f.Decimals++
	}
	for _, c := range changes {
		if c.Key == "method" {
			texts = append(texts, c.Text)
		} else {
			f.Ungrouped = f.Ungrouped || c.Key == "seed"
			texts = append(texts, f.Exact(c.X))
		}
	}
	return texts
}

// plain writes a change's value for an author.
func plain(c results.Change) string {
	if c.Key == "method" {
		return c.Text
	}
	return strconv.FormatFloat(c.X, 'f', -1, 64)
}
