package browsertest

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

const coinBody = `
With {{< value "coin.heads" >}} heads in {{< value "coin.flips" >}}, the exact mean is {{< value "mean(exact(walk.p))" "0.000" >}}.

{{< when "coin.heads < 2" >}}
That leans far towards tails, so much that it takes a paragraph of its own, of several lines on a phone, to say so.
{{< /when >}}

{{< histogram of="walk.p" exact=true >}}
{{< trace of="walk.p" play=true >}}

<details><summary>More</summary>It has {{< value "coin.heads" >}} heads. <a href="/">Home</a></details>
`

func coin(heads, flips int, body string) string {
	return fmt.Sprintf(`---
title: Coin
models: {coin: {data: {heads: %d, flips: %d}, code: "p ~ uniform(0, 1)\nheads ~ binomial(flips, p)"}}
chains: {walk: {model: coin, seed: 7, steps: 600, start: {p: 0.5}, nudge: {p: 0.4}, rough: true}}
---
`, heads, flips) + body
}

var steeredCoin = coin(3, 8, `{{< steer >}}
{{< knob of="coin.heads" values="0:9" label="Heads" >}}
{{< knob of="coin.flips" values="8 12 19" label="Flips" >}}
`+coinBody+"{{< /steer >}}\n\nThe end.\n"+sky)

var steered = sharedPage(steeredCoin)

const (
	headsKnob = ".knob [aria-label=Heads]"
	flipsKnob = ".knob [aria-label=Flips]"
	sentence  = ".steered > p:first-child"
)

// approachKnobs waits until the block has loaded.
func (r *reader) approachKnobs() {
	r.Helper()
	r.focus(headsKnob)
	await(r, true, `$(".steered .tip") !== null`)
	r.settle()
}

// drawn is an expression for every chart's shapes and text alternative.
const drawn = `$$(".plot svg").map((svg) => svg.ariaLabel + svg.innerHTML).join("\n")`

func TestKnobsShowThePageAsItWouldBeBuilt(t *testing.T) {
	begin(t)
	r := read(t, steered(t), "", phone)
	own := get[string](r, drawn)
	r.approachKnobs()
	r.tap(".steered summary")
	r.tapAt(headsKnob, 0.02)
	r.tapAt(flipsKnob, 0.98)
	r.sees(".knob b", "0", "19")
	r.sees(sentence, "With 0 heads in 19, the exact mean is 0.048.") // 1 / 21, by Laplace's rule
	r.sees("details[open]", "MoreIt has 0 heads. Home")
	expect(r, r.home, `$("details a").href`)
	typedIn := read(t, onePage(t, coin(0, 19, coinBody), ""), "", phone)
	await(r, get[string](typedIn, drawn), drawn)
	if got, want := r.values(".histogram .plot", 1)[0], typedIn.values(".histogram .plot", 1)[0]; got != want {
		t.Errorf("the steered chart tells %q, want %q", got, want)
	}

	r.tap(".knobs button")
	r.sees(".knob b", "3", "8")
	await(r, own, drawn)
}

func TestAKnobNeedsNoFigureOnItsPage(t *testing.T) {
	begin(t)
	r := read(t, onePage(t, coin(3, 8, `{{< steer >}}
{{< knob of="coin.heads" values="0:8" label="Heads" >}}

With {{< value "coin.heads" >}} heads.
{{< /steer >}}
`), ""), "", phone)
	r.tapAt(headsKnob, 0.98)
	r.sees(sentence, "With 8 heads.")
}

func TestAFiguresOwnControlsOutlastAKnob(t *testing.T) {
	begin(t)
	r := read(t, steered(t), "", desktop)
	r.approachKnobs()
	r.tap(".trace [name=reset]")
	r.tap(".trace [name=step]")
	r.reads(".trace", "step", "1")
	r.focus(headsKnob)
	r.press(kb.ArrowRight)
	r.sees(sentence, "With 4 heads in 8, the exact mean is 0.500.")
	r.reads(".trace", "step", "1")
	r.tap(".trace [name=step]")
	r.reads(".trace", "step", "2")

	r.tap(choice(1, 1))
	r.tap(".tally button")
	r.sees(".knob b", "3", "8")
	r.reads(".trace", "step", "600")
	r.tapAt(headsKnob, 0.02)
	r.sees(sentence, "With 0 heads in 8, the exact mean is 0.100.")
}

func TestKnobsMoveNothingAndSpeakOnce(t *testing.T) {
	begin(t)
	const places = `JSON.stringify($$(".knob input, .knobs button, .plot, .ask").map((e) => Math.round(e.getBoundingClientRect().top + scrollY)))`
	r := read(t, steered(t), "", smallPhone)
	r.approachKnobs()
	// Timers run out when the test says so.
	r.run(`(window.timers = new Map(), setTimeout = (f, ms) => ms < 5000 && (timers.set(f, f), f), clearTimeout = (f) => timers.delete(f))`)
	before := get[string](r, places)
	for _, move := range [][2]string{{kb.Home, "With 0"}, {kb.End, ""}, {kb.ArrowLeft, "With 8"}} {
		r.press(move[0])
		await(r, move[1], `$(".impossible") ? "" : $(%s).textContent.slice(0, 6)`, sentence)
		expect(r, move[1] == "", `$(".caveat").textContent !== ""`)
		expect(r, before, places)
	}
	expect(r, "", `$(".spoken").textContent`)
	expect(r, 1, `timers.size`)
	r.run(`timers.forEach((f) => f())`)
	expect(r, "With 8 heads in 8, the exact mean is 0.900.", `$(".spoken").textContent`)
	expect(r, 0, `$$(".steered [aria-live=polite]").length`)
}

func TestABlockHasItsRoomFromTheFirstFrameThatShowsIt(t *testing.T) {
	begin(t)
	const place = `(Math.round($(".plot").getBoundingClientRect().top - $(".steer").getBoundingClientRect().top) + " " + $(".steered").offsetHeight)`
	block := steeredCoin[strings.Index(steeredCoin, "{{< steer"):strings.Index(steeredCoin, "The end.")]
	for name, page := range map[string]string{"on the first screen": steeredCoin, "in a reveal": coin(3, 8, strings.Replace(sky, "Air scatters it.", block, 1))} {
		r := newReader(t, serve(t, onePage(t, page, "")).url, phone)
		// An observer of sizes is called just before a frame is painted.
		r.first(expression(`(function look() {
			if (!$(".steer")?.nextSibling) return requestAnimationFrame(look);
			new ResizeObserver(() => $(".steer").clientWidth && (window.first ??= ` + place + `)).observe($(".steer"));
		})()`))
		r.visit("")
		r.tap(choice(1, 1))
		r.tapAt(headsKnob, 0.02)
		r.sees(sentence, "With 0 heads in 8, the exact mean is 0.100.")
		if got, first := get[string](r, place), get[string](r, `first`); got != first {
			t.Errorf("%s, the figure's top and the block's height went from %s to %s", name, first, got)
		}
	}
}

func TestOnlyNearbyStatesAreFetchedAndALostOneCanBeRetried(t *testing.T) {
	begin(t)
	s := steered(t)
	h := serve(t, s)
	r := newReader(t, h.url, phone)
	r.visit("")
	r.tapAt(flipsKnob, 0.98)
	r.sees(sentence, "With 3 heads in 19, the exact mean is 0.190.")
	expect(r, "1", `$(".steer").dataset.per`) // with more to a file, those within reach would bring all the others along
	spared := 0
	for name := range s {
		if strings.HasPrefix(name, "steer/") && !slices.Contains(r.requested(), h.url+name) {
			spared++
		}
	}
	if spared == 0 {
		t.Error("every state was fetched")
	}

	first := get[string](r, `$(".steer").dataset.href`)
	h.gate(func(name string) bool { return path.Dir(name) != path.Dir(first) || name == first })
	r = newReader(t, h.url, phone)
	r.visit("")
	r.tapAt(headsKnob, 0.02)
	r.sees(".status", "Could not load. Tap to try again.")
	r.sees(".knob b", "3", "8")
	expect(r, "3", `$(%s).value`, headsKnob)
	h.gate(nil)
	r.tapAt(headsKnob, 0.02)
	r.sees(sentence, "With 0 heads in 8, the exact mean is 0.100.")
	r.sees(".status", "")
}

func TestAClickedKnobSaysThatItsStateIsLoadingAndThenThatItFailed(t *testing.T) {
	begin(t)
	h, answer := serve(t, steered(t)), make(chan bool)
	fail := sync.OnceFunc(func() { close(answer) })
	t.Cleanup(fail)
	r := newReader(t, h.url, desktop)
	r.savingData()
	r.visit("")
	r.approachKnobs()
	h.gate(func(string) bool { return <-answer })
	r.tapAt(headsKnob, 0.02)
	r.paint()
	r.sees(".status", "Loading…")
	fail()
	r.sees(".status", "Could not load. Tap to try again.")
}

func TestAPreviewKeepsItsKnobs(t *testing.T) {
	begin(t)
	page := strings.NewReplacer(`"0:9"`, `"0 3"`, "8 12 19", "8 9").Replace(steeredCoin)
	r, dir := previewing(t, page)
	r.tapAt(headsKnob, 0.02)
	r.sees(".knob b", "0", "8")
	r.edit(dir, page, "One.")
	r.sees(sentence, "With 0 heads in 8, the exact mean is 0.100.")
}
