package browsertest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// walkerPlace is an expression for where the walker is drawn.
const walkerPlace = `$('.walk path[fill="var(--ink)"]').getAttribute("transform")`

func TestTheCoinWalkTakesNumPysSteps(t *testing.T) {
	begin(t)
	r := read(t, lessons(t), "sketchbook/", phone)
	r.tap(".walk [name=reset]")
	r.reads(".walk", "step", "0", "verdict", "Ready. Take a step.")
	// NumPy's path, from the lesson's listing: 0.5, 0.467, 0.413, 0.42, 0.361, 0.42, 0.432, 0.429.
	from := "0.50"
	for i, to := range []string{"0.50", "0.47", "0.41", "0.42", "0.36", "0.42", "0.43", "0.43"} {
		r.tap(".walk [name=step]")
		r.reads(".walk", "step", strconv.Itoa(i+1), "from", from, "proposal", to)
		expect(r, true, `$(".walk [data-read=verdict]").textContent.startsWith("Move")`)
		from = to
	}
	r.tap(".walk [name=end]")
	r.reads(".walk", "step", "4,000", "accept", "0.77")
}

func TestTheIslandWalkCountsItsStays(t *testing.T) {
	begin(t)
	r := read(t, lessons(t), "islands/", phone)
	r.answerAll()
	tally := func() (counts []int) {
		for _, tip := range r.values(".walk .chart + .chart .plot", 5) {
			var island, n int
			_, err := fmt.Sscanf(strings.ReplaceAll(tip, ",", ""), "Island: %d\nSteps: %d", &island, &n)
			must(t, err)
			counts = append(counts, n)
		}
		return counts
	}
	r.slide(".walk [name=scrub]", 3)
	before := tally()
	r.tap(".walk [name=step]")
	r.reads(".walk", "step", "4", "from", "3", "proposal", "2", "ratio", "0.67", "random", "0.82", "verdict", "Stay: random is over the ratio.")
	if before[2]++; !slices.Equal(tally(), before) {
		t.Errorf("after a stay on island 3 the tally is %v, want %v", tally(), before)
	}
	r.tap(".walk [name=end]")
	r.reads(".walk", "step", "10,000")
	if got, want := tally(), []int{666, 1320, 1958, 2626, 3430}; !slices.Equal(got, want) {
		t.Errorf("the final tally is %v, want %v", got, want)
	}
}

func TestTheWalkerHopsUnlessMotionIsReduced(t *testing.T) {
	begin(t)
	r := read(t, lessons(t), "islands/", phone)
	r.answerAll()
	// The page's clock moves only when told, so no frame of a hop can be missed.
	r.run(`(window.clock = 0, performance.now = () => clock)`)
	for preference, hops := range map[string]bool{"no-preference": true, "reduce": false} {
		r.prefer("prefers-reduced-motion", preference)
		r.tap(".walk [name=reset]")
		r.reads(".walk", "step", "0")
		r.tap(".walk [name=step]")
		r.reads(".walk", "step", "1", "from", "1", "proposal", "2")
		places := map[string]bool{}
		for _, ms := range []int{0, 100, 1000} {
			r.run(`clock += %s`, ms)
			r.settle()
			places[get[string](r, walkerPlace)] = true
		}
		if want := map[bool]int{true: 3, false: 1}[hops]; len(places) != want {
			t.Errorf("with %s the walker was drawn at %v, want %d places", preference, places, want)
		}
		expect(r, 0, `document.getAnimations().length`)
	}
}

func TestATracePlaysPausesAndScrubs(t *testing.T) {
	begin(t)
	const step = `Number($(".trace [name=scrub]").value)`
	r := read(t, lessons(t), "sketchbook/", phone)
	r.run(`(window.clock = 0, performance.now = () => clock)`)
	r.tap(".trace [name=play]")
	r.sees(".trace [name=play] span", "Pause")
	expect(r, "off", `$(".trace .reads").ariaLive`)
	await(r, true, `(clock += 100, `+step+` > 20)`)
	r.tap(".trace [name=play]")
	r.sees(".trace [name=play] span", "Play")
	expect(r, "polite", `$(".trace .reads").ariaLive`)
	r.settle()
	paused, picture := get[int](r, step), r.picture(".trace")
	r.run(`clock += 1000`)
	r.settle()
	if expect(r, paused, step); r.picture(".trace") != picture {
		t.Error("the picture moved while paused")
	}

	r.slide(".trace [name=scrub]", 2)
	r.reads(".trace", "step", "2", "accept", "1.00")
	want := []string{"Step: 1\nP, the chance of heads: 0.50", "Step: 2\nP, the chance of heads: 0.47"}
	if got := r.values(".trace .plot", 2); !slices.Equal(got, want) {
		t.Errorf("the first steps are %q, want %q", got, want)
	}
	expect(r, true, `$$(".trace text").some((label) => label.textContent === "50")`) // up close

	r.slide(".trace [name=scrub]", 2000)
	r.focus(".trace [name=scrub]")
	r.press(kb.ArrowRight)
	r.reads(".trace", "step", "2,020")
	r.press(kb.ArrowLeft)
	r.reads(".trace", "step", "2,000")

	r.tap(".trace [name=play]")
	await(r, 4000, `(clock += 400, `+step+`)`)
	r.sees(".trace [name=play] span", "Play")
	r.reads(".trace", "step", "4,000", "accept", "0.77")
}

func TestPlaybackLingersOnItsSingleSteps(t *testing.T) {
	begin(t)
	const step = `Number($(".trace [name=scrub]").value)`
	r := read(t, onePage(t, "---\nmodels: {m: {code: 'x ~ normal(0, 1)'}}\nchains: {c: {model: m, seed: 1, steps: 20000}}\n---\n{{< trace of=c.x play=true >}}", ""), "", phone)
	r.run(`(window.clock = 0, performance.now = () => clock)`)
	r.tap(".trace [name=play]")
	await(r, 1, step)
	await(r, true, `(clock += 400, `+step+` >= 300)`)
	if took := get[int](r, `clock`); took < 5000 {
		t.Errorf("300 steps took %d ms, which is less than a frame for each", took)
	}
}

func TestDroppingTheFirstStretch(t *testing.T) {
	begin(t)
	const shades = `.trace:has([name=drop]) path[fill="var(--wash)"]`
	r := read(t, lessons(t), "workbench/", phone)
	for _, want := range []struct {
		first  string
		shades int
	}{{"Step: 501\n", 0}, {"Step: 1\n", 1}} {
		r.tap(".trace [name=drop]")
		await(r, want.shades, `shown(%s).length`, shades)
		expect(r, want.shades > 0, `$(".trace").innerText.includes("First 500 steps")`)
		if tip := r.values(".trace .plot", 1)[0]; !strings.HasPrefix(tip, want.first) {
			t.Errorf("the trace starts at %q, want %q", tip, want.first)
		}
	}
}

func TestAPileStartsAfterItsDroppedStretch(t *testing.T) {
	begin(t)
	const tallest = `Math.max(...[...$(".histogram").querySelectorAll('path[fill="var(--pile)"]')].map((bar) => bar.getBBox().height))`
	r := read(t, odd(t), "chains/", phone)
	r.run(`$$(".histogram ~ .histogram").forEach((other) => other.remove())`)
	r.tap(".histogram [name=reset]")
	r.reads(".histogram", "step", "50")
	await(r, 0.0, tallest)
	r.tap(".histogram [name=step]")
	r.reads(".histogram", "step", "51", "accept", "0.00")
	await(r, true, tallest+` > 100`)
	r.tap(".histogram [name=drop]")
	r.tap(".histogram [name=reset]")
	r.reads(".histogram", "step", "0")
}

func TestPlaybackStopsWhenItsTabCloses(t *testing.T) {
	begin(t)
	r := read(t, lessons(t), "workbench/", phone)
	r.run(`performance.now = () => 0`) // so that it cannot stop by reaching the end
	r.tap(".trace [name=play]")
	await(r, 1, `$$(".playing").length`)
	r.tap(".tabs:has(.trace) > .tab:last-of-type")
	await(r, 0, `$$(".playing").length`)
}

func TestStepSaysWhenItMovesSeveralSteps(t *testing.T) {
	begin(t)
	const button = ".walk [name=step]"
	r := read(t, lessons(t), "sketchbook/", phone)
	r.tapAt(".walk [name=scrub]", 0.5)
	r.sees(button, "+20")
	expect(r, "Move 20 steps", `$(%s).ariaLabel`, button)
	from := get[int](r, `Number($(".walk [name=scrub]").value)`)
	r.tap(button)
	await(r, from+20, `Number($(".walk [name=scrub]").value)`)
	r.tap(".walk [name=reset]")
	r.sees(button, "Step")
}

func TestDroppingTheFirstStretchWhileInItSkipsPastIt(t *testing.T) {
	begin(t)
	r := read(t, onePage(t, bell+"\n{{< trace of=\"walk.x\" play=true >}}\n", ""), "", phone)
	r.run(`performance.now = () => 0`)
	r.tap(".trace [name=play]")
	r.reads(".trace", "step", "1")
	r.tap(".trace [name=drop]")
	r.reads(".trace", "step", "101")
	r.sees(".trace [name=play] span", "Pause")
}

// A readout is what a walk says of one step.
type readout struct{ Step, Proposal, Ratio, Random, Verdict string }

// readouts takes a walk's first steps by key, and returns what it said of each.
func (r *reader) readouts(steps int) []readout {
	r.Helper()
	r.tap(".walk [name=reset]")
	r.reads(".walk", "step", "0")
	r.run(`(window.said = [], addEventListener("input", () => said.push(Object.fromEntries($$(".walk [data-read]").map((e) => [e.dataset.read, e.textContent])))))`)
	r.focus(".walk [name=scrub]")
	r.press(strings.Repeat(kb.ArrowRight, steps))
	await(r, steps, `said.length`)
	return get[[]readout](r, `said`)
}

func TestAWalksDigitsBearOutItsVerdicts(t *testing.T) {
	begin(t)
	// The peak is flat and at an edge, so many ratios are near 1 and many proposals only just off the edge.
	r := read(t, onePage(t, `---
models: {hill: {code: "p ~ beta(1, 1.2)", show: {p: {format: "0.00"}}}}
chains: {walk: {model: hill, seed: 1, steps: 60, start: {p: 0.005}, nudge: {p: 0.004}, rough: true}}
---
{{< walk "walk" >}}`, ""), "", desktop)
	met := map[string]bool{}
	for _, said := range r.readouts(60) {
		number := func(text string) float64 {
			x, _ := strconv.ParseFloat(text, 64) // 0 for a dash
			return x
		}
		ratio, random := number(said.Ratio), number(said.Random)
		met[said.Verdict] = true
		if !map[string]bool{
			"Move: the ratio is 1 or more.":    ratio >= 1,
			"Move: random is under the ratio.": random < ratio && ratio < 1,
			"Stay: random is over the ratio.":  random > ratio,
			"Stay: there is no height there.":  number(said.Proposal) < 0,
		}[said.Verdict] {
			t.Errorf("the readout contradicts itself: %+v", said)
		}
	}
	if !met["Move: random is under the ratio."] || !met["Stay: there is no height there."] {
		t.Errorf("the walk met only %v", met)
	}
}

func TestAProposalPastTheIslandsIsTheSea(t *testing.T) {
	begin(t)
	r := read(t, lessons(t), "islands/", desktop)
	r.tap(choice(1, 1))
	said := r.readouts(30)
	if !slices.ContainsFunc(said, func(s readout) bool { return s.Proposal == "Sea" }) ||
		slices.ContainsFunc(said, func(s readout) bool { return s.Proposal == "0" || s.Proposal == "6" }) {
		t.Errorf("the walk said %+v", said)
	}
}
