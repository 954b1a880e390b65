package chart

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
	"modernc.org/quickjs"
	"pgregory.net/rapid"

	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/internal/property"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/query"
)

const themesDir = "../../../themes"

// A twin is one of the two implementations of what both Go and the browser must know.
type twin struct {
	text    func(f numfmt.Format, x float64) string
	span    func(f numfmt.Format, low, high float64) string
	level   func(f numfmt.Format, low, high float64) string
	upright func(f numfmt.Format, top float64) string
	ceiling func(tallest float64) float64
}

func joined(ticks []tick) string {
	var labels []string
	for _, t := range ticks {
		labels = append(labels, t.label)
	}
	return strings.Join(labels, " ")
}

var inGo = twin{
	text: numfmt.Format.Text,
	span: numfmt.Format.Range,
	level: func(f numfmt.Format, low, high float64) string {
		return joined(levelTicks(Axis{Format: f, Low: low, High: high}, leastLeft))
	},
	upright: func(f numfmt.Format, top float64) string { return joined(uprightTicks(Axis{Format: f, High: top}, 5)) },
	ceiling: Ceiling,
}

// script returns a function that calls one of the browser's, and decodes its result after then.
func script(t *testing.T) func(into any, function, then string, args ...any) {
	bundle := api.Build(api.BuildOptions{Bundle: true, GlobalName: "twin", Stdin: &api.StdinOptions{
		Contents: `export * from "./format.ts"; export * from "./scale.ts"; export * from "./formula.ts"`, ResolveDir: themesDir + "/notebook/assets/live",
	}})
	if len(bundle.Errors) > 0 {
		t.Fatal(bundle.Errors)
	}
	vm, err := quickjs.NewVM()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = vm.Close() })
	if _, err := vm.Eval(string(bundle.OutputFiles[0].Contents), quickjs.EvalGlobal); err != nil {
		t.Fatal(err)
	}
	return func(into any, function, then string, args ...any) {
		encoded, _ := json.Marshal(args)
		result, err := vm.Eval(fmt.Sprintf("JSON.stringify(twin.%s(...%s)%s)", function, encoded, then), quickjs.EvalGlobal)
		if err == nil {
			err = json.Unmarshal([]byte(result.(string)), into)
		}
		if err != nil {
			t.Fatalf("%s%s: %v", function, encoded, err)
		}
	}
}

func inTypeScript(t *testing.T) twin {
	call := script(t)
	const labels = `.map((tick) => tick[1]).join(" ")`
	return twin{
		text: func(f numfmt.Format, x float64) (s string) { call(&s, "text", "", f, x); return },
		span: func(f numfmt.Format, a, b float64) (s string) { call(&s, "range", "", f, a, b); return },
		level: func(f numfmt.Format, a, b float64) (s string) {
			call(&s, "levelTicks", labels, a, b, f, leastLeft)
			return
		},
		upright: func(f numfmt.Format, b float64) (s string) { call(&s, "uprightTicks", labels, 0, b, f, false); return },
		ceiling: func(x float64) (top float64) { call(&top, "ceiling", "", x); return },
	}
}

// bins are those of scale.ts.
type bins struct {
	Low   float64 `json:"low"`
	Width float64 `json:"width"`
	Count int     `json:"count"`
}

// row decodes a case that is written as a list.
func row(t *testing.T, raw json.RawMessage, fields ...any) {
	if err := json.Unmarshal(raw, &fields); err != nil {
		t.Fatal(err)
	}
}

func TestBothTwinsPassTheCases(t *testing.T) {
	file, err := os.ReadFile(themesDir + "/testdata/cases.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases struct {
		Formats, Ranges, Level, Upright, Follow []json.RawMessage
		Piles                                   []struct {
			Values, Counts, Levels, Quantiles []float64
			Bins                              bins
		}
	}
	row(t, json.RawMessage("["+string(file)+"]"), &cases)

	for name, twin := range map[string]twin{"Go": inGo, "TypeScript": inTypeScript(t)} {
		var pattern, want string
		var a, b float64
		format := func() numfmt.Format {
			f, err := numfmt.Parse(pattern)
			if err != nil {
				t.Fatal(err)
			}
			return f
		}
		expect := func(raw json.RawMessage, got, want any) {
			if got != want {
				t.Errorf("%s: %s: got %v", name, raw, got)
			}
		}
		for _, raw := range cases.Formats {
			row(t, raw, &pattern, &a, &want)
			expect(raw, twin.text(format(), a), want)
		}
		for _, raw := range cases.Ranges {
			row(t, raw, &pattern, &a, &b, &want)
			expect(raw, twin.span(format(), a, b), want)
		}
		for _, raw := range cases.Level {
			row(t, raw, &pattern, &a, &b, &want)
			expect(raw, twin.level(format(), a, b), want)
		}
		for _, raw := range cases.Upright {
			row(t, raw, &pattern, &a, &b, &want)
			expect(raw, twin.ceiling(a), b)
			expect(raw, twin.upright(format(), b), want)
		}
	}

	// Only the browser follows a pile. Package figure holds its own bins to the same piles.
	call := script(t)
	for _, raw := range cases.Follow {
		var from, got, want bins
		var low, high float64
		row(t, raw, &from, &low, &high, &want)
		if call(&got, "follow", "", from, low, high, []float64{-1e9, 1e9}); got != want {
			t.Errorf("%s: got %v", raw, got)
		}
	}
	for _, pile := range cases.Piles {
		var counts []float64
		if call(&counts, "shares", fmt.Sprintf(".map((share) => Math.round(share * %d))", len(pile.Values)), pile.Values, pile.Bins); !slices.Equal(counts, pile.Counts) {
			t.Errorf("%v: got the counts %v", pile.Values, counts)
		}
		for i, q := range pile.Levels {
			var x float64
			if call(&x, "quantile", "", pile.Values, q); formula.Significant(x, 12) != pile.Quantiles[i] {
				t.Errorf("quantile %v of %v: got %v", q, pile.Values, x)
			}
		}
	}
}

// spans draws spans of every size, near zero and far from it.
func spans(t *rapid.T) (f numfmt.Format, low, high float64) {
	f, _ = numfmt.Parse(rapid.SampledFrom([]string{"", "0", "0.00", "$0,0", "$0,0k", "0.0%", "0.0 metres"}).Draw(t, "format"))
	scale := math.Pow10(rapid.IntRange(-10-f.Shift, 5-f.Shift).Draw(t, "scale"))
	low = float64(rapid.IntRange(-20000, 20000).Draw(t, "low")) / 1000 * scale
	return f, low, low + float64(rapid.IntRange(10, 20000).Draw(t, "extent"))/1000*scale
}

var french = numfmt.Symbols{Point: ",", Group: "\u00a0", SpacedPercent: true}

func TestTicksKeepTheLanguagesDigits(t *testing.T) {
	for name, twin := range map[string]twin{"Go": inGo, "TypeScript": inTypeScript(t)} {
		for _, c := range []struct {
			pattern   string
			low, high float64
			want      string
		}{
			{"0.0 mètres", -1, 1, "-1,0 -0,5 0,0 0,5 1,0"},
			{"$0,0k", 9e5, 1.1e6, "$900k $950k $1\u00a0000k $1\u00a0050k $1\u00a0100k"}, // as many as in English
			{"$0.0M", 0, 2e6, "$0 $0,5M $1,0M $1,5M $2,0M"},
		} {
			f, _ := numfmt.Parse(c.pattern)
			f.Symbols = french
			if got := twin.level(f, c.low, c.high); got != c.want {
				t.Errorf("%s: %s gives %q, want %q", name, c.pattern, got, c.want)
			}
		}
	}
}

func TestTheTwinsAgree(t *testing.T) {
	ts := inTypeScript(t)
	property.Check(t, func(t *rapid.T) {
		f, low, high := spans(t)
		f.Symbols = rapid.SampledFrom([]numfmt.Symbols{{}, french, {Point: "٫", Group: "٬", Zero: "۰"}}).Draw(t, "symbols")
		results := func(twin twin) string {
			return fmt.Sprint(twin.span(f, low, high), twin.level(f, low, high), twin.upright(f, twin.ceiling(high-low)))
		}
		if results(inGo) != results(ts) {
			t.Fatalf("Go: %s\nTypeScript: %s", results(inGo), results(ts))
		}
	})
}

func TestLabelsAreDistinctAndNeverOverlap(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		f, low, high := spans(t)
		ticks := levelTicks(Axis{Format: f, Low: low, High: high}, leastLeft)
		if len(ticks) == 0 || (len(ticks) == 1 && len(ticks[0].label) < 10) {
			t.Fatalf("too few ticks: %v", ticks)
		}
		for i, b := range ticks[1:] {
			a := ticks[i]
			apart := (b.value - a.value) / (high - low) * (Width - right - leastLeft)
			if a.label == b.label || apart < (TextWidth(a.label)+TextWidth(b.label))/2 {
				t.Fatalf("%v and %v are %.0f px apart", a, b, apart)
			}
		}
	})
}

func TestFollowedBinsHoldThePile(t *testing.T) {
	call := script(t)
	property.Check(t, func(t *rapid.T) {
		_, from, to := spans(t)
		_, low, high := spans(t)
		var b bins
		call(&b, "follow", "", bins{from, NiceStep(to - from), 40}, low, high, []float64{from, to})
		if (low-b.Low)/b.Width < -1e-6 || (high-b.Low)/b.Width > float64(b.Count)+1e-6 {
			t.Fatalf("%+v misses %v to %v", b, low, high)
		}
	})
}

func TestAProbabilitysBinsStayBetweenZeroAndOne(t *testing.T) {
	call := script(t)
	property.Check(t, func(t *rapid.T) {
		low := rapid.Float64Range(0, 1).Draw(t, "low")
		high := rapid.Float64Range(low, 1).Draw(t, "high")
		var b bins
		call(&b, "follow", "", bins{0, 0.05, 20}, low, high, []float64{0.001, 0.99})
		if b.Low < 0 || b.Low+float64(b.Count)*b.Width > 1+1e-9 || b.Count < 1 {
			t.Fatalf("%v to %v has the bins %+v", low, high, b)
		}
	})
}

// A function that authors can call must be in formula.ts too, or a predict figure could not use it.
func TestTheBrowsersOperationsAreGos(t *testing.T) {
	call := script(t)
	awkward := []float64{math.NaN(), math.Inf(1), math.Inf(-1), 0, 1, -1, 0.5, -2.5, 2, 37.25}
	// JSON has no NaN and no infinity, so each is a quotient.
	term := func(x float64) *query.Term {
		if x-x == 0 {
			return &query.Term{Op: "number", Value: x}
		}
		top := map[bool]float64{false: math.Copysign(1, x)}[math.IsNaN(x)]
		return &query.Term{Op: "/", Args: []*query.Term{{Op: "number", Value: top}, {Op: "number"}}}
	}
	written := strings.Split("a+b;a-b;a*b;a/b;a^b;-a;a<b;a<=b;a>b;a>=b;a==b;a!=b;a and b;a or b;not a;a ? b : c", ";")
	for _, name := range formula.Functions() {
		written = append(written, name+"(a)", name+"(a, b)")
	}
	for _, text := range written {
		n, err := formula.Parse(text, 0)
		if err != nil {
			continue
		}
		if known, err := formula.Elementwise(n); !known || err != nil {
			continue
		}
		for i := range int(math.Pow(float64(len(awkward)), float64(min(len(n.Args), 2)))) {
			values := []float64{awkward[i%len(awkward)], awkward[i/len(awkward)], 7}[:len(n.Args)]
			tree, lists, want := &query.Term{Op: n.Name}, [][]float64{}, []float64{0}
			for _, x := range values {
				tree.Args, lists = append(tree.Args, term(x)), append(lists, []float64{x})
			}
			formula.Kernel(n.Name, want, lists...)()
			var printed string
			call(&printed, "evaluate", "[0].toString()", tree, struct{}{})
			got, _ := strconv.ParseFloat(printed, 64)
			if got != want[0] && !(math.IsNaN(got) && math.IsNaN(want[0])) && !(math.Abs(got-want[0]) < 1e-12*max(1, math.Abs(want[0]))) {
				t.Errorf("%s at %v is %v in the browser and %v in Go", text, values, got, want[0])
			}
		}
	}
}
