package output

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/internal/seq"
)

// The record is a stored format, which every later release must read:
//
//	wander output 1
//	ef46db3751d8e999 ".nojekyll"
//	5c80c09683041123 "a/index.html"
//
// After the heading, each line is a file's XXH64 and its name as a Go string,
// sorted by name. While a build writes, a name has a line for its old content and
// one for its new. A line that cannot be read is skipped, so that damage, or a
// merge conflict in a committed folder, costs only the lines it touches.
const (
	recordName    = ".wander-output"
	recordHeading = "wander output "
	recordVersion = 1
)

// A record says which files are wander's.
type record struct {
	sums map[string][]string // by name
	raw  string              // as it was read
}

func checksum(content []byte) string { return fmt.Sprintf("%016x", xxhash.Sum64(content)) }

// allowed reports whether wander may ever write or remove a file by this name.
func allowed(name string) bool {
	if _, err := filepath.Localize(name); err != nil || name == "." {
		return false
	}
	for part := range strings.SplitSeq(strings.ToLower(name), "/") {
		if part == ".git" || part == recordName || part == stagingName {
			return false
		}
	}
	return true
}

func (f folder) record() (record, error) {
	r, shown := record{sums: map[string][]string{}}, path.Join(f.shown, recordName)
	switch info, err := f.root.Lstat(recordName); {
	case errors.Is(err, fs.ErrNotExist):
		return r, nil
	case err != nil:
		return r, err
	case !info.Mode().IsRegular():
		return r, diag.In(shown, "wander keeps its record here, but this is not a plain file").Try("remove it")
	}
	raw, err := f.root.ReadFile(recordName)
	if err != nil {
		return r, err
	}
	r.raw = string(raw)
	for line := range strings.Lines(r.raw) {
		line = strings.TrimSpace(line)
		if number, ok := strings.CutPrefix(line, recordHeading); ok {
			if version, err := strconv.Atoi(number); err == nil && version > recordVersion {
				return r, diag.In(shown, "a newer wander wrote this folder (its record has version %d, and this wander reads %d)", version, recordVersion).
					Try("upgrade wander, or build into an empty folder with --out")
			}
		}
		sum, quoted, _ := strings.Cut(line, " ")
		if name, err := strconv.Unquote(quoted); err == nil && allowed(name) {
			r.sums[name] = append(r.sums[name], sum)
		}
	}
	return r, nil
}

// with returns a record that owns what either of two does.
func (r record) with(other record) record {
	both := record{sums: maps.Clone(r.sums)}
	for name, sums := range other.sums {
		both.sums[name] = slices.Concat(both.sums[name], sums)
	}
	return both
}

func (r record) text() string {
	text := fmt.Appendf(nil, "%s%d\n", recordHeading, recordVersion)
	for _, name := range slices.Sorted(maps.Keys(r.sums)) {
		for _, sum := range seq.Distinct(r.sums[name]) {
			// In ASCII, the bytes do not depend on a Go release's Unicode tables.
			text = append(strconv.AppendQuoteToASCII(append(text, sum+" "...), name), '\n')
		}
	}
	return string(text)
}
