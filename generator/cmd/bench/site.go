//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
)

// A site is a folder that a job builds, with a cache of its own.
type site struct {
	bench
	dir string
}

func (b bench) site(files map[string]string) site {
	s := site{b, must(os.MkdirTemp(b.dir, "site-"))}
	check(os.Mkdir(s.path("content"), 0o755))
	for name, text := range files {
		check(os.WriteFile(s.path("content", name), []byte(text), 0o644))
	}
	return s
}

func (b bench) copyOf(content string) site {
	s := b.site(nil)
	check(os.CopyFS(s.path("content"), os.DirFS(content)))
	return s
}

func (b bench) shipped() site { return b.copyOf("content") }

// firstLessons are those of the first release, which the peer's site was made to match.
func (b bench) firstLessons() site {
	return b.copyOf("generator/cmd/wander/testdata/released/lessons/content")
}

func (s site) path(parts ...string) string { return filepath.Join(s.dir, filepath.Join(parts...)) }

func (s site) run(args ...string) cost {
	return run(s.dir, s.wander, append(args, "--cache", s.path(".cache"))...)
}

func (s site) build() cost { return s.run("build") }

// fresh empties the cache and the output folder.
func (s site) fresh() site {
	check(os.RemoveAll(s.path(".cache")))
	check(os.RemoveAll(s.path("public")))
	return s
}

func (s site) cold() cost { return s.fresh().build() }

var edits int

// rewrite replaces the first match in a page with a new number, which it returns.
func (s site) rewrite(page, pattern, format string) string {
	edits++
	name, fresh := s.path("content", page), strconv.Itoa(900_000+edits)
	text := must(os.ReadFile(name))
	at := regexp.MustCompile(pattern).FindIndex(text)
	check(os.WriteFile(name, fmt.Appendf(nil, "%s"+format+"%s", text[:at[0]], fresh, text[at[1]:]), 0o644))
	return fresh
}

// editProse changes a word at the end of a page.
func (s site) editProse(page string) string {
	return s.rewrite(page, `(\nEdit \d+\n)?\z`, "\nEdit %s\n")
}

// reseed gives a page's first chain a new seed.
func (s site) reseed(page string) string { return s.rewrite(page, `seed: \d+`, "seed: %s") }

func (s site) rebuild(page string) func() cost {
	return func() cost {
		s.editProse(page)
		return s.build()
	}
}
