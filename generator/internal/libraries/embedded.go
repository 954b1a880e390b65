//go:build release

package libraries

import _ "embed"

// embedded is an install that cmd/prepare-release has made. It is never committed.
//
//go:embed libraries.zip
var embedded string
