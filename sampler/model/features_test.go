package model_test

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/model"
)

func logHeight(t *testing.T, m *model.Model, point ...float64) float64 {
	t.Helper()
	h, err := m.Height(nil, model.Own)
	if err != nil {
		t.Fatal(err)
	}
	return h.At(point)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestFaultsOfLaws(t *testing.T) {
	for _, c := range []struct{ code, at, want string }{
		{"p ~ normal(0, 1) T[0]", "0]", "write T[0, ]"},
		{"p ~ normal(0, 1) T[zero +, ]", "", "ends"},
		{"p ~ normal(0, 1) T[2, 1]", "2, 1", "lower is 2 and upper is 1"},
		{"p ~ exponential(1) T[ , -1]", "-1", "some values to be left"},
		{"m ~ flat()\ny ~ normal(m, 1) T[1, ]", "y ~", "y is 0 in row 2"},
		{"p ~ mixture([1, 2], poisson(1), normal(0, 1)) T[2, ]", "2, ]", "truncate each"},
		{"p ~ mixture([1, 1], normal(0, 1))", "mixture", "from 2 to 20"},
		{"p ~ mixture(three, normal(0, 1), normal(1, 1))", "three", "its weights number 3"},
		{"p ~ mixture([1, 1], normal(0, 1), flat())", "flat", "improper"},
		{"p ~ mixture([1, 1], normal(0, 1), normal(0, -2))", "-2", "sd is -2"},
		{"p ~ mixture([1, 1], discrete_uniform(0, 0), normal(0, 1))", "mixture", "both a whole number"},
		{"p ~ flat()\ntarget += y", "target", "adds the same"},
		{"p ~ flat()\np += 1", "p +=", "never changed"},
		{"p ~ flat()\nq = logistic(p)", "logistic", `"inv_logit"`},
		{"m ~ flat()\nlog(rain) ~ normal(m, 1)\nagain = simulate(rain)", "simulate", "as in simulate(log(rain))"},
		{"m ~ flat()\ny ~ normal(m, 1)\nagain = simulate(y)\nrain ~ normal(again, 1)", "again, 1", "height cannot depend on it"},
		{"m ~ flat()\ny ~ normal(m + simulate(y), 1)", "simulate", "its own simulation"},
		{"m ~ flat()\nq = simulate(m)", "simulate", "improper"},
	} {
		t.Run(c.want, func(t *testing.T) {
			_, err := model.Compile(c.code, table.Data())
			if f := fixture.Fault(t, err, c.want); !strings.HasPrefix(c.code[f.Offset:], c.at) {
				t.Errorf("the fault is at %q, want at %q", c.code[f.Offset:], c.at)
			}
		})
	}
}

func TestTargetAddsEveryElement(t *testing.T) {
	m := fixture.Model(t, "m ~ flat()\ntarget += -abs(y - m)\ntarget+= 2 * m", table)
	fixture.Near(t, "the log height", logHeight(t, m, 1), -6+2, 1e-12)
}

func TestAWholeNumberOutweighsADensity(t *testing.T) {
	m := fixture.Model(t, "w ~ flat()\ny ~ mixture([w, 1 - w], discrete_uniform(0, 0), exponential(1))", table)
	fixture.Near(t, "the log height", logHeight(t, m, 0.25), math.Log(0.25)+3*math.Log(0.75)-8, 1e-12)
}

func TestUsesImplyBounds(t *testing.T) {
	inf := math.Inf(1)
	for uses, want := range map[string][2]float64{
		"y ~ normal(0, u)":                                 {0, inf},
		"z[town] ~ student_t(3, 0, u)":                     {0, inf},
		"s = 2 * u\ny ~ normal(0, s * rain)":               {0, inf},
		"y ~ normal(0, 1 / sqrt(u))":                       {0, inf},
		"y ~ normal(log(u - 1), 1)":                        {1, inf},
		"y ~ normal(0, -u)":                                {-inf, 0},
		"z[town] ~ gamma(2, 2)\ny ~ poisson(u * z[town])":  {0, inf},
		"y ~ binomial(5, u)":                               {0, 1},
		"three ~ categorical([u, 1 - u, 1])":               {0, 1},
		"y ~ mixture([u, 1 - u], poisson(1), poisson(4))":  {0, 1},
		"y ~ uniform(0, u)":                                {5, inf},
		"y ~ normal(0, town == 'Ely' ? u : 1)":             {0, inf},
		"y ~ normal(0, {Ely: 1, Ayr: u, Rye: 2}[town])":    {0, inf},
		"y ~ normal(0, [1, u][1]) T[u, ]":                  {-inf, 0},
		"y ~ normal(u, rain > 9 ? u : 1)":                  {-inf, inf},
		"y ~ normal(0, u > 0 ? u : 1)":                     {-inf, inf},
		"y ~ normal(u, 1)":                                 {-inf, inf},
		"y ~ normal(0, u^2)":                               {-inf, inf},
		"y ~ normal(0, exp(u))":                            {-inf, inf},
		"y ~ normal(u > 0 ? sqrt(u) : 0, 1)":               {-inf, inf},
		"v ~ normal(0, 1)\ny ~ normal(0, u * v)":           {-inf, inf},
		"v ~ normal(0, 1)\ny ~ poisson(u + v * rain)":      {-inf, inf},
		"y ~ normal(u, 1)\nonly_for_the_page = sqrt(u)":    {-inf, inf},
		"y ~ normal(u * (rain - 8), 1 + u * (rain == 10))": {-inf, inf},
	} {
		m := fixture.Model(t, "u ~ cauchy(0, 5)\n"+uses, table)
		h := must(m.Height(nil, model.Open))
		h.Log()
		if low, high := h.Range(0); [2]float64{low, high} != want {
			t.Errorf("%s: u lies from %v to %v, want %v", uses, low, high, want)
		}
		for _, u := range []float64{-3, 0.5, 2, 7} {
			point := append([]float64{u}, slices.Repeat([]float64{0.7}, len(h.Point)-1)...)
			fixture.Near(t, uses, logHeight(t, m, point...), logHeight(t, must(m.Frozen()), point...), 1e-9)
		}
	}
}

func TestRowOrderDecidesNothing(t *testing.T) {
	const weights = "p ~ uniform(0, 1)\n"
	for _, answers := range [][]string{{"yes", "no", "no"}, {"no", "yes", "no"}} {
		data := fixture.Columns{"said": answers, "pair": []float64{1, 2}}
		for _, line := range []string{"said ~ categorical({'yes': p, 'no': 1 - p})", "(said == 'yes') ~ bernoulli(p)", "said ~ categorical({maybe: 0, no: 1 - p, yes: p})"} {
			fixture.Near(t, line, logHeight(t, fixture.Model(t, weights+line, data), 0.25), math.Log(0.25*0.75*0.75), 1e-12)
		}
		for line, remedy := range map[string]string{
			"said ~ categorical([p, 1 - p])": fmt.Sprintf("categorical({'%s': p, '%s': 1 - p})", answers[0], answers[1]),
			"said ~ categorical({yes: p})":   `add "no"`,
			"said ~ bernoulli(p)":            "~ bernoulli(p)",
			"q = [p, 2][said]":               "}[said]",
			"q = pair[said]":                 "}[said]",
		} {
			_, err := model.Compile(weights+line, data.Data())
			fixture.Fault(t, err, remedy)
		}
	}
	for _, line := range []string{
		"q = z[2]", "k ~ discrete_uniform(1, 3)\nq = z[k]", "k ~ categorical(z)", "w[town] ~ normal([1, 2, 3], 1)", "w[town] ~ normal(three, 1)", "w[town] = z * [1, 2, 3]",
	} {
		code := "z[town] ~ gamma(1, 1)\ny ~ poisson(z[town])\n" + line
		_, err := model.Compile(code, table.Data())
		fixture.Fault(t, err, "order of the rows")
		fixture.Model(t, code, fixture.Columns{"town": []string{"T2", "t9", "T2", "T10"}, "three": []float64{1, 2, 3}, "y": table["y"]})
	}
}

func TestAnIndexIsAPositionOrAValue(t *testing.T) {
	data := fixture.Columns{"beds": []float64{2, 3, 4, 2}}
	const group = "z[beds] ~ normal(0, 1)\n"
	for line, want := range map[string]string{
		"q = z[3]":                             "z['3'] or z['4']",
		"q = z[4]":                             "use quotes: z['4']",
		"k ~ discrete_uniform(1, 3)\nq = z[k]": "could be a position",
		"k ~ bernoulli(0.5)\nq = [5, 6][k]":    "[k + 1]",
	} {
		_, err := model.Compile(group+line, data.Data())
		fixture.Fault(t, err, want)
	}
	m := fixture.Model(t, group+"q = z['3'] + z[1] + sum(z[beds - 1])", data)
	q := must(m.Quantity("q", 0))
	copy(q.Point, []float64{1, 10, 100})
	fixture.Near(t, "q", q.Eval()[0], 10+1+112, 0)
	if got := must(m.Lookup(`z["4"]`)); !slices.Equal(got, []int{2}) {
		t.Errorf(`z["4"] is at %v`, got)
	}
	_, err := m.Lookup("z[2]")
	fixture.Fault(t, err, "z['2'] or z['3']")
}

func TestWhere(t *testing.T) {
	gap := func(row int) error { return fmt.Errorf("row %d is empty", row+1) }
	data := append(table.Data(), model.Column{Name: "Height", Values: []float64{150, math.NaN(), 170, math.NaN()}, Err: gap(1), Gap: gap})
	compile := func(where string) (*model.Model, error) {
		return model.Source{Code: "m ~ flat()\nheight ~ normal(m * y, sum(three))", Data: data, Where: where}.Compile()
	}
	for where, want := range map[string][]float64{
		"not missing(height)": {2, 5}, "height > 160 and not missing(height)": {5}, `town == "Ely" and y < flips - 3`: {2},
		"not (missing(height) or height > 160)": {2},
	} {
		if y, _ := must(compile(where)).Data().Find("y"); !slices.Equal(y.Values, want) {
			t.Errorf("where %s, y is %v, want %v", where, y.Values, want)
		}
	}
	for where, want := range map[string]string{"height > 160": "and not missing(height)", "y > 9": "no row has", "y": "not true or false", "m > 0": "unknown name"} {
		_, err := compile(where)
		if f := fixture.Fault(t, err, want); !slices.Equal(f.Key, []string{"where"}) {
			t.Errorf("the fault of where %s has the key %v", where, f.Key)
		}
	}
	if _, err := compile("y > 0"); err == nil || err.Error() != "row 4 is empty" {
		t.Errorf("got %v, want the gap that is kept, by its row in the file", err)
	}
}

func TestVariantsEqualTheModelTypedSo(t *testing.T) {
	const code = "m ~ normal(0, flips)\nnoise = 2\ny ~ normal(m * rain, noise)"
	m := must(model.Source{Code: code, Data: table.Data(), Where: "y > 0"}.Compile())
	typed := func(code string, flips int, y, rain []float64) *model.Model {
		return fixture.Model(t, code, fixture.Columns{"flips": flips, "y": y, "rain": rain})
	}
	y, rain := []float64{2, 5, 1}, []float64{7, 7, 9}
	for name, pair := range map[string][2]*model.Model{
		"a number":   {must(m.With(fixture.Columns{"flips": 3}.Data())), typed(code, 3, y, rain)},
		"a constant": {must(m.With(fixture.Columns{"noise": 5}.Data())), typed(strings.Replace(code, "= 2", "= 5", 1), 8, y, rain)},
		"a column":   {must(m.With(fixture.Columns{"y": []float64{0, 3, 0, 4}}.Data())), typed(code, 8, []float64{3, 4}, []float64{8, 9})},
		"rows":       {must(m.WithRows(2)), typed(code, 8, y[:2], rain[:2])},
		"the prior":  {must(must(m.Prior()).With(nil)), fixture.Model(t, "m ~ normal(0, 8)", nil)},
	} {
		fixture.Near(t, name, logHeight(t, pair[0], 0.3), logHeight(t, pair[1], 0.3), 0)
	}
	_, err := m.With(fixture.Columns{"flip": 3}.Data())
	fixture.Fault(t, err, `did you mean "flips"`)
	_, err = fixture.Model(t, "m ~ flat()\ny ~ normal(m, 1)", table).Prior()
	fixture.Fault(t, err, "improper")
	_, err = fixture.Model(t, "p ~ uniform(0, 1)\ntarget += heads * log(p)", table).Prior()
	fixture.Fault(t, err, "part of the prior or an observation")
}

func TestTheTextbookModelsCompile(t *testing.T) {
	paths, _ := filepath.Glob("../../../shared/*/*/model.txt")
	if _, err := os.Stat("../../../shared/textbook"); errors.Is(err, os.ErrNotExist) {
		t.Skip("needs the textbook models in ../shared, beside the checkout")
	}
	for _, path := range paths {
		fixture.Model(t, fixture.Read(t, path), fixture.CSV(t, filepath.Join(filepath.Dir(path), "data.csv")))
	}
}
