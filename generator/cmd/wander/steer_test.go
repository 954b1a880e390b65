package main

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/wander/wander/generator"
)

// A dial is something that a knob can set, with the page's own value first.
type dial struct{ of, mark, values string }

var dials = []dial{
	{"coin.heads", "HEADS", "3 0 9"},
	{"coin.flips", "FLIPS", "8 12"},
	{"coin.a", "PRIOR", "1 2.5"},
	{"walk.nudge.p", "NUDGE", "0.12 0.3"},
	{"walk.start.p", "START", "0.5 0.9"},
	{"walk.seed", "SEED", "7 8"},
	{"walk.steps", "STEPS", "4000 6000"},
	{"walk.burn", "BURN", "1000 0"},
	{"other.heads", "OTHER", "6 1"},
	{"line.y[2]", "ELEMENT", "2.2 -1"},
	{"line.rows", "ROWS", "4 3"},
	{"line.noise", "NOISE", "1 3"},
	{"fit.method", "METHOD", "metropolis gibbs"},
}

const steeredPage = `---
models:
  coin:
    data: {heads: HEADS, flips: FLIPS, a: PRIOR}
    code: "p ~ beta(a, 1)\nheads ~ binomial(flips, p)"
  line:
    data: {y: [1.5, ELEMENT, 0.4ROWS]}
    code: "mu ~ normal(0, 10)\nnoise = NOISE\ny ~ normal(mu, noise)"
chains:
  walk: {model: coin, seed: SEED, steps: STEPS, burn: BURN, start: {p: START}, nudge: {p: NUDGE}}
  other: {model: coin, seed: 1, steps: 4000, start: {p: 0.5}, nudge: {p: 0.3}, data: {heads: OTHER}}
  fit: {model: line, seed: 1, steps: 2000, method: METHOD}
let: {tails: coin.flips - coin.heads}
---
$$ \newcommand{\P}{\mathrm{P}} a = b \label{eq:first} $$

OPEN
From here: {{< value "tails" >}} tails, so $\P \approx {{< value "mean(walk.p)" >}}$ by [](#eq:first) and [a page][next].
{{< when "coin.heads < 3" >}}That is *few*.{{< /when >}}

{{< histogram of="walk.p" exact=true level=0.9 >}}
Beside {{< value "share(other.p > walk.p)" >}} and {{< interval "fit.mu" >}}.
{{< /histogram >}}
{{< table "line" >}}
{{< check "mean(walk.p) < 1" >}}

To here.
CLOSE

[next]: b.md
`

// typedPage returns the page with some values typed in, and a steer with these knobs if there are any.
func typedPage(values map[string]string, knobs string) string {
	swaps := []string{"OPEN", "", "CLOSE", ""}
	if knobs != "" {
		swaps = []string{"OPEN", "{{< steer >}}\n" + knobs, "CLOSE", "{{< /steer >}}"}
	}
	for _, d := range dials {
		value, given := values[d.of]
		if !given {
			value = strings.Fields(d.values)[0]
		}
		if d.mark == "ROWS" {
			value = map[string]string{"4": ", 3", "3": ""}[value]
		}
		swaps = append(swaps, d.mark, value)
	}
	return strings.NewReplacer(swaps...).Replace(steeredPage)
}

type steeredState struct {
	HTML    []string
	Figures []any
	Notice  string
}

var (
	stateFile   = regexp.MustCompile(`data-href="\.\./(steer/\w+)/\d+\.json" data-per="(\d+)"`)
	steeredPart = regexp.MustCompile(`(?s)<p>From here.*To here.</p>`)
	figureFile  = regexp.MustCompile(`data-href="\.\./(figures/[^"]*)"`)
	shapes      = regexp.MustCompile(`(?s)(<svg viewBox[^>]*>).*?</svg>`)
)

// stateOf reads a state as the docs say that a browser does.
func stateOf(t *testing.T, built files, number int) (state steeredState) {
	m := stateFile.FindStringSubmatch(built["a/index.html"])
	per, _ := strconv.Atoi(m[2])
	var entries []any
	must(t, json.Unmarshal([]byte(built[path.Join(m[1], fmt.Sprint(number/per, ".json"))]), &entries))
	var whole any
	for _, entry := range entries[:number%per+1] {
		whole = patched(whole, entry)
	}
	encoded, err := json.Marshal(unpacked(whole))
	must(t, err)
	must(t, json.Unmarshal(encoded, &state))
	return state
}

func patched(base, patch any) any {
	changes, isObject := patch.(map[string]any)
	switch base := base.(type) {
	case []any:
		for key, change := range changes {
			i, _ := strconv.Atoi(key)
			base[i] = patched(base[i], change)
		}
	case map[string]any:
		for key, change := range changes {
			if base[key] = patched(base[key], change); change == nil {
				delete(base, key)
			}
		}
	default:
		return patch
	}
	if isObject {
		return base
	}
	return patch
}

func unpacked(value any) any {
	switch value := value.(type) {
	case []any:
		for i := range value {
			value[i] = unpacked(value[i])
		}
	case map[string]any:
		if text, isPacked := value["packed"].(string); isPacked {
			var n []int
			var points [][2]float64
			_ = json.Unmarshal([]byte("["+text+"]"), &n) // what is not numbers leaves no points, which no figure matches
			for i, x, y := 2, 0, 0; i+1 < len(n); i += 2 {
				x, y = x+n[i], y+n[i+1]
				points = append(points, [2]float64{float64(x) / math.Pow10(n[0]), float64(y) / math.Pow10(n[1])})
			}
			return points
		}
		for key := range value {
			value[key] = unpacked(value[key])
		}
	}
	return value
}

func TestEachSteeredStateEqualsThePageTypedSo(t *testing.T) {
	installLibraries(t)
	random := rand.New(rand.NewPCG(1, 2))
	order := random.Perm(len(dials))
	// Every dial has its turn, and the heads meet the flips: 9 in 12 is possible, though 9 in 8 is not.
	for _, chosen := range append(slices.Collect(slices.Chunk(order, 5)), []int{0, 1}) {
		knobs, count := "", 1
		for _, i := range chosen {
			knobs, count = knobs+fmt.Sprintf("{{< knob %q %q >}}\n", dials[i].of, dials[i].values), count*len(strings.Fields(dials[i].values))
		}
		s := newSite(t, files{"content/a.md": typedPage(nil, knobs), "content/b.md": "B"})
		built := s.build()
		for _, number := range append(random.Perm(count)[:3], count-1, count-2) {
			values, rest := map[string]string{}, number
			for _, i := range slices.Backward(chosen) {
				all := strings.Fields(dials[i].values)
				values[dials[i].of], rest = all[rest%len(all)], rest/len(all)
			}
			s.write(files{"content/a.md": typedPage(values, "")})
			compareState(t, stateOf(t, built, number), s, values)
		}
	}
}

func compareState(t *testing.T, state steeredState, typed site, values map[string]string) {
	if code, mistakes := typed.try("check"); code != 0 {
		if state.Notice == "" || (len(state.HTML) == 0) == strings.Contains(mistakes, "rough: true") {
			t.Errorf("with %v the notice is %q, but typed in: %s", values, state.Notice, mistakes)
		}
		return
	}
	built := typed.build()
	want := steeredPart.FindString(built["a/index.html"])
	var figure any
	must(t, json.Unmarshal([]byte(built[figureFile.FindStringSubmatch(want)[1]]), &figure))
	want = shapes.ReplaceAllString(figureFile.ReplaceAllString(want, `data-href=""`), "$1</svg>")
	if got := strings.Join(state.HTML, ""); got != want || state.Notice != "" {
		t.Errorf("with %v the state is\n%s\n%s\nbut typed in it is\n%s", values, got, state.Notice, want)
	}
	if !reflect.DeepEqual(state.Figures, []any{figure}) {
		t.Errorf("with %v the figure is\n%v\nbut typed in it is\n%v", values, state.Figures, figure)
	}
}

func TestFiveHundredStatesAreSmallAndOutliveAnEdit(t *testing.T) {
	installLibraries(t)
	page := "---\n" + coin + `---
Prose.
{{< steer >}}
{{< knob "coin.heads" "0:19" >}}
{{< knob "coin.flips" "20:43" >}}
More prose: {{< interval "walk.p" >}}.
{{< histogram of="walk.p" exact=true level=0.9 >}}
{{< /steer >}}`
	s, cache := newSite(t, files{"content/a.md": page}), t.TempDir()
	render := func() (size int, ran bool) {
		chains := make(chan bool, 1)
		b := generator.New(generator.Options{Site: s.dir, Cache: cache, Progress: func(job string, _, _ int) {
			if job == "walk" {
				select {
				case chains <- true:
				default:
				}
			}
		}})
		defer b.Close()
		site, err := b.Render(t.Context())
		must(t, err)
		for name, file := range site.Files {
			if strings.HasPrefix(name, "steer/") {
				size += len(file)
			}
		}
		return size, len(chains) > 0
	}
	if size, ran := render(); size == 0 || size > 1e6 || !ran {
		t.Errorf("the states take %d bytes, and a chain ran: %v", size, ran)
	}
	s.write(files{"content/a.md": strings.ReplaceAll(page, "rose", "attle")})
	if _, ran := render(); ran {
		t.Error("a chain ran after an edit of prose")
	}
}
