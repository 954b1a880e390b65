package query_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/query"
)

// towns adds a model with groups and text, and its chain, to the lessons.
func towns(t testing.TB) *query.Scope {
	s := lessons(t)
	s.Models["towns"] = fixture.Model(t, `
b ~ normal(0, 1)
z[town] ~ normal(0, 1)
theta[town] = 2 * z[town]
centred = x - mean(x)
fit = theta[town] + b * centred
slope = mean(z) + b * centred
y ~ normal(fit, 1)`, fixture.Columns{"town": []string{"Ely", "Ayr", "Ely"}, "x": []float64{1, 2, 6}, "y": []float64{0, 1, 2}})
	addChain(t, s, "c", "towns", sampler.Settings{Steps: 200, Burn: 50})
	return s
}

func TestEval(t *testing.T) {
	expect(t, towns(t),
		is("[-2^2, 2^3^2, 7 / 2, round(-2.5), 100^4]", 0, -4, 512, 3.5, -3, 1e8),
		is("[1 < 2 < 3, 3 > 2 > 2, not 1 > 2, 1 > 2 or 2 > 1]", 0, 1, 0, 1, 1),
		is("max([1, 5], 3) + min([1, 5])", 0, 4, 6),
		is("towns.y > 0 ? log(towns.y) : -1", 1e-15, -1, 0, math.Ln2),
		is("[sd(towns.x), median(towns.x), sum(towns.x), width(towns.x, 0.5)]", 1e-15, math.Sqrt(7), 2, 9, 2.5),
		is("[count(towns.y), count(towns.y > 0), count(towns.town), share(towns.town == 'Ely')]", 1e-15, 3, 2, 3, 2.0/3),
		is("corr(towns.x, towns.y)", 1e-15, 2.5/math.Sqrt(7)),
		is("closest(0.39, [0.25, 0.4, 0.5])", 0, 2),
		is("walk.p[1] - path(walk.p)[1001]", 0, 0),
		is("last(towns.centred, 2)", 0, -1, 3),
		is("[walkers(c), count(c.b), count(path(c.z['Ayr']))]", 0, 4, 600, 800),
		is(`max(abs(c.theta["Ayr"] - 2 * c.z['Ayr']))`, 0, 0),
		is(`max(abs(at(c.fit, {town: "Ely", x: 6}) - c.fit[3]))`, 0, 0),
		is(`max(abs(at(c.fit, {town: "Ayr", x: 3}) - c.theta['Ayr']))`, 0, 0),
	)
}

func TestFaults(t *testing.T) {
	s := towns(t)
	for _, c := range []struct{ src, at, want string }{
		{"mean(walk.q)", "q", `did you mean "p"`},
		{"mean(wlak.p)", "wlak", `did you mean "walk"`},
		{"meen(walk.p)", "meen", `did you mean "mean"`},
		{"mean(km)", "km", "house.km"},
		{"mean(walk)", "walk", "is a chain"},
		{"coin.p", "coin", "only in a chain"},
		{"accept(coin)", "coin", "not a chain"},
		{"quantile(walk.p)", "quantile", "write quantile(x, q)"},
		{"quantile(walk.p, 95)", "95", "from 0 to 1"},
		{"share(walk.p)", "walk", "needs a condition"},
		{"1 + log(-1)", "log", "NaN"},
		{"share(log(walk.p - 0.4) > 0)", "log", "NaN"},
		{"sqrt(-1) ? 1 : 2", "sqrt", "NaN"},
		{"1 / 0 > 3", "/", "infinite"},
		{"walk.p + first(walk.p, 5)", "+", "3000 values"},
		{"mean(c.z[1 + 1])", "1 + 1", "order"},
		{"towns.town + 1", "towns", "is text"},
		{"towns.town == 1", "1", "compared with text"},
		{"c.z", "z", "group of 2"},
		{"c.z[0]", "0", "count from 1 to 2"},
		{"isles.people[1.5]", "1.5", "no element 1.5"},
		{"short.expected", "expected", "each of 40 rows"},
		{"at(short.expected, {sqm: 90, beds: 3})", "expected", "needs a value for km"},
		{"at(short.expected, {sqm: 90, beds: 3, kn: 1})", "kn", `did you mean "km"`},
		{`at(c.fit, {x: 1, town: "Eli"})`, "town:", `did you mean "Ely"`},
		{"exact(short.base)", "short", "one unknown"},
		{"path(towns.x)", "towns", "each draw"},
		{"first(walk.p, 3001)", "3001", "has 3000 values"},
		{"closest(2, [1, 3])", "closest", "as close to"},
		{"mode(walk.p)", "mode", "not whole numbers"},
		{"ess(single.base)", "ess", "never changes"},
	} {
		t.Run(c.src, func(t *testing.T) {
			_, err := s.Eval(c.src)
			if f := fixture.Fault(t, err, c.want); !strings.HasPrefix(c.src[f.Offset:], c.at) {
				t.Errorf("the fault is at %q, want at %q", c.src[f.Offset:], c.at)
			}
		})
	}
}

func TestLets(t *testing.T) {
	s, broken := lessons(t), errors.New("the chain failed")
	s.Chains["bad"] = func() (*sampler.Chain, error) { return nil, broken } //nolint:unparam // the signature is Scope's
	s.Lets = map[string]string{"a": "b", "b": "1 + a", "outer": "2 * inner", "inner": "1 + log(-1)", "lost": "bad.p", "d0": "1", "e0": "exact(walk.p)"}
	for i := range 200 {
		s.Lets[fmt.Sprint("d", i+1)] = fmt.Sprintf("d%d + d%[1]d", i)
		s.Lets[fmt.Sprint("e", i+1)] = fmt.Sprintf("e%d + e%[1]d", i)
	}
	for src, want := range map[string]string{"a": "a uses b uses a", "d200": "nested more than", "e50": "too long"} {
		_, err := s.Eval(src)
		fixture.Fault(t, err, want)
	}
	expect(t, s, is("d60", 0, 1<<60))
	_, err := s.Eval("outer > 0")
	if let, ok := errors.AsType[*query.LetError](err); !ok || let.Name != "inner" || fixture.Fault(t, err, "NaN").Offset != 4 {
		t.Errorf("got %v, want a fault at byte 4 of inner", err)
	}
	if _, err := s.Eval("mean(lost)"); !errors.Is(err, broken) || err.Error() != broken.Error() {
		t.Errorf("got %v, want the chain's own error", err)
	}
}

func TestOrigin(t *testing.T) {
	s := towns(t)
	for src, want := range map[string]query.Origin{
		"walk.p - 0.1":                       {Model: "coin", Chain: "walk", Name: "p", Altered: true, Draws: true},
		"quantile(exact(walk.p), 0.1)":       {Model: "coin", Chain: "walk", Name: "p"},
		"log(walk.p)":                        {Chain: "walk", Draws: true},
		"share(walk.p > 0.5)":                {Chain: "walk"},
		"mean(c.z['Ayr'])":                   {Model: "towns", Chain: "c", Name: "z[2]", Member: "Ayr"},
		"max(house.km)":                      {Model: "house", Name: "km"},
		"mean(short.base) - mean(long.base)": {Model: "house", Name: "base", Altered: true},
	} {
		if v, err := s.Eval(src); err != nil || v.Of != want {
			t.Errorf("%s is of %+v (%v), want %+v", src, v.Of, err, want)
		}
	}
}

func TestPath(t *testing.T) {
	s := lessons(t)
	s.Lets["tails"] = "1 - walk.p"
	kept, _ := s.Eval("tails")
	all, err := s.Path("tails")
	if err != nil || len(all.Numbers) != 4000 || !slices.Equal(all.Numbers[1000:], kept.Numbers) {
		t.Errorf("the path has %d steps (%v), and should end in the kept draws", len(all.Numbers), err)
	}
}

func TestExplain(t *testing.T) {
	s := lessons(t)
	s.Lets["low"] = "mean(walk.p) < 0.3"
	for src, want := range map[string]string{
		"0.4 < mean(walk.p) < 0.5 and accept(walk) > 0": "mean(walk.p) is 0.3905",
		"low or not accept(walk) > -1":                  "mean(walk.p) is 0.3905; accept(walk) is 0.765",
		"mean(walk.p) >= 0.3905":                        "mean(walk.p) is 0.39048",
		"isles.people < 2500":                           "isles.people is 3000 at position 3",
	} {
		if got := s.Explain(src); got != want {
			t.Errorf("%s is explained as %q, want %q", src, got, want)
		}
	}
}

func sliders(names ...string) map[string]string {
	inputs := map[string]string{}
	for _, name := range names {
		inputs[name] = "0:1"
	}
	return inputs
}

func TestASliderStartsOnTheDrawsThatAtSimulates(t *testing.T) {
	m := fixture.Model(t, "b ~ normal(0, 5)\ny ~ normal(b * x, 2)\nagain = simulate(y)", fixture.Columns{"x": []float64{1, 2}, "y": []float64{2, 5}})
	s := estimate(t, m, 1, 1000)
	p, err := s.Predictor("c.again", map[string]string{"x": "20"})
	if err != nil {
		t.Fatal(err)
	}
	got, err := p.At(map[string]float64{"x": 20})
	if want := eval(t, s, "at(c.again, {x: 20})"); err != nil || !slices.EqualFunc(got.Numbers, want.Numbers, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
		t.Errorf("the slider's mean is %v, and that of at() %v: %v", got.Mean(), want.Mean(), err)
	}
}

func TestPredictor(t *testing.T) {
	s := towns(t)
	for _, c := range []struct {
		src, data string
		inputs    values
	}{
		{"short.expected", "{sqm: 90, beds: 3, km: 10}", values{"sqm": 90, "beds": 3, "km": 10}},
		{"single.expected", "{sqm: 90, beds: 3, km: 10}", values{"sqm": 90, "beds": 3, "km": 10}},
		{"c.slope", "{x: 10}", values{"x": 10}},
	} {
		var names []string
		for name := range c.inputs {
			names = append(names, name)
		}
		p, err := s.Predictor(c.src, sliders(names...))
		if err != nil {
			t.Fatal(err)
		}
		got, err := p.At(c.inputs)
		if want, _ := s.Eval("at(" + c.src + ", " + c.data + ")"); err != nil || !slices.Equal(got.Numbers, want.Numbers) {
			t.Errorf("%s differs from at(): %v", c.src, err)
		}
	}

	s = scopeOf(t, "b ~ normal(0, 1)\nd = x - mean(x)\ny = b * d", fixture.Columns{"x": []float64{1, 5}}, nil)
	p, err := s.Predictor("c.y", sliders("x"))
	if err != nil {
		t.Fatal(err)
	}
	const want = `{"op":"*","args":[{"op":"name","name":"b"},{"op":"-","args":[{"op":"name","name":"x"},{"op":"number","value":3}]}]}`
	if got, _ := json.Marshal(p.Formula); string(got) != want || p.Spans["x"] != [2]float64{1, 5} {
		t.Errorf("the formula is %s over %v", got, p.Spans)
	}
}

func TestPredictorFaults(t *testing.T) {
	s := towns(t)
	s.Models["years"] = fixture.Model(t, "z[year] ~ normal(0, 1)\nfit = z[year]", fixture.Columns{"year": []float64{1, 2}})
	addChain(t, s, "y", "years", sampler.Settings{Steps: 10})
	for _, c := range []struct{ src, inputs, want string }{
		{"short.expected", "sqm beds", "needs a value for km"},
		{"short.expected", "sqm bed km", `did you mean "beds"`},
		{"mean(short.expected)", "sqm", "not a derived quantity"},
		{"c.fit", "x town", "needs one of its texts"},
		{"y.fit", "year", "a slider cannot set it"},
	} {
		_, err := s.Predictor(c.src, sliders(strings.Fields(c.inputs)...))
		fixture.Fault(t, err, c.want)
	}
}

func FuzzEval(f *testing.F) {
	for _, src := range []string{
		"quantile(exact(walk.p)^2, ends)[1] < mean(first(path(walk.p), 8))", "share(moves(hop.island) == 5) ? mode(exact(hop.island)) : ess(c.b)",
		`at(c.fit, {town: "Ely", x: 6}) - c.z["Ayr"]`, "closest(corr(towns.x, -towns.y), [1, sd(c.slope[2])])", "c.slope",
		"hdi(c.b[c.b > mean(tuned.base)], 0.5) + loo(c) + mean(c.z - walk.p)[argmax(sd(c.z))]", "mcse(at(c.fit, {town: \"Ely\", x: mean(c.b)}))",
		"not towns.town != 'Ely' and width(round(abs(exact(walk.p) * 9)), 0.5) > rhat(walk.p)",
	} {
		f.Add(src)
	}
	base := towns(f)
	f.Fuzz(func(t *testing.T, src string) {
		s := &query.Scope{Models: base.Models, Chains: base.Chains, Lets: base.Lets}
		_, _ = s.Explain(src), fmt.Sprint(s.Predictor(src, sliders("x")))
		for _, eval := range []func(string) (query.Value, error){s.Eval, s.Path} {
			v, err := eval(src)
			if err != nil {
				fixture.Fault(t, err, "")
			} else if len(v.Numbers) == 0 || slices.ContainsFunc(v.Numbers, func(x float64) bool { return x-x != 0 }) {
				t.Fatalf("the value is %v", v.Numbers)
			} else if v.Density(v.Quantiles(0.5)[0]) < 0 {
				t.Fatal("a density is negative")
			}
		}
	})
}
