package stats

import (
	"cmp"
	"math"
	"slices"
	"sync"
)

// A stay is a stretch of equal draws. Metropolis repeats itself, so there are
// far fewer stays to sort than draws.
type stay struct {
	value         float64
	start, length int32
}

// A workspace is the memory for sorting and ranking one pile. The thousands of
// piles of a large model share a few.
type workspace struct {
	stays, spare []stay
	series       []float64
	// normalScores remembers the score of each doubled rank, for piles of one size.
	normalScores []float64
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// ascending returns a sorted copy of values.
func ascending(values []float64) []float64 {
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	w.sort(values)
	return w.spell(make([]float64, len(values)))
}

// spell writes out the draws of the stays.
func (w *workspace) spell(draws []float64) []float64 {
	i := 0
	for _, s := range w.stays {
		for range s.length {
			draws[i] = s.value
			i++
		}
	}
	return draws
}

// sort leaves the stays of values in ascending order.
func (w *workspace) sort(values []float64) {
	stays, n := resize(w.stays, len(values)), 0
	low, high := math.Inf(1), math.Inf(-1)
	for i, x := range values {
		if i > 0 && x == values[i-1] {
			stays[n-1].length++
			continue
		}
		stays[n] = stay{x, int32(i), 1}
		n++
		if x < low {
			low = x
		}
		if x > high {
			high = x
		}
	}
	w.stays, w.spare = stays[:n], resize(w.spare, n)
	if scale := (digit*digit - 1) / (high - low); n >= 256 && scale > 0 && !math.IsInf(scale, 0) {
		w.radixSort(low, scale)
	} else {
		slices.SortFunc(w.stays, byValue)
	}
}

const digit = 1 << 11

func byValue(a, b stay) int { return cmp.Compare(a.value, b.value) }

// radixSort takes two passes over the stays' places between the lowest and the
// highest. Few stays share a place and are left to compare.
func (w *workspace) radixSort(low, scale float64) {
	key := func(s stay) uint32 { return uint32((s.value-low)*scale) % (digit * digit) }
	var next [2][digit + 1]int32
	for _, s := range w.stays {
		next[0][key(s)%digit+1]++
		next[1][key(s)/digit+1]++
	}
	for pass := range next {
		for d := range digit {
			next[pass][d+1] += next[pass][d]
		}
		for _, s := range w.stays {
			slot := &next[pass][key(s)>>(11*pass)%digit]
			w.spare[*slot] = s
			*slot++
		}
		w.stays, w.spare = w.spare, w.stays
	}
	for from, to := 0, 0; from < len(w.stays); from = to {
		for to++; to < len(w.stays) && key(w.stays[to]) == key(w.stays[from]); {
			to++
		}
		if to-from > 1 {
			slices.SortFunc(w.stays[from:to], byValue)
		}
	}
}

// fold orders the sorted stays by their distance from the median, by merging its two sides.
func (w *workspace) fold(median float64) {
	stays, folded := w.stays, w.spare
	low, high := 0, len(stays)-1
	for i := range slices.Backward(folded) {
		left := one(median-stays[low].value > stays[high].value-median)
		folded[i] = stays[high+left*(low-high)]
		folded[i].value = math.Abs(folded[i].value - median)
		low, high = low+left, high-1+left
	}
	w.stays, w.spare = folded, stays
}
