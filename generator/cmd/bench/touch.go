//go:build unix

package main

import (
	"context"
	"fmt"
	"io/fs"
	"net/http/httptest"
	"os"
	"path"
	"strings"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// How long the reader reads before the first touch, and looks before each later one.
const reading, looking = 2 * time.Second, time.Second

// approach opens whatever hides the first control of a kind, and scrolls to it.
const approach = `{
	window.control = document.querySelector(%q);
	window.block = control.closest(".steer, figure");
	for (let e = control; e; e = e.parentElement) {
		if (e.matches(".ask")) e.querySelector(".choice input, [name=shown]").click();
		if (e.matches(".panel")) e.previousElementSibling.control?.click();
	}
	if (control.closest(".knob")) block.scrollIntoView();
	else control.scrollIntoView({block: "end"});
}`

// aim returns where to touch the control, far from a slider's thumb. It starts a clock that runs
// from the finger's landing to the frame after a picture has changed, or the words if there is none.
const aim = `(() => {
	const pictures = () => [...block.querySelectorAll(".plot svg")].map((svg) => svg.innerHTML).join("") || block.querySelector(".steered").textContent;
	const look = () => pictures() + block.querySelector(".caveat")?.textContent, before = look();
	window.waited = new Promise((done) => addEventListener("pointerdown", (touch) => {
		new MutationObserver((_, observer) => {
			if (look() === before) return;
			observer.disconnect();
			setTimeout(() => done(performance.now() - touch.timeStamp));
		}).observe(block, {subtree: true, childList: true});
	}, {once: true}));
	const box = control.getBoundingClientRect(), high = control.value - control.min > (control.max - control.min) / 2;
	return [high ? box.left + 8 : box.right - 8, box.top + box.height / 2];
})()`

// touch times the first control of each kind on each shipped page.
func (b bench) touch() {
	ours := b.shipped()
	ours.build()
	host := httptest.NewServer(ours.gzipped())
	defer host.Close()
	browser, quit := chromium()
	defer quit()

	fmt.Println("| Page | Control | First touch | A later touch |\n|---|---|--:|--:|")
	public := os.DirFS(ours.path("public"))
	check(fs.WalkDir(public, ".", func(name string, _ fs.DirEntry, err error) error {
		if path.Base(name) != "index.html" {
			return err
		}
		markup, address := string(must(fs.ReadFile(public, name))), "/"+strings.TrimSuffix(name, "index.html")
		for _, kind := range []struct{ name, mark, selector string }{
			{"Playback", `name="scrub"`, "[name=scrub]"}, {"Slider", `class="slider"`, "figure .slider input"}, {"Knob", `class="slider knob`, ".knob input"},
		} {
			if !strings.Contains(markup, kind.mark) {
				continue
			}
			var later cost
			c := inTurns(*turns, func() (first cost) {
				first.time, later.time = touches(browser, host.URL+address, kind.selector)
				return first
			}, func() cost { return later })
			fmt.Printf("| `%s` | %s | %v | %v |\n", address, kind.name, c[0], c[1])
		}
		return nil
	}))
}

func touches(browser context.Context, address, selector string) (first, later time.Duration) {
	tab, shut := slowPhone(browser, address)
	defer shut()
	for must(chromedp.Run(tab, chromedp.Evaluate[bool](`document.querySelector(".opening") !== null`))) {
		time.Sleep(20 * time.Millisecond) // until the page is laid out to its end
	}
	must(chromedp.Run(tab, chromedp.Evaluate[chromedp.Void](fmt.Sprintf(approach, selector))))
	tap := func(pause time.Duration) time.Duration {
		time.Sleep(pause)
		at := must(chromedp.Run(tab, chromedp.Evaluate[[2]float64](aim)))
		must(chromedp.Call(tab, input.DispatchTouchEvent, input.DispatchTouchEventParams{
			Type: input.DispatchTouchEventTypeTouchStart, TouchPoints: []*input.TouchPoint{{X: at[0], Y: at[1]}},
		}))
		must(chromedp.Call(tab, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}}))
		return time.Duration(must(chromedp.Run(tab, chromedp.Evaluate[float64]("waited", chromedp.EvalAwaitPromise))) * float64(time.Millisecond))
	}
	return tap(reading), tap(looking)
}
