// Package seq makes new lists from old, in the few ways that package slices does not.
package seq

import (
	"cmp"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// Of returns f(0) to f(n-1).
func Of[T any](n int, f func(i int) T) []T {
	all := make([]T, n)
	for i := range all {
		all[i] = f(i)
	}
	return all
}

// Map returns f of each item, in order.
func Map[S, T any](items []S, f func(S) T) []T {
	all := make([]T, len(items))
	for i, item := range items {
		all[i] = f(item)
	}
	return all
}

// Indices returns 0 to n-1.
func Indices(n int) []int { return Of(n, func(i int) int { return i }) }

// Pick returns the values at some indices.
func Pick[T any](values []T, indices []int) []T {
	return Map(indices, func(i int) T { return values[i] })
}

// Distinct returns each value once, ascending.
func Distinct[T cmp.Ordered](values []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(values)))
}

// Parallel is [Of], on every core at once.
func Parallel[T any](n int, f func(i int) T) []T {
	all := make([]T, n)
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i := range all {
		workers.Go(func() error { all[i] = f(i); return nil })
	}
	_ = workers.Wait() // none fails
	return all
}
