package cache

import (
	"errors"
	"fmt"
	"math"
	"os"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// hit reports whether a memo had a string under key, and leaves one there.
func hit(t *testing.T, m *Memo, key string) bool {
	t.Helper()
	computed := false
	got, err := Recall(m, key, func() (string, error) {
		computed = true
		return "for " + key, nil
	})
	if got != "for "+key || err != nil {
		t.Errorf("%s: got %q, %v", key, got, err)
	}
	return !computed
}

type figure struct {
	SVG        string
	Drawn      bool
	Count      int8
	Seed       uint64
	Range      [2]float32
	None, Zero []float64
	Rows       [][]string
	Files      map[string][]byte
	NoFiles    map[string]struct{ Size int }
}

var sample = figure{
	SVG: "<svg>\xff\x00", Drawn: true, Count: -3, Seed: math.MaxUint64, Range: [2]float32{0.1, float32(math.Inf(1))},
	Zero: []float64{}, Rows: [][]string{{"a", ""}, nil, {}}, Files: map[string][]byte{"a": {1}, "b": nil, "c": {2}},
}

func TestAHitEqualsAMiss(t *testing.T) {
	s := Open(t.TempDir())
	m := s.Memo("page")
	miss, err := Recall(m, "key", func() (figure, error) { return sample, nil })
	must(t, err)
	m.Save(true)
	for range 2 {
		got, err := Recall(s.Memo("page"), "key", func() (figure, error) { return figure{}, errors.New("a miss") })
		if err != nil || !reflect.DeepEqual(got, miss) {
			t.Fatalf("got %#v, %v", got, err)
		}
		got.Rows[0][0] = "a caller may change what it gets"
	}
	if hit(t, s.Memo("page"), "key") || hit(t, s.Memo("other page"), "key") {
		t.Error("a hit for another type or another page")
	}
}

func TestACutEncodingIsRefused(t *testing.T) {
	whole, err := encode(&sample)
	must(t, err)
	for i := range whole {
		if decode(string(whole[:i]), new(figure)) {
			t.Errorf("%d of %d bytes were taken for a value", i, len(whole))
		}
	}
}

func TestWhatCannotBeKeptIsAnError(t *testing.T) {
	m := Open(t.TempDir()).Memo("page")
	_, hidden := Recall(m, "a", func() (struct{ n int }, error) { return struct{ n int }{1}, nil })
	_, open := Recall(m, "b", func() ([]any, error) { return []any{1}, nil })
	if want := "the cache cannot keep an unexported field of type int; the cache cannot keep a value of type interface {}"; fmt.Sprintf("%v; %v", hidden, open) != want {
		t.Errorf("got %v; %v", hidden, open)
	}
}

func TestErrorsAreNotKept(t *testing.T) {
	m, failure := Open(t.TempDir()).Memo("page"), errors.New("no")
	if _, err := Recall(m, "key", func() (string, error) { return "half", failure }); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	if hit(t, m, "key") {
		t.Error("a hit")
	}
}

func TestSave(t *testing.T) {
	s := Open(t.TempDir())
	build := func(whole bool, keys ...string) (hits string, wrote bool) {
		_ = os.Remove(s.dir + "/" + tallyName)
		m := s.Memo("page")
		for _, key := range keys {
			if hit(t, m, key) {
				hits += key
			}
		}
		m.Save(whole)
		_, err := os.Stat(s.dir + "/" + tallyName)
		return hits, err == nil
	}
	for i, step := range []struct {
		whole      bool
		keys, hits string
		wrote      bool
	}{
		{true, "ab", "", true},
		{true, "ab", "ab", false},
		{false, "a", "a", false},
		{false, "c", "", true},
		{true, "bc", "bc", true},
		{true, "abc", "bc", true},
	} {
		if hits, wrote := build(step.whole, strings.Split(step.keys, "")...); hits != step.hits || wrote != step.wrote {
			t.Errorf("build %d: hits %q, wrote %v", i, hits, wrote)
		}
	}
}

func TestRecallNestsAndRunsConcurrently(t *testing.T) {
	s := Open(t.TempDir())
	m := s.Memo("page")
	var all sync.WaitGroup
	for i := range 20 {
		all.Go(func() {
			_, _ = Recall(m, "outer"+strconv.Itoa(i), func() (bool, error) { return hit(t, m, strconv.Itoa(i%5)), nil })
		})
	}
	all.Wait()
	m.Save(true)
	if n := len(s.Memo("page").results); n != 25 {
		t.Errorf("%d results were saved", n)
	}
}

// BenchmarkPage is a rebuild's use of one page's memo: 100 strings and 20 figures of 10 kB.
func BenchmarkPage(b *testing.B) {
	s, drawn := Open(b.TempDir()), figure{SVG: strings.Repeat("x", 10_000), Zero: make([]float64, 10)}
	var keys []string
	for i := range 120 {
		keys = append(keys, Key(strconv.Itoa(i)))
	}
	for b.Loop() {
		m := s.Memo("page")
		for _, key := range keys[:100] {
			_, _ = Recall(m, key, func() (string, error) { return "0.39", nil })
		}
		for _, key := range keys[100:] {
			_, _ = Recall(m, key, func() (figure, error) { return drawn, nil })
		}
		m.Save(true)
	}
}
