package browsertest

import (
	"fmt"
	"testing"
)

// question returns a question whose right choice is Blue.
func question(prompt string, choices ...string) string {
	text := "\n{{< ask >}}\n" + prompt + "\n\n"
	for _, choice := range choices {
		text += map[bool]string{true: "- [x] ", false: "- [ ] "}[choice == "Blue"] + choice + "\n"
	}
	return text + "\nAir scatters it.\n{{< /ask >}}\n"
}

const quizTitle = "---\ntitle: Quiz\n---\n"

var (
	sky  = question("What colour is the sky?", "Green", "Blue", "Red")
	sea  = question("What colour is the sea?", "Green", "Blue", "Red")
	quiz = quizTitle + sky + sea
)

// ask and choice select by position, from 1.
func ask(n int) string       { return fmt.Sprintf(":nth-child(%d of .ask)", n) }
func choice(q, n int) string { return fmt.Sprintf("%s :nth-child(%d of .choice)", ask(q), n) }

const (
	verdicts = ".feedback > b"
	picked   = ".choice:has(:checked)"
	tally    = ".tally p"
)

func TestAnswersAreGradedCountedKeptAndCleared(t *testing.T) {
	begin(t)
	r := read(t, onePage(t, quiz, ""), "", phone)
	r.sees(tally, "0 of 2 answered")
	expect(r, true, `$(".tally button").disabled`)
	r.sees(".reveal")

	r.tap(choice(1, 1))
	r.sees(verdicts, "Not quite.")
	r.sees(".answer", "Answer Blue")
	r.sees(tally, "1 of 2 answered, 0 right")
	expect(r, true, `shown(%s)[0].closest("[aria-live=polite]") !== null`, verdicts)
	expect(r, `"✕" "✓" ""`, `$$(%s).map((c) => getComputedStyle(c, "::before").content).join(" ")`, ask(1)+" .choice")
	r.tap(choice(2, 2))
	r.sees(tally, "2 of 2 answered, 1 right")

	r.visit("index.html")
	r.sees(verdicts, "Not quite.", "Right.")
	r.sees(tally, "2 of 2 answered, 1 right")
	expect(r, 2, `$$(".progress .done").length`)

	r.tap(".tally button")
	r.sees(".reveal")
	r.reload()
	r.sees(tally, "0 of 2 answered")
	r.sees(picked)
}

// Readers hold this text. If the test fails, mend the code and leave the text alone.
const storedVersion1 = `{"version":1,"answers":{"q5bd1280fb8":"1","q327877eb28":"2","q5bd1280fb8-2":"0"}}`

func TestVersion1AnswersStillOpen(t *testing.T) {
	begin(t)
	r := newReader(t, serve(t, onePage(t, quiz+sky, "")).url, phone)
	r.first(expression(`localStorage.setItem("wander:answers:/course/", %s)`, storedVersion1))
	r.visit("")
	r.sees(picked, "Blue", "Red", "Green")
}

func TestAnEditedQuestionResetsAndTheOthersStay(t *testing.T) {
	begin(t)
	h := serve(t, onePage(t, quiz, ""))
	r := newReader(t, h.url, phone)
	r.visit("")
	r.tap(choice(1, 2))
	r.tap(choice(2, 3))
	r.sees(picked, "Blue", "Red")
	h.publish(onePage(t, quizTitle+"New words.\n"+sea+question("What colour is the sky?", "Blue", "Green", "Red"), ""))
	r.reload()
	r.sees(ask(1)+" "+picked, "Red")
	r.sees(tally, "1 of 2 answered, 0 right")
	r.sees(ask(2) + " .reveal")
}

func TestTwoSameQuestionsAreIndependent(t *testing.T) {
	begin(t)
	r := read(t, onePage(t, quizTitle+sky+sky, ""), "", phone)
	r.tap(choice(2, 2))
	r.sees(tally, "1 of 2 answered, 1 right")
	r.sees(ask(1) + " .reveal")
	r.tap(choice(1, 3))
	r.sees(picked, "Red", "Blue")
	r.reload()
	r.sees(picked, "Red", "Blue")
}

func TestQuestionsWorkWhateverStorageDoes(t *testing.T) {
	begin(t)
	h := serve(t, onePage(t, quiz, ""))
	for name, script := range map[string]string{
		"blocked": `Object.defineProperty(window, "localStorage", {get() { throw new DOMException("", "SecurityError") }})`,
		"full":    `Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError") }`,
		"cut off": `localStorage.setItem("wander:answers:/course/", '{"version":1,"ans')`,
		"null":    `localStorage.setItem("wander:answers:/course/", "null")`,
	} {
		t.Run(name, func(t *testing.T) {
			r := newReader(t, h.url, phone)
			r.first(script)
			r.visit("")
			r.tap(choice(1, 2))
			r.sees(verdicts, "Right.")
			r.sees(tally, "1 of 2 answered, 1 right")
			r.tap(".tally button")
			r.sees(tally, "0 of 2 answered")
		})
	}
}

// translate does to a page what a browser's translator does: it puts other words, in new elements, in place of each text.
const translate = `$$("main *:not(svg *, [translate=no])").flatMap((e) => [...e.childNodes])
	.filter((node) => node instanceof Text && node.data.trim())
	.forEach((node) => node.replaceWith(Object.assign(document.createElement("font"), {textContent: [...node.data].reverse().join("")})))`

func TestATranslatedPageIsGradedAndPlays(t *testing.T) {
	begin(t)
	r := read(t, lessons(t), "islands/", phone)
	r.run(translate)
	r.tap(choice(1, 4))
	r.sees(verdicts, ".thgiR")
	r.tap(".walk [name=step]")
	r.reads(".walk", "step", "7")
	r.tap(choice(2, 1))
	r.sees(tally, "2 of 9 answered, 1 right")
	r.reload()
	r.sees(verdicts, "Right.", "Not quite.")
}
