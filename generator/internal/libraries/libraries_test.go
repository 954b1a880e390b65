package libraries

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"
)

func TestAnInstallSurvivesInterruptionRacesAndDamage(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	archive, err := location()
	if err != nil || !strings.HasPrefix(archive, os.Getenv("XDG_CACHE_HOME")) {
		t.Skip("this system's cache folder cannot be moved for a test")
	}

	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := New(io.Discard).Read(stopped, ChartsModule); !errors.Is(err, context.Canceled) {
		t.Fatalf("an interrupted install gave %v", err)
	}

	var racers errgroup.Group
	var charts [2][]byte
	for i := range charts {
		racers.Go(func() (err error) {
			charts[i], err = New(io.Discard).Read(t.Context(), ChartsModule)
			return err
		})
	}
	if err := racers.Wait(); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(charts[0], charts[1]) || !bytes.Contains(charts[0], []byte("Apache-2.0")) {
		t.Fatal("two installs differ, or the bundle lacks its licence notice")
	}
	if left, _ := os.ReadDir(filepath.Dir(archive)); len(left) != 1 {
		t.Errorf("the installs left %v", left)
	}

	whole, err := os.ReadFile(archive)
	if err != nil {
		t.Fatal(err)
	}
	whole[bytes.Index(whole, charts[0])+len(charts[0])/2]++
	if err := os.WriteFile(archive, whole, 0o644); err != nil {
		t.Fatal(err)
	}
	var log strings.Builder
	if mended, err := New(&log).Read(t.Context(), ChartsModule); !bytes.Equal(mended, charts[0]) || !strings.Contains(log.String(), "Installing") {
		t.Fatalf("a damaged install was not mended: %v", err)
	}

	t.Setenv("PATH", "")
	if _, err := New(io.Discard).Read(t.Context(), MathsBytecode); err != nil {
		t.Errorf("once installed, npm is still needed: %v", err)
	}
}
