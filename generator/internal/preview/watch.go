package preview

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/wander/wander/generator/internal/source"
)

// A change is something that happened in the site's folder.
type change struct {
	// Urgent says that it surely outdates a render under way. A file that may be
	// nothing to do with the site, such as a log, must not keep cancelling one.
	urgent bool
}

// A watcher watches a whole site, since pages may name files anywhere in it.
type watcher struct {
	// path names the site's folder, dir is where that led at the last renewal,
	// and root is what was there, or nil.
	path, dir string
	root      fs.FileInfo
	ignore    []string
	notices   *fsnotify.Watcher
	folders   map[string]bool
}

func newWatcher(dir string, ignore []string) (*watcher, error) {
	w := &watcher{path: dir, dir: dir, ignore: ignore}
	return w, w.renew()
}

// replaced reports whether the site's path has come to name another folder. No
// event tells of that when a link is changed or a folder above is moved.
func (w *watcher) replaced() bool {
	now, _ := os.Stat(w.path) // nil while the folder is away
	return (now != nil || w.root != nil) && !os.SameFile(now, w.root)
}

// renew watches the folders as they now stand. It starts afresh because a watch
// on a renamed folder goes on under the old name, or ends, depending on the system.
func (w *watcher) renew() error {
	notices, err := fsnotify.NewWatcher()
	if err != nil {
		return cannotWatch(w.dir, err)
	}
	w.root, _ = os.Stat(w.path) // nil while the folder is away
	if dir, err := filepath.EvalSymlinks(w.path); err == nil {
		w.dir = dir
	}
	folders := map[string]bool{}
	err = filepath.WalkDir(w.dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			if w.ignores(name) {
				return filepath.SkipDir
			}
			folders[name], err = true, notices.Add(name)
		}
		if errors.Is(err, fs.ErrNotExist) || (name != w.dir && errors.Is(err, fs.ErrPermission)) {
			return nil // if the site needs it, the render says so
		}
		return err
	})
	if err != nil {
		return errors.Join(cannotWatch(w.dir, err), notices.Close())
	}
	if old := w.notices; old != nil {
		go old.Close() //nolint:errcheck // Linux takes tens of milliseconds over this
	}
	w.notices, w.folders = notices, folders
	return nil
}

func cannotWatch(dir string, err error) error {
	return fmt.Errorf("cannot watch %s for changes (the system limits how many files and folders can be watched): %w", dir, err)
}

// inSite returns a file's path from the site's folder, with slashes.
func (w *watcher) inSite(name string) string {
	relative, _ := filepath.Rel(w.dir, name) // names come from walking w.dir
	return filepath.ToSlash(relative)
}

func (w *watcher) ignores(name string) bool {
	relative := w.inSite(name)
	if relative == "." {
		return false
	}
	if relative == "public" || path.Base(relative) == "node_modules" || source.Hidden(relative) {
		return true
	}
	return slices.ContainsFunc(w.ignore, func(dir string) bool {
		a, errA := os.Stat(name)
		b, errB := os.Stat(dir)
		return errA == nil && errB == nil && os.SameFile(a, b)
	})
}

func (w *watcher) urgent(name string) bool {
	top, _, _ := strings.Cut(w.inSite(name), "/")
	return top == "content" || top == "static" || top == "themes" || slices.Contains([]string{".csv", ".tsv", ".yaml", ".yml"}, strings.ToLower(filepath.Ext(name)))
}

// run sends changes until ctx ends or the site can no longer be watched.
func (w *watcher) run(ctx context.Context, changes chan<- change) error {
	defer func() { _ = w.notices.Close() }()
	for polls := time.Tick(pollEvery); ; {
		c, reshaped := change{urgent: true}, true
		select {
		case <-ctx.Done():
			return nil
		case <-polls:
			if !w.replaced() {
				continue
			}
		case <-w.notices.Errors: // events were lost, so anything may have changed
		case event := <-w.notices.Events:
			// Indexers and virus scanners change attributes all the time.
			if event.Op == fsnotify.Chmod || w.ignores(event.Name) {
				continue
			}
			info, err := os.Lstat(event.Name)
			isFolder := w.folders[filepath.Clean(event.Name)] || err == nil && info.IsDir()
			c.urgent, reshaped = w.urgent(event.Name), isFolder && event.Op != fsnotify.Write
		}
		if reshaped {
			if err := w.renew(); err != nil {
				return err
			}
		}
		select {
		case changes <- c:
		case <-ctx.Done():
			return nil
		}
	}
}
