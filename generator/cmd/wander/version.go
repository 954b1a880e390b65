package main

import "runtime/debug"

func module() debug.Module {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main
	}
	return debug.Module{}
}

func version() string {
	if v := module().Version; v != "" {
		return v
	}
	return "(devel)"
}

// installable returns a version that "go install" can fetch. A build from a
// checkout has no checksum, and its commit may never have been pushed.
func installable() string {
	if m := module(); m.Sum != "" {
		return m.Version
	}
	return "latest"
}
