package listing_test

import (
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wander/wander/generator/internal/i18n"
	"github.com/wander/wander/generator/internal/listing"
	"github.com/wander/wander/internal/long"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/model"
)

func lacks(t *testing.T, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal(what)
	}
	t.Skip(what)
}

// models is how many random models a test lists.
func models() int {
	return long.Or(2, len(lines)) * len(observations)
}

// runEach runs a JSON list of programs in one Python, and answers with what each printed.
const runEach = `
import contextlib, io, json, sys, traceback, warnings
import numpy
printed = []
for code in json.load(sys.stdin):
    numpy.seterr(all="warn", under="ignore")
    with contextlib.redirect_stdout(io.StringIO()) as out, warnings.catch_warnings():
        warnings.simplefilter("error")
        try:
            exec(code, {})
        except Exception:
            print(traceback.format_exc())
    printed.append(out.getvalue())
json.dump(printed, sys.stdout)`

func TestNumPyListingsPrintWandersDigits(t *testing.T) {
	python := cmp.Or(os.Getenv("WANDER_PYTHON"), "python3")
	if exec.CommandContext(t.Context(), python, "-c", "import numpy, scipy").Run() != nil {
		lacks(t, "needs Python with NumPy and SciPy: pip install scipy, or name such a Python in WANDER_PYTHON")
	}
	var sources, programs, want []string
	list := func(code string, s sampler.Settings, started bool) {
		c := run(t, code, s, started)
		l, err := listing.NumPy(t.Context(), c, "walk", i18n.English())
		if err != nil && (s.StepSize == 0 || !strings.Contains(err.Error(), "SciPy gives no slope")) {
			t.Errorf("%s\n%v", code, err)
		} else if err == nil {
			sources, programs, want = append(sources, code), append(programs, l.Code), append(want, l.Output)
		}
	}
	for i := range models() {
		s := sampler.Settings{Seed: uint64(i), RNG: []string{"numpy", "mulberry32", "numpy"}[i%3], Walkers: 1 + i%7/5}
		if i%11 == 3 {
			s.Fix = map[string]float64{"s": 0.8}
		}
		list(randomCode(i, true), s, i%9 > 0)
		if s.StepSize, s.Leapfrogs = 0.03, 2; i%2 == i/len(observations)%2 {
			list(randomCode(i, false), s, true)
		}
	}
	for _, code := range []string{
		"p ~ uniform(0, 1)\nk ~ binomial(8, p)", "here ~ categorical(n)", "z[town] ~ exponential(1)",
		"a ~ normal(0, 0.2)\ny ~ normal(log(a) > -1 ? 1 : 0.9, 1)", "m ~ poisson(2)\ny ~ normal(1 / m, 1)",
		"s ~ normal(0, 1)\nm ~ bernoulli(0.5)\ny ~ normal(1, m ? 1 : s)", "m[town] = mean(y)\nz[town] ~ normal(m[town], 1)",
	} {
		list(code, sampler.Settings{Seed: 1}, true)
		list(code, sampler.Settings{Seed: 1 << 40, Walkers: 3, RNG: "mulberry32"}, true)
	}
	list("z[town] ~ exponential(1)\ncount ~ poisson(z[town])", sampler.Settings{Fix: map[string]float64{"z['Ayr']": 2}}, true)

	input, _ := json.Marshal(programs) // texts always can be
	command := exec.CommandContext(t.Context(), python, "-c", runEach)
	command.Stdin, command.Stderr = strings.NewReader(string(input)), os.Stderr
	output, err := command.Output()
	var got []string
	if err = cmp.Or(err, json.Unmarshal(output, &got)); err != nil {
		t.Fatal(err)
	}
	for i := range programs {
		if got[i] != want[i] {
			t.Errorf("%s\n\n%s\nprints\n%s\nbut wander has\n%s", sources[i], programs[i], got[i], want[i])
		}
	}
}

func TestStanListingsPassStanc(t *testing.T) {
	stanc := os.Getenv("WANDER_STANC")
	if stanc == "" {
		lacks(t, "needs Stan's compiler: name it in WANDER_STANC")
	}
	for i := range models() {
		code, s := randomCode(i, false), sampler.Settings{}
		if i%11 == 3 {
			s.Fix = map[string]float64{"s": 0.8}
		}
		c := run(t, code, s, true)
		l, err := listing.Stan(c)
		path := filepath.Join(t.TempDir(), "model.stan")
		if err = cmp.Or(err, os.WriteFile(path, []byte(l.Code), 0o600)); err != nil || !json.Valid([]byte(l.Data)) {
			t.Fatalf("%s\n%s\n%v", code, l.Data, err)
		}
		if said, err := exec.CommandContext(t.Context(), stanc, path).CombinedOutput(); err != nil || len(said) > 0 {
			t.Errorf("%s\n\n%s\n%s", code, l.Code, said)
		}
	}
}

func TestWhatALanguageCannotExpressIsRefused(t *testing.T) {
	c := run(t, "m ~ poisson(2)\ny ~ normal(m, 1)", sampler.Settings{}, true)
	if _, err := listing.Stan(c); err == nil || !strings.Contains(err.Error(), "only continuous unknowns") {
		t.Errorf("a whole number in Stan: %v", err)
	}
	const code = "a ~ normal(0, 1)\nb ~ normal(a^2, 0.1)"
	m, err := model.Compile(code, nil)
	if err != nil {
		t.Fatal(err)
	}
	for want, s := range map[string]sampler.Settings{
		"chose this chain's moves": {Steps: 400, Rough: true},
		"chaotic":                  {Steps: 2000, Rough: true, StepSize: 0.05, Leapfrogs: 400, Start: map[string]float64{"a": 1, "b": 1}},
	} {
		if c, err = sampler.Run(t.Context(), m, s, nil); err == nil {
			_, err = listing.NumPy(t.Context(), c, "walk", i18n.English())
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
