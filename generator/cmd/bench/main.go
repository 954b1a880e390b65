//go:build unix

// Command bench times wander, as whole processes, beside the fastest other way
// to make the same site: Hugo with a NumPy script. Run it from the repository's
// root, with hugo, npm, chromium and a python that has SciPy on the PATH, and CMDSTAN
// naming CmdStan's folder for the table against Stan. It prints the tables of docs/performance.md.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
)

var (
	peerDir = flag.String("peer", "../shared/peers/hugo", "the peer's site: a Hugo site whose pre.py writes its data")
	turns   = flag.Int("turns", 9, "how many times to run each job")
	only    = flag.String("only", "", "run only the tables whose name matches this pattern")
)

// A bench is a scratch folder with a wander binary in it.
type bench struct {
	dir, wander string
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	chosen := must(regexp.Compile(*only))
	b := bench{dir: must(os.MkdirTemp("", "wander-bench-"))}
	b.wander = filepath.Join(b.dir, "wander")
	run(".", "go", "build", "-o", b.wander, "./generator/cmd/wander")
	b.shipped().build() // installs the libraries, if need be

	fmt.Printf("Medians of %d runs, in turns, on %d cores.\n", *turns, runtime.NumCPU())
	for _, table := range []struct {
		name  string
		print func()
	}{
		{"peer", b.againstPeer}, {"phone", b.phone}, {"touch", b.touch}, {"sampler", b.sampler}, {"stan", b.againstStan},
		{"growth", b.growth}, {"commands", b.commands}, {"features", b.features},
	} {
		if chosen.MatchString(table.name) {
			fmt.Println()
			table.print()
		}
	}
	check(os.RemoveAll(b.dir))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
