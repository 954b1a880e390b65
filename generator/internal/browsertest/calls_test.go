package browsertest

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp/kb"
)

var filler = strings.Repeat("\nA line.\n", 40)

func (r *reader) withoutScripts() {
	r.Helper()
	command(r, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
}

func TestMovingDoesNotAnswer(t *testing.T) {
	begin(t)
	h := serve(t, onePage(t, quiz+filler, ""))
	r := newReader(t, h.url, desktop)
	r.visit("")
	r.focus(choice(1, 1) + " input")
	r.press(kb.ArrowUp + kb.ArrowRight + kb.ArrowDown)
	r.sees(".reveal")
	r.press(" ")
	r.sees(picked, "Blue")

	r.tap(choice(2, 2))
	top := get[float64](r, `scrollY`)
	r.press(kb.ArrowDown)
	await(r, true, `scrollY > %s`, top)
	r.sees(picked, "Blue", "Blue")
	r.sees(tally, "2 of 2 answered, 2 right")

	r.withoutScripts()
	r.visit("")
	r.focus(choice(1, 1) + " input")
	r.press(kb.ArrowDown + kb.Tab + " ")
	r.sees(verdicts, "Right.")
}

func TestWithScriptsOffAQuestionTakesOnePickAndExplainsThemAll(t *testing.T) {
	begin(t)
	r := newReader(t, serve(t, onePage(t, quizTitle+strings.Replace(sky, "Red\n", "Red\n  > Only at dusk.\n", 1), "")).url, desktop)
	r.withoutScripts()
	r.visit("")
	r.tap(choice(1, 1))
	r.sees(verdicts, "Not quite.")
	r.press(kb.Tab + " ")
	r.tap(choice(1, 2))
	r.sees(picked, "Green")
	expect(r, true, `["Only at dusk.", "Blue", "Air scatters it."].every((words) => $(".ask").innerText.includes(words))`)
}

func TestTheTallyCountsFirstCalls(t *testing.T) {
	begin(t)
	r := read(t, onePage(t, quiz, ""), "", phone)
	r.tap(choice(1, 1))
	r.tap(choice(1, 2))
	r.sees(verdicts, "Right.")
	r.sees(tally, "1 of 2 answered, 0 right")
	r.sees("[data-first='Your first call']", "Green")
	r.reload()
	r.sees(picked, "Green")
}

func TestAnAnswerGivenWhileThePageArrivesIsSaved(t *testing.T) {
	begin(t)
	page, held := onePage(t, quiz, "")["index.html"], make(chan struct{})
	release := sync.OnceFunc(func() { close(held) })
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		half := bytes.LastIndex(page, []byte(`<div class="ask"`))
		_, _ = w.Write(page[:half]) // a reader may leave at any time
		_ = http.NewResponseController(w).Flush()
		<-held
		_, _ = w.Write(page[half:])
	}))
	defer server.Close()
	defer release()
	r := newReader(t, server.URL+"/", phone)
	r.run(`void (location.href = %s)`, r.home)
	r.tap(choice(1, 3))
	await(r, true, `document.readyState === "loading" && localStorage.getItem("wander:answers:/").includes('"2"')`)
	release()
	r.sees(tally, "1 of 2 answered, 0 right")
	r.sees(picked, "Red")
}

func TestOpenTabsAgree(t *testing.T) {
	begin(t)
	r := read(t, onePage(t, quiz, ""), "", desktop)
	other := r.newTab()
	other.visit("")
	other.tap(choice(2, 2))
	r.sees(picked, "Blue")
	r.sees(tally, "1 of 2 answered, 1 right")
	other.tap(".tally button")
	r.sees(".reveal")
	r.sees(tally, "0 of 2 answered")
}

func typedQuestion(arguments string) string {
	return "\n{{< ask " + arguments + " >}}\nHow much?\n---\nThat much.\n{{< /ask >}}\n"
}

func TestATypedAnswerIsGradedCountedAndKept(t *testing.T) {
	begin(t)
	h := serve(t, onePage(t, quizTitle+typedQuestion("answer=0.39 within=0.02")+sky, ""))
	r := newReader(t, h.url, phone)
	r.visit("")
	r.tap(".typed > input")
	r.press("lots" + kb.Enter)
	r.sees(".feedback", "Type a number, such as 12.5.")
	r.sees(".reveal")
	r.press(strings.Repeat(kb.Backspace, 4) + "0,5")
	r.tap(".typed button")
	r.sees(verdicts, "Not quite.")
	r.sees(".reveal > p", "Answer 0.39 Anything from 0.37 to 0.41 counts.", "That much.")
	r.focus(".typed > input")
	r.press(kb.End + kb.Backspace + "4" + kb.Enter)
	r.sees(verdicts, "Right.")
	r.sees(tally, "1 of 2 answered, 0 right")
	r.reload()
	r.sees(verdicts, "Not quite.")
	expect(r, "0,5", `$(".typed > input").value`)
	r.tap(".tally button")
	r.sees(".reveal")
	r.press(" ")
	r.sees(tally, "0 of 2 answered")

	r = newReader(t, h.url, desktop)
	r.withoutScripts()
	r.visit("")
	r.tap(".typed > input")
	r.press("0.4" + kb.Enter + kb.Tab + " ")
	r.sees(".reveal > :last-child", "That much.")
	expect(r, "0.4", `$(".typed > input").value`)
}

func TestANumberIsReadAsPeopleTypeIt(t *testing.T) {
	begin(t)
	cases := []struct{ arguments, right, wrong, unread string }{
		{"answer=0.39 within=0.02", "0.39|0,39|.4|,37|0.41|39%|39 %|40,5\u00a0%|3/8|3.9e-1|０．３９|+0.390|0,390", "39|0.39%|0.36|-0.39|0.411|0", "|%|1.2.3|0.3 or 0.4|1/0|0,3,9"},
		{`answer=0.39 within=0.02 format="0%"`, "39|39%|0.39", "3.9|0.39%", "high"},
		{`answer=0.96 within=0.07 format="0%"`, "96|100|1.0|9/10", "1", "all"},
		{"answer=39 within=1", "39|39%|38,5", "0.39", "39 million"},
		{`answer=1025000 within=500 format="$0,0k"`, "$1,025k|1025|1,025,000|1.025.000 €|1 025 000|1’025’000|US$1.025M|EUR 1.025.000,00|1025000USD|10,25,000", "$1,026k|1.03", "$|1,02,5"},
		{`answer=-1234.5 within=0.1 format="0,0.0 km"`, "-1,234.5|−1.234,5 km|-1234,5km|-$1234.5", "1234.5|-1234.5k", "-1,234,5|-1234.5 miles"},
		{`answer=9.4 within=0.5 format="0.0 h"`, "9h30|9 h 30|9:30|9,5 heures|9.5h|9h", "9h59|8 hours", "0h9,4|9 30|9h5|9,5 min"},
		{`answer=950 within=1 format="0 m²"`, "950 m²|950m2|950", "9502", "9m²50|9€50|9 50|1 900/2 1"},
	}
	page := quizTitle
	for _, c := range cases {
		page += typedQuestion(c.arguments)
	}
	r := read(t, onePage(t, page, ""), "", desktop)
	for i, c := range cases {
		for want, texts := range map[string]string{"right": c.right, "wrong": c.wrong, "unread": c.unread} {
			for text := range strings.SplitSeq(texts, "|") {
				expect(r, want, `((form) => (form.call.value = %s, form.requestSubmit(), form.dataset.verdict))($(%s))`, text, fmt.Sprint(ask(i+1), " form"))
			}
		}
	}
}
