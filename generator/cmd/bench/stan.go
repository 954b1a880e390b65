//go:build unix

package main

import (
	"cmp"
	"context"
	"encoding/csv"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/wander/wander/generator/internal/listing"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/stats"
)

var (
	modelDirs = flag.String("models", "../shared/*/*/reference.json", "the reference posteriors, each beside its model.txt and data.csv")
	compiled  = flag.String("compiled", filepath.Join(must(os.UserCacheDir()), "wander", "stan"), "where compiled Stan programs are kept")
)

const (
	ourSeeds  = 10
	stanSeeds = 3
	chains    = 4
)

// A posterior is a folder with a model, its data, and some unknowns' true means and sds.
type posterior struct {
	name, dir  string
	Parameters map[string]struct {
		Mean, SD float64
		Stan     string // its name in Stan's output, if that differs
	}
}

// A fit is one run of a sampler, as a whole process.
type fit struct {
	time time.Duration
	ess  float64 // the worst unknown's bulk ESS
}

func (f fit) rate() float64 { return f.ess / f.time.Seconds() }

func median(fits []fit) fit {
	slices.SortFunc(fits, func(a, b fit) int { return cmp.Compare(a.rate(), b.rate()) })
	return fits[(len(fits)-1)/2]
}

// againstStan runs both samplers with their defaults, each writing its draws to CSV.
func (b bench) againstStan() {
	fmt.Println("| Model | Worst mean, in sds | Worst sd | Method | Time | Slowest | ESS | Stan's time | Stan's ESS | ESS a second, over Stan's |")
	fmt.Println("|---|--:|--:|---|--:|--:|--:|--:|--:|--:|")
	for _, path := range must(filepath.Glob(*modelDirs)) {
		p := posterior{name: filepath.Base(filepath.Dir(path)), dir: must(filepath.Abs(filepath.Dir(path)))}
		check(json.Unmarshal(must(os.ReadFile(path)), &p))
		program := p.compile()
		var ours, stans []fit
		var meanError, sdError float64
		var slowest time.Duration
		for seed := 1; seed <= ourSeeds; seed++ {
			f, draws := b.fitOurs(p, seed)
			for name, want := range p.Parameters {
				if values := draws[name]; values != nil { // a reference may give derived quantities too
					meanError = max(meanError, math.Abs(stats.Mean(values)-want.Mean)/want.SD)
					sdError = max(sdError, math.Abs(stats.SD(values)/want.SD-1))
				}
			}
			if ours, slowest = append(ours, f), max(slowest, f.time); seed <= stanSeeds {
				stans = append(stans, b.fitStan(p, program, seed))
			}
		}
		s := b.lessonOn(p, 1)
		_, method := output(s.dir, s.wander, "eval", "content/fit.md", "method(fit)", "--cache", s.path(".cache"))
		own, stan := median(ours), median(stans)
		fmt.Printf("| %s | %.3f | %.1f%% | %s | %v | %v | %.0f | %v | %.0f | %.1fx |\n", p.name, meanError, 100*sdError, strings.TrimSpace(method),
			cost{time: own.time}, cost{time: slowest}, own.ess, cost{time: stan.time}, stan.ess, own.rate()/stan.rate())
	}
}

// lessonOn returns a site whose one page has the model, and a chain with only a seed.
func (b bench) lessonOn(p posterior, seed int) site {
	code := strings.ReplaceAll(p.read("model.txt"), "\n", "\n      ")
	return b.site(map[string]string{
		"data.csv": p.read("data.csv"),
		"fit.md":   fmt.Sprintf("---\nmodels:\n  m:\n    data: data.csv\n    code: |\n      %s\nchains:\n  fit: {model: m, seed: %d}\n---\n", code, seed),
	})
}

func (b bench) fitOurs(p posterior, seed int) (fit, map[string][]float64) {
	s := b.lessonOn(p, seed)
	took := run(s.dir, "sh", "-c", `exec "$0" draws content/fit.md fit --cache .cache > draws.csv`, s.wander)
	draws := readColumns(s.path("draws.csv"))
	check(os.RemoveAll(s.dir))
	delete(draws, "chain")
	delete(draws, "draw")
	return fit{took.time, worstESS(draws)}, draws
}

// fitStan runs as many chains at a time as there are cores.
func (b bench) fitStan(p posterior, program string, seed int) fit {
	dir := must(os.MkdirTemp(b.dir, "stan-"))
	var files []string
	var group errgroup.Group
	group.SetLimit(runtime.NumCPU())
	began := time.Now()
	for chain := 1; chain <= chains; chain++ {
		file := filepath.Join(dir, strconv.Itoa(chain)+".csv")
		files = append(files, file)
		group.Go(exec.Command(program, "sample", "data", "file="+filepath.Join(filepath.Dir(program), "data.json"),
			"random", fmt.Sprint("seed=", seed), fmt.Sprint("id=", chain), "output", "file="+file).Run)
	}
	check(group.Wait())
	took, draws := time.Since(began), readColumns(files...)
	check(os.RemoveAll(dir))

	// Stan is judged on the same unknowns, not on whatever else its program writes.
	variable := func(column string) string {
		return strings.FieldsFunc(column, func(r rune) bool { return r == '.' || r == '[' })[0]
	}
	judged := map[string]bool{}
	for name, want := range p.Parameters {
		judged[variable(cmp.Or(want.Stan, name))] = true
	}
	maps.DeleteFunc(draws, func(column string, _ []float64) bool { return !judged[variable(column)] })
	return fit{took, worstESS(draws)}
}

// compile returns the path of the posterior's Stan program, which it builds only
// once, with the CmdStan that the environment variable CMDSTAN leads to.
func (p posterior) compile() string {
	dir := must(filepath.Abs(filepath.Join(*compiled, p.name)))
	program := filepath.Join(dir, "model")
	if _, err := os.Stat(program); err == nil {
		return program
	}
	check(os.MkdirAll(dir, 0o755))
	code, data := p.inStan()
	check(os.WriteFile(program+".stan", []byte(code), 0o644))
	check(os.WriteFile(filepath.Join(dir, "data.json"), []byte(data), 0o644))
	run(".", "make", "-C", os.Getenv("CMDSTAN"), program)
	return program
}

// inStan returns the posterior's own Stan program and data, or else wander's listing of it.
func (p posterior) inStan() (code, data string) {
	if _, err := os.Stat(filepath.Join(p.dir, "model.stan")); err == nil {
		return p.read("model.stan"), p.read("data.json")
	}
	var columns model.Data
	for name, values := range readColumns(filepath.Join(p.dir, "data.csv")) {
		columns = append(columns, model.Column{Name: name, Values: values})
	}
	m := must(model.Compile(p.read("model.txt"), columns))
	written := must(listing.Stan(must(sampler.Run(context.Background(), m, sampler.Settings{Steps: 1, Rough: true}, nil))))
	return written.Code, written.Data
}

func (p posterior) read(name string) string {
	return string(must(os.ReadFile(filepath.Join(p.dir, name))))
}

// readColumns joins the columns of CSV files, one file after another.
func readColumns(paths ...string) map[string][]float64 {
	draws := map[string][]float64{}
	for _, path := range paths {
		file := must(os.Open(path))
		reader := csv.NewReader(file)
		reader.Comment = '#'
		rows := must(reader.ReadAll())
		check(file.Close())
		for j, name := range rows[0] {
			column := draws[name]
			for _, row := range rows[1:] {
				column = append(column, must(strconv.ParseFloat(row[j], 64)))
			}
			draws[name] = column
		}
	}
	return draws
}

func worstESS(draws map[string][]float64) float64 {
	worst := math.Inf(1)
	for _, values := range draws {
		worst = min(worst, stats.NewPile(values, chains).ESS())
	}
	return worst
}
