package libraries

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/evanw/esbuild/pkg/api"
	"modernc.org/quickjs"

	"github.com/wander/wander/themes"
)

// copied maps the files that a theme may use as they are to their place in node_modules.
var copied = map[string]string{
	"hand.woff":   "@fontsource/patrick-hand/files/patrick-hand-latin-400-normal.woff", // unhinted, and so a quarter smaller
	"hand.woff2":  "@fontsource/patrick-hand/files/patrick-hand-latin-400-normal.woff2",
	"maths.woff2": "@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2",
	"Temml.woff2": "temml/dist/Temml.woff2",
	"temml.css":   "temml/dist/Temml-Local.css",
}

var licensed = []string{
	"echarts/NOTICE", "echarts/LICENSE", "echarts/licenses/LICENSE-d3", "zrender/LICENSE", "tslib/LICENSE.txt",
	"temml/LICENSE", "@fontsource/patrick-hand/LICENSE", "@fontsource/stix-two-math/LICENSE",
}

const banner = "/*! Apache ECharts, copyright The Apache Software Foundation (Apache-2.0), with ZRender and parts of d3 (BSD-3-Clause). Full notices: " + Licences + " */"

// Has reports whether a theme may ask for a library file by this name.
func Has(name string) bool {
	_, ok := copied[name]
	return ok || name == ChartsModule
}

func install(ctx context.Context, archive string, log io.Writer) error {
	const needs = "the first build fetches ECharts, Temml and two fonts, and for that it needs npm (part of Node.js) and a network; later builds need neither, and nor does a release of wander"
	npm, err := exec.LookPath("npm")
	if err != nil {
		return errors.New("npm is not on the PATH: " + needs)
	}
	dir := filepath.Dir(archive)
	_, _ = fmt.Fprintf(log, "Installing ECharts, Temml and two fonts with npm, once, into %s\n", dir)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	sweep(dir)
	work, err := os.MkdirTemp(dir, workPrefix)
	if err != nil {
		return err
	}
	defer os.RemoveAll(work) //nolint:errcheck // a leftover is never read
	if err := os.CopyFS(work, themes.Libraries); err != nil {
		return err
	}

	// npm's own retries would keep a user without a network waiting for minutes.
	cmd := exec.CommandContext(ctx, npm, "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund",
		"--fetch-retries=1", "--fetch-retry-mintimeout=1000", "--fetch-timeout=60000")
	cmd.Dir, cmd.WaitDelay = work, time.Second
	if output, err := cmd.CombinedOutput(); ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		return fmt.Errorf("npm failed (%w): %s\n%s", err, needs, bytes.TrimSpace(output))
	}

	files, err := prepare(work)
	if err != nil {
		return err
	}
	packed := filepath.Join(work, "libraries.zip")
	if err := pack(packed, files); err != nil {
		return err
	}
	return os.Rename(packed, archive)
}

const workPrefix = "install-"

// sweep removes what installs left behind when they were killed. One from today may still be running.
func sweep(dir string) {
	entries, _ := os.ReadDir(dir) // a leftover only takes up room
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.HasPrefix(entry.Name(), workPrefix) && time.Since(info.ModTime()) > 24*time.Hour {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
}

// prepare makes the install's files from the packages that npm left in work.
func prepare(work string) (map[string][]byte, error) {
	files := map[string][]byte{}
	var errs []error
	keep := func(content []byte, err error) []byte {
		errs = append(errs, err)
		return content
	}
	read := func(name string) []byte { return keep(os.ReadFile(filepath.Join(work, "node_modules", name))) }

	for name, from := range copied {
		files[name] = read(from)
	}
	for _, name := range licensed {
		files[Licences] = fmt.Appendf(files[Licences], "==== %s ====\n\n%s\n\n", name, read(name))
	}
	files[ChartsModule] = keep(bundle(work, "charts.ts", api.FormatESModule))
	files[ChartsBytecode] = keep(compile(work, "charts.ts"))
	files[MathsBytecode] = keep(compile(work, "maths.ts"))
	return files, errors.Join(errs...)
}

func bundle(work, entry string, format api.Format) ([]byte, error) {
	result := api.Build(api.BuildOptions{
		AbsWorkingDir: work, EntryPoints: []string{"engine/" + entry},
		Bundle: true, Format: format, GlobalName: "library", Target: api.ES2022,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
		Define: map[string]string{"process.env.NODE_ENV": `"production"`},
		Banner: map[string]string{"js": banner}, LegalComments: api.LegalCommentsEndOfFile,
	})
	if len(result.Errors) > 0 {
		return nil, fmt.Errorf("bundling %s: %s", entry, result.Errors[0].Text)
	}
	return result.OutputFiles[0].Contents, nil
}

// compile bundles an entry point for QuickJS, whose bytecode loads ten times
// faster than its source. The exports become the global "library".
func compile(work, entry string) ([]byte, error) {
	script, err := bundle(work, entry, api.FormatIIFE)
	if err != nil {
		return nil, err
	}
	vm, err := quickjs.NewVM()
	if err != nil {
		return nil, err
	}
	defer vm.Close() //nolint:errcheck // nothing is left to lose
	// ECharts asks for timers, and draws a still picture without one ever firing.
	return vm.Compile("function setTimeout(){};function clearTimeout(){};"+string(script), quickjs.EvalGlobal)
}

func pack(name string, files map[string][]byte) error {
	var b bytes.Buffer
	archive := zip.NewWriter(&b)
	for _, name := range slices.Sorted(maps.Keys(files)) { // so that a release can be reproduced
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store}) // inflating would slow every build
		if err != nil {
			return err
		}
		if _, err := w.Write(files[name]); err != nil {
			return err
		}
	}
	if err := archive.Close(); err != nil {
		return err
	}
	return os.WriteFile(name, b.Bytes(), 0o644)
}
