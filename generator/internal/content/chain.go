package content

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/yamltree"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/model"
)

// A Chain is a chain as declared, with what it inherits, not yet run.
type Chain struct {
	Name     diag.Text
	Model    string
	Settings sampler.Settings
	// Data stands in for some of the model's, and Prior leaves its observations out.
	Data  model.Data
	Prior bool
	// Err is set when part of the declaration could not be read.
	Err error

	keys  map[string]yamltree.Node
	state int
}

// The states of a chain while `like` is followed.
const (
	declared = iota
	completing
	completed
)

// Where returns the place of the setting that key leads to, such as ["nudge", "p"],
// or of as much of it as was written.
func (c *Chain) Where(key []string) diag.Pos {
	if len(key) == 0 || c.keys[key[0]].File == nil {
		return c.Name.Pos
	}
	setting := c.keys[key[0]]
	for _, item := range setting.Items {
		if len(key) > 1 && item.Key.Value == key[1] {
			return item.Key.Pos
		}
	}
	return setting.Key.Pos
}

// settings returns the function that reads each key into c.
func (d *declarer) settings(c *Chain) map[string]func(yamltree.Node) {
	s := &c.Settings
	count := func(into *int, least uint64) func(yamltree.Node) {
		return func(n yamltree.Node) { *into = int(min(d.Whole(n, least), math.MaxInt)) }
	}
	perUnknown := func(into *map[string]float64) func(yamltree.Node) {
		return func(n yamltree.Node) {
			if n.Kind == yamltree.Scalar || n.Kind == yamltree.List {
				d.Fail(n.Errorf("%s needs the name of each unknown", n.Key.Value).Try("write it like %s: {p: 0.5}", n.Key.Value))
				return
			}
			for _, item := range n.Items {
				if *into == nil {
					*into = map[string]float64{}
				}
				if item.Kind == yamltree.Empty {
					d.Fail(item.Errorf("%q has no value", item.Key.Value).Try("write name: value, with a space after the colon and no comma inside the number"))
					continue
				}
				if item.Kind == yamltree.List && into == &s.Start {
					d.starts(s, item)
					continue
				}
				(*into)[item.Key.Value] = d.Number(item)
			}
		}
	}
	return map[string]func(yamltree.Node){
		"model":   func(n yamltree.Node) { c.Model = d.Text(n).Value },
		"seed":    func(n yamltree.Node) { s.Seed = d.Whole(n, 0) },
		"steps":   count(&s.Steps, 1),
		"burn":    count(&s.Burn, 0),
		"walkers": count(&s.Walkers, 1),
		"start":   perUnknown(&s.Start),
		"nudge":   perUnknown(&s.Nudge),
		"fix":     perUnknown(&s.Fix),
		"rng":     func(n yamltree.Node) { s.RNG = strings.ToLower(d.Text(n).Value) },
		"method":  func(n yamltree.Node) { s.Method = strings.ToLower(d.Text(n).Value) },
		"rough":   func(n yamltree.Node) { s.Rough = d.Bool(n) },
		"prior":   func(n yamltree.Node) { c.Prior = d.Bool(n) },
		"data": func(n yamltree.Node) {
			for _, entry := range d.Entries(n) {
				c.Data = append(c.Data, d.column(entry))
			}
		},
		"leapfrogs": count(&s.Leapfrogs, 1),
		"step_size": func(n yamltree.Node) {
			if err := d.Checked(func() { s.StepSize = d.Number(n) }); err == nil && s.StepSize == 0 {
				d.Fail(n.Errorf("step_size is 0").Try("give a size above 0"))
			}
		},
		"like": func(yamltree.Node) {},
	}
}

// starts reads an unknown's start for each walker.
func (d *declarer) starts(s *sampler.Settings, list yamltree.Node) {
	d.checkCommas(list)
	if s.Starts == nil {
		s.Starts = map[string][]float64{}
	}
	values := make([]float64, len(list.Items))
	for i, item := range list.Items {
		item.Key = list.Key
		values[i] = d.Number(item)
	}
	s.Starts[list.Key.Value] = values
}

// chain notes a chain's keys. Their values are read by complete, with the inherited ones.
func (d *declarer) chain(n yamltree.Node) *Chain {
	c := &Chain{Name: n.Key, Settings: sampler.Settings{Burn: -1}, keys: map[string]yamltree.Node{}}
	fields := d.settings(c)
	for key := range fields {
		fields[key] = func(n yamltree.Node) { c.keys[key] = n }
	}
	c.Err = d.Checked(func() { d.Fields(n, fields) })
	return c
}

func (d *declarer) complete(c *Chain) {
	if c.state != declared || c.Err != nil {
		return
	}
	c.state = completing
	c.Err = d.Checked(func() {
		if !d.inherit(c) {
			return
		}
		read := d.settings(c)
		for key, n := range c.keys {
			read[key](n)
		}
		if _, ok := c.keys["seed"]; !ok {
			d.Fail(c.Name.Errorf("chain %s has no seed", c.Name.Value).Try("add any whole number, such as seed: 1"))
		}
		if n, ok := c.keys["model"]; !ok {
			d.Fail(c.Name.Errorf("chain %s has no model", c.Name.Value).Try("add model: with the name of one of the page's models"))
		} else if d.into.Models[c.Model] == nil {
			d.Fail(n.Errorf("unknown model %q", c.Model).Try("%s", d.Suggest(c.Model, maps.Keys(d.into.Models))))
		}
	})
	c.state = completed
}

// methodOfKey says which method each key for hand-set moves belongs to.
var methodOfKey = map[string]string{"nudge": "metropolis", "step_size": "hmc", "leapfrogs": "hmc"}

// dropOtherMoves keeps a chain that has a method of its own from inheriting the keys of another.
func dropOtherMoves(inherited, own map[string]yamltree.Node) {
	method := strings.ToLower(own["method"].Value)
	for _, key := range slices.Sorted(maps.Keys(own)) {
		method = cmp.Or(method, methodOfKey[key])
	}
	if method == "" {
		return
	}
	delete(inherited, "method")
	maps.DeleteFunc(inherited, func(key string, _ yamltree.Node) bool { return cmp.Or(methodOfKey[key], method) != method })
}

// inherit gives c the keys it lacks from the chain it is like.
func (d *declarer) inherit(c *Chain) bool {
	n, ok := c.keys["like"]
	if !ok {
		return true
	}
	like := d.Text(n)
	parent := d.into.Chains[like.Value]
	switch {
	case parent == nil:
		d.Fail(like.Errorf("unknown chain %q", like.Value).Try("%s", d.Suggest(like.Value, maps.Keys(d.into.Chains))))
		return false
	case parent.state == completing:
		d.Fail(like.Errorf("chain %s is, in the end, like itself", c.Name.Value).Try("give one of these chains its own keys"))
		return false
	}
	if d.complete(parent); parent.Err != nil {
		d.Fail(parent.Err)
		return false
	}
	own := c.keys
	c.keys = maps.Clone(parent.keys)
	dropOtherMoves(c.keys, own)
	maps.Copy(c.keys, own)
	if data := own["data"]; len(data.Items) > 0 && own["model"].File == nil {
		data.Items = slices.Concat(slices.DeleteFunc(slices.Clone(parent.keys["data"].Items), func(old yamltree.Node) bool {
			return slices.ContainsFunc(data.Items, func(n yamltree.Node) bool { return n.Key.Value == old.Key.Value })
		}), data.Items)
		c.keys["data"] = data
	}
	return true
}
