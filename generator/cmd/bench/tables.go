//go:build unix

package main

import (
	_ "embed"
	"fmt"
	"os"
	"regexp"
	"strconv"
)

// fewTurns is for the jobs that take seconds.
const fewTurns = 3

func (b bench) peer() site {
	peer := site{b, must(os.MkdirTemp(b.dir, "peer-"))}
	check(os.CopyFS(peer.dir, os.DirFS(*peerDir)))
	check(os.MkdirAll(peer.path("data"), 0o755))
	run(peer.dir, "npm", "install", "--ignore-scripts")
	return peer
}

func (s site) coldPeer() cost {
	return run(s.fresh().dir, "python", "pre.py").then(run(s.dir, "hugo", "--minify", "--ignoreCache"))
}

func (b bench) againstPeer() {
	ours, peer := b.firstLessons(), b.peer()
	fmt.Println("| The first three lessons | wander | Hugo and NumPy | Ratio | wander's memory |\n|---|--:|--:|--:|--:|")
	row := func(name string, jobs ...func() cost) {
		inTurns(1, jobs...) // warms the system's file cache
		c := inTurns(*turns, jobs...)
		fmt.Printf("| %s | %v | %v | %s | %d MB |\n", name, c[0], c[1], c[0].over(c[1]), c[0].megabytes)
	}
	row("Cold build", ours.cold, peer.coldPeer)
	row("After a one-word edit", ours.rebuild("islands.md"), func() cost {
		peer.editProse("islands.md")
		return run(peer.dir, "hugo", "--minify")
	})
}

//go:embed loop.py
var numpyLoop string

func (b bench) sampler() {
	_, ours := output(".", "go", "test", "./sampler", "-run", "^$", "-bench", "^Benchmark(Gonum)?(Coin|Houses)$")
	_, numpy := output(".", "python", "-c", numpyLoop)
	rate := func(name string) float64 {
		found := regexp.MustCompile(`(?m)^(?:Benchmark)?` + name + `\b.*?([\d.e+]+) steps/s`).FindStringSubmatch(ours + numpy)
		return must(strconv.ParseFloat(found[1], 64))
	}
	fmt.Println("| Million steps a second | wander | gonum | NumPy loop | Over gonum | Over NumPy |\n|---|--:|--:|--:|--:|--:|")
	for _, model := range []string{"Coin", "Houses"} {
		own, gonum, loop := rate(model), rate("Gonum"+model), rate("NumPy"+model)
		fmt.Printf("| %s | %.1f | %.1f | %.3f | %.1fx | %.0fx |\n", model, own/1e6, gonum/1e6, loop/1e6, own/gonum, own/loop)
	}
}

func (b bench) growth() {
	distinct := `{{< histogram of="walk.wait" truth="%d / 10" >}}` + "\n"
	fmt.Println("| Cold build | Time | With ten times as many | Ratio | Memory then |\n|---|--:|--:|--:|--:|")
	many := b.pages(200)
	for _, pair := range []struct {
		name         string
		small, large site
	}{
		{"20 pages", b.pages(20), many},
		{"200,000 steps", b.page(200_000, figures), b.page(2_000_000, figures)},
		{"1,000 rows, a tuned straight line", b.rows(1000, line), b.rows(10_000, line)},
		{"1,000 rows, a tuned logistic", b.rows(1000, logistic), b.rows(10_000, logistic)},
		{"20 figures", b.page(20_000, repeated(20, distinct)), b.page(20_000, repeated(200, distinct))},
		{"100 questions", b.page(20_000, repeated(100, question)), b.page(20_000, repeated(1000, question))},
	} {
		c := inTurns(fewTurns, pair.small.cold, pair.large.cold)
		fmt.Printf("| %s | %v | %v | %s | %d MB |\n", pair.name, c[0], c[1], c[1].over(c[0]), c[1].megabytes)
	}
	fmt.Printf("\nA one-word edit among the 200 pages: %v.\n", inTurns(*turns, many.rebuild("stop-7.md"))[0])
}

func (b bench) commands() {
	shipped, served := b.shipped(), b.shipped()
	maths := b.page(20_000, repeated(100, `Step \( \frac{x_{%d}}{\sqrt{2 \pi \sigma^2}} \int_0^1 p \, dp \)`+"\n\n"))
	sweep := b.page(20_000, `{{< sweep of="walk.wait" nudge="`+repeated(20, "%d ")+`" >}}`)
	steered := b.page(4000, `{{< steer >}}{{< knob "stop.minutes[1]" "1:25" >}}{{< knob "walk.seed" "1:20" >}}`+"\n\n"+`{{< histogram of="walk.wait" exact=true >}}{{< /steer >}}`)
	preview, stop := served.serve("islands/")
	defer stop()

	fmt.Println("| Job | Time |\n|---|--:|")
	row := func(name string, job func() cost) { fmt.Printf("| %s | %v |\n", name, inTurns(*turns, job)[0]) }
	row("`build` of the shipped site, cold", shipped.cold)
	row("`build` after a one-word edit", shipped.rebuild("islands.md"))
	row("`check`, cold", func() cost { return shipped.fresh().run("check") })
	row("`eval` of a tuned chain's mean, cold", func() cost { return shipped.fresh().run("eval", "content/workbench.md", "mean(tuned.base)") })
	row("`draws` of that chain, cold", func() cost { return shipped.fresh().run("draws", "content/workbench.md", "tuned") })
	row("`serve`: from saving a word to its page being served", func() cost {
		return preview.await("islands/", served.editProse("islands.md"))
	})
	row("`serve`: the same for the sketchbook's seed", func() cost {
		return preview.await("sketchbook/", served.reseed("sketchbook.md"))
	})
	row("A `steer` of 500 states with a histogram, cold", steered.cold)
	row("`build` after a one-word edit of that page", steered.rebuild("page.md"))
	row("A page of 100 formulas, cold", maths.cold)
	row("A sweep of 20 chains of 20,000 steps, cold", sweep.cold)
}
