//go:build unix

package main

import (
	"bufio"
	"io"
	"log"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"time"
)

// A server is the address of a running preview.
type server string

// serve starts a preview, and waits until it shows a page.
func (s site) serve(page string) (server, func()) {
	s.build()
	cmd := exec.Command(s.wander, "serve", s.dir, "--addr", "127.0.0.1:0", "--cache", s.path(".cache"))
	cmd.Stderr = os.Stderr
	printed := must(cmd.StdoutPipe())
	check(cmd.Start())
	address := ""
	for lines := bufio.NewScanner(printed); address == "" && lines.Scan(); {
		address = regexp.MustCompile(`http://\S+/`).FindString(lines.Text())
	}
	go io.Copy(io.Discard, printed) //nolint:errcheck // only keeps the pipe from filling
	server(address).await(page, "<main")
	return server(address), func() {
		check(cmd.Process.Signal(os.Interrupt))
		_ = cmd.Wait() // it exits as interrupted
	}
}

// await returns how long it takes for a page to hold a word.
func (s server) await(page, word string) cost {
	const patience, pause = time.Minute, 4 * time.Millisecond
	for began := time.Now(); time.Since(began) < patience; time.Sleep(pause) {
		response := must(http.Get(string(s) + page))
		body := must(io.ReadAll(response.Body))
		check(response.Body.Close())
		if strings.Contains(string(body), word) {
			return cost{time: time.Since(began)}
		}
	}
	log.Fatalf("%s%s never showed %q", s, page, word)
	return cost{}
}
