package scaffold

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"golang.org/x/mod/module"
)

// OwnPin returns the pin for this very wander.
func OwnPin(ctx context.Context, build debug.Module) Pin {
	// "go tool" and "go run" record no commit. But what they run, from a folder of
	// Go's own, has just been compiled from the checkout, which can be asked.
	program, _ := os.Executable()
	if _, source, _, _ := runtime.Caller(0); build.Version == "(devel)" && strings.Contains(program, "go-build") && filepath.IsAbs(source) {
		build.Version = checkoutVersion(ctx, filepath.Dir(source))
	}
	return pinOf(build)
}

// checkoutVersion returns the version of the Git checkout that holds dir, as "go build" would record it, or "".
func checkoutVersion(ctx context.Context, dir string) string {
	git := func(args ...string) string {
		out, _ := exec.CommandContext(ctx, "git", append([]string{"-C", dir}, args...)...).Output() // with no answer there is no version
		return string(out)
	}
	var seconds int64
	var commit string
	if _, err := fmt.Sscan(git("log", "-1", "--no-show-signature", "--format=%ct %H"), &seconds, &commit); err != nil || git("ls-files", ".") == "" {
		return ""
	}
	version := module.PseudoVersion("", "", time.Unix(seconds, 0), commit[:12])
	if git("status", "--porcelain", "--untracked-files=no") != "" {
		return version + "+dirty"
	}
	return version
}
