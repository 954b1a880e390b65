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
		pin := PinOf(c.build)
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
