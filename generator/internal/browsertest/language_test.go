package browsertest

import (
	"os"
	"path/filepath"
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
	expect(r, "fa", `document.documentElement.lang`)
	r.tap(choice(1, 1))
	r.sees(tally, "۰/۱ few")
	r.tap(choice(2, 2))
	r.tap(".typed > input")
	r.press("۱۲٫۵")
	r.tap(".typed button")
	r.sees(tally, "۲/۳ many")
}
