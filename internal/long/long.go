// Package long tells tests whether to make their long runs, which WANDER_LONG=1 asks for.
package long

import (
	"os"
	"testing"
)

// Wanted reports whether the long runs are asked for.
func Wanted() bool { return os.Getenv("WANDER_LONG") != "" }

// Only skips a test unless they are.
func Only(t testing.TB) {
	if !Wanted() {
		t.Skip("this one is slow: set WANDER_LONG=1")
	}
}

// Or returns many in a long run, and else few.
func Or[T any](few, many T) T {
	if Wanted() {
		return many
	}
	return few
}
