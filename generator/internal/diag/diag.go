// Package diag makes located messages. A mistake is data (a place, what is
// wrong, the remedy) until [Report] draws it.
package diag

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/wander/wander/fault"
)

// A File is a text that mistakes can point into.
type File struct {
	// Path leads from the site's folder, with slashes: content/a.md.
	Path string
	// Text has no byte-order mark, and its lines end in \n.
	Text string

	once   sync.Once
	starts []int
}

// At returns the place of a byte of the file.
func (f *File) At(offset int) Pos { return Pos{f, min(max(offset, 0), len(f.Text))} }

// Line returns the place where a line, counted from 1, starts.
func (f *File) Line(n int) Pos {
	starts := f.lineStarts()
	return f.At(starts[min(max(n, 1), len(starts))-1])
}

func (f *File) lineStarts() []int {
	f.once.Do(func() {
		f.starts = []int{0}
		for i := range len(f.Text) {
			if f.Text[i] == '\n' {
				f.starts = append(f.starts, i+1)
			}
		}
	})
	return f.starts
}

// A Pos is a byte of a file.
type Pos struct {
	File   *File
	Offset int
}

// Plus returns the place n bytes further on.
func (p Pos) Plus(n int) Pos { return p.File.At(p.Offset + n) }

// Find returns the next place where text stands, or p when there is none.
func (p Pos) Find(text string) Pos {
	return p.Plus(max(strings.Index(p.File.Text[p.Offset:], text), 0))
}

// Line returns the number of p's line, from 1.
func (p Pos) Line() int {
	n, _ := slices.BinarySearch(p.File.lineStarts(), p.Offset+1)
	return n
}

// Before returns the part of p's line that precedes it.
func (p Pos) Before() string { return p.File.Text[p.File.Line(p.Line()).Offset:p.Offset] }

// Errorf returns a mistake at p.
func (p Pos) Errorf(format string, args ...any) *Mistake {
	return &Mistake{Pos: p, What: fmt.Sprintf(format, args...)}
}

// A Mistake is something in the site that its author must mend.
type Mistake struct {
	Pos
	What, Remedy string
}

// In returns a mistake about a whole file or folder.
func In(path, format string, args ...any) *Mistake {
	return (&File{Path: path}).At(0).Errorf(format, args...)
}

// Try sets the remedy and returns m.
func (m *Mistake) Try(format string, args ...any) *Mistake {
	m.Remedy = fmt.Sprintf(format, args...)
	return m
}

// Locate turns each [fault.Fault] in err into a mistake, at the place that
// where gives it. Other errors pass unchanged.
func Locate(err error, where func(*fault.Fault) Pos) error {
	return fault.Replace(err, func(f *fault.Fault) error { return &Mistake{where(f), f.What, f.Remedy} })
}

// sorted returns the errors in err by file and place, each once: a mistake in
// an included file is met by every page that includes it.
func sorted(err error) []error {
	compare := func(a, b error) int {
		x, y := asMistake(a), asMistake(b)
		return cmp.Or(cmp.Compare(x.File.Path, y.File.Path), cmp.Compare(x.Offset, y.Offset), cmp.Compare(x.What, y.What))
	}
	all := fault.Split(err)
	slices.SortFunc(all, compare)
	return slices.CompactFunc(all, func(a, b error) bool { return compare(a, b) == 0 })
}

func asMistake(err error) *Mistake {
	if m, ok := errors.AsType[*Mistake](err); ok {
		return m
	}
	return In("", "%v", err)
}
