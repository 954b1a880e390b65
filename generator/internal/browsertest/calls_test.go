package browsertest

import (
	"bytes"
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
