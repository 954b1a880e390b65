package source

import (
	"io/fs"
	"os"
	"path/filepath"
)

// note remembers how a path looks just before it is first read. A missing file
// counts too: its arrival changes the build.
func (f *Folder) note(name string) {
	if _, noted := f.seen.Load(name); !noted {
		f.seen.LoadOrStore(name, f.look(name))
	}
}

// look goes by the folder's path, not its handle, which would follow a folder that was moved away.
func (f *Folder) look(name string) fs.FileInfo {
	info, _ := os.Stat(filepath.Join(f.root.Name(), filepath.FromSlash(name))) // nil stands for every failure
	return info
}

// Changed reports whether any file or folder that was asked for is no longer as
// it was then. It works after Close.
func (f *Folder) Changed() bool {
	for name, noted := range f.seen.Range {
		then, _ := noted.(fs.FileInfo)
		now := f.look(name.(string))
		if then == nil && now == nil {
			continue
		}
		if !os.SameFile(then, now) || !then.ModTime().Equal(now.ModTime()) || then.Size() != now.Size() || then.Mode() != now.Mode() {
			return true
		}
	}
	return false
}

// noting is a file system that notes what is asked of it.
type noting struct {
	inner fs.FS
	note  func(name string)
}

func (n noting) Open(name string) (fs.File, error) {
	n.note(name)
	return n.inner.Open(name)
}

// Stat opens nothing: opening a named pipe would wait for ever.
func (n noting) Stat(name string) (fs.FileInfo, error) {
	n.note(name)
	return fs.Stat(n.inner, name)
}
