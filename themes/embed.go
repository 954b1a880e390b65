// Package themes holds what the binary carries besides Go: the built-in theme,
// and the pinned list of libraries with the scripts that drive them.
package themes

import "embed"

// Default is the name of the built-in theme.
const Default = "notebook"

// Theme holds the built-in theme under its name.
//
//go:embed all:notebook
var Theme embed.FS

// Libraries holds the npm manifest, its lock, and the entry point of each bundle.
//
//go:embed package.json package-lock.json engine
var Libraries embed.FS
