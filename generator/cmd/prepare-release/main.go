// Prepare-release writes the two files that a release holds and the repository
// does not: the libraries to embed, and the notices of all third-party code.
//
//	go run ./generator/cmd/prepare-release LIBRARIES.zip NOTICES.txt
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/wander/wander/generator/internal/libraries"
	"github.com/wander/wander/internal/seq"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: prepare-release LIBRARIES.zip NOTICES.txt")
	}
	if err := prepare(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func prepare(archive, noticesFile string) error {
	libs := libraries.New(os.Stderr)
	notices, err := libs.Read(context.Background(), libraries.Licences)
	if err != nil {
		return err
	}
	modules, err := linkedModules()
	if err != nil {
		return err
	}
	for _, module := range modules {
		name, dir, _ := strings.Cut(module, "\t")
		if notices, err = appendNotices(notices, name, dir); err != nil {
			return err
		}
	}
	if err := os.WriteFile(noticesFile, notices, 0o644); err != nil {
		return err
	}
	return libraries.Export(archive)
}

// linkedModules lists Go itself and each module in the binary of any system, as a name, a tab and a folder.
func linkedModules() ([]string, error) {
	const format = `{{if .Standard}}Go	{{.Root}}{{else if not .Module.Main}}{{.Module.Path}} {{.Module.Version}}	{{.Module.Dir}}{{end}}`
	var modules []string
	for _, system := range []string{"linux", "darwin", "windows"} {
		list := exec.Command("go", "list", "-deps", "-f", format, "./generator/cmd/wander")
		list.Env, list.Stderr = append(os.Environ(), "GOOS="+system, "CGO_ENABLED=0"), os.Stderr
		lines, err := list.Output()
		if err != nil {
			return nil, err
		}
		modules = append(modules, strings.FieldsFunc(string(lines), func(r rune) bool { return r == '\n' })...)
	}
	return seq.Distinct(modules), nil
}

var noticeName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)`)

func appendNotices(notices []byte, module, dir string) ([]byte, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool { return e.IsDir() || !noticeName.MatchString(e.Name()) })
	if len(entries) == 0 {
		return nil, fmt.Errorf("%s has no licence file", module)
	}
	for _, entry := range entries {
		text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		notices = fmt.Appendf(notices, "==== %s: %s ====\n\n%s\n\n", module, entry.Name(), text)
	}
	return notices, nil
}
