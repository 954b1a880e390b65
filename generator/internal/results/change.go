package results

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/cache"
	"github.com/wander/wander/generator/internal/content"
	"github.com/wander/wander/generator/internal/once"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/model"
)

// A Change gives another value to one thing that a page declares.
type Change struct {
	// Owner is a model or a chain. Key is "data", a model's "rows", or a chain's setting.
	Owner, Key string
	// Name is the datum, or the unknown that the setting is of. Element is one of a list, from 1.
	Name    string
	Element int
	X       float64
	Text    string // a method
	// position is that of the element in the list as typed, before where has taken rows from it.
	position int
}

// changedModel applies changes all at once: 9 heads in 10 flips must not fail on the way, at 9 in 8.
func changedModel(m *model.Model, changes []Change) (*model.Model, error) {
	var data model.Data
	rows := 0
	for _, c := range changes {
		if c.Key == "rows" {
			rows = int(c.X)
		} else {
			data = c.set(data, m.Given())
		}
	}
	m, err := m.With(data)
	if err != nil || rows == 0 {
		return m, err
	}
	return m.WithRows(rows)
}

// onOwnData returns the model of a chain that has data of its own. That data stands in for
// the model's as typed, so where and a change of rows choose among it too.
func (r *Results) onOwnData(c *content.Chain) (*model.Model, error) {
	m, err := r.unchanged.models[c.Model]()
	if err == nil {
		m, err = m.With(c.Data)
	}
	if err != nil {
		return nil, err
	}
	var changes []Change
	for _, change := range r.changes {
		column, _ := m.Given().Find(change.Name)
		if _, overridden := c.Data.Find(change.Name); change.Owner != c.Model || overridden {
			continue
		} else if change.position > len(column.Values) {
			return nil, fault.New("with this data, %s has no element %d", change.Name, change.Element).Try("change an earlier one")
		} else if change.Key == "rows" {
			change.X = min(change.X, float64(m.Rows()))
		}
		changes = append(changes, change)
	}
	if changes == nil {
		return m, nil
	}
	return changedModel(m, changes)
}

// set returns data with the change made in it. A list that is not there yet is copied from old.
func (c Change) set(data, old model.Data) model.Data {
	column := model.Column{Name: c.Name, Values: []float64{c.X}, Scalar: true}
	if c.Element > 0 {
		column, _ = slices.Concat(data, old).Find(c.Name) // Own has found it
		column.Values, column.Typed = slices.Clone(column.Values), nil
		column.Values[c.position-1] = c.X
	}
	return append(slices.DeleteFunc(slices.Clone(data), func(d model.Column) bool { return d.Name == column.Name }), column)
}

func (c Change) apply(chain *content.Chain) {
	s := &chain.Settings
	with := func(old map[string]float64) map[string]float64 {
		values := map[string]float64{}
		maps.Copy(values, old)
		values[c.Name] = c.X
		return values
	}
	switch c.Key {
	case "data":
		chain.Data = c.set(chain.Data, nil)
	case "seed":
		s.Seed = uint64(c.X)
	case "steps":
		s.Steps = int(c.X)
	case "burn":
		s.Burn = int(c.X)
	case "method":
		s.Method = c.Text
	case "step_size":
		s.StepSize = c.X
	case "leapfrogs":
		s.Leapfrogs = int(c.X)
	case "nudge":
		s.Nudge = with(s.Nudge)
	case "start":
		s.Start = with(s.Start)
	case "fix":
		s.Fix = with(s.Fix)
	}
}

// With returns the results of the page as it would be with some values changed.
// They share with r the chains that stay the same, and can be used beside it.
func (r *Results) With(changes ...Change) *Results {
	v, page := *r, *r.page
	page.Chains = maps.Clone(page.Chains)
	v.page, v.scope, v.keys, v.models, v.chains = &page, nil, maps.Clone(r.keys), maps.Clone(r.models), maps.Clone(r.chains)
	v.changes = slices.Concat(r.changes, changes)
	own := map[string][]Change{}
	for _, c := range changes {
		own[c.Owner] = append(own[c.Owner], c)
	}
	for name, compile := range r.models {
		if own[name] == nil {
			continue
		}
		v.keys[name] = cache.Key(r.keys[name], fmt.Sprintf("%#v", own[name]))
		v.models[name] = sync.OnceValues(func() (*model.Model, error) {
			m, err := compile()
			if err == nil {
				m, err = changedModel(m, own[name])
			}
			return m, page.Models[name].Locate(err)
		})
	}
	for name, old := range r.page.Chains {
		c := *old
		for _, change := range own[name] {
			change.apply(&c)
		}
		key := chainKey(v.keys[c.Model], &c)
		if key == r.keys[name] || page.Models[c.Model] == nil {
			continue
		}
		run := func() (*sampler.Chain, error) { return v.run(&c) }
		if len(own[name])+len(own[c.Model]) < len(changes) { // other combinations will need it too
			run = r.variants.keep(key, run)
		}
		page.Chains[name], v.keys[name], v.chains[name] = &c, key, placed(&c, sync.OnceValues(run))
	}
	v.Key = pageKey(&page, v.keys)
	return &v
}

// variants holds changed chains that are asked for more than once, while there is room.
type variants struct {
	chains once.Map
	values atomic.Int64
	kept   sync.Map
}

func (v *variants) keep(key string, run func() (*sampler.Chain, error)) func() (*sampler.Chain, error) {
	const room = 16_000_000
	return func() (*sampler.Chain, error) {
		if _, kept := v.kept.Load(key); !kept && v.values.Load() > room {
			return run()
		}
		v.kept.Store(key, true)
		return once.Do(&v.chains, key, func() (*sampler.Chain, error) {
			c, err := run()
			if err == nil {
				v.values.Add(int64(c.Steps * c.Walkers * len(c.Names())))
			}
			return c, err
		})
	}
}

// Possible returns the mistakes of the page's models.
func (r *Results) Possible() error {
	var errs []error
	for _, compile := range r.models {
		_, err := compile()
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

// Watched returns the same results, and a function that tells of the chains they
// have used since: why any could not run, and why any has not mixed.
func (r *Results) Watched() (*Results, func() (failed, unmixed error)) {
	w, used := *r, map[string]bool{}
	w.scope, w.chains = nil, map[string]func() (*sampler.Chain, error){}
	for name, run := range r.chains {
		w.chains[name] = func() (*sampler.Chain, error) {
			used[name] = true
			return run()
		}
	}
	return &w, func() (failed, unmixed error) {
		for _, name := range slices.Sorted(maps.Keys(used)) {
			if _, err := r.chains[name](); err != nil {
				failed = errors.Join(failed, err)
			} else {
				unmixed = errors.Join(unmixed, r.Mixed(name))
			}
		}
		return failed, unmixed
	}
}

// Report tells whoever waits for the build how far a long job on the page has come.
func (r *Results) Report(job string, done, total int) {
	if r.shared.progress != nil {
		r.shared.progress(job, done, total)
	}
}
