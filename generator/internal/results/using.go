package results

import (
	"maps"

	"github.com/wander/wander/sampler"
)

// Using returns results in which a name stands for another chain.
func (r *Results) Using(name string, chain *sampler.Chain) *Results {
	other := *r
	other.scope, other.chains = nil, maps.Clone(r.chains)
	other.chains[name] = func() (*sampler.Chain, error) { return chain, nil }
	return &other
}
