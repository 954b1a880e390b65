package cache

import (
	"maps"
	"reflect"
	"sync"
)

// A Sheet holds one page's many small results in one entry, so that a rebuild
// reads one file for the page. It serves one build, and is safe for concurrent use.
type Sheet struct {
	store *Store
	key   string

	mu      sync.Mutex
	results map[slot]string // encoded
	asked   map[slot]bool
	changed bool
}

// A slot names a result. With the type in it, bytes are never read as another.
type slot struct{ Type, Key string }

// Sheet reads the sheet with this name, or starts an empty one.
func (s *Store) Sheet(name string) *Sheet {
	sh := &Sheet{store: s, key: Key("sheet", name), asked: map[slot]bool{}}
	if entry, ok := s.Get(sh.key); !ok || !decode(string(entry), &sh.results) {
		sh.results = map[slot]string{}
	}
	return sh
}

// Recall returns the result kept under key, or else computes it and, unless
// that fails, keeps it. T is made of strings, numbers, booleans, slices, maps
// and structs with exported fields. Compute may itself call Recall.
func Recall[T any](sh *Sheet, key string, compute func() (T, error)) (T, error) {
	at := slot{reflect.TypeFor[T]().String(), key}
	sh.mu.Lock()
	encoded, ok := sh.results[at]
	sh.asked[at] = true
	sh.mu.Unlock()

	var result T
	if ok && decode(encoded, &result) {
		return result, nil
	}
	result, err := compute()
	if err != nil {
		return result, err
	}
	fresh, err := encode(&result)
	if err != nil {
		return result, err
	}
	sh.mu.Lock()
	defer sh.mu.Unlock()
	sh.results[at], sh.changed = string(fresh), true
	return result, nil
}

// Save writes the sheet if it has changed. Whole says that the page was built
// to its end, so that results it did not ask for are of no more use.
func (sh *Sheet) Save(whole bool) {
	sh.mu.Lock()
	defer sh.mu.Unlock()
	before := len(sh.results)
	if whole {
		maps.DeleteFunc(sh.results, func(at slot, _ string) bool { return !sh.asked[at] })
	}
	if !sh.changed && len(sh.results) == before {
		return
	}
	if entry, err := encode(&sh.results); err == nil {
		sh.store.Put(sh.key, entry)
		sh.changed = false
	}
}
