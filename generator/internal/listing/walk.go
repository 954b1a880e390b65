package listing

import (
	"fmt"
	"slices"
)

func (l *loop) writeWalk(out *codeWriter) {
	c := l.chain
	if l.slopes {
		out.line("def slope(point):")
		out.indented(func() {
			out.comment(l.words.Say("listing_slope"))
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
