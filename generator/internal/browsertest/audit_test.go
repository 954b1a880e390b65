package browsertest

import (
	"cmp"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/wander/wander/themes"

	"github.com/wander/wander/internal/long"
)

//go:embed testdata/layout.js
var layoutScript string

const axeFile = "node_modules/axe-core/axe.min.js"

var installAxe = sync.OnceValues(func() ([]byte, error) {
	dir := filepath.Join(scratch, "npm")
	if err := os.CopyFS(dir, themes.Libraries); err != nil {
		return nil, err
	}
	// The optional packages are the linters' large binaries.
	npm := exec.Command("npm", "ci", "--include=dev", "--omit=optional", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline")
	npm.Dir = dir
	if output, err := npm.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("npm ci: %w\n%s", err, output)
	}
	return os.ReadFile(filepath.Join(dir, axeFile))
})

// axe returns axe-core, at the version in the themes' lock.
func axe(t *testing.T) string {
	t.Helper()
	script, err := os.ReadFile(filepath.Join(repository, "themes", axeFile))
	if err != nil {
		need(t, "npm", "it comes with Node.js, and fetches axe-core")
		script, err = installAxe()
	}
	must(t, err)
	return string(script)
}

func (r *reader) load(script string) {
	r.Helper()
	r.do(chromedp.Evaluate[chromedp.Void](script))
}

// checkLayout reports the faults that layout.js finds at each width, and runs also there.
func (r *reader) checkLayout(state string, also func(where string, width int)) {
	r.Helper()
	for _, width := range []int{smallPhone, phone, desktop} {
		if !long.Wanted() && width == phone {
			continue
		}
		r.resize(width)
		await(r, true, `matchMedia("(width: " + %s + "px)").matches`, width)
		where := fmt.Sprintf("%s, at %d px", state, width)
		for _, fault := range get[[]string](r, `layoutFaults(%s)`, width) {
			r.Errorf("%s: %s", where, fault)
		}
		if also != nil {
			also(where, width)
		}
	}
}

// audit checks the page's layout, and has axe check a part of it, light and dark.
func (r *reader) audit(state, part string) {
	r.Helper()
	r.checkLayout(state, func(where string, width int) {
		for scheme, usual := range map[string]int{"light": smallPhone, "dark": desktop} {
			if !long.Wanted() && width != usual {
				continue
			}
			r.prefer("prefers-color-scheme", scheme)
			expect(r, scheme == "dark", `getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 128`)
			// Shapes have no roles or words, and are most of a page's elements.
			for _, violation := range get[[]string](r, `axe.run({include: [%s], exclude: [".plot svg > *"]}, {resultTypes: ["violations"]})
				.then((found) => found.violations.map((v) => v.id + ": " + v.nodes.map((node) => node.html.slice(0, 120))))`, part) {
				r.Errorf("%s, %s: %s", where, scheme, violation)
			}
		}
	})
}

func TestEveryPageIsAccessibleAndFits(t *testing.T) {
	begin(t)
	script := axe(t) + layoutScript
	for _, address := range lessons(t).pages() {
		t.Run(cmp.Or(address, "home"), func(t *testing.T) {
			t.Parallel()
			r := read(t, lessons(t), address, smallPhone)
			r.load(script)
			// axe declines to judge contrast over a gradient, such as the squares of the sketchbook's paper.
			r.run(`$$(".sheet, .scroll").forEach((e) => { e.style.backgroundImage = "none" })`)
			if long.Wanted() || r.count(".ask") == 0 {
				r.audit("as it opens", "html")
			}
			if r.count(".ask") > 0 {
				r.answerAll()
				r.audit("answered", "html")
			}
			if r.count("[type=range]") > 0 {
				r.slideAll(1)
				r.audit("live", "figure:has(input), .steer")
			}
			for n := 2; r.count(fmt.Sprintf(".tab:nth-of-type(%d)", n)) > 0; n++ {
				r.run(`$$(".tab:nth-of-type(" + %s + ") input").forEach((tab) => tab.click())`, n)
				r.audit(fmt.Sprintf("in tab %d", n), ".tabs")
			}
		})
	}
}

func TestTheLayoutCheckFindsPlantedFaults(t *testing.T) {
	begin(t)
	r := read(t, odd(t), "counts/", smallPhone)
	r.load(layoutScript)
	for style, fault := range map[string]string{
		"h1 { width: 330px }":                       "scrolls sideways",
		"button { min-height: 40px }":               "by 40 px",
		".plot svg { width: 80% }":                  "is set in",
		".plot text { letter-spacing: 1em }":        "overlaps",
		".plot text { translate: -20px }":           "outside its chart",
		".reads .narrow dd { letter-spacing: 9em }": "overflows",
	} {
		r.run(`document.adoptedStyleSheets = [new CSSStyleSheet()], document.adoptedStyleSheets[0].replaceSync(%s)`, style)
		expect(r, true, `layoutFaults(%s).some((found) => found.includes(%s))`, smallPhone, fault)
	}
}

func TestFiguresFitAsTheyPlayWhateverTheirData(t *testing.T) {
	begin(t)
	shares := []float64{0.004}
	if long.Wanted() {
		shares = append(shares, 0, 0.05, 0.6)
	}
	for s, addresses := range map[*site][]string{
		new(odd(t)):     {"chains/", "counts/", "scales/", "labels/"},
		new(lessons(t)): lessons(t).illustrated(),
	} {
		for _, address := range addresses {
			t.Run(address, func(t *testing.T) {
				t.Parallel()
				r := read(t, *s, address, smallPhone)
				r.load(layoutScript)
				r.answerAll()
				r.checkLayout("still", nil)
				for _, share := range shares {
					r.slideAll(share)
					expect(r, "", `$$(".status").map((status) => status.textContent).join("")`)
					r.checkLayout(fmt.Sprintf("with sliders at %g", share), nil)
				}
			})
		}
	}
}
