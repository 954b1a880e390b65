package listing

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/i18n"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/model"
)

// A Listing is a program, with what it prints or the data that it reads.
type Listing struct{ Code, Output, Data string }

// NumPy writes the loop that walks as a chain with hand-set moves did, to the digit.
func NumPy(ctx context.Context, c *sampler.Chain, words *i18n.Locale) (Listing, error) {
	_, hamiltonian := c.StepSize()
	switch {
	case c.Tuned() || !hamiltonian && c.Method() != "metropolis":
		return Listing{}, fault.New("wander chose this chain's moves itself, so no short loop gives the same draws").
			Try(`list a chain with a nudge, or with step_size and leapfrogs; or write in="stan"`)
	case hamiltonian && slices.ContainsFunc(wholes(c), func(whole bool) bool { return whole }):
		return Listing{}, fault.New("this chain's whole numbers move by Gibbs steps, which the loop does not take").Try("fix them, or list a chain with a nudge")
	}
	p, err := newProgram(c)
	if err != nil {
		return Listing{}, err
	}
	p.rename(func(name string) string { return identifier(norm.NFKC.String(name)) }, pythonReserved)
	l := &loop{python: &python{program: p, slopes: hamiltonian, checked: map[*node]bool{}}, chain: c, words: words}
	if l.starts, err = c.Origins(ctx); err != nil {
		return Listing{}, err
	}
	l.onEdge = slices.ContainsFunc(slices.Concat(l.starts...), func(x float64) bool { return x == 0 || x == 1 })
	listing := Listing{Code: l.code(), Output: newReport(c, words).output(c)}
	if l.err != nil || !hamiltonian {
		return listing, l.err
	}
	// Leapfrogs can blow up a difference in the last digit, such as NumPy's own rounding makes.
	twin, err := c.Jolted(ctx)
	if err == nil && newReport(c, words).output(twin) != listing.Output {
		err = fault.New("this chain's paths are chaotic, so NumPy's rounding would lead to other digits").Try("use a smaller step_size, fewer leapfrogs or fewer steps")
	}
	return listing, err
}

// wholes says of each free unknown whether it is a whole number.
func wholes(c *sampler.Chain) (whole []bool) {
	for i, u := range c.Model().Unknowns() {
		if j, _ := c.Column(i); j >= 0 {
			whole = append(whole, u.Whole)
		}
	}
	return whole
}

// A loop is a NumPy listing being written.
type loop struct {
	*python
	chain  *sampler.Chain
	starts [][]float64
	words  *i18n.Locale
}

const pythonStep = "    "

func (l *loop) code() string {
	rest := &page{step: pythonStep}
	reads := l.writeHeight(rest, l.chain)
	rest.line("")
	l.writeWalk(rest)
	rest.line("")
	newReport(l.chain, l.words).write(rest, l.lone(l.chain))

	out, defined := &page{step: pythonStep}, rest.String()
	var helpers string
	for _, helper := range pythonHelpers {
		name, _, _ := strings.Cut(helper[len("def "):], "(")
		if strings.Contains(" "+strings.NewReplacer("(", "( ", "[", " ", "-", " ", "*", " ").Replace(defined), " "+name+"(") {
			helpers += helper + "\n\n"
		}
	}
	out.line("import numpy as np")
	if strings.Contains(defined, "special.") {
		out.line("from scipy import special")
	}
	if l.slopes || l.mayWarn() {
		out.line(`np.seterr(all="ignore")`)
	}
	out.line("")
	if l.chain.RNG() == "mulberry32" {
		out.plain(mulberry32 + "\n")
	}
	l.writeData(out, reads)
	l.writeSettings(out, strings.Contains(defined, " / ") || strings.Contains(defined, "**"))
	return out.String() + "\n" + helpers + defined
}

// mayWarn reports whether a proposal can lead NumPy to a value that is not finite, before a rule turns it away.
func (l *loop) mayWarn() bool {
	for _, line := range l.Lines {
		roots := []*node{line.Right}
		if line.Law != nil {
			roots = line.Law.Arguments()
		}
		for n := range used(roots...) {
			if line.Needed && n.Kind == formula.Call && !slices.Contains([]string{"+", "-", "*", "neg"}, n.Name) && l.values(n) == nil {
				return true
			}
		}
		if w := line.Law; line.Needed && w != nil && (w.Named == nil || isTruncated(w) || strings.Contains(w.Family.LogHeight, "exp(")) {
			return true
		}
	}
	return false
}

func (l *loop) writeData(out *page, reads map[*node]bool) {
	const mostFolded = 60 // a longer array is better scrolled than paged through
	var names, values []string
	flush := func() {
		if names != nil {
			out.plain(strings.Join(names, ", ") + " = " + strings.Join(values, ", "))
		}
		names, values = nil, nil
	}
	for _, v := range l.Data {
		if reads[v.Node] && v.Size == 0 {
			if len(strings.Join(append(slices.Concat(names, values), v.Node.Name, numbers(v.Values)), ", ")) >= columns {
				flush()
			}
			names, values = append(names, v.Node.Name), append(values, numbers(v.Values))
		}
	}
	flush()
	for _, v := range slices.DeleteFunc(slices.Clone(l.Data), func(v *model.Variable) bool { return !reads[v.Node] || v.Size == 0 }) {
		text := fmt.Sprintf("%s = np.array([%s], float)", v.Node.Name, numbers(v.Values))
		if v.Positions {
			text = fmt.Sprintf("%s = np.array([%s])", v.Node.Name, joined(v.Values, ", ", func(x float64) string { return formula.Exactly(x - 1) }))
		}
		if v.Size > mostFolded {
			out.plain(text)
		} else {
			out.line("%s", text)
		}
	}
}

// writeSettings writes the chain's. Python's own numbers raise an error where NumPy's give infinity.
func (l *loop) writeSettings(out *page, mayRaise bool) {
	c := l.chain
	place := func(values []float64) string {
		switch {
		case !l.lone(c):
			return "np.array([" + numbers(values) + "])"
		case mayRaise:
			return "np.float64(" + numbers(values) + ")"
		case !wholes(c)[0]:
			return pythonFloat(values[0])
		}
		return numbers(values)
	}
	out.line("steps, drop = %d, %d", c.Steps, c.Burn)
	if c.Walkers > 1 {
		out.line("starts = [%s]", joined(l.starts, ", ", place))
	} else {
		out.line("here = %s", place(l.starts[0]))
	}
	var nudges []float64
	for j := range c.Names() {
		sd, _ := c.Nudge(j)
		nudges = append(nudges, sd)
	}
	size, _ := c.StepSize()
	switch leapfrogs, _ := c.Leapfrogs(); {
	case l.slopes:
		out.plain(fmt.Sprintf("step_size, leapfrogs = %s, %d", formula.Exactly(size), leapfrogs))
	case !l.lone(c):
		out.line("nudge = [%s]", numbers(nudges))
	case nudges[0] > 0:
		out.line("nudge = %s", numbers(nudges))
	}
	if c.Walkers == 1 && c.RNG() == "mulberry32" {
		out.line("rng = Mulberry32(%d)", uint32(c.Seed()))
	} else if c.Walkers == 1 {
		out.line("rng = np.random.default_rng(%d)", c.Seed())
	}
}

func (l *loop) writeWalk(out *page) {
	c := l.chain
	if l.slopes {
		out.line("def slope(point):")
		out.indented(func() {
			out.comment("#", l.words.Say("listing_slope"))
			out.plain(slope + "\n")
		})
	}
	if slices.Contains(wholes(c), true) {
		out.plain("def hop():\n    down = rng.random() < 0.5\n    return -1 if down else 1\n")
	}
	steps := func() {
		out.line("for _ in range(steps):")
		out.indented(func() {
			if l.slopes {
				out.plain(fmt.Sprintf(leapfrog, l.normals()))
			} else {
				out.plain(fmt.Sprintf(metropolis, l.proposal()))
			}
			out.line("path.append(here)")
		})
	}
	if c.Walkers == 1 {
		out.line("path, moves = [], 0")
		steps()
		out.line("pile = np.array(path[drop:])")
		return
	}
	out.plain("pile, moves = [], 0\nfor walker, here in enumerate(starts):")
	out.indented(func() {
		out.line("key = [walker] if walker else []")
		out.line("seed = np.random.SeedSequence(%d, spawn_key=key)", c.Seed())
		if c.RNG() == "mulberry32" {
			out.plain(fmt.Sprintf("seed = seed.generate_state(1)[0]\nrng = Mulberry32(\n    int(seed) if walker else %d)", uint32(c.Seed())))
		} else {
			out.line("rng = np.random.default_rng(seed)")
		}
		out.line("path = []")
		steps()
		out.line("pile += path[drop:]")
	})
	out.line("pile = np.array(pile)")
}

func (l *loop) proposal() string {
	whole := slices.Contains(wholes(l.chain), true)
	switch {
	case whole && l.lone(l.chain):
		return "hop()"
	case whole:
		return "[rng.normal(0, sd)\n    if sd else hop() for sd in nudge]"
	case l.lone(l.chain) || l.chain.RNG() != "mulberry32":
		return "rng.normal(0, nudge)"
	}
	return "[rng.normal(0, sd)\n    for sd in nudge]"
}

func (l *loop) normals() string {
	if l.chain.RNG() == "mulberry32" {
		return "np.array([rng.normal(0, 1)\n    for _ in here])"
	}
	return "rng.normal(size=len(here))"
}

const metropolis = `there = here + %s
rise = (log_height(there)
    - log_height(here))
if np.isfinite(rise):
    if np.log(rng.random()) < rise:
        here = there
        moves += 1`

const leapfrog = `push = %s
energy = push @ push / 2
energy -= log_height(here)
there, half = here, step_size / 2
for _ in range(leapfrogs):
    push += half * slope(there)
    there = there + step_size * push
    push += half * slope(there)
    rise = (log_height(there)
        - push @ push / 2 + energy)
    if not -1000 < rise < np.inf:
        rise = -np.inf
        break
if np.log(rng.random()) < rise:
    here = there
    moves += 1`

const slope = `tiny = np.eye(len(point)) * 1e-30j
return 1e30 * np.imag([
    log_height(point + step)
    for step in tiny])`

const mulberry32 = `class Mulberry32:
    def __init__(self, seed):
        self.state = seed

    def random(self):
        self.state += 0x6D2B79F5
        t = self.state % 2**32
        t = (t ^ t >> 15) * (t | 1)
        t %= 2**32
        t ^= t + (t ^ t >> 7) * (t | 61)
        t %= 2**32
        return (t ^ t >> 14) / 2**32

    def normal(self, mean, sd):
        u = self.random()
        turn = 2 * np.pi * self.random()
        size = np.sqrt(-2 * np.log(u))
        z = size * np.cos(turn)
        return mean + sd * z`
