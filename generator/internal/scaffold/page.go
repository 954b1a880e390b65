package scaffold

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/source"
)

// CheckPageName refuses a name that a build would not take for a page. The .md may be left off.
func CheckPageName(name string) error {
	switch base := filepath.Base(name); {
	case name == "" || os.IsPathSeparator(name[len(name)-1]) || source.Hidden(base):
		return fmt.Errorf("%q cannot be a page: give a name such as coins.md", name)
	case filepath.Ext(base) != "" && filepath.Ext(base) != ".md":
		return fmt.Errorf("%q cannot be a page: its name must end in .md", name)
	}
	return nil
}

// New writes a page and returns its path. From a site's folder, coins.md means
// content/coins.md.
func New(name string) (string, error) {
	if err := CheckPageName(name); err != nil {
		return "", err
	}
	stem, err := place(strings.TrimSuffix(filepath.Clean(name), ".md"))
	if err != nil {
		return "", err
	}
	name = stem + ".md"
	// The path of the page's address: a/index.md and a.md are both a.
	address := stem
	if base := filepath.Base(stem); base == "index" || base == "_index" {
		address = filepath.Dir(stem)
	}
	refuse := func(format string, args ...any) (string, error) {
		return "", diag.In(filepath.ToSlash(name), format, args...).Try("choose another name")
	}
	for _, twin := range []string{address + ".md", filepath.Join(address, "index.md"), filepath.Join(address, "_index.md")} {
		if _, err := os.Lstat(twin); err == nil && twin != name {
			return refuse("this page would have the same address as %s", filepath.ToSlash(twin))
		}
	}
	content, err := fill("page.md", strconv.Quote(title(address)))
	if err != nil {
		return "", err
	}
	if kept, err := create(name, content); err != nil {
		return "", err
	} else if kept {
		return refuse("this page already exists")
	}
	return name, nil
}

// place returns the path under a content folder that the user means.
func place(stem string) (string, error) {
	inContent := func(name string) bool {
		return slices.Contains(strings.Split(filepath.ToSlash(filepath.Dir(name)), "/"), "content")
	}
	if info, err := os.Stat("content"); err == nil && info.IsDir() && filepath.IsLocal(stem) && !inContent(stem) {
		return filepath.Join("content", stem), nil
	}
	if whole, err := filepath.Abs(stem); err == nil && inContent(whole) {
		return stem, nil
	}
	return "", diag.In(filepath.ToSlash(stem)+".md", "this page would not be in a site's content folder").
		Try("run wander new in the folder that holds content/, or start a site with wander init")
}

// title makes "Eight coins" of eight-coins.
func title(address string) string {
	if whole, err := filepath.Abs(address); err == nil {
		address = whole
	}
	words := strings.FieldsFunc(filepath.Base(address), func(r rune) bool { return r == '-' || r == '_' || r == ' ' })
	letters := []rune(strings.Join(words, " "))
	if len(letters) == 0 {
		return "Untitled"
	}
	letters[0] = unicode.ToTitle(letters[0])
	return string(letters)
}
