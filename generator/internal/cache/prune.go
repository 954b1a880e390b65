package cache

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

const (
	maxBytes = 512 << 20
	// Sizes are rounded up to blocks, which bounds the number of entries too.
	blockSize = 16 << 10
	// The tally grows by a byte for each block written. Appending needs no
	// lock, and one look at its size tells whether a sweep is due.
	tallyName = "tally" + suffix
	// A sweep is due when this fraction of the limit has been written.
	sweepsPerLimit = 8
)

func blocks(size int64) int64 { return size/blockSize + 1 }

func (s *Store) tally(blocks int64) {
	if f, err := os.OpenFile(filepath.Join(s.dir, tallyName), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644); err == nil {
		_ = writeAndClose(f, make([]byte, blocks))
	}
}

// Prune keeps the store within its limit, by removing the entries that have
// gone unused longest. Nearly every call costs one look at one file.
func (s *Store) Prune() {
	if s.dir == "" {
		return
	}
	tally, slack := filepath.Join(s.dir, tallyName), s.limit/sweepsPerLimit
	if info, err := os.Stat(tally); err != nil || info.Size() < slack || os.Remove(tally) != nil {
		return
	}
	entries := s.entries()
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	room := s.limit - slack
	for _, e := range entries {
		if room -= blocks(e.Size()); room < 0 {
			_ = os.Remove(filepath.Join(s.dir, e.Name()))
		}
	}
}

// entries lists the store's own files, with those that a killed Put left
// behind. The folder may hold anything else.
func (s *Store) entries() []fs.FileInfo {
	own := regexp.MustCompile(`^[0-9a-f]{64}` + regexp.QuoteMeta(suffix) + `(\.[0-9]+)?$`)
	all, _ := os.ReadDir(s.dir)
	var entries []fs.FileInfo
	for _, e := range all {
		if !e.Type().IsRegular() || !own.MatchString(e.Name()) {
			continue
		}
		if info, err := e.Info(); err == nil {
			entries = append(entries, info)
		}
	}
	return entries
}
