package main

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/tools/txtar"

	"github.com/wander/wander/generator/internal/engine"
)

// cacheVariable gives each story a results cache of its own, with no flag on every line.
const cacheVariable = "WANDER_TEST_CACHE"

// checkout is found before any test changes folder.
var checkout, _ = filepath.Abs("../../..")

func TestMain(m *testing.M) {
	engine.Main()
	testscript.Main(m, map[string]func(){"wander": func() {
		if len(os.Args) > 1 && slices.Contains([]string{"build", "check", "eval", "draws"}, os.Args[1]) {
			os.Args = slices.Insert(os.Args, 2, "--cache="+os.Getenv(cacheVariable))
		}
		main()
	}})
}

// coin is the sketchbook's chain, whose values are known from NumPy.
const coin = `models:
  coin:
    data: {heads: 3, flips: 8}
    code: |
      p ~ uniform(0, 1)
      heads ~ binomial(flips, p)
chains:
  walk: {model: coin, seed: 7, steps: 4000, burn: 1000, start: {p: 0.5}, nudge: {p: 0.12}}
`

var libraries struct {
	sync.Once
	err error
}

// installLibraries makes the one install that all tests share, in the user's own cache folder.
func installLibraries(t *testing.T) {
	t.Helper()
	libraries.Do(func() {
		if _, mistakes := newSite(t, files{"content/a.md": `\(x\)`}).try("check"); mistakes != "" {
			libraries.err = errors.New(mistakes)
		}
	})
	if libraries.err != nil {
		t.Fatal(libraries.err)
	}
}

// lacks ends a test that needs a program which is not here.
func lacks(t *testing.T, remedy string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal(remedy)
	}
	t.Skip(remedy)
}

// files are texts by their path, with slashes.
type files map[string]string

func readTree(t *testing.T, dir string) files {
	t.Helper()
	tree := files{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var content []byte
			content, err = os.ReadFile(filepath.Join(dir, name))
			tree[name] = string(content)
		}
		return err
	}))
	return tree
}

func readArchive(t *testing.T, name string) files {
	t.Helper()
	archive, err := txtar.ParseFile(name)
	must(t, err)
	tree := files{}
	for _, file := range archive.Files {
		tree[file.Name] = string(file.Data)
	}
	return tree
}

// differing names the files that two trees do not have alike.
func differing(a, b files) (names []string) {
	all := maps.Clone(a)
	maps.Copy(all, b)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		x, inA := a[name]
		if y, inB := b[name]; inA != inB || x != y {
			names = append(names, name)
		}
	}
	return names
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A site is a temporary folder with a results cache of its own.
type site struct {
	t          *testing.T
	dir, cache string
}

func newSite(t *testing.T, tree files) site {
	t.Helper()
	s := site{t, t.TempDir(), t.TempDir()}
	s.write(tree)
	return s
}

func (s site) path(name string) string { return filepath.Join(s.dir, filepath.FromSlash(name)) }

func (s site) write(tree files) {
	s.t.Helper()
	for name, text := range tree {
		must(s.t, os.MkdirAll(filepath.Dir(s.path(name)), 0o755))
		must(s.t, os.WriteFile(s.path(name), []byte(text), 0o644))
	}
}

func (s site) read(name string) string {
	s.t.Helper()
	content, err := os.ReadFile(s.path(name))
	must(s.t, err)
	return string(content)
}

// try runs build or check, and returns what a failure wrote.
func (s site) try(command string) (code int, mistakes string) {
	code, _, stderr := wander(s.t.Context(), command, s.dir, "--cache="+s.cache)
	if code == 0 {
		return 0, ""
	}
	return code, cmp.Or(stderr, "no message")
}

// build returns the files of a site that must build.
func (s site) build() files {
	s.t.Helper()
	if code, mistakes := s.try("build"); code != 0 {
		s.t.Fatalf("exit %d\n%s", code, mistakes)
	}
	return readTree(s.t, s.path("public"))
}

// output runs a program that must succeed, in dir and with more variables.
func output(t *testing.T, dir string, variables []string, line ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), line[0], line[1:]...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), variables...), &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", strings.Join(line, " "), err, stdout, &stderr)
	}
	return string(stdout)
}
