package output

import (
	"bufio"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// With this variable set, the test binary writes one site after another until it is killed.
const endlessVariable = "WANDER_TEST_WRITE_TO"

func TestMain(m *testing.M) {
	for n, dir := 0, os.Getenv(endlessVariable); dir != ""; n++ {
		if _, err := Write(dir, version(n).bytes(), nil); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		fmt.Println("written")
	}
	os.Exit(m.Run())
}

func TestAKilledBuildLeavesWholeFilesAndTheNextIsWhole(t *testing.T) {
	clean := t.TempDir()
	build(t, clean, version(-1))
	self, err := os.Executable()
	must(t, err)
	for round := range 20 {
		dir, cmd := t.TempDir(), exec.Command(self)
		cmd.Env, cmd.Stderr = append(os.Environ(), endlessVariable+"="+dir), os.Stderr
		output, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		_, err = bufio.NewReader(output).ReadString('\n')
		must(t, err)
		// Kill it as it starts on a later page each round.
		for waits := 0; waits < 10_000; waits++ {
			if _, err := os.Stat(filepath.Join(dir, "part", fmt.Sprint(1+round*2))); err == nil {
				break
			}
		}
		must(t, cmd.Process.Kill())
		_ = cmd.Wait()

		for name, content := range snapshot(t, dir) {
			if strings.HasSuffix(name, "/index.html") && !strings.HasSuffix(content, "end") {
				t.Errorf("%s is half written", name)
			}
		}
		build(t, dir, version(-1))
		if got := snapshot(t, dir); !maps.Equal(got, snapshot(t, clean)) {
			t.Fatalf("after a kill, a build left %.20q", got)
		}
	}
}
