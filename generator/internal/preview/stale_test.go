package preview

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/wander/wander/generator/internal/source"
)

// publishing previews a site that is one file, read as a build reads it, and served as "shown".
func publishing(t *testing.T, dir, name string) *running {
	var folder *source.Folder
	render := func(context.Context) (site Site, err error) {
		if folder, err = source.Open(dir); err != nil {
			return site, err
		}
		defer folder.Close() //nolint:errcheck // only read
		content, err := fs.ReadFile(folder.FS(), name)
		return Site{Files: map[string][]byte{"shown": content}}, err
	}
	return start(t, dir, render, func(o *Options) { o.Outdated = func() bool { return folder != nil && folder.Changed() } })
}

func TestAFileThatTheBuildReadsIsFollowedWhereverItIs(t *testing.T) {
	for _, name := range []string{".data/a.csv", "content/.a.csv", "node_modules/sets/a.csv", "public/a.csv", "static/.well-known/a", "linked/a.csv"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			must(t, os.Mkdir(filepath.Join(dir, ".store"), 0o755))
			if err := os.Symlink(".store", filepath.Join(dir, "linked")); err != nil {
				t.Skip("this system makes no links:", err)
			}
			p := publishing(t, dir, name)
			p.until("that the file is missing", func(s status) bool { return s.Mistakes != "" })
			for _, content := range []string{"made", "and edited"} {
				p.save(name, content)
				p.shows("shown", content)
			}
		})
	}
}

func TestTheSitesFolderMayBeReplaced(t *testing.T) {
	for how, remove := range map[string]func(site string) error{
		"deleted":           os.RemoveAll,
		"moved":             func(site string) error { return os.Rename(site, site+"-old") },
		"its parent, moved": func(site string) error { return os.Rename(filepath.Dir(site), filepath.Dir(site)+"-old") },
	} {
		t.Run(how, func(t *testing.T) {
			t.Parallel()
			dir := filepath.Join(t.TempDir(), "course", "site")
			(&running{T: t, dir: dir}).save("content/a.md", "old")
			// Only the watcher can tell this render of a change.
			p := start(t, dir, copying(dir))
			p.shows("content/a.md", "old")
			must(t, remove(dir))
			p.until("that the folder is gone", func(s status) bool { return s.Mistakes != "" })
			for _, content := range []string{"new", "and edited"} {
				p.save("content/a.md", content)
				p.shows("content/a.md", content)
			}
		})
	}
}
