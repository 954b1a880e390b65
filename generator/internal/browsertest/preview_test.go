package browsertest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/wander/wander/generator/internal/preview"
)

// announcement is a log that passes on the first address in it.
type announcement chan string

func (a announcement) Write(p []byte) (int, error) {
	if address := regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).Find(p); address != nil && len(a) == 0 {
		a <- string(address)
	}
	return len(p), nil
}

// previewing opens the preview of a site of one page, and returns the site's folder too.
func previewing(t *testing.T, markdown string) (*reader, string) {
	t.Helper()
	dir, log, ended := t.TempDir(), make(announcement, 1), make(chan error, 1)
	save(t, dir, markdown)
	go func() {
		ended <- preview.Serve(t.Context(), preview.Options{
			Dir: dir, Addr: "127.0.0.1:0", Log: log, Mistakes: io.Discard,
			Render: func(context.Context) (preview.Site, error) {
				files, err := render(dir, "")
				return preview.Site{Files: files, BasePath: "/"}, err
			},
		})
		close(log)
	}()
	t.Cleanup(func() {
		if err := <-ended; !errors.Is(err, context.Canceled) {
			t.Errorf("the preview ended with %v", err)
		}
	})
	r := newReader(t, <-log, phone)
	r.visit("")
	return r, dir
}

// bell is the front matter of a page with one short chain.
const bell = `---
title: Bell
models: {bell: {code: "x ~ normal(0, 1)"}}
chains: {walk: {model: bell, seed: 1, steps: 400, burn: 100, start: {x: 0}, nudge: {x: 2}, rough: true}}
---
`

const overlay = `$("wander-preview").shadowRoot.querySelector("dialog")`

func TestAPreviewReloadsInPlace(t *testing.T) {
	begin(t)
	page := quizTitle + filler + sky + filler
	r, dir := previewing(t, page)
	r.tap(choice(1, 3))
	r.sees(verdicts, "Not quite.")
	top := get[float64](r, `scrollY`)
	if top == 0 {
		t.Fatal("the page is too short to scroll")
	}
	// A new prompt is a new question, whose answer the theme would not restore.
	save(t, dir, strings.Replace(page, "sky", "sea", 1))
	r.sees(".prompt", "What colour is the sea?")
	await(r, "complete", `document.readyState`)
	r.sees(picked, "Red")
	r.sees(".reveal > :last-child", "Air scatters it.")
	await(r, top, `scrollY`)
}

func TestAPreviewShowsAMistakeUntilItIsMended(t *testing.T) {
	begin(t)
	const broken = quizTitle + "Good.\n\n{{< valeu \"1\" >}}\n"
	r, dir := previewing(t, quizTitle+"Good.\n")
	for _, mended := range []string{"Good.", "Better."} { // the same page as before, and then a new one
		save(t, dir, broken)
		await(r, true, overlay+`.open`)
		expect(r, true, `/_index\.md:6:\d+.*valeu/s.test(`+overlay+`.textContent)`)
		r.sees(".prose", "Good.")
		save(t, dir, quizTitle+mended+"\n")
		await(r, false, overlay+`.open`)
		r.sees(".prose", mended)
	}
}

// edit saves a page with a new last line, and waits until that shows.
func (r *reader) edit(dir, markdown, last string) {
	r.Helper()
	save(r.T, dir, markdown+"\n"+last+"\n")
	await(r, true, `document.readyState === "complete" && $(".prose").textContent.trim().endsWith(%s)`, last)
}

func TestAPreviewKnowsThingsByTheirWordsNotTheirPlace(t *testing.T) {
	begin(t)
	hint := func(text string) string { return "\n<details><summary>Hint</summary>" + text + "</details>\n" }
	r, dir := previewing(t, quizTitle+sky+hint("Look up."))
	r.tap(choice(1, 3))
	r.tap("details summary")
	r.edit(dir, quizTitle+sea+hint("Look down.")+sky+hint("Look up."), "One.")
	r.sees(ask(1) + " " + picked)
	r.sees(ask(2)+" "+picked, "Red")
	r.sees(tally, "1 of 2 answered, 0 right")
	r.sees("details[open]", "HintLook up.")
	r.edit(dir, quizTitle+sea+hint("Look down.")+question("What colour is the sky?", "Red", "Green", "Blue")+hint("Look far up."), "Two.")
	r.sees(picked, "Red")
	r.sees("details[open]", "HintLook far up.")
	r.edit(dir, quizTitle+sea+hint("Look down."), "Three.")
	r.sees(picked + ", details[open]")
}

func TestAPreviewKeepsItsSliders(t *testing.T) {
	begin(t)
	const trace = "\n{{< trace of=\"walk.x\" play=true >}}\n"
	r, dir := previewing(t, bell+trace)
	r.tap(".trace [name=reset]")
	r.tap(".trace [name=step]")
	r.reads(".trace", "step", "1")
	r.edit(dir, bell+"\n{{< histogram of=\"walk.x\" play=true >}}\n"+trace, "One.")
	r.reads(".trace", "step", "1")
	r.reads(".histogram", "step", "400")
}

func TestAFirstBuildsMistakeIsOnAPhonesScreen(t *testing.T) {
	begin(t)
	r, _ := previewing(t, quizTitle+strings.Repeat("word ", 60)+"{{< valeu \"1\" >}}\n")
	await(r, true, overlay+`.open`)
	expect(r, true, `((box) => box.left >= 0 && box.right <= %s && box.top < 100)(`+overlay+`.getBoundingClientRect())`, phone)
}

func TestAPreviewFollowsSavesWhateverAPageHolds(t *testing.T) {
	begin(t)
	r, dir := previewing(t, quizTitle)
	must(t, os.Mkdir(filepath.Join(dir, "static"), 0o755))
	for i, open := range []string{"<!--", "<textarea>", "<style>", "<iframe />", "<plaintext>", ""} {
		must(t, os.WriteFile(filepath.Join(dir, "static", "raw.html"), fmt.Appendf(nil, "<!doctype html><body><h1>Save %d</h1>%s</body>", i, open), 0o644))
		if i == 0 {
			r.edit(dir, quizTitle, "Built.")
			r.visit("raw.html")
		}
		r.sees("h1", fmt.Sprint("Save ", i))
	}
}
