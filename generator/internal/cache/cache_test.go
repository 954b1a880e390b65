package cache

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (s *Store) path(key string) string { return filepath.Join(s.dir, s.name(key)) }

func (s *Store) has(key string) bool {
	_, ok := s.Get(key)
	return ok
}

func TestAnotherProcessGetsWhatWasPut(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "folder")
	for _, content := range []string{"first", "", "second"} {
		Open(dir).Put("../a key", []byte(content))
		if got, ok := Open(dir).Get("../a key"); !ok || string(got) != content {
			t.Errorf("got %q, %v; want %q", got, ok, content)
		}
	}
	if Open(dir).has("another key") {
		t.Error("a key that was never put is a hit")
	}
}

func TestKeyKeepsItsPartsApart(t *testing.T) {
	long := strings.Repeat("x", 2000)
	seen := map[string][]string{}
	for _, parts := range [][]string{{}, {""}, {"", ""}, {"ab"}, {"a", "b"}, {"a\x01b"}, {"ab", ""}, {long + "a"}, {long + "b"}, {long, "a"}} {
		if other, clash := seen[Key(parts...)]; clash {
			t.Errorf("%q and %q have one key", parts, other)
		}
		seen[Key(parts...)] = parts
	}
}

func TestDamageIsAMiss(t *testing.T) {
	s := Open(t.TempDir())
	s.Put("other", []byte("other content"))
	s.Put("key", []byte("some content"))
	whole, err := os.ReadFile(s.path("key"))
	must(t, err)
	other, err := os.ReadFile(s.path("other"))
	must(t, err)
	damaged := [][]byte{other, append(bytes.Clone(whole), 0)}
	for i := range whole {
		flipped := bytes.Clone(whole)
		flipped[i] ^= 1
		damaged = append(damaged, flipped, whole[:i])
	}
	for _, entry := range damaged {
		must(t, os.WriteFile(s.path("key"), entry, 0o644))
		if s.has("key") {
			t.Errorf("%q is a hit", entry)
		}
	}
	if s.Put("key", []byte("mended")); !s.has("key") {
		t.Error("a damaged entry was not replaced")
	}
}

func TestAnotherBuildOfWanderMisses(t *testing.T) {
	s := Open(t.TempDir())
	s.Put("key", []byte("content"))
	if s.build = "another"; s.has("key") {
		t.Error("a hit")
	}
}

func TestAFolderThatCannotBeWrittenIsAnEmptyCache(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, nil, 0o644))
	for _, s := range []*Store{Open(file), Open(filepath.Join(file, "below")), {}} {
		s.Put("key", []byte("content"))
		s.Prune()
		if s.has("key") {
			t.Errorf("%q kept something", s.dir)
		}
	}
}

func TestReadersSeeWholeEntries(t *testing.T) {
	dir := t.TempDir()
	var all sync.WaitGroup
	for writer := range 6 {
		all.Go(func() {
			s := Open(dir)
			for range 20 {
				s.Put("key", bytes.Repeat([]byte{byte(writer)}, 100_000))
				// Windows may refuse to open a file while it is replaced, which is a miss.
				if got, ok := s.Get("key"); ok && bytes.Count(got, got[:1]) != 100_000 {
					t.Error("a mixture of two entries")
				}
			}
		})
	}
	all.Wait()
	if s := Open(dir); !s.has("key") || len(s.entries()) != 1 {
		t.Errorf("%d files are left for one key", len(s.entries()))
	}
}

func TestPruneRemovesOnlyItsOwnLeastUsedFiles(t *testing.T) {
	s := Open(t.TempDir())
	s.limit = 16
	age := func(path string, hours int) {
		then := time.Now().Add(-time.Duration(hours) * time.Hour)
		must(t, os.Chtimes(path, then, then))
	}
	abandoned := s.path("killed") + ".12345"
	foreign := []string{filepath.Join(s.dir, "notes.wander"), filepath.Join(s.dir, Key("x"))}
	for _, path := range append(foreign, abandoned) {
		must(t, os.WriteFile(path, nil, 0o644))
		age(path, 1000)
	}
	for i := range 30 {
		s.Put(strconv.Itoa(i), nil)
		age(s.path(strconv.Itoa(i)), 100-i)
	}
	s.Get("0")
	s.Prune()

	for i := range 30 {
		if got, want := s.has(strconv.Itoa(i)), i == 0 || i >= 17; got != want {
			t.Errorf("entry %d kept: %v", i, got)
		}
	}
	for _, path := range foreign {
		_, err := os.Stat(path)
		must(t, err)
	}
	if _, err := os.Stat(abandoned); err == nil {
		t.Error("a killed build's leftover was kept")
	}
}

func TestManySmallBuildsStayWithinTheLimit(t *testing.T) {
	dir := t.TempDir()
	for i := range 200 {
		s := Open(dir)
		s.limit = 32
		s.Put(strconv.Itoa(i), nil)
		if s.Prune(); len(s.entries()) > 32 {
			t.Fatalf("%d entries after build %d", len(s.entries()), i)
		}
	}
}

// The two programs have the same size and differ only far past their heads.
func TestIdentifyTellsBuildsApart(t *testing.T) {
	build := func(word string, flags ...string) string {
		dir := t.TempDir()
		must(t, os.WriteFile(filepath.Join(dir, "main.go"), []byte(`package main; func main() { println("`+word+`") }`), 0o644))
		cmd := exec.Command("go", append(append([]string{"build", "-trimpath", "-o", "program"}, flags...), "main.go")...)
		cmd.Dir = dir
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		return filepath.Join(dir, "program")
	}
	for _, flags := range [][]string{nil, {"-ldflags=-buildid= -B=none"}} {
		one, two := build("one", flags...), build("two", flags...)
		if identify(one) == "" || identify(one) == identify(two) {
			t.Errorf("with %q: %q and %q", flags, identify(one), identify(two))
		}
		content, err := os.ReadFile(one)
		must(t, err)
		if got := holdsBuildID(content[:headSize]); got != (flags == nil) {
			t.Errorf("with %q, the head holds a build ID: %v", flags, got)
		}
	}
	if id := identify(filepath.Join(t.TempDir(), "gone")); id != "" {
		t.Errorf("a missing program is %q", id)
	}
}
