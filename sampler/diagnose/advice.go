package diagnose

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

const orRough = "; to show it as it is, set rough: true"

// advice returns the setting most likely at fault, and the changes to try, for a
// chain that would have to be so many times longer.
func (c *Chain) advice(growth float64) (key []string, remedy string) {
	var changes []string
	if steps := c.longer(growth); steps > 0 {
		changes = append(changes, fmt.Sprint("try steps: ", steps))
		if c.Plan.Exhibit && c.Burn < c.Steps/4 || c.Burn < min(100, c.Steps/4) {
			changes[0] += fmt.Sprint(" with burn: ", steps/4)
		}
	}
	size := c.stepSetting()
	accept := fmt.Sprintf("it accepts %.1f%% of its proposals", 100*c.Accept())
	switch {
	case c.Plan.Tuned():
		return nil, strings.Join(append(changes, "leave out any method so that wander can pick one", "give firmer priors where the data cannot tell unknowns apart"), ", or ")
	case size == "":
		return nil, strings.Join(append(changes, "set method: gibbs, which is not held to hops of 1"), ", or ")
	case c.Accept() < 0.1:
		key, changes = []string{size}, []string{accept + ", so try a smaller " + size}
	case c.Accept() > 0.8 && size == "nudge":
		key, changes = []string{size}, []string{accept + " and crawls, so try a larger nudge"}
	case c.Accept() > 0.98:
		key, changes = []string{size}, []string{accept + " and crawls, so try a larger step_size"}
	}
	return key, strings.Join(append(changes, c.untune()), ", or ")
}

// longer returns a round number of steps, within the limits, that keeps so many times
// the draws after a quarter is burnt. It is 0 if the limits allow nothing near it.
func (c *Chain) longer(growth float64) int {
	wanted := max(float64(c.Steps-c.Burn)*growth*4/3, 2*float64(c.Steps), 2000)
	unit := math.Pow10(int(math.Log10(wanted)) - 1)
	steps := min(c.Plan.MostSteps(), int(math.Ceil(wanted/unit)*unit))
	if float64(steps) < wanted/2 || steps <= c.Steps {
		return 0
	}
	return steps
}

// stepSetting names the setting by which the author sized the steps, if there is one.
func (c *Chain) stepSetting() string {
	switch {
	case c.Plan.StepSize > 0:
		return "step_size"
	case slices.ContainsFunc(c.Plan.Nudge, func(sd float64) bool { return sd > 0 }):
		return "nudge"
	}
	return ""
}

// untune says how to hand the moves of an exhibit over to wander.
func (c *Chain) untune() string {
	if c.Plan.StepSize > 0 {
		return "remove step_size and leapfrogs to have them tuned"
	}
	return "remove nudge to have it tuned"
}

// pocketAdvice is for a pile that has settled, but not on the whole posterior.
func (c *Chain) pocketAdvice() string {
	switch size := c.stepSetting(); {
	case c.Plan.Tuned() && c.Plan.Method == "metropolis":
		return "the walkers have missed a pocket; leave out any method and start, or narrow the priors to the pocket that you mean"
	case c.Plan.Tuned():
		return "the walkers have missed a pocket; narrow the priors to the pocket that you mean, or try method: metropolis with no start"
	case size == "":
		return "hops of 1 cannot cross a stretch of little or no height; set method: gibbs, or give every value between some weight"
	default:
		return "a walker is stuck in one pocket, or still on its way; try a larger " + size + ", or " + c.untune()
	}
}
