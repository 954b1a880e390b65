package sampler

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/rng"
	"github.com/wander/wander/sampler/walk"
)

// Settings say how to run a chain. The keys of the maps are unknowns: "p",
// "z[3]", or "z" for every member of a group.
type Settings struct {
	Seed    uint64
	RNG     string // "numpy", the default, or "mulberry32"
	Method  string // one of [Methods]; "" leaves the choice to [Run]
	Steps   int    // per walker, burn-in included; 0 means as many as it takes
	Burn    int    // how many of them to drop; -1 means the default, at most a quarter
	Walkers int    // 0 means one per start, or 4 if there is none

	Start  map[string]float64   // scattered where not given
	Starts map[string][]float64 // a value per walker, in place of that in Start
	Fix    map[string]float64   // unknowns held at a value

	// Moves are tuned unless these set them by hand.
	Nudge     map[string]float64 // the sd of a Metropolis proposal
	StepSize  float64            // of HMC
	Leapfrogs int

	Rough bool // the chain is shown as it is, mixed or not
}

const defaultWalkers = 4

// A planner fills in a plan.
type planner struct{ *walk.Plan }

func newPlan(m *model.Model, s Settings) (*walk.Plan, error) {
	p := planner{walk.Plan{Seed: s.Seed, RNG: cmp.Or(s.RNG, rng.Names()[0]), Rough: s.Rough}.On(m)}
	var rngErr, fixErr error
	if !slices.Contains(rng.Names(), p.RNG) {
		rngErr = fault.In([]string{"rng"}, "unknown rng %q", p.RNG).Try("%s", fault.Suggest(p.RNG, rng.Names()))
	}
	p.Held, fixErr = p.values("fix", s.Fix)
	nudges, nudgeErr := p.values("nudge", s.Nudge)
	if err := errors.Join(rngErr, checkSteps(s), checkMethod(s), fixErr, p.setStarts(s), nudgeErr); err != nil {
		return nil, err
	}
	for i := range m.Unknowns() {
		if _, isHeld := p.Held[i]; !isHeld {
			p.Free = append(p.Free, i)
		}
	}
	if len(p.Free) == 0 {
		if len(p.Held) > 0 {
			return nil, fault.In([]string{"fix"}, "every unknown is fixed, so there is nothing to walk over").Try("leave one free")
		}
		return nil, fault.In([]string{"model"}, "this model has no unknown").Try("declare one, such as p ~ uniform(0, 1)")
	}
	height, err := m.Height(p.Held, model.Open)
	if err != nil {
		return nil, restate(err, "fix", "with these values fixed")
	}
	if err := p.setMoves(s, nudges, height); err != nil {
		return nil, err
	}
	if err := errors.Join(p.setMethod(s, height), p.checkStarts()); err != nil {
		return nil, err
	}
	return p.Plan, nil
}

func checkSteps(s Settings) error {
	if s.Steps < 0 || s.Steps > walk.MaxSteps {
		return fault.In([]string{"steps"}, "steps is %d", s.Steps).Try("choose from 1 to %d", walk.MaxSteps)
	}
	if steps := cmp.Or(s.Steps, walk.MaxSteps); s.Burn >= steps {
		return fault.In([]string{"burn"}, "burn is %d, which leaves none of the %d steps", s.Burn, steps).
			Try("steps counts the burn-in too; try burn: %d", cmp.Or(s.Steps, plainSteps)/4)
	}
	return nil
}

// values reads one map of settings. A member's own value wins over its group's,
// because its name sorts later.
func (p planner) values(setting string, given map[string]float64) (map[int]float64, error) {
	values := map[int]float64{}
	var faults []error
	for _, name := range slices.Sorted(maps.Keys(given)) {
		x, key := given[name], []string{setting, name}
		positions, err := p.Model.Lookup(name)
		if err != nil {
			faults = append(faults, fault.Move(err, 0, key...))
			continue
		}
		for _, i := range positions {
			values[i] = x
		}
		whole := p.Model.Unknowns()[positions[0]].Whole
		switch text := formula.Exactly(x); {
		case !portable.Finite(x):
			faults = append(faults, fault.In(key, "the %s of %s is %s", setting, name, text).Try("give a finite number"))
		case setting == "nudge" && whole:
			faults = append(faults, fault.In(key, "%s is a whole number, which hops by 1 and takes no nudge", name).Try("remove it"))
		case setting == "nudge" && x <= 0:
			faults = append(faults, fault.In(key, "the nudge of %s is %s", name, text).Try("give a size above 0, or hold it still with fix"))
		case whole && x != math.Round(x):
			faults = append(faults, fault.In(key, "the %s of %s is %s", setting, name, text).Try("give a whole number"))
		}
	}
	return values, errors.Join(faults...)
}

func (p planner) checkCost(height *model.Height) error {
	d, steps := len(p.Free), p.Steps*p.Walkers
	switch {
	case steps*d > walk.MaxValues:
		return fault.In([]string{"steps"}, "%d steps of %d walkers over %d unknowns make %d values, and the limit is %d",
			p.Steps, p.Walkers, d, steps*d, walk.MaxValues).Try("use at most %d steps", p.MostSteps())
	case p.Work > walk.MaxWork/steps:
		return fault.In([]string{"steps"}, "%d steps of %d walkers at %d operations each pass the limit of %d operations",
			p.Steps, p.Walkers, p.Work, walk.MaxWork).Try("use at most %d steps, or fewer rows", p.MostSteps())
	case height.Cells()*p.Walkers > defaultWalkers*model.MaxCells:
		return fault.In([]string{"walkers"}, "%d walkers of a model this big need too much memory", p.Walkers).
			Try("use %d", defaultWalkers)
	}
	return nil
}

// restate moves the first fault of a model, which a setting has caused, to that setting.
func restate(err error, setting, context string) error {
	f, ok := errors.AsType[*fault.Fault](err)
	if !ok {
		return err
	}
	return fault.In([]string{setting}, "%s: %s", context, f.What).Try("choose values that the model allows")
}
