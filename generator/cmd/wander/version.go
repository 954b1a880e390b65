package main

import (
	"cmp"
	"runtime/debug"
)

func module() debug.Module {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main
	}
	return debug.Module{}
}

func version() string { return cmp.Or(module().Version, "(devel)") }
