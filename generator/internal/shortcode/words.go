package shortcode

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/wander/wander/generator/internal/argument"
	"github.com/wander/wander/generator/internal/results"
)

var (
	_ = define("value", builtin{argument.Takes("of format?", ""), noBody, word(value)})
	_ = define("interval", builtin{argument.Takes("of format? level?", ""), noBody, word(interval)})
	_ = define("check", builtin{argument.Takes("of", ""), noBody, check})
	_ = define("ref", builtin{argument.Takes("path", ""), noBody, ref})
	_ = define("relref", builtin{argument.Takes("path", ""), noBody, ref})
)

// mostPrinted is the longest list that value prints: more is surely a summary left out.
const mostPrinted = 200

// word makes a shortcode that prints text.
func word(compute func(*use) string) func(*use) {
	return func(u *use) { u.doc.Word(recall(u, compute)) }
}

func value(u *use) string {
	of := u.Arg("of")
	q := u.Labelled(u.Eval(of), of, "")
	switch {
	case u.Err != nil:
		return ""
	case len(q.Numbers) == 0 || len(q.Numbers) > mostPrinted || q.Weights != nil:
		u.Fail(of.Errorf("this has %d values, and value prints 1 to %d", len(q.Numbers), mostPrinted).Try("summarise it, as in mean(…), or take first(…, 10)"))
		return ""
	}
	texts := make([]string, len(q.Numbers))
	for i := range texts {
		texts[i] = cell(q, i)
	}
	return strings.Join(texts, ", ")
}

// cell returns one element of a quantity as text.
func cell(q results.Quantity, i int) string {
	switch x := q.Numbers[i]; {
	case q.Labels != nil:
		return q.Labels[int(x)-1]
	case q.Truth && !q.Format.Fixed:
		return strconv.FormatBool(x != 0)
	default:
		return q.Format.Text(x)
	}
}

func interval(u *use) string {
	q, level := u.List("of", "", u.Results.Eval), u.Level(results.DefaultLevel)
	if u.Err != nil {
		return ""
	}
	return q.Format.Range(q.Central(level))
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

func holds(u *use) string {
	claim := u.Arg("of")
	switch v := u.Eval(claim); {
	case u.Err != nil:
	case !v.Truth || len(v.Numbers) == 0:
		u.Fail(claim.Errorf("this is not a claim that could be false").Try("compare it with something, as in mean(walk.p) < 0.5"))
	case slices.Contains(v.Numbers, 0):
		u.Fail(claim.Errorf("this claim is not true: %s", cmp.Or(u.Results.Scope().Explain(claim.Value), claim.Value)).
			Try("rewrite the words that it guards and then the check, or undo the change that made it false"))
	}
	return ""
}
