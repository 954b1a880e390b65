package results

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/content"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/query"
)

// Results is one page's numbers. Its expressions are evaluated by one goroutine.
type Results struct {
	// Key changes whenever the value of any expression on the page might.
	Key string

	ctx    context.Context
	shared *Shared
	page   *content.Page
	keys   map[string]string
	models map[string]func() (*model.Model, error)
	chains map[string]func() (*sampler.Chain, error)
	// unchanged are the results as typed, and changes what [Results.With] has done to their models since.
	unchanged *Results
	changes   []Change
	scope     *query.Scope
	variants  *variants
}

// Open returns the results of one of the build's pages.
func (s *Shared) Open(ctx context.Context, p *content.Page) *Results {
	r := &Results{
		ctx: ctx, shared: s, page: p, keys: s.keys(p), variants: new(variants),
		models: map[string]func() (*model.Model, error){}, chains: map[string]func() (*sampler.Chain, error){},
	}
	r.Key, r.unchanged = pageKey(p, r.keys), r
	for name, m := range p.Models {
		compile := lazy(s, r.keys[name], "model", func() (*model.Model, error) { return s.compile(m) })
		r.models[name] = func() (*model.Model, error) {
			if m.Err != nil {
				return nil, m.Err
			}
			compiled, err := compile()
			return compiled, m.Locate(err)
		}
	}
	for name, c := range p.Chains {
		r.chains[name] = placed(c, lazy(s, r.keys[name], "chain", func() (*sampler.Chain, error) { return r.run(c) }))
	}
	return r
}

// placed gives the faults of running a chain their places.
func placed(c *content.Chain, run func() (*sampler.Chain, error)) func() (*sampler.Chain, error) {
	return func() (*sampler.Chain, error) {
		if c.Err != nil {
			return nil, c.Err
		}
		chain, err := run()
		return chain, inChain(c, err)
	}
}

func (r *Results) run(c *content.Chain) (*sampler.Chain, error) {
	m, err := r.models[c.Model]()
	if err != nil {
		return nil, err
	}
	if c.Data != nil {
		if m, err = r.onOwnData(c); err != nil {
			return nil, restate(err, "data")
		}
	}
	if c.Prior {
		if m, err = m.Prior(); err != nil {
			return nil, restate(err, "prior")
		}
	}
	return r.shared.run(r.ctx, c.Name.Value, chainKey(r.keys[c.Model], c), m, c.Settings)
}

// restate moves the faults that a chain's setting has caused in its model to that setting.
func restate(err error, setting string) error {
	all := fault.Split(err)
	for i, e := range all {
		if f, ok := errors.AsType[*fault.Fault](e); ok && f.Key == nil {
			all[i] = fault.In([]string{setting}, "%s", f.What).Try("%s", f.Remedy)
		}
	}
	return errors.Join(all...)
}

// inChain places faults at the setting they name, and says whose it is: it may be inherited.
func inChain(c *content.Chain, err error) error {
	return fault.Replace(err, func(f *fault.Fault) error {
		return c.Where(f.Key).Errorf("chain %s: %s", c.Name.Value, f.What).Try("%s", f.Remedy)
	})
}

// Verify checks all that the page declares, used or not: each model compiles,
// each chain runs and mixes, each let has a value.
func (r *Results) Verify() error {
	if r.page.Err != nil {
		return r.page.Err
	}
	names := slices.Sorted(maps.Keys(r.chains))
	errs := seq.Parallel(len(names), func(i int) error { return r.Mixed(names[i]) })
	for name := range r.models {
		errs = append(errs, r.verifyShow(name))
	}
	for _, name := range slices.Sorted(maps.Keys(r.page.Lets)) {
		errs = append(errs, r.test(diag.Text{Pos: r.page.Lets[name].Pos, Value: name}, r.Scope().Verify))
	}
	return errors.Join(errs...)
}

// Mixed runs a chain and, unless it is rough, checks that it has mixed.
func (r *Results) Mixed(name string) error {
	chain, err := r.chains[name]()
	c := r.page.Chains[name]
	if err != nil || c.Settings.Rough {
		return err
	}
	return inChain(c, chain.Mixing())
}

// Chain returns the chain that an author named.
func (r *Results) Chain(name diag.Text) (*sampler.Chain, error) {
	return lookUp(r, "chain", r.chains, name)
}

// Model returns the model that an author named.
func (r *Results) Model(name diag.Text) (*model.Model, error) {
	return lookUp(r, "model", r.models, name)
}

func lookUp[T any](r *Results, kind string, known map[string]func() (*T, error), name diag.Text) (*T, error) {
	if r.page.Err != nil {
		return nil, r.page.Err
	}
	if known[name.Value] == nil {
		return nil, name.Errorf("unknown %s %q", kind, name.Value).Try("%s", fault.Suggest(name.Value, slices.Collect(maps.Keys(known))))
	}
	return known[name.Value]()
}

// Scope returns the names that the page's expressions can use.
func (r *Results) Scope() *query.Scope {
	if r.scope != nil {
		return r.scope
	}
	r.scope = &query.Scope{Models: map[string]*model.Model{}, Chains: maps.Clone(r.chains), ModelOf: map[string]string{}, Lets: map[string]string{}}
	for name, c := range r.page.Chains {
		r.scope.ModelOf[name] = c.Model
	}
	for name, compile := range r.models {
		if m, err := compile(); err == nil {
			r.scope.Models[name] = m
		} else { // using it reports its own mistake, not an unknown name
			r.scope.Chains[name] = func() (*sampler.Chain, error) { return nil, err }
		}
	}
	for name, let := range r.page.Lets {
		r.scope.Lets[name] = let.Value
	}
	return r.scope
}

// Eval evaluates an expression.
func (r *Results) Eval(expr diag.Text) (query.Value, error) { return Ask(r, expr, r.Scope().Eval) }

// Firm is Eval, but refuses what no rounding can make safe to print.
func (r *Results) Firm(expr diag.Text) (query.Value, error) {
	v, err := r.Eval(expr)
	if err == nil && v.Doubtful() {
		err = r.Settled(expr)
	}
	return v, err
}

// Path evaluates an expression over every step, burn-in included.
func (r *Results) Path(expr diag.Text) (query.Value, error) { return Ask(r, expr, r.Scope().Path) }

// Members evaluates an expression for each member of a group, or each row, on at
// most so many draws, or with 0 on as many as memory allows.
func (r *Results) Members(expr diag.Text, draws int) ([]query.Value, error) {
	return Ask(r, expr, func(src string) ([]query.Value, error) { return r.Scope().Members(src, draws) })
}

// Settled returns a mistake if a claim or a choice is too close to call.
func (r *Results) Settled(expr diag.Text) error { return r.test(expr, r.Scope().Settled) }

func (r *Results) test(expr diag.Text, method func(string) error) error {
	_, err := Ask(r, expr, func(src string) (bool, error) { return true, method(src) })
	return err
}

// Ask puts an expression to a method of the scope, and places the faults.
func Ask[T any](r *Results, expr diag.Text, method func(string) (T, error)) (answer T, err error) {
	if r.page.Err != nil {
		return answer, r.page.Err
	}
	answer, err = method(expr.Value)
	err = fault.Replace(err, func(let *query.LetError) error { return r.page.Lets[let.Name].Locate(let.Err) })
	return answer, expr.Locate(err)
}
