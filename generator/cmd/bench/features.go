//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A feature is something that a page can do with the fit below.
type feature struct {
	name, body string
	// expr gives the same numbers through eval, if anything does.
	expr string
}

var features = []feature{
	{"The fit alone", `{{< value "mean(fit.slope)" >}}`, "mean(fit.slope)"},
	{"`forest`", `{{< forest "fit.level" >}}`, "mean(fit.level)"},
	{"`band` with data and lines", `{{< band of="fit.expected" dose="0:10" ward="w1" data=true lines=20 >}}`, "mean(at(fit.expected, {dose: 5, ward: 'w1'}))"},
	{"`replicas`", `{{< replicas "fit.again" >}}`, "mean(fit.lowest)"},
	{"`histogram` with its prior", `{{< histogram of="fit.spread" prior=true >}}`, "hdi(fit.spread, 0.9)"},
	{"`contour`, to play", `{{< contour x="fit.usual" y="fit.slope" play=true >}}`, ""},
	{"`pairs`", `{{< pairs "fit" >}}`, ""},
	{"`acf`", `{{< acf "fit.slope" >}}`, "acf(fit.slope, 1)"},
	{"`loo`", `{{< value "loo(fit)" >}}`, "loo(fit)"},
	{"`model` and a Stan `listing`", `{{< model "trial" >}} {{< listing of="fit" in="stan" >}}`, ""},
	{"`steer`, 5 states", `{{< steer >}}{{< knob "trial.doubt" "1:5" >}}` + "\n\n" + `{{< histogram "fit.slope" >}}{{< /steer >}}`, ""},
	{"A `summary` in German", `{{< summary "fit" >}}`, ""},
}

// trial returns a site that fits a hierarchy to so many wards of 20 made-up patients.
func (b bench) trial(wards int, f feature) site {
	random := rand.New(rand.NewPCG(3, 4))
	var csv strings.Builder
	csv.WriteString("ward,dose,relief\n")
	for ward := range wards {
		level := 5 + 2*random.NormFloat64()
		for range 20 {
			dose := 10 * random.Float64()
			fmt.Fprintf(&csv, "w%d,%.1f,%.2f\n", ward+1, dose, level+0.7*dose+3*random.NormFloat64())
		}
	}
	language := "en"
	if strings.Contains(f.name, "German") {
		language = "de"
	}
	return b.site(map[string]string{"trial.csv": csv.String(), "page.md": `---
language: ` + language + `
models:
  trial:
    data: trial.csv
    code: |
      doubt = 2
      usual ~ normal(0, 10)
      slope ~ normal(0, doubt)
      spread ~ half_normal(5)
      noise ~ half_normal(5)
      level[ward] ~ normal(usual, spread)
      expected = level[ward] + slope * dose
      relief ~ normal(expected, noise)
      again = simulate(relief)
      lowest = min(again)
chains:
  fit: {model: trial, seed: 1}
---
Seed {{< value "seed(fit)" "0" >}}.

` + f.body + "\n"})
}

func (b bench) features() {
	fmt.Println("| 200 rows in 10 groups, then ten times as many | `build` | `serve`, after a new seed | `eval` |\n|---|--:|--:|--:|")
	for _, f := range features {
		var builds, saves, evals []string
		for _, wards := range []int{10, 100} {
			s := b.trial(wards, f)
			builds = append(builds, inTurns(fewTurns, s.cold)[0].String())
			preview, stop := s.serve("page/")
			saves = append(saves, inTurns(fewTurns, func() cost { return preview.await("page/", s.reseed("page.md")) })[0].String())
			stop()
			if f.expr != "" {
				evals = append(evals, inTurns(fewTurns, func() cost { return s.fresh().run("eval", "content/page.md", f.expr) })[0].String())
			}
		}
		fmt.Printf("| %s | %s | %s | %s |\n", f.name, strings.Join(builds, ", "), strings.Join(saves, ", "), strings.Join(evals, ", "))
	}
}
