// Package property runs property tests on a fixed seed, so that a commit passes or fails alike on every run.
// To try other cases, set RAPID_SEED and RAPID_CHECKS.
package property

import (
	"flag"
	"os"
	"testing"

	"pgregory.net/rapid"
)

func init() {
	if os.Getenv("RAPID_SEED") == "" {
		_ = flag.Set("rapid.seed", "1") // rapid has declared the flag, and 1 is a number
	}
}

// Check fails a test if some case breaks the property.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	rapid.Check(t, property) //nolint:forbidigo // the one call
}
