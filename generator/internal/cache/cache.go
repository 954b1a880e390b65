// Package cache keeps computed results between builds, keyed on the content
// they were computed from and on wander's own build.
//
// The cache only ever saves time. An entry that is missing, damaged or from
// another build of wander is a miss, and a folder that cannot be written is
// an empty cache, so nothing here reports a failure of the disk.
package cache

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/cespare/xxhash/v2"
)

const (
	suffix  = ".wander"
	sumSize = 8 // an entry is its content, then a checksum of this many bytes
	// An entry's time says when it was last used, to within this much. Setting
	// it on every hit would make a write of every read.
	useGrain = time.Hour
)

// A Store is a folder of entries, which goroutines and processes may share.
type Store struct {
	dir   string // "" keeps nothing
	build string
	limit int64 // in blocks
}

// Open returns the store in dir, or with "" the one in the user's cache folder.
// The folder is made when there is something to keep.
func Open(dir string) *Store {
	build := ownBuild()
	if build == "" {
		return &Store{}
	}
	if dir == "" {
		home, err := os.UserCacheDir()
		if err != nil {
			return &Store{}
		}
		dir = filepath.Join(home, "wander", "results")
	}
	return &Store{dir: dir, build: build, limit: maxBytes / blockSize}
}

// Key hashes parts. No other list of parts gives the same key.
func Key(parts ...string) string {
	h := sha256.New()
	buffer := make([]byte, 0, 512)
	for _, part := range parts {
		h.Write(binary.AppendUvarint(buffer, uint64(len(part))))
		// In pieces, so that a large data file is not copied whole.
		for part != "" {
			n := copy(buffer[:cap(buffer)], part)
			h.Write(buffer[:n])
			part = part[n:]
		}
	}
	return hex.EncodeToString(h.Sum(nil))
}

func (s *Store) name(key string) string { return Key(s.build, key) + suffix }

// checksum covers the name too, so that one entry cannot pass for another.
func checksum(name string, content []byte) uint64 {
	return xxhash.Sum64String(name) ^ xxhash.Sum64(content)
}

// Get returns what was put under key.
func (s *Store) Get(key string) ([]byte, bool) {
	if s.dir == "" {
		return nil, false
	}
	name := s.name(key)
	path := filepath.Join(s.dir, name)
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() || blocks(info.Size()) > s.limit {
		return nil, false
	}
	entry, err := os.ReadFile(path)
	end := len(entry) - sumSize
	if err != nil || end < 0 || binary.LittleEndian.Uint64(entry[end:]) != checksum(name, entry[:end]) {
		return nil, false
	}
	if now := time.Now(); now.Sub(info.ModTime()) > useGrain {
		_ = os.Chtimes(path, now, now)
	}
	return entry[:end:end], true
}

// Put keeps content under key. A reader sees the whole of it or none.
func (s *Store) Put(key string, content []byte) {
	size := blocks(int64(len(content) + sumSize))
	if s.dir == "" || size > s.limit/2 || os.MkdirAll(s.dir, 0o755) != nil {
		return
	}
	name := s.name(key)
	temp, err := os.CreateTemp(s.dir, name+".*")
	if err != nil {
		return
	}
	s.tally(size)
	sum := binary.LittleEndian.AppendUint64(nil, checksum(name, content))
	if writeAndClose(temp, content, sum) != nil || os.Rename(temp.Name(), filepath.Join(s.dir, name)) != nil {
		_ = os.Remove(temp.Name())
	}
}

func writeAndClose(w io.WriteCloser, parts ...[]byte) error {
	for _, part := range parts {
		if _, err := w.Write(part); err != nil {
			return errors.Join(err, w.Close())
		}
	}
	return w.Close()
}
