package cache

import (
	"maps"
	"reflect"
	"sync"
)

// A Memo holds one page's many small results in one entry, so that a rebuild
// reads one file for the page. It serves one build, and is safe for concurrent use.
type Memo struct {
	store *Store
	key   string

	mu      sync.Mutex
	results map[slot]string // encoded
	asked   map[slot]bool
	changed bool
}

// A slot names a result. With the type in it, bytes are never read as another.
type slot struct{ Type, Key string }

// Memo reads the memo with this name, or starts an empty one.
func (s *Store) Memo(name string) *Memo {
	m := &Memo{store: s, key: Key("memo", name), asked: map[slot]bool{}}
	if entry, ok := s.Get(m.key); !ok || !decode(string(entry), &m.results) {
		m.results = map[slot]string{}
	}
	return m
}

// Part reads a memo of its own for results that are seldom needed, which then cost nothing to keep.
func (m *Memo) Part(name string) *Memo { return m.store.Memo(Key(m.key, name)) }

// Recall returns the result kept under key, or else computes it and, unless
// that fails, keeps it. T is made of strings, numbers, booleans, slices, maps
// and structs with exported fields. Compute may itself call Recall.
func Recall[T any](m *Memo, key string, compute func() (T, error)) (T, error) {
	at := slot{reflect.TypeFor[T]().String(), key}
	m.mu.Lock()
	encoded, ok := m.results[at]
	m.asked[at] = true
	m.mu.Unlock()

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
	m.mu.Lock()
	defer m.mu.Unlock()
	m.results[at], m.changed = string(fresh), true
	return result, nil
}

// Save writes the memo if it has changed. Whole says that the page was built
// to its end, so that results it did not ask for are of no more use.
func (m *Memo) Save(whole bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	before := len(m.results)
	if whole {
		maps.DeleteFunc(m.results, func(at slot, _ string) bool { return !m.asked[at] })
	}
	if !m.changed && len(m.results) == before {
		return
	}
	if entry, err := encode(&m.results); err == nil {
		m.store.Put(m.key, entry)
		m.changed = false
	}
}
