// Package draws holds where walkers stood after each step, and what befell them
// on the way. It knows nothing of models or methods.
package draws

import (
	"slices"
	"sync"

	"github.com/wander/wander/sampler/stats"
)

// Stats are the things that can be true of one step.
type Stats uint8

const (
	// Moved says that the walker may stand elsewhere than before.
	Moved Stats = 1 << iota
	// Diverged says that a Hamiltonian path flew off its energy level.
	Diverged
)

// A Table is the draws of a chain. Once filled in, it is safe for concurrent
// readers, who must not change the slices that it returns.
type Table struct {
	Steps, Burn, Walkers int

	names []string
	// A column has every walker's burn-in and then every walker's kept draws, so
	// that a pile needs no copy.
	columns [][]float64
	stats   []Stats // walker after walker
	piles   []func() *stats.Pile
}

// New returns a table with room for every step.
func New(names []string, steps, burn, walkers int) *Table {
	t := &Table{Steps: steps, Burn: burn, Walkers: walkers, names: names, stats: make([]Stats, steps*walkers)}
	for range names {
		column := make([]float64, steps*walkers)
		t.columns = append(t.columns, column)
		t.piles = append(t.piles, sync.OnceValue(func() *stats.Pile { return stats.NewPile(column[burn*walkers:], walkers) }))
	}
	return t
}

// row returns the place in a column of a walker's step.
func (t *Table) row(walker, step int) int {
	if step < t.Burn {
		return walker*t.Burn + step
	}
	return (t.Walkers-1-walker)*t.Burn + walker*t.Steps + step
}

// Record fills in one step. Walkers may record at the same time.
func (t *Table) Record(walker, step int, at []float64, s Stats) {
	row := t.row(walker, step)
	t.stats[walker*t.Steps+step] = s
	for j, column := range t.columns {
		column[row] = at[j]
	}
}

// Names lists the free unknowns in the order declared: "mu", "z[1]" and so on.
func (t *Table) Names() []string { return t.names }

// Pile returns the kept draws of the jth free unknown.
func (t *Table) Pile(j int) *stats.Pile { return t.piles[j]() }

// Walk returns one walker's steps of the jth free unknown, without a copy.
func (t *Table) Walk(j, walker int) (burnIn, kept []float64) {
	return t.columns[j][walker*t.Burn:][:t.Burn:t.Burn], slices.Clip(t.columns[j][t.row(walker, t.Burn):][:t.Steps-t.Burn])
}

// Visits returns every step of the jth free unknown, burn-in included, in no set order and without a copy.
func (t *Table) Visits(j int) []float64 { return t.columns[j] }

// Path returns every step of the jth free unknown, burn-in included, walker after
// walker. With several walkers it is a new copy.
func (t *Table) Path(j int) []float64 {
	if t.Walkers == 1 {
		return t.columns[j]
	}
	return t.Stretch(j, 0, t.Steps).Values
}

// Stretch piles up the same steps of every walker.
func (t *Table) Stretch(j, from, to int) *stats.Pile {
	values := make([]float64, 0, (to-from)*t.Walkers)
	for walker := range t.Walkers {
		burnIn, kept := t.Walk(j, walker)
		values = append(values, burnIn[min(from, t.Burn):min(to, t.Burn)]...)
		values = append(values, kept[max(0, from-t.Burn):max(0, to-t.Burn)]...)
	}
	return stats.NewPile(values, t.Walkers)
}

// Where says whether s is true of each step of a walker, counted from 0, burn-in included.
func (t *Table) Where(s Stats, walker int) []bool {
	holds := make([]bool, t.Steps)
	for step, of := range t.stats[walker*t.Steps:][:t.Steps] {
		holds[step] = of&s != 0
	}
	return holds
}

// Count returns how many steps of all walkers s is true of, from a step on.
func (t *Table) Count(s Stats, from int) (n int) {
	for walk := range slices.Chunk(t.stats, t.Steps) {
		for _, of := range walk[from:] {
			n += min(1, int(of&s)) // a branch here would be a coin toss
		}
	}
	return n
}

// Moved says whether a walker moved at each step, burn-in included.
func (t *Table) Moved(walker int) []bool { return t.Where(Moved, walker) }

// Accept returns the share of all steps that moved.
func (t *Table) Accept() float64 { return float64(t.Count(Moved, 0)) / float64(len(t.stats)) }

// Divergences counts the kept steps that diverged.
func (t *Table) Divergences() int { return t.Count(Diverged, t.Burn) }
