// Package source reads a site's files. Nothing outside the site's folder can be
// reached through it, whether by ".." or by a symbolic link.
package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/diag"
)

// Limits on a file's size, in bytes.
const (
	MaxPage = 4 << 20   // Markdown and YAML
	MaxData = 64 << 20  // CSV
	MaxFile = 100 << 20 // anything published as it is; GitHub takes no more
)

// A Folder is a site's folder. Its paths have slashes and lead from that
// folder: content/a.md.
type Folder struct {
	root *os.Root
	// seen holds how each path looked when it was first asked for.
	seen sync.Map
}

// Open opens the site in dir.
func Open(dir string) (*Folder, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	return &Folder{root: root}, nil
}

// Close releases the folder.
func (f *Folder) Close() error { return f.root.Close() }

// FS returns the folder as a file system.
func (f *Folder) FS() fs.FS { return noting{f.root.FS(), f.note} }

// Bytes reads a file of at most limit bytes. A file that cannot be read is a
// [fault.Fault], for the caller to place where the author named it.
func (f *Folder) Bytes(name string, limit int64) ([]byte, error) {
	if !fs.ValidPath(name) {
		return nil, fault.New("%s is outside the site", name).Try("copy the file into content/")
	}
	info, err := fs.Stat(f.FS(), name)
	if errors.Is(err, fs.ErrNotExist) {
		name = f.spelt(name)
		info, err = fs.Stat(f.FS(), name)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fault.New("there is no file %s", name).Try("%s", fault.Suggest(path.Base(name), f.beside(name)))
	case err != nil:
		return nil, unreadable(name, err)
	case !info.Mode().IsRegular():
		return nil, fault.New("%s is not a plain file", name).Try("name a file")
	case info.Size() > limit:
		return nil, fault.New("%s is larger than the limit of %d MB", name, limit>>20).Try("split it or make it smaller")
	}
	content, err := f.root.ReadFile(name)
	if err != nil {
		return nil, unreadable(name, err)
	}
	return content, nil
}

func unreadable(name string, err error) error {
	return fault.New("cannot read %s: %v", name, errors.Unwrap(err)).
		Try("keep the file itself, not a link to it, inside the site, and make it readable")
}

// spelt returns a path as the disk spells it: é is one character as typed, and may be two in a name made on a Mac.
func (f *Folder) spelt(name string) string {
	if name == "." {
		return name
	}
	dir := f.spelt(path.Dir(name))
	entries, _ := fs.ReadDir(f.FS(), dir) // what is not there keeps its name
	for _, e := range entries {
		if norm.NFC.String(e.Name()) == norm.NFC.String(path.Base(name)) {
			return path.Join(dir, e.Name())
		}
	}
	return path.Join(dir, path.Base(name))
}

// Walk visits a file or a folder, if it is there, and all in it. It follows no link. If visit
// returns an error it skips that entry and goes on; [fs.SkipDir] is no mistake.
func (f *Folder) Walk(name string, visit func(name string, entry fs.DirEntry) error) error {
	f.note(name)
	info, err := f.root.Lstat(name)
	if err != nil {
		return nil
	}
	return f.walk(name, fs.FileInfoToDirEntry(info), visit)
}

func (f *Folder) walk(name string, entry fs.DirEntry, visit func(string, fs.DirEntry) error) error {
	if err := visit(name, entry); errors.Is(err, fs.SkipDir) {
		return nil
	} else if err != nil || !entry.IsDir() {
		return err
	}
	entries, err := fs.ReadDir(f.FS(), name)
	if err != nil {
		return diag.In(name, "").Here(unreadable(name, err))
	}
	errs := make([]error, len(entries))
	for i, inner := range entries {
		errs[i] = f.walk(path.Join(name, inner.Name()), inner, visit)
	}
	return errors.Join(errs...)
}

// LeadsToFolder reports whether a symbolic link leads to a folder, in the site or out of it, or by its name once did.
func (f *Folder) LeadsToFolder(name string) bool {
	if info := f.look(name); info != nil {
		return info.IsDir()
	}
	return path.Ext(name) == ""
}

func (f *Folder) beside(name string) []string {
	entries, _ := fs.ReadDir(f.FS(), path.Dir(name)) // no folder, no suggestions
	var names []string
	for _, e := range entries {
		if !Hidden(e.Name()) {
			names = append(names, e.Name())
		}
	}
	return names
}

// Text reads a text file, as [Folder.Bytes] and [Decode] do.
func (f *Folder) Text(name string, limit int64) (*diag.File, error) {
	raw, err := f.Bytes(name, limit)
	if err != nil {
		return nil, err
	}
	return Decode(name, raw)
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Decode turns a file's bytes into text: UTF-8, or what its byte-order mark says.
func Decode(name string, raw []byte) (*diag.File, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	file := &diag.File{Path: name, Text: lineEnds.Replace(string(decoded))}
	if !utf8.Valid(decoded) || strings.ContainsRune(file.Text, 0) {
		at := strings.IndexFunc(file.Text, func(r rune) bool { return r == utf8.RuneError || r == 0 })
		return nil, file.At(at).Errorf("this file is not UTF-8 text").Try(`save it as UTF-8 ("CSV UTF-8" in a spreadsheet)`)
	}
	return file, nil
}

// Hidden reports whether a path leads to or through a dotfile or an editor's
// leftover. Those are never pages and never published.
func Hidden(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool { return strings.HasPrefix(part, ".") || Leftover(part) })
}

var leftover = regexp.MustCompile(`(?i)^(\.?#|~\$|\._|\.~lock)|(~|___|\.(sw[pox]|tmp|bak|orig|rej))$`) // JetBrains: a.md___jb_tmp___

// Leftover reports whether a file's name is that of an editor's lock, backup or scratch file.
func Leftover(name string) bool { return leftover.MatchString(name) }

// Fold gives one spelling to the names that macOS or Windows take for one file.
func Fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }
