package query

import (
	"cmp"

	"github.com/wander/wander/sampler/formula"
)

const (
	// mostCells bounds the rows times draws of a derived quantity that are held at once.
	mostCells = 16_000_000
	// fewestThinned is how few draws may be left to keep within it.
	fewestThinned = 400
)

// thinned reads an argument again from fewer draws, if its members would not all fit in memory.
func (s *Scope) thinned(n *formula.Node, v Value, as Reading) (Value, error) {
	if !isGroup(v) || v.group.rows*v.group.draws <= mostCells || as == EveryStep || mostCells/v.group.rows < fewestThinned {
		return v, nil
	}
	return s.finite(n, Reading(mostCells/v.group.rows))
}

// Members returns the draws of each member of a group, or of each row of a derived
// quantity. Any other value is its own only member. If most is not 0, they are at
// most so many evenly spaced draws; they are thinned too where memory needs it.
func (s *Scope) Members(src string, most int) ([]Value, error) {
	return ask(s, src, func(n *formula.Node) ([]Value, error) {
		v, err := s.finite(n, Reading(most))
		if err == nil {
			v, err = s.thinned(n, v, Reading(most))
		}
		if err != nil || !isGroup(v) {
			return []Value{v}, err
		}
		members := make([]Value, v.group.size)
		for i := range members {
			if members[i], err = v.pick(i, true); err != nil || members[i].nonFinite != nil {
				return nil, cmp.Or(err, members[i].nonFinite)
			}
		}
		return members, nil
	})
}
