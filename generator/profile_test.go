package generator

import (
	"cmp"
	"os"
	"testing"
)

// These are for profiling the shipped site, or the one in $SITE; cmd/bench times whole processes.

func render(b *testing.B, cache string) {
	builder := New(Options{Site: cmp.Or(os.Getenv("SITE"), ".."), Cache: cache})
	defer builder.Close()
	if _, err := builder.Render(b.Context()); err != nil {
		b.Fatal(err)
	}
}

func BenchmarkCold(b *testing.B) {
	for b.Loop() {
		render(b, b.TempDir())
	}
}

func BenchmarkCached(b *testing.B) {
	cache := b.TempDir()
	render(b, cache)
	for b.Loop() {
		render(b, cache)
	}
}
