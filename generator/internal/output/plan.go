package output

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/source"
)

// A plan is what a Write will do. Making it changes nothing.
type plan struct {
	before, after record
	write, remove []string
}

// A survey looks at what the output folder holds now.
type survey struct {
	folder
	owned   map[string][]string // checksums that the record owns, by folded name
	leaving map[string]bool     // folded names of files that the plan removes
	dirs    map[string]obstacle
	killed  bool         // the last build never cleared its staging folder away
	buffer  bytes.Buffer // one for all files: most of a rebuild's cost here would be garbage
}

// An obstacle is a link or a file where a folder is needed. The zero value is none.
type obstacle struct {
	name string
	mode fs.FileMode
}

func (f folder) plan(files map[string][]byte) (*plan, error) {
	before, err := f.record()
	if err != nil {
		return nil, err
	}
	p := &plan{before: before, after: record{sums: make(map[string][]string, len(files))}}
	s := &survey{folder: f, owned: map[string][]string{}, leaving: map[string]bool{}, dirs: map[string]obstacle{}}
	_, err = f.root.Lstat(stagingName)
	s.killed = err == nil
	for name, sums := range before.sums {
		s.owned[source.Fold(name)] = append(s.owned[source.Fold(name)], sums...)
	}
	for name := range before.sums {
		if _, wanted := files[name]; !wanted && s.removable(name) {
			p.remove = append(p.remove, name)
			s.leaving[source.Fold(name)] = true
		}
	}
	var refusals []error
	for _, name := range slices.Sorted(maps.Keys(files)) {
		p.after.sums[name] = []string{checksum(files[name])}
		switch current, err := s.current(name, files[name]); {
		case err != nil:
			refusals = append(refusals, err)
		case !current:
			p.write = append(p.write, name)
		}
	}
	return p, errors.Join(refusals...)
}

// removable reports whether a recorded file is still as wander wrote it. One that
// is gone counts after a killed build, which may have left its folder behind.
func (s *survey) removable(name string) bool {
	if s.blocked(path.Dir(name)).name != "" {
		return false
	}
	info, err := s.root.Lstat(name)
	if err != nil {
		return s.killed && errors.Is(err, fs.ErrNotExist)
	}
	return info.Mode().IsRegular() && s.read(name) == nil && s.owns(name)
}

// current reports whether a file already holds content, and fails if it may not be written.
func (s *survey) current(name string, content []byte) (bool, error) {
	if in := s.blocked(path.Dir(name)); in.name != "" {
		if s.leaving[source.Fold(in.name)] {
			return false, nil
		}
		return false, s.refuse(in.name, "the site needs a folder here, but this is %s", describe(in.mode))
	}
	info, err := s.root.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return false, nil
	case err != nil:
		return false, err
	case info.IsDir() && s.empties(name):
		return false, nil
	case !info.Mode().IsRegular():
		return false, s.refuse(name, "the site needs a file here, but this is %s", describe(info.Mode()))
	}
	if err := s.read(name); err != nil {
		return false, err
	}
	_, recorded := s.owned[source.Fold(name)]
	switch {
	case bytes.Equal(s.buffer.Bytes(), content):
		// Where A.png and a.png are one file, removing the old name takes the new one too.
		return !s.leaving[source.Fold(name)], nil
	case s.owns(name), recorded && s.buffer.Len() == 0: // a power cut leaves empty files
		return false, nil
	case recorded:
		return false, s.refuse(name, "this file has been changed since wander wrote it, and the build would overwrite it")
	}
	return false, s.refuse(name, "wander has no record of writing this file, and the build would overwrite it")
}

func (s *survey) refuse(name, format string, args ...any) error {
	return diag.In(path.Join(s.shown, name), format, args...).Try("move or delete it, or build into another folder with --out")
}

func describe(mode fs.FileMode) string {
	switch {
	case mode.IsDir():
		return "a folder"
	case mode&fs.ModeSymlink != 0:
		return "a link"
	}
	return "a file that wander did not write"
}

// read puts a file's content in the buffer.
func (s *survey) read(name string) error {
	f, err := s.root.Open(name)
	if err != nil {
		return err
	}
	s.buffer.Reset()
	_, err = s.buffer.ReadFrom(f)
	return errors.Join(err, f.Close())
}

// owns reports whether the record lists the file just read.
func (s *survey) owns(name string) bool {
	return slices.Contains(s.owned[source.Fold(name)], checksum(s.buffer.Bytes()))
}

// blocked returns what stands in the way of a folder. Links are never followed:
// what lies behind one is not the output folder's.
func (s *survey) blocked(dir string) obstacle {
	in, known := s.dirs[dir]
	if known || dir == "." {
		return in
	}
	if in = s.blocked(path.Dir(dir)); in.name == "" {
		if info, err := s.root.Lstat(dir); err == nil && !info.IsDir() {
			in = obstacle{dir, info.Mode()}
		}
	}
	s.dirs[dir] = in
	return in
}

// empties reports whether the plan's removals take a whole folder with them.
func (s *survey) empties(dir string) bool {
	entries, err := fs.ReadDir(s.root.FS(), dir)
	return err == nil && len(entries) > 0 && !slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
		name := path.Join(dir, e.Name())
		return !s.leaving[source.Fold(name)] && (!e.IsDir() || !s.empties(name))
	})
}
