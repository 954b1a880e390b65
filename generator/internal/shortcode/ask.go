package shortcode

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"html/template"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/wander/wander/generator/internal/argument"
	"github.com/wander/wander/generator/internal/markdown"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/formula"
)

var _ = define("ask", builtin{argument.Takes("answer?", "within format"), neededBody, ask})

// A question is what the theme's ask.html gets.
type question struct {
	// ID names a reader's saved answer. It follows the words of the prompt and the
	// choices, so an answer outlives other edits and never lands on another choice.
	ID             string
	Number         int
	Prompt, Reveal template.HTML
	// A question has Choices, or is Typed.
	Choices []choice
	Typed   *typed

	total *int
}

// Of returns how many questions the page has.
func (q question) Of() int { return *q.total }

type choice struct {
	Label, Feedback template.HTML
	Right           bool
}

// A verdict is what answer= computed, and the values that led to it.
type verdict struct {
	// Number is the position of the right choice, or the number to type.
	Number float64
	// Name, for an answer that is text, is what the right choice says.
	Name string
	// Names are all that it could have been. Numbered says that Number is a member's own, and not only its position.
	Names    []string
	Numbered bool
	Reason   string
	Within   float64
	Format   numfmt.Format
}

func ask(u *use) {
	if u.refusedInSteer() {
		return
	}
	var computed *verdict
	if u.Has("answer") {
		if v := recall(u, answer); u.Err == nil {
			computed = &v
		}
	}
	u.Questions++
	number := u.Questions
	u.doc.Question(u.Pos, u.writeBody, func(q markdown.Question) (markup string, err error) {
		shown := question{Number: number, total: &u.Questions, Prompt: template.HTML(q.Prompt), Reveal: template.HTML(q.Reveal)}
		if len(q.Choices) == 0 {
			shown.Typed, err = u.typed(computed)
		} else {
			err = u.grade(q.Choices, computed)
		}
		if err != nil {
			return "", err
		}
		words := []string{markdown.PlainText(q.Prompt)}
		for _, c := range q.Choices {
			shown.Choices = append(shown.Choices, choice{template.HTML(c.Label), template.HTML(c.Feedback), c.Ticked})
			words = append(words, markdown.PlainText(c.Label), strconv.FormatBool(c.Ticked))
		}
		shown.ID = u.id("q" + fingerprint(words...))
		return u.Theme.Partial("ask.html", shown)
	})
}

func answer(u *use) verdict {
	of := u.Arg("answer")
	number, ok := u.Scalar(of)
	if !ok {
		return verdict{}
	}
	q := u.Labelled(u.Eval(of), of, "")
	within, se := u.within(), q.Error(0)
	if q.Truth {
		u.Fail(of.Errorf("this is true or false, which names no choice").Try("give the position of the choice for each, as in %s ? 1 : 2", of.Value))
	} else if within == 0 && number == math.Round(number) {
		u.Fail(u.Results.Settled(of))
	} else if u.Has("within") && u.Err == nil && within < 3*se { // a reader who types the true answer could be told that it is wrong
		u.Fail(u.Arg("within").Errorf("this is too close to call: the answer is %.4g ± %.2g (Monte Carlo error), and within is %g", number, se, within).
			Try("allow within=%g, or take more steps: four times as many halve the error", formula.Significant(5*se, 1)))
	}
	v := verdict{Number: number, Reason: u.Results.Scope().Reasons(of.Value), Within: within, Format: q.Format}
	if q.Labels != nil {
		v.Name, v.Names = q.Texts()[0], q.Labels
	}
	v.Numbered = q.Of.Name == "" && q.Of.Member != ""
	return v
}

// grade checks that one choice is ticked, and that it is the computed one.
func (u *use) grade(choices []markdown.Choice, computed *verdict) error {
	ticked := slices.IndexFunc(choices, func(c markdown.Choice) bool { return c.Ticked })
	switch {
	case u.Has("within") || u.Has("format"):
		return u.Errorf("within= and format= are for a typed answer, but this question has choices").
			Try("remove them, or put a line of --- in the place of the choices")
	case len(choices) < 2:
		return u.Errorf("this question has only one choice").Try("add another with - [ ]")
	case ticked < 0:
		return u.Errorf("none of this question's choices is ticked").Try("mark the right one with - [x]")
	case slices.ContainsFunc(choices[ticked+1:], func(c markdown.Choice) bool { return c.Ticked }):
		return u.Errorf("more than one of this question's choices is ticked").Try("leave [x] on the right one alone")
	case computed == nil:
		return nil
	}
	position := computed.Number
	if computed.Name != "" {
		if position = float64(naming(choices, computed.Name, computed.Names)); position == 0 {
			return u.Arg("answer").Errorf("the computed answer is %q, and no one choice names that", computed.Name).Try("write it in the right choice, and in no other")
		}
	}
	// Choices that each give a number name the members, in whatever order.
	if computed.Numbered && !slices.ContainsFunc(choices, func(c markdown.Choice) bool { return !strings.ContainsAny(markdown.PlainText(c.Label), "0123456789") }) {
		position = cmp.Or(float64(naming(choices, formula.Exactly(position), nil)), position)
	}
	if position == float64(ticked+1) {
		return nil
	}
	named := func(i int) string { return fmt.Sprintf("choice %d (%q)", i+1, markdown.PlainText(choices[i].Label)) }
	right := fmt.Sprintf("%g, which is none of the %d choices", position, len(choices))
	if i := int(position); float64(i) == position && i >= 1 && i <= len(choices) {
		right = named(i - 1)
	}
	return u.Arg("answer").Errorf("%s is ticked, but the computed answer is %s", named(ticked), right).
		Try("%s", strings.TrimSpace(computed.Reason+"\nmove the tick and rewrite the reveal, or undo the change that moved the answer"))
}

// naming returns the position, from 1, of the choice that is a name, or else of the only one that holds it; or 0.
// It does not count within a longer one of the names, as York within New York.
func naming(choices []markdown.Choice, name string, names []string) int {
	labels := seq.Map(choices, func(c markdown.Choice) string { return strings.TrimSpace(markdown.PlainText(c.Label)) })
	if i := slices.Index(labels, name); i >= 0 {
		return i + 1
	}
	for _, longer := range names {
		if longer != name && strings.Contains(longer, name) {
			labels = seq.Map(labels, func(label string) string { return strings.ReplaceAll(label, longer, "") })
		}
	}
	for _, before := range []string{`(^|[^\pL\pN])`, `[^\pL\pN]`} { // the second passes over "A tie", beside "School A"
		holds := regexp.MustCompile(`(?i)` + before + regexp.QuoteMeta(name) + `($|[^\pL\pN])`).MatchString
		if i := slices.IndexFunc(labels, holds); i >= 0 && !slices.ContainsFunc(labels[i+1:], holds) {
			return i + 1
		} else if !strings.EqualFold(name, "a") {
			break
		}
	}
	return 0
}

// id returns stem, made unique on the page.
func (e *expander) id(stem string) string {
	if e.ids[stem]++; e.ids[stem] > 1 {
		return stem + "-" + strconv.Itoa(e.ids[stem])
	}
	return stem
}

// fingerprint is part of a stored format: readers' browsers keep answers under it.
func fingerprint(words ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(words, "\n")))
	return hex.EncodeToString(sum[:5])
}
