package cache

import (
	"bytes"
	"io"
	"os"
	"strconv"
	"sync"
)

const (
	headSize = 64 << 10
	// The go command's build ID is four hashes of 20 characters, with slashes between.
	buildIDSize = 4*20 + 3
)

// What stands before the build ID: in an ELF note (the ID's size, the note's
// type and its owner), and at the start of the code in Mach-O and PE.
var buildIDMarks = []string{"\x53\x00\x00\x00\x04\x00\x00\x00Go\x00\x00", "\xff Go build ID: \""}

var ownBuild = sync.OnceValue(func() string {
	path, err := os.Executable()
	if err != nil {
		return ""
	}
	return identify(path)
})

// identify returns a hash that differs between any two builds of a program, or
// "". Hashing the whole executable would take longer than a rebuild, but its
// head holds Go's build ID, which is itself a hash of all the rest.
func identify(executable string) string {
	f, err := os.Open(executable)
	if err != nil {
		return ""
	}
	defer f.Close() //nolint:errcheck // only read
	info, err := f.Stat()
	if err != nil {
		return ""
	}
	content := make([]byte, headSize)
	if _, err := io.ReadFull(f, content); err != nil {
		return ""
	}
	if !holdsBuildID(content) { // packagers link with -buildid=
		if content, err = os.ReadFile(executable); err != nil {
			return ""
		}
	}
	return Key(strconv.FormatInt(info.Size(), 10), string(content))
}

func holdsBuildID(head []byte) bool {
	for _, mark := range buildIDMarks {
		_, id, _ := bytes.Cut(head, []byte(mark))
		if len(id) >= buildIDSize && id[20] == '/' && id[41] == '/' && id[62] == '/' {
			return true
		}
	}
	return false
}
