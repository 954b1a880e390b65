package browsertest

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/wander/wander/internal/long"
)

const (
	firstIsland = "Island: 1\nPeople: 1,000"
	lastIsland  = "Island: 5\nPeople: 5,000"
)

func TestValuesOnHoverAndByKeys(t *testing.T) {
	begin(t)
	const plot, tip = ".islands .plot", ".islands .tip"
	r := read(t, lessons(t), "islands/", desktop)
	r.hover(plot, 0.5)
	r.sees(tip, "Island: 3\nPeople: 3,000")
	r.hover("h1", 0.5)
	r.sees(tip, "")

	r.focus(plot)
	for _, step := range [][2]string{
		{kb.ArrowRight, firstIsland}, {kb.End, lastIsland}, {kb.ArrowRight, lastIsland}, {kb.ArrowLeft, "Island: 4\nPeople: 4,000"},
		{kb.Escape, ""}, {kb.Home, firstIsland}, {kb.Tab, ""},
	} {
		r.press(step[0])
		r.sees(tip, step[1])
	}
	expect(r, "status", `$(%s).role`, tip)
}

func TestEveryChartTellsItsLastValueOnScreen(t *testing.T) {
	begin(t)
	for _, address := range long.Or([]string{"islands/", "further/line/"}, lessons(t).illustrated()) {
		r := read(t, lessons(t), address, smallPhone)
		r.answerAll()
		charts := r.count(".plot")
		if charts == 0 {
			t.Errorf("%s has no chart", address)
		}
		for i := range charts {
			r.run(`shown(".plot").forEach((plot, i) => plot.classList.toggle("tapped", i === %s))`, i)
			r.tapAt(".tapped", 0.97)
			await(r, true, `/: \S*\d/.test($(".tapped .tip").textContent)`)
			expect(r, 1, `$$(".plot .tip:not(:empty)").length`)
			expect(r, true, `((box) => box.left >= 0 && box.right <= %s && box.top >= 0 && box.bottom <= innerHeight)($(".tapped .tip").getBoundingClientRect())`, smallPhone)
		}
	}
}

func TestASwipeThatStartsOnAFigureScrollsThePage(t *testing.T) {
	begin(t)
	for _, start := range []string{".walk .plot", ".sweep input"} {
		r := read(t, lessons(t), "sketchbook/", phone)
		r.tap(".walk [name=step]")
		r.reads(".walk", "step", "6")
		x, y := r.place(start, 0.9)
		top := get[float64](r, `scrollY`)
		r.swipe(x, y, 0, -200)
		await(r, true, `scrollY > %s + 100`, top)
		r.settle()
		expect(r, 0, `$$(".plot .tip:not(:empty)").length`)
		r.sees(".sweep [data-shows]", "0.12")
	}
}

func TestEveryTapOnARedrawnChartTellsItsOwnValues(t *testing.T) {
	begin(t)
	const plot = ".histogram .plot"
	r := read(t, onePage(t, bell+"\n{{< histogram of=\"walk.x\" play=true >}}\n", ""), "", phone)
	r.tapAt(".histogram [name=scrub]", 0.8)
	r.settle()
	told := map[string]bool{}
	for _, across := range []float64{0.3, 0.4, 0.5, 0.6, 0.7} {
		r.tapAt(plot, across)
		told[get[string](r, `$(".tip").textContent`)] = true
	}
	if len(told) != 5 || told[""] {
		t.Errorf("five taps told %v", told)
	}
}

func TestTheTrueValuesDiamondTellsItsOwn(t *testing.T) {
	begin(t)
	r := read(t, lessons(t), "workbench/", phone)
	// It lies among the path's steps, and a finger is never dead on it.
	for _, across := range []float64{0.2, 0.5, 0.8} {
		r.tapAt(`.scatter:has(.player) path[fill="var(--truth)"]`, across)
		await(r, true, `$(".scatter:has(.player) .tip").textContent.startsWith("True values")`)
	}
}
