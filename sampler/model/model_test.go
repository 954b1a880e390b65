package model_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/internal/fixture"
	"github.com/wander/wander/sampler/model"
)

var table = fixture.Columns{
	"heads": 9, "flips": 8, "N": 3,
	"Floor Area": []float64{1, 2, 3, 4}, "y": []float64{2, 0, 5, 1}, "three": []float64{1, 2, 3},
	"town": []string{"Ely", "Ayr", "Ely", "Rye"}, "away": []string{"Rye", "Ely", "Ayr", "Ayr"},
	"year": []float64{2010, 2000, 2010, 2005}, "rain": []float64{7, 8, 7, 9},
}

func TestFaults(t *testing.T) {
	for _, c := range []struct{ code, at, want string }{
		{"p ~ normall(0, 1)", "normall", `did you mean "normal"`},
		{"p ~ normal(0)", "normal", "write normal(mean, sd)"},
		{"p ~ normal(0, 1) + 2", "+", "only one distribution"},
		{"p = normal(0, 1)", "normal", "not a function"},
		{"# note\n  p is 3", "p is", "no ~ or ="},
		{"p ~ normal(0, -2)", "-2", "sd is -2, but normal needs an sd above 0"},
		{"p ~ normal(0, 1 / 0)", "1 / 0", "+Inf"},
		{"p ~ uniform(0, 1)\nheads ~ binomial(flips, p)", "heads", "heads is 9 and flips is 8"},
		{"p ~ uniform(0, 1)\ny ~ bernoulli(p)", "y ~", "y is 2 in row 1"},
		{"p ~ uniform(0, 1)\nhaeds ~ binomial(flips, p)", "haeds", `did you mean "heads"`},
		{"p ~ uniform(0, 1)\nk ~ binomial(flips, p)", "k ~", "not in the data"},
		{"rain ~ normal(0, 1)", "rain", "holds no unknown"},
		{"m ~ flat()\ny ~ normal(m * town, 1)", "town", "is text"},
		{"m ~ flat()\ny ~ normal(m * (town == \"Eli\"), 1)", `"Eli`, `did you mean "Ely"`},
		{"m ~ flat()\ny ~ normal(m * three, 1)", "m * three", "has 3 values, but y has 4"},
		{"m ~ flat()\ny ~ normal(m * flor_area, 1)", "flor", `did you mean "floor_area"`},
		{"m ~ flat()\nheads ~ normal(m * y, 1)", "heads", "is one number"},
		{"m ~ flat()\nm ~ flat()", "m ~", "has a distribution already"},
		{"m ~ flat()\nd = y - m\nd ~ normal(0, 1)", "d ~", "derived from unknowns"},
		{"a = b + 1\nb = a * 2", "a * 2", "depends on itself"},
		{"y = 3", "y", "is in the data"},
		{"z[toun] ~ flat()", "toun", `did you mean "town"`},
		{"z[town] ~ flat()\nthree ~ normal(z, 1)", "z, 1", "not per row"},
		{"z[town] ~ normal(y, 1)", "y, 1", "differs between rows of one town"},
		{"z[town] ~ flat()\ny ~ normal(z[4], 1)", "4", "count from 1 to 3"},
		{"z[year] ~ flat()\ny ~ normal(z[rain], 1)", "rain", "no member for 7"},
		{strings.Repeat("\nx = 1", 501), "x", "more than 500"},
	} {
		t.Run(c.want, func(t *testing.T) {
			_, err := model.Compile(c.code, table.Data())
			if f := fixture.Fault(t, err, c.want); !strings.HasPrefix(c.code[f.Offset:], c.at) {
				t.Errorf("the fault is at %q, want at %q", c.code[f.Offset:], c.at)
			}
		})
	}
}

func TestReportsEachFaultOnce(t *testing.T) {
	_, err := model.Compile("d = oops\na ~ normal(d, 1)\nb ~ normal(d, 1)\nc ~ normal(0, -1)", nil)
	if n := len(fault.Split(err)); n != 2 {
		t.Errorf("got %d faults, want 2: %v", n, err)
	}
}

func TestBadCellMattersOnlyIfUsed(t *testing.T) {
	bad := errors.New("row 3 is empty")
	data := append(table.Data(), model.Column{Name: "gaps", Err: bad})
	if _, err := model.Compile("m ~ flat()\ny ~ normal(m, 1)", data); err != nil {
		t.Error(err)
	}
	if _, err := model.Compile("m ~ flat()\ngaps ~ normal(m, 1)", data); !errors.Is(err, bad) {
		t.Errorf("got %v, want the cell's own error", err)
	}
}

func TestFind(t *testing.T) {
	data := model.Data{{Name: "Price ($)"}, {Name: "km"}, {Name: "KM"}}
	if c, found := data.Find("price"); !found || c.Name != "Price ($)" {
		t.Errorf("price is %v", c)
	}
	if c, _ := data.Find("KM"); c.Name != "KM" || c.Err != nil {
		t.Errorf("KM is %v", c)
	}
	c, _ := data.Find("Km")
	fixture.Fault(t, c.Err, "could be")
}

func TestDerivedQuantities(t *testing.T) {
	m := fixture.Model(t, `
y ~ normal(theta[town] + n * N, 1)  # before its unknowns; n is not the column N
n ~ flat()
z[town] ~ normal(0, 1)
w[year] ~ normal(0, 1)
theta[town] = n + rain * z[town]
scaled = n * z
picked = scaled[away] + z["Ayr"] + z["Ely"]
when = w[year]
θ = floor_area - mean(floor_area)
in = count(town != "Ely") + median(y) + rain[town][2]
same = town == away or away == "Ayr"`, table)
	for name, want := range map[string][]float64{
		"theta": {72, 162, 272}, "picked": {90, 50, 70, 70}, "when": {3, 1, 3, 2},
		"θ": {-1.5, -0.5, 0.5, 1.5}, "in": {11.5}, "same": {0, 0, 1, 1},
	} {
		q, err := m.Quantity(name, 0)
		if err != nil {
			t.Fatal(err)
		}
		copy(q.Point, []float64{2, 10, 20, 30, 1, 2, 3})
		if got := q.Eval(); !slices.Equal(got, want) {
			t.Errorf("%s is %v, want %v", name, got, want)
		}
	}
}

func TestAWrittenListAsLongAsTheDataIsPickedByPosition(t *testing.T) {
	m := fixture.Model(t, "z[g] ~ normal(0, 1)\nk = 2 * [10, 20, 30]\npicked = k[g]\nown = w[g]",
		fixture.Columns{"g": []float64{2, 1, 3}, "w": []float64{10, 20, 30}})
	for name, want := range map[string][]float64{"picked": {40, 20, 60}, "own": {10, 20, 30}} {
		q, err := m.Quantity(name, 0)
		if err != nil {
			t.Fatal(err)
		}
		if got := q.Eval(); !slices.Equal(got, want) {
			t.Errorf("%s is %v, want %v", name, got, want)
		}
	}
}

func TestLogisticKeepsTinyChances(t *testing.T) {
	m := fixture.Model(t, "b ~ flat()\ny ~ bernoulli(inv_logit(b * x))", fixture.Columns{"x": []float64{1000, -1000, 0, 50}, "y": []float64{0, 1, 1, 1}})
	h, err := m.Height(nil, model.Own)
	if err != nil {
		t.Fatal(err)
	}
	fixture.Near(t, "the log height", h.At([]float64{1}), -2000-math.Ln2, 1e-12)
}

func TestLocateUndoesEveryScale(t *testing.T) {
	m := fixture.Model(t, `
b ~ uniform(a, 10)
a ~ normal(1, 2)
s ~ half_normal(b)
z[town] ~ normal(a, s)
k ~ poisson(s)
y ~ normal(z[town], 1)`, table)
	held, want := map[int]float64{4: 0.5}, []float64{7, 3, 2, -1, 4, 6}
	open, err := m.Height(held, model.Open)
	if err != nil {
		t.Fatal(err)
	}
	anchored, err := m.Height(held, open.Anchored([][]float64{make([]float64, len(want))}))
	if err != nil {
		t.Fatal(err)
	}
	for _, h := range []*model.Height{open, anchored} {
		got := make([]float64, len(want))
		h.Locate(want)
		h.Log()
		h.Own(got)
		for j := range want {
			fixture.Near(t, h.Names[j], got[j], want[j], 1e-12)
		}
	}
}

func TestStraightLineCostsTheSameForAnyRows(t *testing.T) {
	work := func(rows int) int {
		x := make([]float64, rows)
		for i := range x {
			x[i] = math.Sin(float64(i))
		}
		m := fixture.Model(t, "a ~ flat()\nb ~ flat()\ns ~ half_flat()\ny ~ normal(a + b * x, s)", fixture.Columns{"x": x, "y": x})
		h, err := m.Height(nil, model.Open)
		if err != nil {
			t.Fatal(err)
		}
		return h.Work()
	}
	if few, many := work(20), work(20_000); few != many {
		t.Errorf("a step costs %d operations for 20 rows, but %d for 20,000", few, many)
	}
}

func TestLimits(t *testing.T) {
	rows := make([]float64, 200_000)
	for i := range rows {
		rows[i] = float64(i)
	}
	data := fixture.Columns{"x": rows}.Data()
	_, err := model.Compile("z[x] ~ flat()", data)
	fixture.Fault(t, err, "the limit is 5000")

	code := "d0 ~ flat()\n"
	for i := range 300 {
		code += fmt.Sprintf("d%d = d%d * d%[2]d + x\n", i+1, i)
	}
	_, err = model.Compile(code, data)
	fixture.Fault(t, err, "too big")
}
