// Package libraries makes the third-party files that a build needs: ECharts,
// Temml and two fonts. They are fetched once with npm, at the versions in the
// embedded lock, and kept in the user's cache folder as one zip file. A zip is
// put in place by one rename and checks its own contents, so neither an
// interrupted nor a concurrent install can leave a broken one in use. A release
// has that zip embedded, and needs nothing.
package libraries

import (
	"archive/zip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/wander/wander/themes"
)

// The files of an install.
const (
	ChartsModule   = "charts.js"
	ChartsBytecode = "charts.qjs"
	MathsBytecode  = "maths.qjs"
	Licences       = "licences.txt"
)

// A Set is the installed libraries. It installs them when first read.
type Set struct {
	log   io.Writer
	mu    sync.Mutex
	files map[string][]byte
	// failure is why the install failed. Every figure would otherwise try it again.
	failure error
}

// New returns a set that announces an install on log.
func New(log io.Writer) *Set {
	return &Set{log: log, files: map[string][]byte{}}
}

// Read returns one file of the install.
func (s *Set) Read(ctx context.Context, name string) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if content, ok := s.files[name]; ok {
		return content, nil
	}
	content, err := s.load(ctx, name)
	if err == nil {
		s.files[name] = content
	}
	return content, err
}

func (s *Set) load(ctx context.Context, name string) ([]byte, error) {
	if embedded != "" {
		r, err := zip.NewReader(strings.NewReader(embedded), int64(len(embedded)))
		if err != nil {
			return nil, err
		}
		return fs.ReadFile(r, name)
	}
	archive, err := location()
	if err != nil {
		return nil, err
	}
	if content, err := extract(archive, name); err == nil {
		return content, nil
	}
	if s.failure == nil || errors.Is(s.failure, context.Canceled) {
		s.failure = install(ctx, archive, s.log)
	}
	if s.failure != nil {
		return nil, s.failure
	}
	return extract(archive, name)
}

// Export copies the install, which a [Set] has read from, for a release to embed.
func Export(to string) error {
	archive, err := location()
	if err != nil {
		return err
	}
	content, err := os.ReadFile(archive)
	if err != nil {
		return err
	}
	return os.WriteFile(to, content, 0o644)
}

// Retry lets the next Read try an install that has failed.
func (s *Set) Retry() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failure = nil
}

func extract(archive, name string) ([]byte, error) {
	r, err := zip.OpenReader(archive)
	if err != nil {
		return nil, err
	}
	defer r.Close() //nolint:errcheck // only read
	return fs.ReadFile(r, name)
}

// location names the archive after everything that decides its contents.
func location() (string, error) {
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("wander keeps its libraries in your cache folder, but cannot find it: %w", err)
	}
	hash := sha256.New()
	_, _ = fmt.Fprint(hash, copied, licensed, banner) // a hash takes every write
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, dep := range info.Deps {
			if dep.Path == "modernc.org/libquickjs" || dep.Path == "github.com/evanw/esbuild" {
				hash.Write([]byte(dep.Version))
			}
		}
	}
	err = fs.WalkDir(themes.Libraries, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := themes.Libraries.ReadFile(name)
		hash.Write(content)
		return err
	})
	return filepath.Join(dir, "wander", "libraries", fmt.Sprintf("%x.zip", hash.Sum(nil)[:8])), err
}
