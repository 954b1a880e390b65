package scaffold

import (
	"runtime/debug"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

// A Pin says which wander a site's workflow installs. The zero Pin is the
// repository's own Go tool.
type Pin struct {
	Version string
	// Released says that the version has archives to download.
	Released bool
	// Caveat says how that wander may differ from this one, if it may.
	Caveat string
}

// pinOf returns the pin for a build of wander's module.
func pinOf(m debug.Module) Pin {
	version, dirty := strings.CutSuffix(m.Version, "+dirty")
	if !semver.IsValid(version) {
		return Pin{Version: "latest", Caveat: "This wander does not know its commit, so the workflow installs the latest one.\n" +
			`To pin it, remove the workflow and run init with a release, or with a wander from "go install".`}
	}
	pin := Pin{Version: version, Released: !module.IsPseudoVersion(version)}
	switch {
	case dirty:
		pin.Caveat = "This wander was built with uncommitted changes, which cannot be pinned.\nThe workflow installs " + version + " without them."
	case m.Sum == "" && !pin.Released:
		pin.Caveat = "The workflow installs this wander's commit, " + version + ", which must have been pushed."
	}
	return pin
}
