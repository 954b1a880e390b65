package sampler

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/rng"
	"github.com/wander/wander/sampler/walk"
)

// Settings say how to run a chain. The keys of the maps are unknowns: "p",
// "z[3]", or "z" for every member of a group.
type Settings struct {
	Seed    uint64
	RNG     string // "numpy", the default, or "mulberry32"
	Steps   int    // per walker, burn-in included; 0 means 20,000
	Burn    int    // how many of them to drop; -1 means a quarter
	Walkers int    // 0 means 1 with a Start, and else 4

	Start map[string]float64 // scattered where not given
	Nudge map[string]float64 // the proposal's sd; tuned if none is given
	Fix   map[string]float64 // unknowns held at a value

	Rough bool // the chain is shown as it is, mixed or not
}

const (
	defaultSteps   = 20_000
	defaultWalkers = 4
	// Hops of 1 cross this many islands often enough to need no tuning.
	fewIslands = 20
)

// A planner fills in a plan.
type planner struct{ *walk.Plan }

func newPlan(m *model.Model, s Settings) (*walk.Plan, error) {
	p := planner{&walk.Plan{Model: m, Seed: s.Seed, RNG: cmp.Or(s.RNG, rng.Names()[0]), Rough: s.Rough}}
	sizeErr := p.setSizes(s)
	var fixErr, startErr error
	p.Held, fixErr = p.values("fix", s.Fix)
	p.Start, startErr = p.values("start", s.Start)
	nudges, nudgeErr := p.values("nudge", s.Nudge)
	if err := errors.Join(sizeErr, fixErr, startErr, nudgeErr); err != nil {
		return nil, err
	}
	for i := range m.Unknowns() {
		if _, isHeld := p.Held[i]; isHeld {
			// A chain that is like another inherits a start and a nudge for what it fixes.
			delete(p.Start, i)
		} else {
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
	if err := p.setNudges(nudges, height); err != nil {
		return nil, err
	}
	return p.Plan, errors.Join(p.checkCost(height), p.checkStart())
}

func (p planner) setSizes(s Settings) error {
	p.Steps, p.Burn, p.Walkers = cmp.Or(s.Steps, defaultSteps), s.Burn, cmp.Or(s.Walkers, defaultWalkers)
	if s.Burn < 0 {
		p.Burn = p.Steps / 4
	}
	if s.Walkers == 0 && len(s.Start) > 0 {
		p.Walkers = 1
	}
	var faults []error
	if !slices.Contains(rng.Names(), p.RNG) {
		faults = append(faults, fault.In([]string{"rng"}, "unknown rng %q", p.RNG).Try("%s", fault.Suggest(p.RNG, rng.Names())))
	}
	if p.Steps < 1 || p.Steps > walk.MaxSteps {
		faults = append(faults, fault.In([]string{"steps"}, "steps is %d", p.Steps).Try("choose from 1 to %d", walk.MaxSteps))
	} else if p.Burn >= p.Steps {
		faults = append(faults, fault.In([]string{"burn"}, "burn is %d, which leaves none of the %d steps", p.Burn, p.Steps).
			Try("steps counts the burn-in too; try burn: %d", p.Steps/4))
	}
	if p.Walkers < 1 || p.Walkers > walk.MaxWalkers {
		faults = append(faults, fault.In([]string{"walkers"}, "walkers is %d", p.Walkers).Try("choose from 1 to %d", walk.MaxWalkers))
	}
	return errors.Join(faults...)
}

// values reads one map of settings. A member's own value wins over its group's,
// because its name sorts later.
func (p planner) values(setting string, given map[string]float64) (map[int]float64, error) {
	values := map[int]float64{}
	var faults []error
	for _, name := range slices.Sorted(maps.Keys(given)) {
		x, key := given[name], []string{setting, name}
		var known []string
		found, whole := false, false
		for i, u := range p.Model.Unknowns() {
			if known = append(known, u.Name, u.Group); name == u.Name || name == u.Group {
				values[i], found, whole = x, true, u.Whole
			}
		}
		switch text := formula.Exactly(x); {
		case !found:
			faults = append(faults, fault.In(key, "the model has no unknown called %q", name).Try("%s", fault.Suggest(name, known)))
		case math.IsNaN(x) || math.IsInf(x, 0):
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

// setNudges decides between the fixed order of draws and tuning.
func (p planner) setNudges(given map[int]float64, height *model.Height) error {
	nudge := make([]float64, len(p.Free))
	var missing []string
	for j, i := range p.Free {
		if nudge[j] = given[i]; nudge[j] == 0 && !p.Unknown(j).Whole {
			missing = append(missing, p.Unknown(j).Name)
		}
	}
	switch byHand := slices.Max(nudge) > 0; {
	case byHand && len(missing) > 0:
		return fault.In([]string{"nudge"}, "there is no nudge for %s", strings.Join(missing, ", ")).
			Try("give one for every continuous unknown, or remove nudge to have them all tuned")
	case len(missing) > 0:
	case byHand || len(p.Start) > 0:
		p.Nudge = nudge
	case len(p.Free) == 1:
		height.Log()
		if low, high := height.Bounds(); high-low < fewIslands {
			p.Nudge = nudge
		}
	}
	return nil
}

func (p planner) checkCost(height *model.Height) error {
	d, steps := len(p.Free), p.Steps*p.Walkers
	if p.Work = height.Work() + d; p.Tuned() {
		p.Work += d * d
	}
	switch {
	case steps*d > walk.MaxValues:
		return fault.In([]string{"steps"}, "%d steps of %d walkers over %d unknowns make %d values, and the limit is %d",
			p.Steps, p.Walkers, d, steps*d, walk.MaxValues).Try("use at most %d steps", walk.MaxValues/p.Walkers/d)
	case p.Work > walk.MaxWork/steps:
		return fault.In([]string{"steps"}, "%d steps of %d walkers at %d operations each pass the limit of %d operations",
			p.Steps, p.Walkers, p.Work, walk.MaxWork).Try("use at most %d steps, or fewer rows", walk.MaxWork/p.Walkers/p.Work)
	case height.Cells()*p.Walkers > defaultWalkers*model.MaxCells:
		return fault.In([]string{"walkers"}, "%d walkers of a model this big need too much memory", p.Walkers).
			Try("use %d", defaultWalkers)
	}
	return nil
}

func (p planner) checkStart() error {
	if len(p.Start) == 0 {
		return nil
	}
	var values []string
	for _, i := range slices.Sorted(maps.Keys(p.Start)) {
		values = append(values, p.Model.Unknowns()[i].Name+" = "+formula.Exactly(p.Start[i]))
	}
	where := "the start " + strings.Join(values, ", ") + " has zero height"
	height, err := p.Model.Height(p.HeldAndStart(), model.Own)
	if err != nil {
		return restate(err, "start", where)
	}
	if len(height.Point) == 0 && math.IsInf(height.Log(), -1) {
		return fault.In([]string{"start"}, "%s", where).Try("start where the data is possible")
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
