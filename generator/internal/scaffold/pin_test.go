package scaffold

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"
)

func TestTheWorkflowInstallsTheWanderThatWroteIt(t *testing.T) {
	const commit = "v0.0.0-20270104120000-8d1253d01234"
	for _, c := range []struct {
		build            debug.Module
		installs, caveat string
	}{
		{debug.Module{Version: "v1.2.3"}, "/releases/download/v1.2.3\n", ""},
		{debug.Module{Version: "v1.2.3", Sum: "h1:x"}, "/releases/download/v1.2.3\n", ""},
		{debug.Module{Version: commit, Sum: "h1:x"}, "wander@" + commit + "\n", ""},
		{debug.Module{Version: commit}, "wander@" + commit + "\n", "must have been pushed"},
		{debug.Module{Version: commit + "+dirty"}, "wander@" + commit + "\n", "cannot be pinned"},
		{debug.Module{Version: "(devel)"}, "wander@latest\n", "does not know its commit"},
	} {
		pin := pinOf(c.build)
		text, err := workflow(pin)
		must(t, err)
		if !strings.Contains(string(text), c.installs) || !strings.Contains(pin.Caveat, c.caveat) || (c.caveat == "") != (pin.Caveat == "") {
			t.Errorf("%+v says %q, and writes\n%s", c.build, pin.Caveat, text)
		}
		if actionlint, err := exec.LookPath("actionlint"); err == nil {
			file := filepath.Join(t.TempDir(), "pages.yml")
			must(t, os.WriteFile(file, text, 0o644))
			if complaints, err := exec.Command(actionlint, file).CombinedOutput(); err != nil {
				t.Errorf("%+v: %s", c.build, complaints)
			}
		}
	}
}

func TestACheckoutTellsItsVersion(t *testing.T) {
	dir := t.TempDir()
	git := func(args ...string) string {
		cmd := exec.Command("git", append([]string{"-C", dir, "-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"}, args...)...)
		cmd.Env = append(os.Environ(), "GIT_COMMITTER_DATE=2027-01-04T13:00:00+01:00")
		out, err := cmd.Output()
		must(t, err)
		return string(out)
	}
	want := func(dir, version string) {
		t.Helper()
		if got := checkoutVersion(t.Context(), dir); got != version {
			t.Errorf("got %q, want %q", got, version)
		}
	}
	must(t, os.WriteFile(filepath.Join(dir, "a.go"), nil, 0o644))
	git("init")
	want(dir, "")
	git("add", ".")
	git("commit", "-m", "First")
	version := "v0.0.0-20270104120000-" + git("rev-parse", "HEAD")[:12]
	must(t, os.Mkdir(filepath.Join(dir, "unpacked"), 0o755))
	want(dir, version)
	want(filepath.Join(dir, "unpacked"), "") // source that merely lies inside someone's repository
	must(t, os.WriteFile(filepath.Join(dir, "a.go"), []byte("package a"), 0o644))
	want(dir, version+"+dirty")
}
