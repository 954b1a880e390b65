package results

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/query"
)

// Show returns the label and the format that a model's show gives a quantity.
// The label is the quantity's name if show has none. A group's entry serves its members.
func (r *Results) Show(of query.Origin) (string, numfmt.Format) {
	m := r.page.Models[of.Model]
	if m == nil || of.Name == "" {
		return "", numfmt.Format{}
	}
	group, position, isMember := strings.Cut(of.Name, "[")
	// A group's label, or else its name, says which member is meant in the data's own words.
	named := func(label string) string {
		if isMember {
			return cmp.Or(label, group) + " [" + cmp.Or(of.Member, strings.TrimSuffix(position, "]")) + "]"
		}
		return cmp.Or(label, group)
	}
	for _, same := range []func(name string) bool{
		func(name string) bool { return name == of.Name },
		func(name string) bool { return name == group },
		func(name string) bool { return r.sameColumn(of, name) },
	} {
		for _, show := range m.Show {
			if !same(show.Name.Value) {
				continue
			}
			if show.Name.Value == of.Name && show.Label != "" {
				return show.Label, show.Format
			}
			return named(show.Label), show.Format
		}
	}
	return named(""), numfmt.Format{}
}

// sameColumn reports whether two spellings lead to one column of the data.
func (r *Results) sameColumn(of query.Origin, name string) bool {
	m, err := r.models[of.Model]()
	if err != nil || model.Key(name) != model.Key(of.Name) || slices.Contains(m.Declared(), name) || slices.Contains(m.Declared(), of.Name) {
		return false
	}
	_, found := m.Data().Find(name)
	return found
}

// verifyShow checks that a model compiles, and has every name in its show.
func (r *Results) verifyShow(name string) error {
	m, err := r.models[name]()
	if err != nil {
		return err
	}
	var errs []error
	for _, show := range r.page.Models[name].Show {
		group, _, _ := strings.Cut(show.Name.Value, "[")
		if _, isData := m.Data().Find(group); isData || slices.Contains(m.Declared(), group) {
			continue
		}
		known := slices.Concat(m.Declared(), m.Data().Names())
		errs = append(errs, show.Name.Errorf("model %s has no %q to show", name, group).Try("%s", fault.Suggest(group, known)))
	}
	return errors.Join(errs...)
}
