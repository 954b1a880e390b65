// Package cases runs files of test cases. Each file of a txtar archive is a case:
// its input, a line of "=>", and what that must give.
package cases

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/source"
)

// Run checks every case in the archives that a pattern matches. Space round a result does not count.
func Run(t *testing.T, pattern string, give func(t *testing.T, input string) string) {
	t.Helper()
	names, err := filepath.Glob(pattern)
	if err != nil || len(names) == 0 {
		t.Fatalf("no cases in %s: %v", pattern, err)
	}
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range archive.Files {
			t.Run(c.Name, func(t *testing.T) {
				input, want, found := strings.Cut(string(c.Data), "=>\n")
				if got := strings.TrimSpace(give(t, input)); !found || got != strings.TrimSpace(want) {
					t.Errorf("%s\n%s=> got\n%s\n=> want\n%s", name, input, got, want)
				}
			})
		}
	}
}

var headline = regexp.MustCompile(`(?m)^\S.*\n`)

// Mistakes returns the first line of each mistake in err.
func Mistakes(err error) string {
	return strings.Join(headline.FindAllString(diag.Report(err), -1), "")
}

var fileMark = regexp.MustCompile(`(?m)^== (.+) ==$`)

// Folder writes an input's files, each under a line of "== name ==", into a new folder.
func Folder(t *testing.T, input string) *source.Folder {
	t.Helper()
	dir := t.TempDir()
	files, err := txtar.FS(txtar.Parse([]byte(fileMark.ReplaceAllString(input, "-- $1 --"))))
	if err == nil {
		err = os.CopyFS(dir, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	folder, err := source.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = folder.Close() })
	return folder
}
