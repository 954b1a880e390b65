package walk

import (
	"context"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/wander/wander/sampler/draws"
)

// A Kernel is one walker's way of taking a step.
type Kernel interface {
	// Step takes one step. If report is not nil, it also describes the step there.
	Step(report *Step) draws.Stats
	// At returns where the walker stands, on the unknowns' own scale. It is
	// always the same slice.
	At() []float64
}

// A Step is how a walker came to move or to stay, on the unknowns' own scale.
type Step struct {
	From, Proposal []float64
	// Path is the way that the step explored, if it was more than one jump: the
	// corners of a Gibbs zigzag, or a leapfrog arc from end to end.
	Path     [][]float64
	Ratio    float64 // new height over old, as the verdict used it; 0 for zero height, NaN with no verdict
	U        float64 // the uniform it was compared with; NaN if none was drawn
	Moved    bool
	Diverged bool
}

// A Run is one execution of a plan.
type Run struct {
	*Plan
	// Watch lists the first walker's steps to report, ascending.
	Watch []int
	// Progress, if not nil, is called at each hundredth of the steps, from any goroutine.
	Progress func(done, total int)

	// Effort, if warm-up sets it, is how many times the plan's work a step has proved to take.
	Effort int

	extra int
	done  atomic.Int64
}

// Expect announces steps beyond the plan's, such as those of a second burn-in.
func (r *Run) Expect(steps int) { r.extra += steps }

// Count notes steps that have been taken.
func (r *Run) Count(steps int) {
	done, total := int(r.done.Add(int64(steps))), r.Steps*r.Walkers+r.extra
	if r.Progress != nil && 100*done/total > 100*(done-steps)/total {
		r.Progress(done, total)
	}
}

// A Team is a kernel per walker, and the draws that they fill in.
type Team struct {
	Kernels []Kernel
	Draws   *draws.Table
	Watched []Step

	run   *Run
	taken int
}

// NewTeam returns a team that has taken no step.
func NewTeam[K Kernel](r *Run, kernels []K) *Team {
	t := &Team{run: r, Draws: draws.New(r.Names(), r.Steps, r.Burn, r.Walkers)}
	for _, k := range kernels {
		t.Kernels = append(t.Kernels, k)
	}
	return t
}

// Taken returns how many steps each walker has taken.
func (t *Team) Taken() int { return t.taken }

// Advance walks in parallel until each walker has taken the given number of steps.
func (t *Team) Advance(ctx context.Context, until int) error {
	const workBetweenChecks = 1 << 20 // a few milliseconds
	stride := 1 + workBetweenChecks/t.run.Work/max(1, t.run.Effort)
	err := Each(len(t.Kernels), func(walker int) error {
		for from := t.taken; from < until && ctx.Err() == nil; from += stride {
			to := min(from+stride, until)
			t.walk(walker, from, to)
			t.run.Count(to - from)
		}
		return ctx.Err()
	})
	t.taken = max(t.taken, until)
	return err
}

// Each does something for each of n walkers, in parallel.
func Each(n int, do func(walker int) error) error {
	var group errgroup.Group
	for walker := range n {
		group.Go(func() error { return do(walker) })
	}
	return group.Wait()
}

func (t *Team) walk(walker, from, to int) {
	kernel, at := t.Kernels[walker], t.Kernels[walker].At()
	for step := from; step < to; step++ {
		until := to
		if watch := t.run.Watch; walker == 0 && len(t.Watched) < len(watch) {
			until = min(to, watch[len(t.Watched)])
		}
		for ; step < until; step++ {
			t.Draws.Record(walker, step, at, kernel.Step(nil))
		}
		if step < to {
			report := Step{From: slices.Clone(at)}
			stats := kernel.Step(&report)
			t.Draws.Record(walker, step, at, stats)
			report.Moved, report.Diverged = stats&draws.Moved != 0, stats&draws.Diverged != 0
			t.Watched = append(t.Watched, report)
		}
	}
}
