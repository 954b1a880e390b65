package results

import (
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/sampler/query"
)

// DefaultLevel is the share that a range holds unless an author says otherwise.
const DefaultLevel = 0.9

// A Quantity is numbers with the words and the format to show them in.
type Quantity struct {
	query.Value
	Label  string
	Format numfmt.Format
}
