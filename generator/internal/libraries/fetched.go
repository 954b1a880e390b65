//go:build !release

package libraries

// embedded is empty: only a release carries its libraries.
const embedded = ""
