//go:build linux

package browsertest

import (
	"fmt"
	"testing"

	"github.com/wander/wander/internal/long"
)

// WebDriver's codes for keys.
const (
	enterKey = "\ue007"
	endKey   = "\ue010"
	downKey  = "\ue015"
)

// A guest reads in Firefox or WebKit, with a real mouse and real keys.
type guest struct {
	*testing.T
	driver
}

func (g guest) await(want, format string, args ...any) {
	g.Helper()
	eventually(g.T, func() error {
		got, err := g.text(expression(format, args...))
		if err == nil && got != want {
			err = fmt.Errorf("%s %v is %q, want %q", format, args, got, want)
		}
		return err
	})
}

func (g guest) sees(selector, want string) {
	g.Helper()
	g.await(want, `shown(%s).map((e) => e.textContent.trim()).join(" | ")`, selector)
}

// click clicks at a share of an element's width.
func (g guest) click(selector string, across float64) {
	g.Helper()
	g.await("true", `(shown(%s)[0].scrollIntoView({block: "center"}), true)`, selector)
	point, err := g.text(expression(`((box) => [box.left + box.width * %s, box.top + box.height / 2].map(Math.round))(shown(%s)[0].getBoundingClientRect())`, across, selector))
	must(g.T, err)
	var x, y int
	_, err = fmt.Sscanf(point, "%d,%d", &x, &y)
	must(g.T, err)
	must(g.T, g.act(object{"type": "pointer", "id": "mouse", "parameters": object{"pointerType": "mouse"}, "actions": []object{
		{"type": "pointerMove", "x": x, "y": y, "duration": 0}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0},
	}}))
}

func (g guest) press(keys string) {
	g.Helper()
	var actions []object
	for _, key := range keys {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	must(g.T, g.act(object{"type": "key", "id": "keyboard", "actions": actions}))
}

func TestReadingInFirefoxAndWebKit(t *testing.T) {
	long.Only(t)
	t.Parallel()
	for name, open := range map[string]func(*testing.T) driver{"Firefox": openFirefox, "WebKit": openWebKit} {
		t.Run(name, func(t *testing.T) {
			g := guest{t, open(t)}
			quizzes, course := serve(t, onePage(t, quizTitle+sky+typedQuestion("answer=0.39 within=0.02"), "")), serve(t, lessons(t))

			must(t, g.visit(quizzes.url))
			g.await("undefined", `$(".choice input").focus()`)
			g.press(downKey + " ")
			g.click(".typed > input", 0.5)
			g.press("0,5" + enterKey)
			g.sees(tally, "2 of 2 answered, 1 right")
			must(t, g.visit(quizzes.url))
			g.sees(verdicts, "Right. | Not quite.")

			must(t, g.visit(serve(t, steered(t)).url))
			g.click(flipsKnob, 0.5)
			g.press(endKey)
			g.sees(sentence, "With 3 heads in 19, the exact mean is 0.190.")
			g.await("true", `$$(".plot svg").every((svg) => svg.getBBox().width > 250)`)

			must(t, g.visit(course.url+"sketchbook/"))
			g.await("true", `document.documentElement.scrollWidth <= innerWidth`)
			g.await("underline wavy", `((style) => style.textDecorationLine + " " + style.textDecorationStyle)(getComputedStyle($(".sheet h2")))`)
			g.await("true", `/[←↖]/.test(getComputedStyle($(".sheet .margin"), "::before").content)`)
			g.await("true", `((power) => power.lastChild.getBoundingClientRect().bottom < power.firstChild.getBoundingClientRect().bottom)($("msup"))`)
			g.await("true", `Boolean(window.still = $(".walk svg").innerHTML)`)
			g.click(".walk [name=step]", 0.5)
			g.sees(".walk [data-read=step]", "6")
			g.await("true", `$(".walk svg").innerHTML !== still && $(".walk svg").getBBox().width > 250`)
			g.click(".walk .plot", 0.5)
			g.await("true", `/\d/.test($(".walk .tip").textContent)`)
			g.click(".sweep input", 0.99)
			g.sees(".sweep [data-read=accept]", "0.02")
		})
	}
}
