package output

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/wander/wander/generator/internal/diag"
)

// A tree is files by name. A name that ends in a slash is an empty folder.
type tree map[string]string

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (files tree) bytes() map[string][]byte {
	all := map[string][]byte{}
	for name, content := range files {
		all[name] = []byte(content)
	}
	return all
}

// place writes files as someone other than wander would.
func place(t *testing.T, dir string, files tree) {
	t.Helper()
	for name, content := range files {
		must(t, os.MkdirAll(filepath.Dir(dir+"/"+name), 0o755))
		if !strings.HasSuffix(name, "/") {
			must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
		}
	}
}

func link(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Skipf("this system does not allow links: %v", err)
	}
}

func snapshot(t *testing.T, dir string) tree {
	t.Helper()
	files := tree{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		must(t, err)
		if entry.Type().IsRegular() {
			content, err := os.ReadFile(filepath.Join(dir, name))
			files[name] = string(content)
			return err
		} else if !entry.IsDir() {
			files[name] = "a link"
		} else if inside, _ := os.ReadDir(filepath.Join(dir, name)); len(inside) == 0 && name != "." {
			files[name+"/"] = ""
		}
		return nil
	}))
	return files
}

func build(t *testing.T, dir string, files tree) int {
	t.Helper()
	written, err := Write(dir, files.bytes(), nil)
	must(t, err)
	return written
}

func holds(t *testing.T, dir string, want tree) {
	t.Helper()
	got := snapshot(t, dir)
	delete(got, recordName)
	if !maps.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

// refused checks that a build is refused with this message and changes nothing.
func refused(t *testing.T, dir string, files tree, want string) {
	t.Helper()
	before := snapshot(t, dir)
	_, err := Write(dir, files.bytes(), nil)
	if want = filepath.ToSlash(dir) + want; err == nil || !strings.HasPrefix(diag.Report(err), want) {
		t.Errorf("got %v, want %s", err, want)
	}
	if after := snapshot(t, dir); !maps.Equal(before, after) {
		t.Errorf("the folder went from %q to %q", before, after)
	}
}

func TestOnlyChangesAreWritten(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "public")
	site := tree{".nojekyll": "", "index.html": "home", "a/b/index.html": "b"}
	if n := build(t, dir, site); n != 3 {
		t.Errorf("wrote %d files at first", n)
	}
	before, err := os.Stat(filepath.Join(dir, "index.html"))
	must(t, err)
	site["a/b/index.html"] = "c"
	if first, second := build(t, dir, site), build(t, dir, site); first != 1 || second != 0 {
		t.Errorf("wrote %d files after a change, then %d", first, second)
	}
	if after, err := os.Stat(filepath.Join(dir, "index.html")); err != nil || !after.ModTime().Equal(before.ModTime()) {
		t.Error("an unchanged file was written")
	}
	must(t, os.RemoveAll(filepath.Join(dir, "a")))
	build(t, dir, site)
	holds(t, dir, site)
}

func TestOldPagesGoAndOtherFilesStay(t *testing.T) {
	dir := t.TempDir()
	want := tree{".git/HEAD": "ref", "CNAME": "example.org", "kept/notes.txt": "mine", "empty/": "", ".nojekyll": ""}
	place(t, dir, want)
	build(t, dir, tree{".nojekyll": "", "old/deep/index.html": "1", "kept/index.html": "2", "edited.html": "3"})
	place(t, dir, tree{"edited.html": "by hand"})
	build(t, dir, tree{".nojekyll": "", "new/index.html": "1"})
	maps.Copy(want, tree{"new/index.html": "1", "edited.html": "by hand"})
	holds(t, dir, want)
}

func TestNamesMayChangeKindAndCase(t *testing.T) {
	dir := t.TempDir()
	for _, site := range []tree{{"a": "1"}, {"a/b/c": "1", "a/d": "2"}, {"a": "1"}, {"A": "1"}, {"a/x": "1"}, {"A/x": "1"}} {
		build(t, dir, site)
		holds(t, dir, site)
	}
}

func TestOtherPeoplesFilesAreNotOverwritten(t *testing.T) {
	site := tree{"index.html": "new", "a/index.html": "new"}
	for want, theirs := range map[string]tree{
		"/index.html: wander has no record of writing this file":                   {"index.html": "mine"},
		"/index.html: the site needs a file here, but this is a folder":            {"index.html/notes.txt": "mine"},
		"/a: the site needs a folder here, but this is a file that wander did not": {"a": "mine"},
		"/.wander-output: wander keeps its record here":                            {recordName + "/": ""},
		"/.wander-output: a newer wander wrote this folder":                        {recordName: "wander output 2\n"},
	} {
		dir := t.TempDir()
		place(t, dir, theirs)
		refused(t, dir, site, want)
	}

	dir := t.TempDir()
	build(t, dir, tree{"index.html": "old", "gone.html": "old"})
	place(t, dir, tree{"index.html": "by hand"})
	refused(t, dir, site, "/index.html: this file has been changed since wander wrote it")
	place(t, dir, tree{"index.html": ""})
	build(t, dir, site)
	holds(t, dir, site)
}

func TestLinksAreNotFollowed(t *testing.T) {
	dir, outside := t.TempDir(), t.TempDir()
	build(t, dir, tree{"a/index.html": "old"})
	must(t, os.Rename(filepath.Join(dir, "a", "index.html"), filepath.Join(outside, "index.html")))
	must(t, os.Remove(filepath.Join(dir, "a")))
	link(t, outside, filepath.Join(dir, "a"))
	link(t, filepath.Join(outside, "index.html"), filepath.Join(dir, "b.html"))
	link(t, outside, filepath.Join(dir, stagingName))

	refused(t, dir, tree{"a/index.html": "new"}, "/a: the site needs a folder here, but this is a link")
	refused(t, dir, tree{"b.html": "new"}, "/b.html: the site needs a file here, but this is a link")
	build(t, dir, tree{"c.html": "new"})
	holds(t, dir, tree{"a": "a link", "b.html": "a link", "c.html": "new"})
	holds(t, outside, tree{"index.html": "old"})
}

func TestNamesThatCannotBePublished(t *testing.T) {
	for _, site := range []tree{{"../x": ""}, {"/x": ""}, {".git/config": ""}, {recordName: ""}, {"a": "", "a/b": ""}} {
		refused(t, t.TempDir(), site, ": cannot write the site here")
	}
}

// Folders written by every earlier release hold this very text.
const recordOfVersion1 = `wander output 1
ef46db3751d8e999 ".nojekyll"
44bc2cf5ad770999 "cha\u00eene/a b.html"
`

func TestRecordFormat(t *testing.T) {
	site := tree{".nojekyll": "", "chaîne/a b.html": "abc"}
	dir := t.TempDir()
	build(t, dir, tree{"before.html": "leaves no trace"})
	build(t, dir, site)
	if got := snapshot(t, dir)[recordName]; got != recordOfVersion1 {
		t.Errorf("the record is\n%s", got)
	}
	for _, text := range []string{recordOfVersion1, "<<<<<<< HEAD\n" + strings.ReplaceAll(recordOfVersion1, "\n", "\r\n") + "=======\n\x00"} {
		dir := t.TempDir()
		place(t, dir, site)
		place(t, dir, tree{recordName: text})
		build(t, dir, tree{"index.html": "home"})
		holds(t, dir, tree{"index.html": "home"})
	}
}

func TestAnEditedRecordRemovesNothingElse(t *testing.T) {
	parent := t.TempDir()
	want := tree{"secret": "abc", "public/notes.txt": "mine", "public/.git/HEAD": "abc", "public/empty/": "", "public/index.html": "home"}
	place(t, parent, want)
	text := "wander output 1\n"
	for _, name := range []string{"../secret", filepath.Join(parent, "secret"), "a/../../secret", "notes.txt", ".git/HEAD", "empty", "empty/x", ".", ""} {
		text += fmt.Sprintf("%s %q\n", checksum([]byte("abc")), name)
	}
	dir := filepath.Join(parent, "public")
	place(t, dir, tree{recordName: text})
	build(t, dir, tree{"index.html": "home"})
	must(t, os.Remove(filepath.Join(dir, recordName)))
	holds(t, parent, want)
}

func TestBuildsAtOnceLeaveOneWholeSite(t *testing.T) {
	dir := t.TempDir()
	var all sync.WaitGroup
	for i := range 6 {
		all.Go(func() {
			if _, err := Write(dir, version(i).bytes(), nil); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	var last int
	_, err := fmt.Sscan(snapshot(t, dir)["index.html"], &last)
	must(t, err)
	holds(t, dir, version(last))
}

// version returns one of a series of sites, which share some names and no content.
func version(n int) tree {
	site := tree{"index.html": fmt.Sprintln(n)}
	for page := range 20 {
		site[fmt.Sprintf("part/%d/index.html", n+page*2)] = strings.Repeat(fmt.Sprintln(n), 2000) + "end"
	}
	return site
}

// BenchmarkRebuild changes one file of 1,000, which are 200 pages of 100 kB and their assets.
func BenchmarkRebuild(b *testing.B) {
	dir, files := b.TempDir(), map[string][]byte{}
	for i := range 200 {
		files[fmt.Sprintf("page%d/index.html", i)] = make([]byte, 100_000)
		for j := range 4 {
			files[fmt.Sprintf("page%d/%d.json", i, j)] = make([]byte, 10_000)
		}
	}
	_, err := Write(dir, files, nil)
	for must(b, err); b.Loop(); must(b, err) {
		files["page0/index.html"][0]++
		_, err = Write(dir, files, nil)
	}
}
