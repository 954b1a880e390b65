package model

import (
	"errors"
	"slices"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/dist"
	"github.com/wander/wander/sampler/formula"
)

// These are models that would run, but not as their author meant.

// findMisspelt refuses an unknown that looks meant as an observation, since the
// model would otherwise run and quietly ignore its data.
func (m *Model) findMisspelt() error {
	unused := m.unused().Names()
	if len(unused) == 0 {
		return nil
	}
	rights := seq.Map(m.statements, func(s *statement) *formula.Node { return s.right })
	needed := names(rights...)
	blind := !slices.ContainsFunc(m.statements, (*statement).observes)
	var faults []error
	for _, s := range m.statements {
		if !s.isUnknown() || s.group != nil {
			continue
		}
		_, isNeeded := needed[s.name]
		near := fault.Nearest(s.name, unused) != "" && len(s.name) > 3
		depends := false
		for name := range names(s.right) {
			depends = depends || m.declared[name] != nil
		}
		if near && !isNeeded || blind && depends && (near || !isNeeded) {
			faults = append(faults, fault.At(s.left.At, "%s is not in the data, and some of the data is unused", s.name).
				Try("%s (if %s is an unknown, remove the unused data)", fault.Suggest(s.name, unused), s.name))
		}
	}
	return errors.Join(faults...)
}

// findMiscased refuses a line that is an observation only because a column has its name in
// other capitals, if the model has another, and the name is short or that other is spelt exactly.
func (m *Model) findMiscased() error {
	for _, s := range m.statements {
		c, found := m.columns[s.left.Name]
		if !found || s.left.Kind != formula.Name || c.Name == s.left.Name || !strings.EqualFold(c.Name, s.left.Name) {
			continue
		}
		if slices.ContainsFunc(m.statements, func(other *statement) bool {
			return other != s && other.observes() && (len(c.Name) <= 2 || other.left.Kind == formula.Name && m.columns[other.left.Name].Name == other.left.Name)
		}) {
			return fault.At(s.left.At, "%s could be an unknown, or the column %s", s.left, c.Name).Try("write %s to observe the column, or give the unknown another name", c.Name)
		}
	}
	return nil
}

// findPrecisions refuses a precision in the place of an sd, as is left when dnorm is merely renamed.
func (m *Model) findPrecisions() error {
	var faults []error
	for _, s := range m.statements {
		if s.law == nil || s.law.Named == nil {
			continue
		}
		for i, n := range s.law.Args {
			word, _, _ := strings.Cut(strings.ToLower(n.Name), "_")
			isScale := slices.Contains([]string{"sd", "sigma", "scale"}, s.family.Params[i])
			if isScale && n.Kind == formula.Name && m.declared[n.Name] != nil && m.declared[n.Name].isUnknown() && (word == "prec" || word == "precision") {
				faults = append(faults, fault.At(n.At, "%s takes a spread here, where BUGS and JAGS take a precision", s.law.Named.Usage()).
					Try("write 1 / sqrt(%s); or, if %[1]s is the spread itself, rename it", n.Name))
			}
		}
	}
	return errors.Join(faults...)
}

// findLoneMembers refuses a hierarchy whose one child is a single number that
// every row shares. The author has surely left out an index.
func (m *Model) findLoneMembers() error {
	children := map[*statement][]*statement{}
	for _, s := range m.statements {
		if s.family != nil {
			for _, parent := range m.reads(s.right) {
				children[parent] = append(children[parent], s)
			}
		}
	}
	single := func(s *statement) bool { return s != nil && s.isUnknown() && s.group == nil && !s.family.Whole }
	var faults []error
	for _, s := range m.statements {
		if !single(s) || s.family.Name == "uniform" { // which puts unknowns in order
			continue
		}
		var own []string // the parents that have no other child
		for _, parent := range m.reads(s.right) {
			if single(parent) && len(children[parent]) == 1 {
				own = append(own, parent.name)
			}
		}
		for _, child := range children[s] {
			rows := m.rowsOf(child.left)
			if !child.observes() || rows < 2 || m.rowsAreAlike(s, child) {
				continue
			}
			if own == nil && len(children[s]) == 1 {
				if scale := m.scaleOf(s, child); single(scale) && len(children[scale]) == 1 {
					own = []string{scale.name}
				}
			}
			if len(own) > 1 || len(own) == 1 && m.shifts(s, child) {
				faults = append(faults, fault.At(s.left.At, "%s is one number for all %d rows of %s, so %s would describe a population of one", s.name, rows, child.left, strings.Join(own, " and ")).
					Try("make it a group: write %s[row] wherever %[1]s stands, or %[1]s[column] with the column that names the groups. If the rows do share one, write %[1]s[all]", s.name))
				break
			}
		}
	}
	return errors.Join(faults...)
}

// rowsAreAlike reports whether no index could be meant for an unknown in an observation: no
// spare column could name its groups, and one row alone would say next to nothing of a member.
func (m *Model) rowsAreAlike(s, in *statement) bool {
	rows := m.rowsOf(in.left)
	if slices.ContainsFunc(m.unused(), func(c Column) bool { return len(c.Values) == rows && len(seq.Distinct(c.Values)) < rows }) {
		return false
	}
	spread := dist.ByName(in.family.Params, in.right.Args)[in.family.Spread]
	return in.family.Name == "bernoulli" || spread != nil && slices.ContainsFunc(m.reads(spread), func(u *statement) bool { return u != s })
}

// unused returns the columns that the model does not name.
func (m *Model) unused() Data {
	used := map[string]bool{}
	for _, c := range m.columns {
		used[c.Name] = true
	}
	return slices.DeleteFunc(slices.Clone(m.data), func(c Column) bool { return used[c.Name] })
}

// scaleOf recognises scale * z, with a standard normal z, in a statement. It returns the scale, or nil.
func (m *Model) scaleOf(z, in *statement) (scale *statement) {
	if z.right.String() != "normal(0, 1)" {
		return nil
	}
	uses := map[string]int{}
	m.walk(in.right, func(n *formula.Node) bool {
		uses[n.Name]++
		for i, arg := range n.Args {
			if n.Is("*") && m.named(arg) == z && m.named(n.Args[1-i]) != nil {
				scale = m.named(n.Args[1-i])
			}
		}
		return true
	})
	if scale == nil || !scale.isUnknown() || scale.family.Low != "0" || scale.family.High == "1" || uses[scale.name] > 1 {
		return nil
	}
	return scale
}

// shifts reports whether an unknown sets the level of an observation. A slope or
// a spread often has a prior with an unknown of its own, and is rightly one number.
func (m *Model) shifts(s, in *statement) (found bool) {
	isRate := s.family.Low == "0" && len(m.reads(in.right)) == 1 // as in poisson(rate * exposure)
	for i, arg := range in.right.Args {
		if in.family.Centre != "" && in.family.Params[i] != in.family.Centre {
			continue
		}
		m.walk(arg, func(n *formula.Node) bool {
			found = found || m.named(n) == s
			return !n.Is("*") || isRate || m.rowsOf(n) < 2
		})
	}
	return found
}
