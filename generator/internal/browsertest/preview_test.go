package browsertest

import (
	"context"
	"errors"
	"io"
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

const overlay = `$("wander-preview").shadowRoot.querySelector("dialog")`

func TestAPreviewReloadsInPlace(t *testing.T) {
	begin(t)
	filler := strings.Repeat("\nA line.\n", 40)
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
