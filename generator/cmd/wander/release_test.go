package main

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestAReleaseNeedsNothing builds the binary as .goreleaser.yaml does, and runs it
// with no variable set: no PATH on which to find npm, and no cache folder.
func TestAReleaseNeedsNothing(t *testing.T) {
	installLibraries(t)
	dir := t.TempDir()
	in := func(name string) string { return filepath.Join(dir, name) }
	output(t, checkout, nil, "go", "run", "./generator/cmd/prepare-release", in("libraries.zip"), in("NOTICES.txt"))
	overlay, err := json.Marshal(map[string]any{"Replace": map[string]string{"generator/internal/libraries/libraries.zip": in("libraries.zip")}})
	must(t, err)
	must(t, os.WriteFile(in("overlay.json"), overlay, 0o644))
	output(t, checkout, nil, "go", "build", "-tags=release", "-ldflags=-s -w", "-overlay", in("overlay.json"), "-o", in("wander.exe"), "./generator/cmd/wander")

	bare := func(args ...string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), in("wander.exe"), args...)
		cmd.Dir, cmd.Env = dir, []string{"PATH="}
		return cmd
	}
	for _, command := range []string{"init", "build"} {
		if said, err := bare(command, "site").CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", command, err, said)
		}
	}
	built := readTree(t, in("site/public"))
	if names := differing(built, newSite(t, readSources(t, in("site"))).build()); names != nil {
		t.Errorf("a release and a checkout differ in %v", names)
	}

	server := bare("serve", "site", "--addr=127.0.0.1:0")
	said, err := server.StdoutPipe()
	must(t, err)
	must(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // the test's end kills it
	var address string
	for lines := bufio.NewScanner(said); address == "" && lines.Scan(); {
		address = regexp.MustCompile(`http://\S+/`).FindString(lines.Text())
	}
	response, err := http.Get(address + "buses/")
	must(t, err)
	page, err := io.ReadAll(response.Body)
	must(t, response.Body.Close())
	if err != nil || !strings.Contains(string(page), "<svg") {
		t.Errorf("the preview has no figure: %v\n%.500s", err, page)
	}

	notices, err := os.ReadFile(in("NOTICES.txt"))
	must(t, err)
	for _, name := range []string{"echarts/LICENSE", "temml/LICENSE", "Go: LICENSE", "github.com/yuin/goldmark ", "modernc.org/libquickjs "} {
		if !strings.Contains(string(notices), "==== "+name) {
			t.Errorf("the notices lack %s", name)
		}
	}
}

// readSources returns the content folder of a site.
func readSources(t *testing.T, site string) files {
	sources := files{}
	for name, text := range readTree(t, filepath.Join(site, "content")) {
		sources["content/"+name] = text
	}
	return sources
}
