package markdown

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"

	"github.com/wander/wander/generator/internal/diag"
)

// A Question is the parts of an ask's body, as HTML.
type Question struct {
	Prompt  string
	Choices []Choice
	Reveal  string
	// typed says that a line of --- ends the prompt, in place of choices.
	typed bool
}

// A Choice is one item of a question's task list.
type Choice struct {
	Label, Feedback string
	Ticked          bool
}

// Question adds a block whose body is a prompt, a task list and a reveal.
// With a line of --- for the task list, it has no choices: the reader types an answer.
func (d *Document) Question(at diag.Pos, body func(), wrap func(Question) (string, error)) {
	q := &Question{}
	d.block(slot{kind: openSlot, at: at, question: q, wrap: func(string) (string, error) {
		if len(q.Choices) == 0 && !q.typed {
			return "", noChoices(at)
		}
		return wrap(*q)
	}}, body)
}

func noChoices(at diag.Pos) *diag.Mistake {
	return at.Errorf("this question has no choices").
		Try("after the prompt, start each choice with - [ ] and the right one with - [x]; for a typed number, end the prompt with a line of ---")
}

// take receives the HTML between the cuts that [tree.question] made.
func (q *Question) take(parts []string) bool {
	for i := range parts {
		parts[i] = strings.TrimSpace(parts[i])
	}
	if len(parts) != 2+2*len(q.Choices) {
		return len(q.Choices) == 0
	}
	q.Prompt, q.Reveal = parts[0], parts[len(parts)-1]
	for i := range q.Choices {
		q.Choices[i].Label, q.Choices[i].Feedback = parts[1+2*i], parts[2+2*i]
	}
	return true
}

func checkBox(item ast.Node) *east.TaskCheckBox {
	if item.FirstChild() == nil {
		return nil
	}
	box, _ := item.FirstChild().FirstChild().(*east.TaskCheckBox)
	return box
}

func hasChoices(n ast.Node) bool {
	if n == nil || n.Kind() != ast.KindList {
		return false
	}
	for item := n.FirstChild(); item != nil; item = item.NextSibling() {
		if checkBox(item) != nil {
			return true
		}
	}
	return false
}

// question replaces the first task list between start and end by each choice's
// label and feedback, with a cut before each and after the last.
func (t tree) question(s slot, start, end ast.Node) {
	var list ast.Node
	for _, n := range t.siblings(start.NextSibling(), end) {
		if list == nil && hasChoices(n) {
			list = n
		}
	}
	if list == nil {
		cut := func(n ast.Node) bool { return t.cutAtDashes(n, end) }
		if s.question.typed = slices.ContainsFunc(t.siblings(start.NextSibling(), end), cut); !s.question.typed {
			t.blame(noChoices(s.at))
		}
		return
	}
	gather(list)
	if t.runsOn(list.LastChild()) {
		t.blame(s.at.Errorf("the line after this question's last choice could be more of that choice, or the reveal").
			Try("put an empty line before the reveal, or indent the line under its choice"))
		return
	}
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		box := checkBox(item)
		if box == nil || box.NextSibling() == nil {
			t.blame(s.at.Errorf("one of this question's choices lacks its box or its words").
				Try("after the prompt, start each choice with - [ ] and the right one with - [x]"))
			return
		}
		s.question.Choices = append(s.question.Choices, Choice{Ticked: box.IsChecked})
		remove(box)
		label := item.FirstChild()
		inline := ast.NewTextBlock()
		for label.HasChildren() {
			inline.AppendChild(inline, label.FirstChild())
		}
		remove(label)
		t.split(list)
		list.Parent().InsertBefore(list.Parent(), list, inline)
		t.split(list)
		for t.conceal(item, end); item.HasChildren(); {
			if child := item.FirstChild(); child.Kind() == ast.KindBlockquote && !t.isCallout(child) {
				lift(child, list)
				remove(child)
			} else {
				list.Parent().InsertBefore(list.Parent(), list, child)
			}
		}
	}
	t.concealReveal(list, end)
	t.split(list)
	remove(list)
}

// cutAtDashes puts a cut in place of a line of ---, if n is one or the heading that Markdown made of the words above it.
func (t tree) cutAtDashes(n, end ast.Node) bool {
	if heading, ok := n.(*ast.Heading); ok && heading.Level == 2 && n.Lines().Len() > 0 && n.Pos() == n.Lines().At(0).Start {
		prompt := ast.NewParagraph()
		prompt.SetLines(n.Lines())
		for n.HasChildren() {
			prompt.AppendChild(prompt, n.FirstChild())
		}
		n.Parent().InsertBefore(n.Parent(), n, prompt)
		t.cutParagraph(prompt)
	} else if n.Kind() != ast.KindThematicBreak || t.source[n.Pos()] != '-' {
		return false
	}
	t.concealReveal(n, end)
	t.split(n)
	remove(n)
	return true
}

// runsOn reports whether a choice ends in a line that is not indented under it.
// Markdown adds such a line to the choice, where a reveal would give the answer away.
func (t tree) runsOn(item ast.Node) bool {
	last := item
	for last.LastChild() != nil && last.LastChild().Type() == ast.TypeBlock {
		last = last.LastChild()
	}
	if checkBox(item) == nil || item.FirstChild().Lines().Len() == 0 || last.Lines().Len() < 2 {
		return false
	}
	column := func(line text.Segment) int { return line.Start - bytes.LastIndexByte(t.source[:line.Start], '\n') }
	bullet := column(item.FirstChild().Lines().At(0)) - len("- ")
	return column(last.Lines().At(last.Lines().Len()-1)) <= bullet
}

// gather mends a list that Markdown saw as several: feedback that was not
// indented ends a list, and so does a change of bullet.
func gather(list ast.Node) {
	for {
		switch next := list.NextSibling(); {
		case hasChoices(next):
			for next.HasChildren() {
				list.AppendChild(list, next.FirstChild())
			}
			remove(next)
		case next != nil && next.Kind() == ast.KindBlockquote && (!next.HasBlankPreviousLines() || hasChoices(next.NextSibling())):
			list.LastChild().AppendChild(list.LastChild(), next)
		default:
			return
		}
	}
}
