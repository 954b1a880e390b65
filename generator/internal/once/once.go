// Package once computes a value for each key one time, however many goroutines ask for it.
package once

import "sync"

// A Map remembers what was computed. Its zero value is empty.
type Map struct{ made sync.Map }

// Do returns what compute gave the first time that m was asked for key. A key
// must always be asked for with the same T.
func Do[T any](m *Map, key string, compute func() (T, error)) (T, error) {
	get, ok := m.made.Load(key)
	if !ok {
		get, _ = m.made.LoadOrStore(key, sync.OnceValues(compute))
	}
	return get.(func() (T, error))()
}
