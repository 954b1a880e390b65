package output

import (
	"os"
	"path/filepath"

	"github.com/wander/wander/generator/internal/diag"
)

// Check refuses an output folder that would mix with the sources: the site's
// folder, then the folders in it that are read. The output may lie in the first,
// but may not be or hold any of them, by whatever path or link.
func Check(dir string, sources []string) error {
	_, err := locate(dir, sources)
	return err
}

// locate returns where dir really is, if a site may be written there.
func locate(dir string, sources []string) (string, error) {
	place := resolve(dir)
	refuse := func(format string, args ...any) (string, error) {
		return "", diag.In(filepath.ToSlash(dir), format, args...).Try("give the built site a folder of its own, such as --out public")
	}
	if info, err := os.Stat(place); err == nil && !info.IsDir() {
		return refuse("the output folder is a file")
	}
	for i, source := range sources {
		what := "the site's own folder"
		if i > 0 {
			what = "the site's " + filepath.Base(source) + " folder"
		}
		source = resolve(source)
		switch inside, holds := within(place, source), within(source, place); {
		case inside && holds:
			return refuse("the output folder is %s", what)
		case holds:
			return refuse("the output folder holds %s", what)
		case inside && i > 0:
			return refuse("the output folder is inside %s", what)
		}
	}
	return place, nil
}

// resolve returns an absolute path with no links, for a name that need not exist yet.
func resolve(name string) string {
	if found, err := filepath.EvalSymlinks(name); err == nil {
		// Not filepath.Abs: it may start from a path with links, where ".." misleads.
		if here, err := os.Getwd(); err == nil && !filepath.IsAbs(found) && filepath.VolumeName(found) == "" && !os.IsPathSeparator(found[0]) {
			return filepath.Join(resolve(here), found)
		}
		name = found
	} else if parent := filepath.Dir(filepath.Clean(name)); parent != name {
		return filepath.Join(resolve(parent), filepath.Base(filepath.Clean(name)))
	}
	if whole, err := filepath.Abs(name); err == nil {
		return whole
	}
	return name
}

// within reports whether inner is outer or lies in it. It asks the system as
// well as comparing names, since Content and content may be one folder.
func within(inner, outer string) bool {
	outerInfo, outerErr := os.Stat(outer)
	for ; inner != outer; inner = filepath.Dir(inner) {
		if info, err := os.Stat(inner); err == nil && outerErr == nil && os.SameFile(info, outerInfo) {
			return true
		}
		if inner == filepath.Dir(inner) {
			return false
		}
	}
	return true
}
