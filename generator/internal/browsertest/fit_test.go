package browsertest

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestTheWalkerAndItsStepButtonShareAShortScreen(t *testing.T) {
	begin(t)
	for _, address := range []string{"sketchbook/", "islands/"} {
		r := read(t, lessons(t), address, desktop)
		r.answerAll()
		for _, screen := range [][2]int64{{1366, 650}, {740, 360}, {640, 320}, {360, 640}} {
			r.do(chromedp.EmulateViewport(screen[0], screen[1]))
			r.settle()
			span := get[float64](r, `$(".walk [name=step]").getBoundingClientRect().bottom - $(".walk .plot").getBoundingClientRect().top`)
			if span > float64(screen[1]) {
				t.Errorf("/%s at %v: from the scene's top to Step's foot is %.0f px", address, screen, span)
			}
		}
	}
}

func TestReadoutsAndControlsHoldLargeType(t *testing.T) {
	begin(t)
	for _, address := range lessons(t).illustrated() {
		r := read(t, lessons(t), address, phone)
		r.run(`document.documentElement.style.fontSize = "200%%"`)
		r.answerAll()
		r.settle()
		const spills = `shown(".reads > div, .player button, .slider, .knobs button").filter((e) => e.scrollWidth > e.clientWidth + 1).map((e) => e.textContent).join(" | ")`
		if got := get[string](r, spills); got != "" {
			t.Errorf("on /%s these spill: %s", address, got)
		}
		expect(r, fmt.Sprint(address, phone), `%s + document.documentElement.scrollWidth`, address)
	}
}

func TestEachKeyIsUnderItsOwnChart(t *testing.T) {
	begin(t)
	r := read(t, lessons(t), "islands/", phone)
	r.tap(choice(1, 1))
	expect(r, true, `$$(".walk .legend li").find((key) => key.textContent.includes("People")).getBoundingClientRect().bottom <= $$(".walk .plot")[1].getBoundingClientRect().top`)
}

func TestLongLabelsOfAReadoutStayApart(t *testing.T) {
	begin(t)
	const page = "---\nlanguage: fr\nmodels: {m: {code: \"x ~ normal(0, 1)\\ny ~ normal(x, 1)\"}}\n" +
		"chains: {c: {model: m, seed: 1, steps: 50, nudge: {x: 1, y: 1}, rough: true}}\n---\n{{< contour x=c.x y=c.y play=true >}}"
	r := read(t, onePage(t, page, ""), "", 320)
	expect(r, 4, `$$(".reads > .narrow").length`)
	expect(r, "", `$$(".reads, .reads dt").filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.textContent).join()`)
}

func TestWordsOnAnAuthorsPaleBackgroundStayDarkInTheDark(t *testing.T) {
	begin(t)
	r := read(t, onePage(t, quizTitle+`<div style="background:#eef">Pale.</div><p style="background:var(--card)">Themed.</p>`, ""), "", phone)
	r.prefer("prefers-color-scheme", "dark")
	expect(r, "true,false", `$$(".prose > *").map((e) => getComputedStyle(e).color.match(/\d+/)[0] < 128).join()`)
}
