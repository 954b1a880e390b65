// Package results makes a page's numbers: it compiles the page's models, runs
// its chains and evaluates expressions over them, and places every fault in the
// file it came from. Nothing is compiled or run until something needs it.
package results

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/wander/wander/generator/internal/cache"
	"github.com/wander/wander/generator/internal/content"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/once"
	"github.com/wander/wander/generator/internal/table"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/model"
)

// worthKeeping is the running time past which a chain's draws go into the cache.
// A quicker chain is run again sooner than its draws are read.
const worthKeeping = 100 * time.Millisecond

// mostKept is how many of a chain's values the cache has room for. Encoding more
// would only double the memory that they take.
const mostKept = 25_000_000

// Shared is what the pages of one build share, so that a data file, a model or a
// chain that several of them include is read, compiled or run once.
type Shared struct {
	store    *cache.Store
	progress func(chain string, done, total int)
	files    map[*diag.File]csvFile
	// pages counts who declares each model and chain. What only one page declares
	// is not held here, and so is freed with that page.
	pages    map[string]int
	computed once.Map
}

// A csvFile is read on first use.
type csvFile struct {
	key  string
	read func() (model.Data, error)
}

// NewShared prepares for a build of these pages. progress may be nil.
func NewShared(store *cache.Store, pages []*content.Page, progress func(chain string, done, total int)) *Shared {
	s := &Shared{store: store, progress: progress, files: map[*diag.File]csvFile{}, pages: map[string]int{}}
	for _, p := range pages {
		for _, m := range p.Models {
			if _, seen := s.files[m.CSV]; m.CSV != nil && !seen {
				s.files[m.CSV] = csvFile{cache.Key(m.CSV.Text), sync.OnceValues(func() (model.Data, error) { return table.Read(m.CSV) })}
			}
		}
		for _, key := range s.keys(p) {
			s.pages[key]++
		}
	}
	return s
}

// keys returns, by name, a hash of all that decides each model and chain of a page.
func (s *Shared) keys(p *content.Page) map[string]string {
	keys := map[string]string{}
	for name, m := range p.Models {
		keys[name] = cache.Key("model", name, m.Code.Value, m.Where.Value, s.files[m.CSV].key, fmt.Sprintf("%#v", m.Data))
	}
	for name, c := range p.Chains {
		if p.Models[c.Model] != nil {
			keys[name] = chainKey(keys[c.Model], c)
		}
	}
	return keys
}

func chainKey(modelKey string, c *content.Chain) string {
	return cache.Key("chain", modelKey, fmt.Sprintf("%#v %#v %v", c.Settings, c.Data, c.Prior))
}

// pageKey returns a hash of all that an expression on the page could depend on.
func pageKey(p *content.Page, keys map[string]string) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(p.Models)) {
		parts = append(parts, name, keys[name], fmt.Sprint(p.Models[name].Err != nil))
		for _, show := range p.Models[name].Show {
			parts = append(parts, show.Name.Value, show.Label, fmt.Sprintf("%#v", show.Format))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.Chains)) {
		parts = append(parts, name, keys[name], fmt.Sprint(p.Chains[name].Err != nil))
	}
	for _, name := range slices.Sorted(maps.Keys(p.Lets)) {
		parts = append(parts, name, "let", p.Lets[name].Value)
	}
	return cache.Key(parts...)
}

// lazy returns a function that computes its value on the first call by any page.
func lazy[T any](s *Shared, key, what string, compute func() (T, error)) func() (T, error) {
	if s.pages[key] < 2 {
		return sync.OnceValues(compute)
	}
	return func() (T, error) { return once.Do(&s.computed, key+what, compute) }
}

func (s *Shared) compile(m *content.Model) (*model.Model, error) {
	data := m.Data
	if m.CSV != nil {
		var err error
		if data, err = s.files[m.CSV].read(); err != nil {
			return nil, err
		}
	}
	return model.Source{Code: m.Code.Value, Data: data, Where: m.Where.Value}.Compile()
}

func (s *Shared) run(ctx context.Context, name, key string, m *model.Model, settings sampler.Settings) (*sampler.Chain, error) {
	if kept, ok := s.store.Get(key); ok {
		if chain, err := sampler.Decode(m, settings, kept); err == nil {
			return chain, nil
		}
	}
	var progress func(done, total int)
	if s.progress != nil {
		progress = func(done, total int) { s.progress(name, done, total) }
	}
	began := time.Now()
	chain, err := sampler.Run(ctx, m, settings, progress)
	if err == nil && time.Since(began) > worthKeeping && chain.Steps*chain.Walkers*len(chain.Names()) <= mostKept {
		s.store.Put(key, chain.Encode())
	}
	return chain, err
}
