package browsertest

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestASweepGoesFromQuietToLoud(t *testing.T) {
	begin(t)
	const slider, pictures = ".sweep input", `$$(".sweep svg").map((svg) => svg.innerHTML)`
	r := read(t, lessons(t), "sketchbook/", phone)
	r.reads(".sweep", "accept", "0.77", "mean", "0.39")
	x, y := r.place(slider, 4.0/9)
	r.swipe(x, y, -x+1, 0)
	r.sees(".sweep [data-shows]", "0.005")
	r.settle()
	expect(r, true, `$(".sweep [data-read=accept]").textContent > 0.9`)
	quiet := get[[2]string](r, pictures)

	r.focus(slider)
	r.press(kb.End)
	r.reads(".sweep", "accept", "0.02")
	r.settle()
	expect(r, "10", `$(%s).ariaValueText`, slider)
	if loud := get[[2]string](r, pictures); loud[0] == quiet[0] || loud[1] == quiet[1] {
		t.Error("the trace and the pile did not both change")
	}
}

func TestPredictPricesTheLessonsHouse(t *testing.T) {
	begin(t)
	r := read(t, lessons(t), "workbench/", phone)
	r.slide(".predict [name=km]", 40)
	r.reads(".predict", "range", "$704k to $839k", "notice", "Distance (km): 3 to 24")
	r.sees(".predict .notice dt", "Outside the data, which covers only")
	far := r.picture(".predict")

	r.slide(".predict [name=sqm]", 200)
	r.slide(".predict [name=beds]", 6)
	r.sees(".predict [data-shows]", "200", "6", "40")
	expect(r, 3, `$(".predict [data-read=notice]").textContent.split(";").length`)
	for name, value := range map[string]float64{"sqm": 90, "beds": 3, "km": 10} {
		r.slide(".predict [name="+name+"]", value)
	}
	r.reads(".predict", "range", "$980k to $1,025k", "notice", "")
	r.sees(".predict .notice dt")
	if r.picture(".predict") == far {
		t.Error("the pile did not move")
	}
}

// everyOperator has each operation of the theme's formula.ts. Each comparison meets equality at one of the doses.
const everyOperator = `---
title: Doses
models:
  trial:
    data: {dose: [1, 2, 3, 4], seen: [1.2, 1.9, 3.4, 3.8]}
    code: |
      a ~ normal(1, 1)
      b ~ normal(0, 1)
      seen ~ normal(a * dose + b, 1)
      tests = (dose < 2) + 2 * (dose <= 2) + 4 * (dose > 3) + 8 * (dose >= 3) + 16 * (dose == 1) + 32 * (dose != 4)
      logic = (dose > 1 and b > 0) + 2 * (dose > 2 or b > 0) + 4 * (not (a * dose > 2)) + (b < dose - 2 ? a : -b)
      curves = abs(b - dose) + exp(a / dose) + log(dose + dose ^ a) + sqrt(dose) + logit(inv_logit(b * dose) / 2)
      effect = tests + logic + curves + round(0.5 - dose) + min(a, dose) - 3 * max(b, dose - 2)
    show:
      effect: {format: "0.00000"}
chains:
  fit: {model: trial, seed: 1, steps: 1000, rough: true}
---
{{< predict of="fit.effect" dose="0.5:4:2.5:0.5" >}}
`

func TestPredictAgreesWithTheBuildOnEveryOperator(t *testing.T) {
	begin(t)
	doses, markdown := []float64{1, 2, 3, 4, 0.5}, everyOperator
	for _, dose := range doses {
		markdown += fmt.Sprintf("\n- {{< value \"mean(at(fit.effect, {dose: %g}))\" >}}; {{< interval \"at(fit.effect, {dose: %[1]g})\" >}}", dose)
	}
	s := onePage(t, markdown, "")
	r := read(t, s, "", phone)
	sent := string(s[get[string](r, `$(".predict").dataset.href`)])
	for op := range strings.FieldsSeq(`+ - * / ^ \u003c \u003c= \u003e \u003e= == != neg and or not if abs exp log sqrt logit inv_logit round min max`) {
		if !strings.Contains(sent, `"op":"`+op+`"`) {
			t.Errorf("the formula lacks %s", op)
		}
	}
	printed := get[[]string](r, `$$(".prose > ul > li").map((item) => item.textContent)`)
	for i, dose := range doses {
		r.slide(".predict input", dose)
		mean, span, _ := strings.Cut(printed[i], "; ")
		r.reads(".predict", "mean", mean, "range", span)
	}
}

func TestPredictOnALongChainIsLightAndAgreesWithTheBuild(t *testing.T) {
	begin(t)
	markdown := `---
models:
  m:
    data: {x: [1, 2, 3, 4, 5, 6], z: [0, 3, 1, 4, 2, 5], y: [2.1, 5.2, 4.4, 8.1, 7.3, 10.9]}
    code: |
      a ~ normal(0, 5)
      b ~ normal(0, 5)
      c ~ normal(0, 5)
      y ~ normal(a + b * x + c * z, 1)
      line = a + b * x + c * z
    show: {line: {format: "0.0000"}}
chains: {fit: {model: m, seed: 1, steps: 15000}}
---
{{< predict of="fit.line" x="0:10:3:0.1" z="0:10:2:0.1" >}}
`
	// The first three are anchors.
	settings := [][2]float64{{0, 10}, {3, 2}, {10, 2}, {3.3, 2}, {0.7, 9.1}, {5.5, 0.3}, {8.9, 6.4}, {3.6, 2.7}}
	for _, at := range settings {
		line := fmt.Sprintf("at(fit.line, {x: %g, z: %g})", at[0], at[1])
		markdown += fmt.Sprintf("\n- {{< value \"mean(%s)\" >}} to {{< interval %[1]q >}}", line)
	}
	s := onePage(t, markdown, "")
	r := read(t, s, "", phone)
	if size := len(s[get[string](r, `$(".predict").dataset.href`)]); size > 130_000 {
		t.Errorf("the figure's data is %d bytes", size)
	}
	for i, built := range get[[]string](r, `$$(".prose > ul > li").map((item) => item.textContent)`) {
		r.slide(".predict [name=x]", settings[i][0])
		r.slide(".predict [name=z]", settings[i][1])
		shown := get[string](r, `$("[data-read=mean]").textContent + " to " + $("[data-read=range]").textContent`)
		for k, text := range strings.Split(shown, " to ") {
			_, decimals, _ := strings.Cut(text, ".")
			got, err := strconv.ParseFloat(text, 64)
			want, err2 := strconv.ParseFloat(strings.Split(built, " to ")[k], 64)
			if must(t, errors.Join(err, err2)); decimals == "" || math.Abs(got-want) >= math.Pow10(-len(decimals)) || (i < 3 && shown != built) {
				t.Errorf("at %v the figure says %s, and the build %s", settings[i], shown, built)
			}
		}
	}
}

func TestALegendFollowsASweepAndMovesNothing(t *testing.T) {
	begin(t)
	const top = `$(".sweep input").getBoundingClientRect().top + scrollY`
	r := read(t, onePage(t, "---\nmodels: {m: {code: 'x ~ normal(0, 1)'}}\nchains: {c: {model: m, seed: 1, steps: 900, burn: 0, nudge: {x: 1}, rough: true}}\n---\n"+
		`{{< sweep of=c.x burn="0 50 200" >}}`, ""), "", phone)
	before := get[float64](r, top)
	for place, want := range []string{"", "First 50 steps", "First 200 steps"} {
		r.slide(".sweep input", float64(place))
		await(r, want, `$(".sweep").innerText.match(/First \d+ steps/g)?.join() ?? ""`)
		expect(r, before, top)
	}
}
