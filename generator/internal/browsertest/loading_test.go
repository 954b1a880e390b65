package browsertest

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"
)

// fetched returns the kinds of file that the reader has asked for, but for the icon, which comes when the browser likes.
func (r *reader) fetched() string {
	var kinds []string
	for _, address := range r.requested() {
		if kind, _, _ := strings.Cut(path.Base(address), "."); !strings.HasPrefix(kind, "favicon") {
			kinds = append(kinds, kind)
		}
	}
	slices.Sort(kinds)
	return strings.Join(kinds, " ")
}

// savingData makes the reader one who has asked their browser to save data.
func (r *reader) savingData() {
	r.Helper()
	r.first(`Object.defineProperty(navigator, "connection", {value: {saveData: true}})`)
}

// hasFetched waits until the reader has been sent a file of a kind.
func (r *reader) hasFetched(kind string) {
	r.Helper()
	await(r, true, `performance.getEntriesByType("resource").some((file) => file.name.includes("/" + %s + "."))`, kind)
}

func TestFiguresLoadAsTheyNearTheScreen(t *testing.T) {
	begin(t)
	r := read(t, lessons(t), "islands/", phone)
	r.settle()
	if got := r.fetched(); got != "islands" {
		t.Errorf("before a touch or a scroll the reader fetched %q", got)
	}
	r.place(choice(1, 1), 0.5) // the walk is in its reveal
	r.hasFetched("walk")
	r.hasFetched("charts")
	if got := r.fetched(); strings.Contains(got, "predict") {
		t.Errorf("far from the page's end the reader fetched %q", got)
	}

	r = read(t, onePage(t, bell+`{{< histogram of="walk.x" play=true >}}`, ""), "", phone) // whose controls are on the first screen
	r.hasFetched("histogram")
}

func TestAPhonePaintsThePagesTopFirstUnlessItMustFindAPlace(t *testing.T) {
	begin(t)
	r := newReader(t, serve(t, lessons(t)).url, phone)
	// It notes how many headings there were in the first frame that had a whole figure.
	r.first(expression(`(function look() { $("figure + *") ? window.headings = shown("h2").length : requestAnimationFrame(look) })()`))
	r.visit("islands/")
	expect(r, 1, `headings`)
	expect(r, true, `shown("h2").length > 1 && shown(".tally, .colophon").length === 2`)

	last := get[string](r, `$$("h2").at(-1).id`)
	r.visit("")
	r.visit("islands/#" + last)
	await(r, true, `((box) => box.top >= 0 && box.bottom < innerHeight)($$("h2").at(-1).getBoundingClientRect())`)
}

func TestAnAuthorsScriptFindsTheWholePageLaidOut(t *testing.T) {
	begin(t)
	r := read(t, onePage(t, bell+"{{< trace of=walk.x >}}\n\n<div id=mine>Mine</div>\n<script>window.found = mine.clientWidth</script>\n", ""), "", phone)
	expect(r, true, `found > 300`)
}

func TestAReaderWhoSavesDataLoadsOnlyWhatTheyTouch(t *testing.T) {
	begin(t)
	r := newReader(t, serve(t, lessons(t)).url, phone)
	r.savingData()
	r.visit("islands/")
	r.answerAll()
	r.place(".predict", 0.5)
	r.settle()
	check := func(when, want string) {
		if got := r.fetched(); got != want {
			t.Errorf("%s the reader fetched %q, want %q", when, got, want)
		}
	}
	check("before a touch", "islands")
	r.tapAt(".islands .plot", 0.9)
	r.sees(".islands .tip", lastIsland)
	check("for a still figure's values", "islands islands live")
	r.tap(".walk [name=step]")
	r.reads(".walk", "step", "7")
	check("for a walk", "charts islands islands live walk")
}

func TestTheMathsFontComesOnlyForAFractionThatIsNear(t *testing.T) {
	begin(t)
	const typeset = `getComputedStyle($("math")).fontFamily.includes("Wander Maths")`
	r := read(t, onePage(t, quizTitle+"$x^2$\n"+filler+filler+"\n$$\\frac{1}{2}$$\n", ""), "", phone)
	await(r, true, `$("math").hasAttribute("data-near")`)
	expect(r, false, typeset)
	r.place("mfrac", 0.5)
	await(r, true, typeset)
	r.withoutScripts()
	r.visit("")
	expect(r, true, typeset)
}

func TestEveryPageIsLightBeforeATouch(t *testing.T) {
	begin(t)
	for _, address := range lessons(t).illustrated() {
		r := read(t, lessons(t), address, phone)
		r.settle()
		total, budget := 0, cmp.Or(map[string]int{"islands/": 37_000}[address], 50_000)
		for _, file := range r.requested() {
			name := strings.TrimPrefix(file, r.home)
			if name == address {
				name += "index.html"
			}
			var packed bytes.Buffer
			w := gzip.NewWriter(&packed)
			_, err := w.Write(lessons(t)[name])
			must(t, errors.Join(err, w.Close()))
			total += packed.Len()
		}
		if total < 1000 || total > budget {
			t.Errorf("/%s fetches %s, which are %d bytes gzipped, want at most %d", address, r.fetched(), total, budget)
		}
	}
}

// hold keeps back every file but the pages, until release is called.
func (h *host) hold(t *testing.T) (release func()) {
	held := make(chan struct{})
	release = sync.OnceFunc(func() { close(held) })
	t.Cleanup(release)
	h.gate(func(name string) bool {
		if strings.Contains(name, ".js") {
			<-held
		}
		return true
	})
	return release
}

// isBy is an expression for whether a figure's status is on the screen, within a finger's length of a control.
const isBy = `((status, control) => status.top >= 0 && Math.abs(status.bottom - control.top) < 44)(...[%s, %s].map((s) => shown(s)[0].getBoundingClientRect()))`

func TestTapsMadeWhileLoadingAreKeptAndDoNotUndoOneAnother(t *testing.T) {
	begin(t)
	h := serve(t, lessons(t))
	release := h.hold(t)
	r := newReader(t, h.url, phone)
	r.first(`performance.now = () => 0`) // so that playback cannot end
	r.visit("sketchbook/")
	r.tap(".walk [name=step]")
	r.tap(".walk [name=step]")
	r.sees(".walk[aria-busy=true] .status", "Loading…")
	expect(r, true, isBy, ".walk .status", ".walk .player")
	r.tap(".trace [name=end]")
	r.tapAt(".trace [name=scrub]", 0.5)
	r.tap(".trace [name=play]")
	r.tap(".trace [name=play]")
	r.tapAt(".sweep input", 0.98)
	r.sees(".sweep [data-shows]", "…")
	release()
	r.reads(".walk", "step", "7")
	r.sees(".walk .status", "")
	r.sees(".trace.playing [name=play] span", "Pause")
	r.sees(".sweep [data-shows]", "10")
	r.settle()
	expect(r, true, `Math.abs($(".trace [name=scrub]").value - 2000) < 100`)
}

func TestAFailedOrHungLoadLeavesTheStillAndCanBeRetried(t *testing.T) {
	begin(t)
	for _, lost := range []string{"charts", "live", "sweep", "hung"} {
		h := serve(t, lessons(t))
		r := newReader(t, h.url, phone)
		if lost == "hung" {
			h.hold(t)
		} else {
			h.gate(func(name string) bool { return !strings.HasPrefix(path.Base(name), lost) })
		}
		r.savingData()
		r.visit("sketchbook/")
		still := r.picture(".sweep")
		r.tapAt(".sweep input", 0.98)
		if lost == "hung" {
			r.run(`longTimers.forEach((f) => f())`)
		}
		r.sees(".sweep .status", "Could not load. Tap to try again.")
		expect(r, true, isBy, ".sweep .status", ".sweep input")
		await(r, "4 0.12", `$(".sweep input").value + " " + $(".sweep [data-shows]").textContent`)
		if r.picture(".sweep") != still {
			t.Errorf("with %s, the still picture changed", lost)
		}
		h.gate(nil)
		r.tapAt(".sweep input", 0.98)
		r.reads(".sweep", "accept", "0.02")
		r.sees(".sweep .status", "")
	}
}

func TestStartingOverResetsTheFigures(t *testing.T) {
	begin(t)
	r := read(t, onePage(t, bell+sky+"\n{{< trace of=\"walk.x\" play=true >}}\n", ""), "", phone)
	still := r.picture(".trace")
	r.run(`performance.now = () => 0`) // so that playback cannot end
	r.tap(choice(1, 1))
	r.tap(".trace [name=drop]")
	r.tap(".trace [name=play]")
	await(r, 1, `$$(".playing").length`)
	r.tap(".tally button")
	r.press(" ")
	r.settle()
	r.sees(tally, "0 of 1 answered")
	r.reads(".trace", "step", "400")
	if expect(r, 0, `$$(".playing, :checked").length`); r.picture(".trace") != still {
		t.Error("the picture is not the page's own")
	}
	r.tap(".trace [name=step]")
	r.reads(".trace", "step", "1")
}

func TestNoPageShiftsAsItLoads(t *testing.T) {
	begin(t)
	r := newReader(t, serve(t, lessons(t)).url, phone)
	r.first(`window.shifts = new PerformanceObserver(() => {})`)
	for _, address := range lessons(t).illustrated() {
		r.visit(address)
		r.settle()
		expect(r, 0, `(shifts.observe({type: "layout-shift", buffered: true}), shifts.takeRecords().length)`)
	}
}

func TestNothingJumpsWhenAFigureGoesLive(t *testing.T) {
	begin(t)
	const (
		boxes  = `JSON.stringify(shown(".plot, figure input, figure button, figcaption").map((e) => [e.offsetTop, e.offsetLeft, e.offsetWidth, e.offsetHeight]))`
		labels = `JSON.stringify(shown(".plot text").map((e) => [e.textContent, e.getBBox().width, e.getAttribute("transform")]))`
	)
	for _, address := range []string{"sketchbook/", "islands/", "workbench/"} {
		r := read(t, lessons(t), address, smallPhone)
		r.answerAll()
		r.settle()
		layout, axes := get[string](r, boxes), get[string](r, labels)
		for _, place := range []float64{0, 0.3, 1} {
			r.slideAll(place)
			if get[string](r, boxes) != layout {
				t.Errorf("%s: something moved with every slider at %g", address, place)
			}
		}
		if address == "sketchbook/" { // the others have a predict, whose axis follows its pile
			for _, figure := range []string{".walk", ".sweep", ".trace"} {
				r.slide(figure+" [type=range]", get[float64](r, `Number($(%s).defaultValue)`, figure+" [type=range]"))
			}
			r.run(`$$(".knobs button").forEach((button) => button.click())`)
			await(r, axes, labels)
		}
	}
}
