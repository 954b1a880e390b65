package browsertest

import (
	"strings"
	"testing"
)

const ridge = `---
title: A ridge
models:
  ridge: {code: "x ~ normal(0, 1)\ny ~ normal(x, 0.5)"}
chains:
  glide: {model: ridge, seed: 1, steps: 100, start: {x: -1, y: -1}, step_size: 0.1, leapfrogs: 15, rough: true}
---
{{< contour x="glide.x" y="glide.y" play=true at=3 >}}
{{< forest "glide" >}}
`

func TestALeapfrogPathUnrollsUnderItsWalker(t *testing.T) {
	begin(t)
	const (
		pieces = `$('.contour path[stroke="var(--exact)"]').getAttribute("d").split("L").length`
		walker = `$$('.contour path[fill="var(--exact)"]').at(-1).getAttribute("transform")`
	)
	r := read(t, onePage(t, ridge, ""), "", phone)
	still := r.picture(".contour")
	r.run(`(window.clock = 0, performance.now = () => clock)`)
	r.tap(".contour [name=step]")
	r.reads(".contour", "step", "4")
	places, drawn := map[string]bool{}, 0
	for range 3 {
		r.run(`clock += 300`)
		r.settle()
		if now := get[int](r, pieces); now <= drawn {
			t.Errorf("the path had %d pieces, and now has %d", drawn, now)
		} else {
			places[get[string](r, walker)], drawn = true, now
		}
	}
	if len(places) != 3 || drawn < 10 {
		t.Errorf("the walker stood at %v, and the whole path has %d points", places, drawn)
	}
	// The browser draws a stop as the build did.
	r.slide(".contour [name=scrub]", 3)
	r.settle()
	if r.picture(".contour") != still {
		t.Error("step 3 is not the still picture")
	}
	if rows := r.values(".forest .plot", 2); !strings.HasPrefix(rows[0], "x\nMean: ") || !strings.HasPrefix(rows[1], "y\nMean: ") {
		t.Errorf("the forest tells %q", rows)
	}
}
