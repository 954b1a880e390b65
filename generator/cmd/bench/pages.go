//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// lesson returns a page about bus waits with a chain of its own, and then a body.
func lesson(seed, steps int, body string) string {
	return fmt.Sprintf(`---
title: Stop %d
models:
  stop:
    data: {minutes: [4, 11, 2, 7, 15, 3, 9, %d]}
    code: |
      wait ~ gamma(2, 0.2)
      minutes ~ exponential(1 / wait)
chains:
  walk: {model: stop, seed: %[1]d, steps: %[3]d, start: {wait: 5}, nudge: {wait: 5}}
---
## The wait

You wait {{< value "mean(walk.wait)" >}} minutes on average, and probably {{< interval "walk.wait" >}}.
{{< check "mean(walk.wait) > 1" >}}

%s`, seed, 1+seed%20, steps, body)
}

const figures = `{{< histogram of="walk.wait" exact=true level=0.9 >}}
{{< trace "walk.wait" >}}
`

const question = `{{< ask answer="closest(mean(walk.wait), [8, 100 + %d])" >}}
How long is wait number %[1]d?

- [x] Minutes
- [ ] Hours
  > Buses are not that bad.

It is {{< value "median(walk.wait) + %[1]d / 1000" >}} minutes.
{{< /ask >}}

`

// repeated fills a format with each number from 1 to n.
func repeated(n int, format string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i+1)
	}
	return b.String()
}

func (b bench) page(steps int, body string) site {
	return b.site(map[string]string{"page.md": lesson(1, steps, body)})
}

func (b bench) pages(n int) site {
	files := map[string]string{}
	for i := range n {
		files[fmt.Sprintf("stop-%d.md", i)] = lesson(i, 20_000, figures+"\n"+fmt.Sprintf(question, i))
	}
	return b.site(files)
}

// A straight line with normal noise is summed once, and a logistic at every step.
const (
	line     = "noise ~ half_normal(5)\n      speed ~ normal(trend, noise)"
	logistic = "fast ~ bernoulli(inv_logit(trend))"
)

// rows returns a site with a tuned regression on n rows of made-up data.
func (b bench) rows(n int, observation string) site {
	random := rand.New(rand.NewPCG(1, 2))
	var csv strings.Builder
	csv.WriteString("age,height,speed,fast\n")
	for range n {
		age, height := 20+40*random.Float64(), 170+9*random.NormFloat64()
		speed := 3 - 0.04*age + 0.05*height + random.NormFloat64()
		fmt.Fprintf(&csv, "%.1f,%.0f,%.2f,%t\n", age, height, speed, speed > 10)
	}
	return b.site(map[string]string{"runners.csv": csv.String(), "page.md": `---
models:
  runner:
    data: runners.csv
    code: |
      base ~ normal(0, 20)
      per_year ~ normal(0, 1)
      per_cm ~ normal(0, 1)
      trend = base + per_year * age + per_cm * height
      ` + observation + `
chains:
  fit: {model: runner, seed: 1}
---
{{< summary "fit" >}}
{{< scatter "runner.age" "runner.speed" >}}
`})
}
