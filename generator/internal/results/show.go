package results

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/content"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/query"
)

// Show returns the label and the format that a model's show gives a quantity.
// The label is the quantity's name if show has none. A group's entry serves its members.
func (r *Results) Show(of query.Origin) (string, numfmt.Format) {
	q := r.Quantity(query.Value{Of: of})
	return q.Label, q.Format
}

// Quantity returns a value with the label and the format that [Results.Show] describes.
func (r *Results) Quantity(v query.Value) Quantity {
	q := Quantity{Value: v}
	if q.Label, q.Format = r.shown(v.Of); !q.Format.Fixed {
		q.Format.Ungrouped = r.years(q)
	}
	return q
}

var (
	yearWord = regexp.MustCompile(`(?i)(^|\PL)(years?|yr|jahre?|années?|annee|años?|anno|ano)(\PL|$)`)
	perYear  = regexp.MustCompile(`(?i)(/|(^|\PL)(per|pro|par|por|a)\PL)(year|yr|jahr|année|annee|año|anno|ano)`)
)

// years reports whether a quantity is years, which take no comma. Failing a name that says so, it
// is judged as the columns among whose values it lies: its own, or those that it is fitted to.
func (r *Results) years(q Quantity) bool {
	if len(q.Numbers) == 0 || q.Counted {
		return false
	}
	middle, among := q.Numbers[0], false
	if q.Weights != nil {
		middle = q.Mean()
	}
	if name := q.Of.Name + " " + q.Label; yearWord.MatchString(name) {
		return areYears(name, q.Numbers)
	}
	if compile := r.models[q.Of.Model]; compile != nil {
		for _, column := range dataOf(compile) {
			if column.Name == q.Of.Name && !q.Of.Altered && len(column.Values) > 0 {
				return areYears(column.Name, column.Values)
			} else if middle >= 1000 && len(column.Values) > 1 && slices.Min(column.Values) <= middle && middle <= slices.Max(column.Values) {
				if among = true; areYears(column.Name, column.Values) {
					return true
				}
			}
		}
	}
	if q.Weights != nil {
		return !among && areYears("", []float64{middle})
	}
	return !among && areYears("", q.Numbers)
}

func dataOf(compile func() (*model.Model, error)) model.Data {
	if m, err := compile(); err == nil {
		return m.Data()
	}
	return nil
}

// areYears reports whether numbers are called years, or nearly all lie where years mostly do.
func areYears(name string, numbers []float64) bool {
	const earliest, latest = 1700, 2100
	if yearWord.MatchString(name) {
		return !perYear.MatchString(name) && slices.Max(numbers) < 10_000
	}
	others := 0
	for _, x := range numbers {
		if x < earliest || x > latest {
			others++
		}
	}
	return others <= len(numbers)/20
}

func (r *Results) shown(of query.Origin) (string, numfmt.Format) {
	if r.page.Models[of.Model] == nil || of.Name == "" {
		return "", numfmt.Format{}
	}
	group, position, isMember := strings.Cut(of.Name, "[")
	// A group's label, or else its name, says which member is meant in the data's own words.
	named := func(label string) string {
		if label != "" && isMember { // words stand apart from a bracket, and a name does not
			label += " "
		}
		if isMember {
			return cmp.Or(label, group) + "[" + cmp.Or(of.Member, strings.TrimSuffix(position, "]")) + "]"
		}
		return cmp.Or(label, group)
	}
	show := r.Entry(of)
	if show.Name.Value == of.Name && show.Label != "" {
		return show.Label, show.Format
	}
	return named(cmp.Or(show.Label, r.header(of))), show.Format
}

// header returns the header of a column that a model names in another spelling, as floor_area does "Floor area (m²)".
func (r *Results) header(of query.Origin) string {
	column, found := dataOf(r.models[of.Model]).Find(of.Name)
	// In a label, two dollar signs would be maths.
	if found && column.Name != of.Name && r.sameColumn(of, column.Name) && !strings.Contains(of.Name, "[") && strings.Count(column.Name, "$") < 2 {
		return column.Name
	}
	return ""
}

// Entry returns what a model's show says of a quantity, or else of its group or its column.
func (r *Results) Entry(of query.Origin) content.Show {
	m := r.page.Models[of.Model]
	if m == nil || of.Name == "" {
		return content.Show{}
	}
	group := model.GroupOf(of.Name)
	for _, same := range []func(content.Show) bool{
		func(s content.Show) bool { return s.Name.Value == of.Name },
		func(s content.Show) bool { return s.Name.Value == group },
		func(s content.Show) bool { return r.sameColumn(of, s.Name.Value) },
	} {
		if i := slices.IndexFunc(m.Show, same); i >= 0 {
			return m.Show[i]
		}
	}
	return content.Show{}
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
		group := model.GroupOf(show.Name.Value)
		if _, isData := m.Data().Find(group); isData || slices.Contains(m.Declared(), group) {
			continue
		}
		known := slices.Concat(m.Declared(), m.Data().Names())
		errs = append(errs, show.Name.Errorf("model %s has no %q to show", name, group).Try("%s", fault.Suggest(group, known)))
	}
	return errors.Join(errs...)
}
