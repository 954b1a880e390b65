package sampler

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/pockets"
	"github.com/wander/wander/sampler/walk"
)

const (
	mostLeapfrogs = 10_000
	// fewUnknowns is how many tuned Metropolis serves best. Its proposals are
	// fresh draws, which are cheap and cross between pockets, but are seldom
	// taken in more dimensions.
	fewUnknowns = 8
	// mostFitted is how many it can take at all, since it fits their covariance.
	mostFitted = 200
)

// checkMethod refuses settings that belong to different methods.
func checkMethod(s Settings) error {
	hmcKey := "step_size"
	if s.StepSize == 0 {
		hmcKey = "leapfrogs"
	}
	switch hmc := s.StepSize != 0 || s.Leapfrogs != 0; {
	case s.Method != "" && !slices.Contains(Methods(), s.Method):
		return fault.In([]string{"method"}, "unknown method %q", s.Method).Try("%s", fault.Suggest(s.Method, Methods()))
	case len(s.Nudge) > 0 && hmc:
		return fault.In([]string{hmcKey}, "nudge is for metropolis, and %s is for hmc", hmcKey).Try("remove one of them")
	case len(s.Nudge) > 0 && s.Method != "" && s.Method != "metropolis":
		return fault.In([]string{"nudge"}, "nudge is for metropolis, and the method is %s", s.Method).Try("remove nudge, or method")
	case !hmc:
	case s.Method != "" && s.Method != "hmc":
		return fault.In([]string{hmcKey}, "%s is for hmc, and the method is %s", hmcKey, s.Method).Try("remove step_size and leapfrogs, or set method: hmc")
	case s.StepSize == 0 || s.Leapfrogs == 0:
		return fault.In([]string{hmcKey}, "hand-set hmc needs both step_size and leapfrogs").
			Try("give both, like step_size: 0.1 and leapfrogs: 20, or remove %s to have them tuned", hmcKey)
	case !(s.StepSize > 0) || math.IsInf(s.StepSize, 0):
		return fault.In([]string{"step_size"}, "step_size is %s", formula.Exactly(s.StepSize)).Try("give a size above 0")
	case s.Leapfrogs < 1 || s.Leapfrogs > mostLeapfrogs:
		return fault.In([]string{"leapfrogs"}, "leapfrogs is %d", s.Leapfrogs).Try("choose from 1 to %d", mostLeapfrogs)
	}
	return nil
}

// setMoves decides between moves in a fixed order of draws, and tuning.
func (p planner) setMoves(s Settings, nudges map[int]float64, height *model.Height) error {
	// Hops of 1 cross this many islands often enough to need no tuning.
	const fewIslands = 20
	if s.StepSize > 0 {
		p.StepSize, p.Leapfrogs, p.Exhibit = s.StepSize, s.Leapfrogs, true
	}
	if p.Exhibit || s.Method != "" && s.Method != "metropolis" {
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
		if low, high := height.Range(0); high-low < fewIslands {
			p.Nudge = nudge
		}
	}
	return nil
}

// smooth reports whether any free unknown is continuous.
func (p planner) smooth() bool {
	return slices.ContainsFunc(p.Free, func(i int) bool { return !p.Model.Unknowns()[i].Whole })
}

// candidates lists the methods that may serve a plan, the likeliest first.
func (p planner) candidates() []string {
	other := "gibbs"
	if p.smooth() {
		other = "nuts"
	}
	switch d := len(p.Free); {
	case p.StepSize > 0:
		return []string{"hmc"}
	case p.Nudge != nil || d <= fewUnknowns:
		return []string{"metropolis", other}
	case d <= mostFitted:
		return []string{other, "metropolis"}
	}
	return slices.Compact([]string{other, "gibbs"})
}

// choose returns the plan to try first in the light of a search, and the method to fall back on, if any.
func choose(p *walk.Plan, s Settings, found *pockets.Map) (first *walk.Plan, second string) {
	names := planner{p}.informed(found)
	if names[0] != p.Method {
		if better, err := (try{names[0], s.Steps, s.Burn, 0}).plan(p.Model, s); err == nil {
			return better, append(names, "")[1]
		}
		names = planner{p}.candidates()
	}
	return p, append(names, "")[slices.Index(names, p.Method)+1]
}

// informed is candidates in the light of a search.
func (p planner) informed(found *pockets.Map) []string {
	switch {
	case !p.Tuned():
	case found.Spiked():
		return []string{"gibbs"} // which alone proposes from a prior
	case found.Several():
		return p.acrossPockets(found)
	case len(p.Free) <= fewUnknowns && p.funnels(found.Shape()):
		return []string{"nuts", "metropolis"}
	case len(p.Free) > fewUnknowns && p.smooth() && found.Blind():
		return []string{"nuts", "gibbs"} // tuned Metropolis would put all its walkers in one pocket
	}
	return p.candidates()
}

// funnels reports whether some unknowns spread out with a scale that little holds in. Metropolis
// can miss the far end of such a funnel with all its walkers, and still pass for mixed.
func (p planner) funnels(shape model.Shape) bool {
	const rowsToHold = 3 // for each unknown
	if shape.Scales == nil || len(p.Free) == 1 || !p.smooth() {
		return false
	}
	height, err := p.Model.Height(p.Held, model.Open)
	return err == nil && height.Hierarchical() || shape.Kind == model.Scaled && p.Model.Rows() < rowsToHold*len(p.Free)
}

// acrossPockets is candidates for a posterior with several pockets. Their shapes may
// differ, and the one step size of a Hamiltonian method suits only one.
func (p planner) acrossPockets(found *pockets.Map) []string {
	whole := slices.ContainsFunc(p.Free, func(i int) bool { return p.Model.Unknowns()[i].Whole })
	switch {
	case len(p.Free) <= fewUnknowns && !whole, len(p.Free) <= fewUnknowns/2:
		return []string{"metropolis", "gibbs"}
	case len(p.Free) <= fewUnknowns || !p.smooth():
		return []string{"gibbs", "metropolis"}
	case found.Ridge():
		return []string{"nuts", "gibbs"}
	}
	return []string{"gibbs", "nuts"}
}

// setMethod settles the method, and how long it walks. Left to choose, it takes
// the first that is within the limits.
func (p planner) setMethod(s Settings, height *model.Height) error {
	names := p.candidates()
	switch {
	case (s.Method == "hmc" || s.Method == "nuts" || s.StepSize > 0) && !p.smooth():
		return fault.In([]string{"method"}, "%s follows the slope of the height, and whole numbers have none", cmp.Or(s.Method, "hmc")).
			Try("use method: gibbs, with no step_size or leapfrogs")
	case s.Method == "metropolis" && p.Tuned() && len(p.Free) > mostFitted:
		return fault.In([]string{"method"}, "tuned metropolis takes at most %d unknowns, and this has %d", mostFitted, len(p.Free)).Try("remove method")
	case s.Method != "":
		names = []string{s.Method}
	case !p.Tuned():
		names = names[:1]
	}
	var first error
	for _, p.Method = range names {
		p.setLength(s, height)
		err := p.checkCost(height)
		if err == nil {
			return nil
		}
		first = cmp.Or(first, err)
	}
	return first
}

func (p planner) setLength(s Settings, height *model.Height) {
	m, d := methodOf(p.Plan), len(p.Free)
	p.Work = cmp.Or(2*p.Leapfrogs, m.heights) * (height.Work() + d)
	if p.Method == "metropolis" && p.Tuned() {
		p.Work += d * d
	}
	// The longest must take about a second. A shorter one is likelier to be run twice, so it may take more.
	cheap := 1_500_000_000 / defaultWalkers
	for _, p.Steps = range m.steps {
		if p.Steps*p.Work < cheap {
			break
		}
		cheap = cheap * 7 / 3
	}
	if p.Exhibit {
		p.Steps = plainSteps
	}
	// Only a walker that has warmed up, and not been sent back to a start, is in the bulk from its first step.
	if p.Burn = p.Steps / 4; p.Method != "metropolis" && p.Tuned() && len(p.Start) == 0 {
		p.Burn = p.Steps / 25
	}
	if s.Steps > 0 {
		p.Steps, p.Burn = s.Steps, s.Steps/4
	} else if s.Burn >= p.Steps || s.Burn > p.Burn && !p.Exhibit {
		p.Steps = min(walk.MaxSteps, p.Steps-p.Burn+s.Burn)
	}
	if s.Burn >= 0 {
		p.Burn = s.Burn
	}
}
