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
}

// Limits on one chain.
const (
	MaxSteps   = 10_000_000
	MaxWalkers = 64
	MaxValues  = 50_000_000     // steps times walkers times free unknowns
	MaxWork    = 50_000_000_000 // steps times walkers times operations per step
)

const (
	defaultSteps   = 20_000
	defaultWalkers = 4
	// Hops of 1 cross this many islands often enough to need no tuning.
	fewIslands = 20
)

// A plan is a chain's settings, checked against its model and with defaults filled in.
type plan struct {
	model                *model.Model
	seed                 uint64
	rng                  string
	steps, burn, walkers int

	free        []int           // positions among the model's unknowns
	held, start map[int]float64 // by position
	nudge       []float64       // per free unknown, 0 for a whole number; nil if tuned
	work        int             // per step
}

func newPlan(m *model.Model, s Settings) (*plan, error) {
	p := &plan{model: m, seed: s.Seed, rng: cmp.Or(s.RNG, rng.Names()[0])}
	sizeErr := p.setSizes(s)
	var fixErr, startErr error
	p.held, fixErr = p.values("fix", s.Fix)
	p.start, startErr = p.values("start", s.Start)
	nudges, nudgeErr := p.values("nudge", s.Nudge)
	if err := errors.Join(sizeErr, fixErr, startErr, nudgeErr); err != nil {
		return nil, err
	}
	for i := range m.Unknowns() {
		if _, isHeld := p.held[i]; isHeld {
			// A chain that is like another inherits a start and a nudge for what it fixes.
			delete(p.start, i)
		} else {
			p.free = append(p.free, i)
		}
	}
	if len(p.free) == 0 {
		if len(p.held) > 0 {
			return nil, fault.In([]string{"fix"}, "every unknown is fixed, so there is nothing to walk over").Try("leave one free")
		}
		return nil, fault.In([]string{"model"}, "this model has no unknown").Try("declare one, such as p ~ uniform(0, 1)")
	}
	height, err := m.Height(p.held, model.Open)
	if err != nil {
		return nil, restate(err, "fix", "with these values fixed")
	}
	if err := p.setNudges(nudges, height); err != nil {
		return nil, err
	}
	return p, errors.Join(p.checkCost(height), p.checkStart())
}

func (p *plan) setSizes(s Settings) error {
	p.steps, p.burn, p.walkers = cmp.Or(s.Steps, defaultSteps), s.Burn, cmp.Or(s.Walkers, defaultWalkers)
	if s.Burn < 0 {
		p.burn = p.steps / 4
	}
	if s.Walkers == 0 && len(s.Start) > 0 {
		p.walkers = 1
	}
	var faults []error
	if !slices.Contains(rng.Names(), p.rng) {
		faults = append(faults, fault.In([]string{"rng"}, "unknown rng %q", p.rng).Try("%s", fault.Suggest(p.rng, rng.Names())))
	}
	if p.steps < 1 || p.steps > MaxSteps {
		faults = append(faults, fault.In([]string{"steps"}, "steps is %d", p.steps).Try("choose from 1 to %d", MaxSteps))
	} else if p.burn >= p.steps {
		faults = append(faults, fault.In([]string{"burn"}, "burn is %d, which leaves none of the %d steps", p.burn, p.steps).
			Try("steps counts the burn-in too; try burn: %d", p.steps/4))
	}
	if p.walkers < 1 || p.walkers > MaxWalkers {
		faults = append(faults, fault.In([]string{"walkers"}, "walkers is %d", p.walkers).Try("choose from 1 to %d", MaxWalkers))
	}
	return errors.Join(faults...)
}

// values reads one map of settings. A member's own value wins over its group's,
// because its name sorts later.
func (p *plan) values(setting string, given map[string]float64) (map[int]float64, error) {
	values := map[int]float64{}
	var faults []error
	for _, name := range slices.Sorted(maps.Keys(given)) {
		x, key := given[name], []string{setting, name}
		var known []string
		found, whole := false, false
		for i, u := range p.model.Unknowns() {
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
func (p *plan) setNudges(given map[int]float64, height *model.Height) error {
	nudge := make([]float64, len(p.free))
	var missing []string
	for j, i := range p.free {
		if nudge[j] = given[i]; nudge[j] == 0 && !p.unknown(j).Whole {
			missing = append(missing, p.unknown(j).Name)
		}
	}
	switch byHand := slices.Max(nudge) > 0; {
	case byHand && len(missing) > 0:
		return fault.In([]string{"nudge"}, "there is no nudge for %s", strings.Join(missing, ", ")).
			Try("give one for every continuous unknown, or remove nudge to have them all tuned")
	case len(missing) > 0:
	case byHand || len(p.start) > 0:
		p.nudge = nudge
	case len(p.free) == 1:
		height.Log()
		if low, high := height.Bounds(); high-low < fewIslands {
			p.nudge = nudge
		}
	}
	return nil
}

func (p *plan) checkCost(height *model.Height) error {
	d, steps := len(p.free), p.steps*p.walkers
	if p.work = height.Work() + d; p.tuned() {
		p.work += d * d
	}
	switch {
	case steps*d > MaxValues:
		return fault.In([]string{"steps"}, "%d steps of %d walkers over %d unknowns make %d values, and the limit is %d",
			p.steps, p.walkers, d, steps*d, MaxValues).Try("use at most %d steps", MaxValues/p.walkers/d)
	case p.work > MaxWork/steps:
		return fault.In([]string{"steps"}, "%d steps of %d walkers at %d operations each pass the limit of %d operations",
			p.steps, p.walkers, p.work, MaxWork).Try("use at most %d steps, or fewer rows", MaxWork/p.walkers/p.work)
	case height.Cells()*p.walkers > defaultWalkers*model.MaxCells:
		return fault.In([]string{"walkers"}, "%d walkers of a model this big need too much memory", p.walkers).
			Try("use %d", defaultWalkers)
	}
	return nil
}

func (p *plan) checkStart() error {
	if len(p.start) == 0 {
		return nil
	}
	var values []string
	for _, i := range slices.Sorted(maps.Keys(p.start)) {
		values = append(values, p.model.Unknowns()[i].Name+" = "+formula.Exactly(p.start[i]))
	}
	where := "the start " + strings.Join(values, ", ") + " has zero height"
	height, err := p.model.Height(p.heldAndStart(), model.Own)
	if err != nil {
		return restate(err, "start", where)
	}
	if len(height.Point) == 0 && math.IsInf(height.Log(), -1) {
		return fault.In([]string{"start"}, "%s", where).Try("start where the data is possible")
	}
	return nil
}

func (p *plan) heldAndStart() map[int]float64 {
	both := maps.Clone(p.held)
	maps.Copy(both, p.start)
	return both
}

// restate moves the first fault of a model, which a setting has caused, to that setting.
func restate(err error, setting, context string) error {
	f, ok := errors.AsType[*fault.Fault](err)
	if !ok {
		return err
	}
	return fault.In([]string{setting}, "%s: %s", context, f.What).Try("choose values that the model allows")
}

func (p *plan) tuned() bool { return p.nudge == nil }

// unknown returns the jth free unknown.
func (p *plan) unknown(j int) model.Unknown { return p.model.Unknowns()[p.free[j]] }
