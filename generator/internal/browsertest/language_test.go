package browsertest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestScriptsSpeakThePagesLanguage(t *testing.T) {
	begin(t)
	dir := t.TempDir()
	save(t, dir, "---\nlanguage: fa\n---\n"+sky+sea+typedQuestion("answer=12.5 within=0.1"))
	words := filepath.Join(dir, "themes", "notebook", "i18n")
	must(t, os.MkdirAll(words, 0o755))
	// Persian's form "one" is for 0 too, which English's is not.
	must(t, os.WriteFile(filepath.Join(words, "fa.yaml"), []byte(`script_score: {one: "{{.Count}}/{{.Answered}} few", other: "{{.Count}}/{{.Answered}} many"}`), 0o644))
	s, err := render(dir, "")
	must(t, err)
	r := read(t, s, "", phone)
	expect(r, "fa rtl", `document.documentElement.lang + " " + document.dir`)
	r.tap(choice(1, 1))
	r.sees(tally, "۰/۱ few")
	r.tap(choice(2, 2))
	r.tap(".typed > input")
	r.press("۱۲٫۵")
	r.tap(".typed button")
	r.sees(tally, "۲/۳ many")
}

func TestChartsRunFromTheLeftInAPageThatDoesNot(t *testing.T) {
	begin(t)
	for language, direction := range map[string]string{"ar": "rtl", "he": "rtl", "az-Arab": "rtl", "az": "ltr"} {
		r := read(t, onePage(t, strings.Replace(bell, "title: Bell", "language: "+language, 1)+`{{< trace of="walk.x" play=true >}}`, ""), "", smallPhone)
		r.load(layoutScript)
		expect(r, direction+" ltr ltr", `["main", ".plot svg", "[name=scrub]"].map((s) => getComputedStyle($(s)).direction).join(" ")`)
		expect(r, "", `layoutFaults(%s).join()`, smallPhone)
	}
}
