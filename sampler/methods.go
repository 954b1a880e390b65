package sampler

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/metropolis"
	"github.com/wander/wander/sampler/metropolis/tuning"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/walk"
)

// A method is a way of walking.
type method struct {
	name string
	// begin returns walkers whose kernels will not change any more.
	begin func(context.Context, *walk.Run) (*walk.Team, error)
	// work estimates the operations in a step, from those in one height.
	work func(p *walk.Plan, height int) int
	// length returns the default steps and burn-in.
	length func(*walk.Plan) (steps, burn int)
}

var methods = []method{
	{"metropolis", beginMetropolis, metropolisWork, plainLength},
}

// Methods lists the values of [Settings].Method.
func Methods() (names []string) {
	for _, m := range methods {
		names = append(names, m.name)
	}
	return names
}

func methodOf(p *walk.Plan) method { return methods[slices.Index(Methods(), p.Method)] }

const plainSteps = 20_000

func plainLength(*walk.Plan) (steps, burn int) { return plainSteps, plainSteps / 4 }

func metropolisWork(p *walk.Plan, height int) int {
	d := len(p.Free)
	if p.Tuned() {
		return height + d + d*d
	}
	return height + d
}

func beginMetropolis(ctx context.Context, r *walk.Run) (*walk.Team, error) {
	if r.Tuned() {
		return tuning.WarmUp(ctx, r)
	}
	starts, err := tuning.Starts(ctx, r.Plan)
	if err != nil {
		return nil, err
	}
	kernels, err := metropolis.New(r.Plan, model.Own)
	if err != nil {
		return nil, err
	}
	for i, k := range kernels {
		k.Proposer = metropolis.Nudges(r.Nudge)
		k.Stand(starts[i])
	}
	return walk.NewTeam(r, kernels), nil
}

// checkMethod refuses settings that belong to different methods.
func checkMethod(s Settings) error {
	if s.Method != "" && !slices.Contains(Methods(), s.Method) {
		return fault.In([]string{"method"}, "unknown method %q", s.Method).Try("%s", fault.Suggest(s.Method, Methods()))
	}
	return nil
}

// setMoves decides between moves in a fixed order of draws, and tuning.
func (p planner) setMoves(s Settings, nudges map[int]float64, height *model.Height) error {
	// Hops of 1 cross this many islands often enough to need no tuning.
	const fewIslands = 20
	if s.Method != "" && s.Method != "metropolis" {
		return nil
	}
	nudge := make([]float64, len(p.Free))
	var missing []string
	for j, i := range p.Free {
		if nudge[j] = nudges[i]; nudge[j] == 0 && !p.Unknown(j).Whole {
			missing = append(missing, p.Unknown(j).Group)
		}
	}
	switch byHand := slices.Max(nudge) > 0; {
	case byHand && len(missing) > 0:
		return fault.In([]string{"nudge"}, "there is no nudge for %s", strings.Join(slices.Compact(missing), ", ")).
			Try("give one for every continuous unknown, or remove nudge to have them all tuned")
	case len(missing) > 0:
	case byHand || len(p.Start) > 0:
		p.Nudge, p.Exhibit = nudge, true
	case len(p.Free) == 1:
		height.Log()
		if low, high := height.Bounds(); high-low < fewIslands {
			p.Nudge = nudge
		}
	}
	return nil
}

// setMethod settles the method, and how long it walks.
func (p planner) setMethod(s Settings, height *model.Height) error {
	p.Method = cmp.Or(s.Method, "metropolis")
	m := methodOf(p.Plan)
	p.Work = m.work(p.Plan, height.Work())
	if p.Steps, p.Burn = m.length(p.Plan); s.Steps > 0 {
		p.Steps, p.Burn = s.Steps, s.Steps/4
	} else if s.Burn >= p.Steps || s.Burn > p.Burn && !p.Exhibit {
		p.Steps = min(walk.MaxSteps, p.Steps-p.Burn+s.Burn)
	}
	if s.Burn >= 0 {
		p.Burn = s.Burn
	}
	return p.checkCost(height)
}
