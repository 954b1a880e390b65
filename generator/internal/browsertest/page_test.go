package browsertest

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const controls = "button, [type=range], .toggle, .tally, .live"

func TestTabsShowOnePanelAtATime(t *testing.T) {
	begin(t)
	const tabs, open = ".tabs:has(.trace)", `shown(".tabs:has(.trace) svg").map((svg) => svg.ariaLabel.split(" over ")[0]).join()`
	r := read(t, lessons(t), "workbench/", phone)
	r.tap(tabs + " > .tab:nth-of-type(2)")
	await(r, "Trace of Price per bedroom", open)
	r.press(kb.ArrowRight)
	await(r, "Trace of Price per km from the city", open)
	r.sees(".tab:has(:checked)", "By size", "Km", "Short")
}

func TestAHiddenLiveFigureFillsItsColumnAtEveryWidth(t *testing.T) {
	begin(t)
	const figure, widest = ".panel .trace", 540
	r := read(t, onePage(t, `---
title: Hidden
models: {bell: {code: "x ~ normal(0, 1)"}}
chains: {walk: {model: bell, seed: 1, steps: 400, rough: true}}
---
`+strings.Replace(sky, "Air scatters it.", `{{< tabs >}}
{{< tab "Words" >}}
None.
{{< /tab >}}
{{< tab "Trace" >}}
{{< trace of="walk.x" play=true >}}
{{< /tab >}}
{{< /tabs >}}`, 1), ""), "", phone)
	r.tap(choice(1, 1))
	for _, width := range []int{phone, 800, phone} {
		r.tap(".tab:first-of-type")
		r.resize(width)
		r.tap(".tab:last-of-type")
		r.tap(figure + " [name=step]")
		r.settle()
		expect(r, true, `Math.abs($(%s).clientWidth - Math.min($(".reveal").clientWidth, %s)) <= 1`, figure+" svg", widest)
		expect(r, true, `$(%s).getBBox().width > 270`, figure+" svg") // of the 300 that it is drawn in
	}
	r.reads(figure, "step", "3")
}

func TestOnlyAWideTableScrolls(t *testing.T) {
	begin(t)
	r := read(t, odd(t), "labels/", smallPhone)
	x, y := r.place(".scroll", 0.9)
	r.swipe(x, y, -200, 0)
	await(r, true, `$(".scroll").scrollLeft > 100`)
	expect(r, smallPhone, `document.documentElement.scrollWidth`)
}

func TestTheCopyButtonCopiesTheListing(t *testing.T) {
	begin(t)
	r := read(t, lessons(t), "sketchbook/", desktop)
	_, err := chromedp.CallBrowser(r.ctx, browser.SetPermission, browser.SetPermissionParams{
		Permission: &browser.PermissionDescriptor{Name: "clipboard-read"}, Setting: browser.PermissionSettingGranted,
		BrowserContextID: chromedp.FromContext(r.ctx).BrowserContextID,
	})
	must(t, err)
	r.run(`setTimeout = () => 0`) // or the button's word would go back to "Copy" before a slow test saw it
	r.tap(".code button")
	r.sees(".code button", "Copied", "Copy")
	if got := get[string](r, `navigator.clipboard.readText()`); !strings.HasPrefix(got, "import numpy as np\n") || !strings.HasSuffix(got, ".tolist())\n") {
		t.Errorf("the clipboard holds %q", got)
	}

	r.run(`delete Navigator.prototype.clipboard`) // as over plain http
	r.tap(".code button")
	r.sees(".code button", "Selected", "Copy")
	expect(r, true, `String(getSelection()).startsWith("import numpy")`)
}

func TestPrintShowsEveryAnswerAndNoControl(t *testing.T) {
	begin(t)
	r := read(t, lessons(t), "islands/", desktop)
	command(r, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Media: "print", Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}},
	})
	expect(r, true, `shown(".answer").length === $$(".ask").length`)
	expect(r, false, `/Tap Step|Press Play/.test(document.body.innerText)`)
	expect(r, true, `$$(".callout").length > 0 && $$(".callout").every((e) => getComputedStyle(e).breakInside === "avoid")`)
	expect(r, true, `shown(".panel, figure").length === $$(".panel, figure").length`)
	expect(r, 0, `shown(%s).length`, controls)
	expect(r, "rgb(255, 255, 255)", `getComputedStyle(document.body).backgroundColor`)
}

func TestWithScriptsOffEverythingIsThere(t *testing.T) {
	begin(t)
	numbers := map[string]string{"sketchbook/": "0.77", "islands/": "$704k to $839k", "workbench/": "$980k to $1,025k"}
	r := newReader(t, serve(t, lessons(t)).url, desktop)
	r.withoutScripts()
	for _, address := range lessons(t).pages() {
		r.visit(address)
		expect(r, "", `document.documentElement.className`)
		// Open whatever can be opened, the outermost first.
		const closed = `:is(.choice:first-child, .typed label, .tab, .prose summary):not(.opened)`
		for {
			r.run(`shown("figure, .reveal, .panel").forEach((e) => e.classList.add("seen"))`)
			if !get[bool](r, `($(".next")?.classList.replace("next", "opened"), shown(%s).at(-1)?.classList.toggle("next") ?? false)`, closed) {
				break
			}
			r.tap(".next")
		}
		for fault, check := range map[string]string{
			"hides something":          `$$(":is(figure, .reveal, .panel):not(.seen)").length === 0`,
			"has an undrawn chart":     `$$(".plot svg").every((svg) => svg.querySelector("path") && /\d/.test(svg.ariaLabel))`,
			"lacks its number":         expression(`document.body.innerText.includes(%s)`, numbers[address]),
			"shows a control":          expression(`shown(%s).length === 0`, controls+", .plot[tabindex]"),
			"tells the reader to play": `!/(Tap|tap|Press|press) (Step|Play|Run|Reset)/.test(document.body.innerText)`,
		} {
			if !get[bool](r, check) {
				t.Errorf("with scripts off, /%s %s", address, fault)
			}
		}
	}
}

func TestALessonCanBeDoneByKeyboard(t *testing.T) {
	begin(t)
	r := read(t, lessons(t), "islands/", desktop)
	tabTo := func(selector string) {
		t.Helper()
		for range 100 {
			r.press(kb.Tab)
			expect(r, true, `((e) => e.checkVisibility() && (getComputedStyle(e).outlineStyle !== "none" || getComputedStyle(e).getPropertyValue("--ring") !== ""))(document.activeElement)`)
			if get[bool](r, `document.activeElement.matches(%s)`, selector) {
				return
			}
		}
		t.Fatalf("Tab never reaches %s", selector)
	}
	tabTo(".skip")
	expect(r, true, `document.activeElement.getBoundingClientRect().top >= 0`)
	r.press(kb.Enter)
	tabTo(ask(1) + " input")
	r.press(kb.ArrowUp + " ")
	r.sees(verdicts, "Right.")
	tabTo(".walk [name=step]")
	r.press(kb.Enter + " ")
	r.reads(".walk", "step", "8")
	tabTo(".walk [name=scrub]")
	r.press(kb.End)
	r.reads(".walk", "step", "10,000")
	tabTo(ask(6) + " input")
	r.press(" ")
	tabTo("[name=drop]")
	r.press(" ")
	await(r, 0, `shown('.trace path[fill="var(--wash)"]').length`)
	tabTo(ask(9) + " input")
	r.press(" ")
	tabTo(".predict input")
	r.press(kb.End)
	r.reads(".predict", "range", "$704k to $839k")
	tabTo(".tally button")
	r.press(kb.Enter)
	r.sees(tally, "0 of 9 answered")
	expect(r, true, `document.activeElement.matches(%s)`, ask(1))
}

func TestLinksLeadRoundTheSite(t *testing.T) {
	begin(t)
	r := read(t, lessons(t), "sketchbook/", phone)
	for _, link := range [][2]string{
		{"[rel=next]", "islands/"}, {".contents summary", "islands/"}, {".contents a", "islands/#five-islands-and-one-rule"},
		{"[rel=prev]", "sketchbook/"}, {".tags a", "tags/mcmc/"}, {".brand", ""},
	} {
		r.tap(link[0])
		await(r, r.home+link[1], `document.readyState === "complete" && !$(".opening") && location.href`)
	}
}

func TestAMissingAddressGetsAStyledPageThatLinksHome(t *testing.T) {
	begin(t)
	h := serve(t, nil)
	for _, baseURL := range []string{"", h.url} {
		h.publish(onePage(t, quiz, baseURL))
		r := newReader(t, h.url, phone)
		r.visit("a/b/nope")
		expect(r, 404, `performance.getEntriesByType("navigation")[0].responseStatus`)
		expect(r, "rgb(29, 95, 180)", `getComputedStyle($("main .button")).backgroundColor`)
		await(r, h.url+" "+h.url, `$(".brand").href + " " + $("main .button").href`)
		r.tap("main .button")
		r.sees("h1", "Quiz")
	}
}

func TestLabelsStayText(t *testing.T) {
	begin(t)
	r := read(t, odd(t), "labels/", phone)
	check := func() {
		t.Helper()
		for selector, texts := range map[string][]string{
			"h1":                 {"Labels <b> & </script>"},
			".histogram text":    {"</script><b>&amp; {a|b} {b}"},
			".histogram .legend": {"</script>", "<b> & {b}"},
			".trace text":        {"The extra mark that one more hour of study is expected to bring a student, all else being equal, in the spring term"},
			".predict text":      {"<style>a</style> $& {a|b} {b}", "<b>"},
			".predict .slider":   {"<img src=x> & {b}"},
			".walk text":         {"{b}1<i>", "島の番号は西から東へ順に数えたもので人口の多さとは関係がありません"},
		} {
			for _, text := range texts { // a long title is broken into lines
				expect(r, true, `$$(%s).map((e) => e.textContent).join("").replaceAll(" ", "").includes(%s.replaceAll(" ", ""))`, selector, text)
			}
		}
		expect(r, 0, `$$("main :is(script, style, img), :is(h1, svg, dd, .legend, .tip) b").length`)
	}
	check()
	for _, figure := range []string{".histogram", ".trace", ".predict", ".walk"} {
		still := r.picture(figure)
		r.slide(figure+" [type=range]", 7)
		if r.picture(figure) == still {
			t.Errorf("%s was not redrawn", figure)
		}
	}
	if tip := r.values(".histogram .plot", 1)[0]; !strings.HasPrefix(tip, "</script><b>&amp; {a|b} {b}: ") || !strings.Contains(tip, "\n<b> & {b}: ") {
		t.Errorf("the tip is %q", tip)
	}
	check()
}
