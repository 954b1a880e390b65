package sampler_test

import (
	"context"
	"fmt"
	"log"

	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/model"
)

// Three heads in eight flips, with a chain that tunes itself.
func Example() {
	coin, err := model.Compile("p ~ uniform(0, 1)\nheads ~ binomial(8, p)", model.Data{
		{Name: "heads", Values: []float64{3}, Scalar: true},
	})
	if err != nil {
		log.Fatal(err)
	}
	chain, err := sampler.Run(context.Background(), coin, sampler.Settings{Seed: 7, Burn: -1}, nil)
	if err != nil {
		log.Fatal(err)
	}
	if err := chain.Mixing(); err != nil {
		log.Fatal(err)
	}
	exact, err := chain.Exact()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("median: walked %.2f, exact %.4f\n", chain.Pile(0).Quantile(0.5), exact.Quantile(0.5))
	// Output: median: walked 0.39, exact 0.3931
}
