// Package output puts a built site on disk without harming anything else there.
//
// A record in the output folder lists what wander wrote, with checksums. Only a
// file that still matches it is ever replaced or removed.
package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strconv"

	"github.com/gofrs/flock"

	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/source"
)

// New files wait in this folder of the output until all of them are whole.
const stagingName = ".wander-staging"

// A folder is the output folder, open and locked.
type folder struct {
	root  *os.Root
	shown string // its path as the user gave it
}

// Write makes dir hold files, whose names have slashes, and no longer hold what
// an earlier Write left. It returns how many files were new or changed. It makes
// the refusals of [Check], and refuses to overwrite a file that is not its own,
// before it changes anything.
func Write(dir string, files map[string][]byte, sources []string) (written int, err error) {
	place, err := locate(dir, sources)
	if err != nil {
		return 0, err
	}
	if written, err = write(dir, place, files); err != nil {
		if _, refused := errors.AsType[*diag.Mistake](err); !refused {
			err = diag.In(filepath.ToSlash(dir), "cannot write the site here: %v", err).
				Try("see that the folder may be written and the disk has room, or choose another with --out")
		}
	}
	return written, err
}

func write(shown, place string, files map[string][]byte) (int, error) {
	if err := checkNames(files); err != nil {
		return 0, err
	}
	if err := os.MkdirAll(place, 0o755); err != nil {
		return 0, err
	}
	held, err := lock(place)
	if err != nil {
		return 0, err
	}
	defer held.Close() //nolint:errcheck // the lock ends with the process at the latest
	root, err := os.OpenRoot(place)
	if err != nil {
		return 0, err
	}
	defer root.Close() //nolint:errcheck // nothing is written through the handle itself

	out := folder{root, filepath.ToSlash(shown)}
	p, err := out.plan(files)
	if err != nil {
		return 0, err
	}
	return len(p.write), errors.Join(out.apply(p, files), root.RemoveAll(stagingName))
}

// lock waits until no other build is writing to place. Where the system can lock
// the folder itself (not Windows, not NFS), no lock file is needed.
func lock(place string) (*flock.Flock, error) {
	if runtime.GOOS != "windows" {
		if held := flock.New(place, flock.SetFlag(os.O_RDONLY)); held.Lock() == nil {
			return held, nil
		}
	}
	held := flock.New(filepath.Join(os.TempDir(), "wander-"+checksum([]byte(source.Fold(place)))+".lock"))
	return held, held.Lock()
}

// apply carries out a plan, in an order that may be cut short anywhere: each
// file is whole, old or new, and the record owns it either way.
func (f folder) apply(p *plan, files map[string][]byte) error {
	final := p.after.text()
	if len(p.write) == 0 && len(p.remove) == 0 && final == p.before.raw {
		return nil
	}
	if err := f.root.RemoveAll(stagingName); err != nil {
		return err
	}
	if err := f.root.Mkdir(stagingName, 0o755); err != nil {
		return err
	}
	staged := func(i int) string { return path.Join(stagingName, strconv.Itoa(i)) }
	for i, name := range p.write {
		if err := f.root.WriteFile(staged(i), files[name], 0o644); err != nil {
			return err
		}
	}
	if err := f.putRecord(p.before.with(p.after).text()); err != nil {
		return err
	}
	for _, name := range p.remove {
		if err := f.remove(name); err != nil {
			return err
		}
	}
	for i, name := range p.write {
		if err := f.root.MkdirAll(path.Dir(name), 0o755); err != nil {
			return err
		}
		if err := f.root.Rename(staged(i), name); err != nil {
			return err
		}
	}
	return f.putRecord(final)
}

func (f folder) putRecord(text string) error {
	staged := path.Join(stagingName, recordName)
	if err := f.root.WriteFile(staged, []byte(text), 0o644); err != nil {
		return err
	}
	return f.root.Rename(staged, recordName)
}

// remove removes a file, if it is there, and the folders that this leaves empty.
func (f folder) remove(name string) error {
	if err := f.root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if err := f.root.Remove(dir); err != nil && !errors.Is(err, fs.ErrNotExist) {
			break // it holds something else
		}
	}
	return nil
}

func checkNames(files map[string][]byte) error {
	for name := range files {
		if !allowed(name) {
			return fmt.Errorf("%q cannot be the name of a published file", name)
		}
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			if _, clash := files[dir]; clash {
				return fmt.Errorf("%s would be both a file and a folder", dir)
			}
		}
	}
	return nil
}
