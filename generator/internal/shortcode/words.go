package shortcode

import (
	"cmp"
	"slices"
	"strings"

	"github.com/wander/wander/generator/internal/argument"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/generator/internal/results"
)

var (
	_ = define("value", builtin{argument.Takes("of format?", ""), noBody, word(value)})
	_ = define("interval", builtin{argument.Takes("of format? level?", "kind join"), noBody, word(interval)})
	_ = define("check", builtin{argument.Takes("of", ""), noBody, check})
	_ = define("ref", builtin{argument.Takes("path", ""), noBody, ref})
	_ = define("relref", builtin{argument.Takes("path", ""), noBody, ref})
)

// mostPrinted is the longest list that value prints: more is surely a summary left out.
const mostPrinted = 200

// A number is the text of a value: as the page's language writes it, and as code does.
type number struct{ Text, Plain string }

// word makes a shortcode that prints text.
func word(compute func(*use) number) func(*use) {
	return func(u *use) {
		n := recall(u, compute)
		u.doc.Number(n.Text, n.Plain)
	}
}

// written writes a quantity in both ways.
func written(q results.Quantity, write func(results.Quantity) string) number {
	n := number{Text: write(q)}
	q.Format.Symbols = numfmt.Symbols{}
	n.Plain = write(q)
	return n
}

func value(u *use) number {
	of := u.Arg("of")
	q := u.Labelled(u.Eval(of), of, "")
	if u.Err == nil && (len(q.Numbers) > mostPrinted || q.Weights != nil) {
		u.Fail(of.Errorf("this has %d values, and value prints 1 to %d", len(q.Numbers), mostPrinted).Try("summarise it, as in mean(…), or take first(…, 10)"))
	}
	if u.Err != nil {
		return number{}
	}
	n := written(q, func(q results.Quantity) string { return q.Format.Join(q.Texts()) })
	if q.Truth && !q.Format.Fixed {
		n.Text = strings.NewReplacer("true", u.Locale.Say("value_true"), "false", u.Locale.Say("value_false")).Replace(n.Text)
	}
	return n
}

func interval(u *use) number {
	q, level, kind := u.List("of", "", u.Results.Eval), u.Level(results.DefaultLevel), cmp.Or(u.Arg("kind").Value, "central")
	if kind != "central" && kind != "hdi" {
		u.Fail(u.Arg("kind").Errorf("there is no range of the kind %q", kind).Try(`write kind="central", or kind="hdi" for the shortest`))
	}
	if u.Err != nil {
		return number{}
	}
	var err error
	if !q.Summaries() {
		q.Value, err = q.Apply(kind, level)
	} else if len(q.Numbers) != 2 || u.Has("level") || u.Has("kind") { // two alone are the ends themselves
		err = u.Arg("of").Errorf("these %d numbers are summaries already, not a pile to find a range in", len(q.Numbers)).
			Try("give the draws themselves, or the two ends with no level or kind; or print them all with value")
	}
	if u.Fail(u.Arg("of").Here(err)); err != nil {
		return number{}
	}
	return written(q, func(q results.Quantity) string {
		if u.Has("join") {
			q.Format.Span = numfmt.Low + " " + strings.TrimSpace(u.Arg("join").Value) + " " + numfmt.High
		}
		return q.RangeText()
	})
}

// ref is Hugo's way to name a page in a link. The link is resolved and checked like any other.
func ref(u *use) {
	u.doc.From(u.Arg("path").Pos)
	u.doc.Word(u.Arg("path").Value)
}

func check(u *use) {
	recall(u, holds)
	u.doc.Nothing()
}

// verdictOn reports whether a claim holds for every element, beyond Monte Carlo error.
func (u *use) verdictOn(claim diag.Text) bool {
	v := u.Eval(claim)
	if u.Err == nil && !v.Truth {
		u.Fail(claim.Errorf("this is not a claim that could be false").Try("compare it with something, as in mean(walk.p) < 0.5"))
	} else if u.Err == nil && u.name.Value == "when" && (v.Of.Draws || v.Weights != nil) && slices.Min(v.Numbers) < slices.Max(v.Numbers) {
		u.Fail(claim.Errorf("this holds for some draws and not for others").Try("say how sure is sure enough, as in share(%s) > 0.95", claim.Value))
	}
	return u.Err == nil && !slices.Contains(v.Numbers, 0)
}

func holds(u *use) string {
	if claim := u.Arg("of"); !u.verdictOn(claim) && u.Err == nil {
		u.Fail(claim.Errorf("this claim is not true: %s", cmp.Or(u.Results.Scope().Explain(claim.Value), claim.Value)).
			Try("rewrite the words that it guards and then the check, or undo the change that made it false"))
	}
	return ""
}
