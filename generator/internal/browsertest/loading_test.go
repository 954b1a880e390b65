package browsertest

import (
	"bytes"
	"compress/gzip"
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

func TestNothingLoadsBeforeATouch(t *testing.T) {
	begin(t)
	r := read(t, lessons(t), "islands/", phone)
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

func TestTheIslandsPageIsLight(t *testing.T) {
	begin(t)
	const budget = 37_000
	total := 0
	for name, content := range lessons(t) {
		if name == "islands/index.html" || strings.Contains(name, "favicon") {
			var packed bytes.Buffer
			w := gzip.NewWriter(&packed)
			_, err := w.Write(content)
			must(t, err)
			must(t, w.Close())
			total += packed.Len()
		}
	}
	if total == 0 || total > budget {
		t.Errorf("the page and its icon are %d bytes gzipped, want at most %d", total, budget)
	}
}

func TestTapsMadeWhileLoadingAreKept(t *testing.T) {
	begin(t)
	h, held := serve(t, lessons(t)), make(chan struct{})
	release := sync.OnceFunc(func() { close(held) })
	defer release()
	r := newReader(t, h.url, phone)
	r.visit("sketchbook/")
	h.gate(func(string) bool { <-held; return true })
	r.tap(".walk [name=step]")
	r.tap(".walk [name=step]")
	r.sees(".walk[aria-busy=true] .status", "Loading…")
	release()
	r.reads(".walk", "step", "7")
	r.sees(".walk .status", "")
}

func TestAFailedLoadLeavesTheStillAndCanBeRetried(t *testing.T) {
	begin(t)
	for _, lost := range []string{"charts", "live", "sweep"} {
		h := serve(t, lessons(t))
		h.gate(func(name string) bool { return !strings.HasPrefix(path.Base(name), lost) })
		r := newReader(t, h.url, phone)
		r.visit("sketchbook/")
		still := r.picture(".sweep")
		r.slide(".sweep input", 9)
		r.sees(".sweep .status", "Could not load. Tap to try again.")
		expect(r, "4", `$(".sweep input").value`)
		if r.picture(".sweep") != still {
			t.Errorf("without %s, the still picture changed", lost)
		}
		h.gate(nil)
		r.tapAt(".sweep input", 0.98)
		r.reads(".sweep", "accept", "0.02")
		r.sees(".sweep .status", "")
	}
}

func TestNoPageShiftsAsItLoads(t *testing.T) {
	begin(t)
	r := newReader(t, serve(t, lessons(t)).url, phone)
	r.first(`window.shifts = new PerformanceObserver(() => {})`)
	for _, address := range []string{"", "sketchbook/", "islands/", "workbench/"} {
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
			expect(r, axes, labels)
		}
	}
}
