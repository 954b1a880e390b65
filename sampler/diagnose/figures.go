package diagnose

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/stats"
)

// A standard is what every unknown must reach.
type standard struct{ bulk, tail, rhat float64 }

// standard holds an estimate to Vehtari et al. (2021). An exhibit speaks of its own
// walk, and need only be a fair likeness of the posterior.
func (c *Chain) standard() standard {
	if c.Plan.Exhibit {
		return standard{bulk: 100, rhat: 1.05}
	}
	ess := 100 * float64(c.Walkers)
	return standard{ess, ess, 1.01}
}

// measure returns those of a pile's figures that the standard asks for.
func (s standard) measure(p *stats.Pile) standard {
	got := standard{p.ESS(), math.Inf(1), p.Rhat()}
	if s.tail > 0 {
		got.tail = p.TailESS()
	}
	return got
}

func (s standard) String() string {
	if s.tail > 0 {
		return fmt.Sprintf("bulk and tail ESS of %g or more and R-hat %g or less", s.bulk, s.rhat)
	}
	return fmt.Sprintf("ESS %g or more and R-hat %g or less", s.bulk, s.rhat)
}

// A shortfall is an unknown's figures, where they miss the standard.
type shortfall struct {
	name string
	standard
	// growth is how many times longer a chain would pass with room to spare.
	growth float64
}

// A tooShort fault is one that walking on may mend.
type tooShort struct {
	error
	growth float64
}

func (t tooShort) Unwrap() error { return t.error }

// Longer says whether walking on may mend a fault of [Chain.Mixing], and how many times as
// many draws that would take with luck, and would be likely to take, which is 2 or more.
func Longer(err error) (least, likely float64, ok bool) {
	short, ok := errors.AsType[tooShort](err)
	return short.growth / room / 2, min(mostGrowth, short.growth), ok
}

// room is for R-hat, whose excess over 1 shrinks as ESS grows, and at the least ESS is as often too high as not.
const room = 3.5

// mostGrowth caps a forecast, since a chain worth a handful of draws says little of its own worth.
const mostGrowth = 50

func (c *Chain) checkFigures() error {
	need := c.standard()
	short := c.shortfalls(standard{bulk: need.bulk, rhat: need.rhat}) // the tails are dearest where all else has failed
	if c.byChance(short, need) {
		short = c.shortfalls(need)
	}
	if c.byChance(short, need) {
		return nil
	}
	slices.SortStableFunc(short, func(a, b shortfall) int { return cmp.Compare(b.growth, a.growth) })
	const mostListed = 4
	var figures []string
	for _, s := range short[:min(len(short), mostListed)] {
		figures = append(figures, s.describe(need))
	}
	if extra := len(short) - mostListed; extra > 0 {
		figures = append(figures, fmt.Sprintf("%d more fall short", extra))
	}
	verdict := "the chain has not mixed"
	if c.Walkers > 1 && slices.ContainsFunc(short, func(s shortfall) bool { return s.rhat > 1.2 }) {
		verdict += ", and its walkers disagree"
	}
	key, remedy := c.advice(min(mostGrowth, short[0].growth))
	return tooShort{fault.In(key, "%s: %s (each unknown needs %s)", verdict, strings.Join(figures, ", "), need).Try("%s", remedy+orRough), short[0].growth}
}

func (c *Chain) shortfalls(need standard) (short []shortfall) {
	figures := seq.Parallel(len(c.Names()), func(j int) standard { return need.measure(c.Pile(j)) })
	for j, name := range c.Names() {
		got := figures[j]
		switch {
		case math.IsNaN(got.bulk) && c.Plan.Unknown(j).Whole && (c.Plan.Tuned() || c.certain()):
			// The data can leave a whole number in no doubt.
		case math.IsNaN(got.bulk):
			short = append(short, shortfall{name, got, mostGrowth})
		case got.bulk < need.bulk || got.tail < need.tail || !(got.rhat <= need.rhat):
			growth := room * max(need.bulk/got.bulk, need.tail/got.tail, (got.rhat-1)/(need.rhat-1))
			short = append(short, shortfall{name, got, growth})
		}
	}
	return short
}

// byChance reports whether the shortfalls are those of a sound chain with very many
// unknowns, of whose R-hats one in a hundred may stray a little.
func (c *Chain) byChance(short []shortfall, need standard) bool {
	return len(short) <= len(c.Names())/100 && !slices.ContainsFunc(short, func(s shortfall) bool {
		return !(s.bulk >= need.bulk && s.tail >= need.tail && s.rhat <= need.rhat+0.015)
	})
}

// describe rounds each figure away from the standard, so that one that fails never looks as if it passed.
func (s shortfall) describe(need standard) string {
	if math.IsNaN(s.bulk) {
		return s.name + " never changes"
	}
	text := fmt.Sprintf("%s has ESS %.0f", s.name, math.Floor(s.bulk))
	if s.tail < need.tail {
		text += fmt.Sprintf(" (%.0f in its tails)", math.Floor(s.tail))
	}
	return text + fmt.Sprintf(" and R-hat %.3f", min(math.Ceil(s.rhat*1000)/1000, 999))
}
