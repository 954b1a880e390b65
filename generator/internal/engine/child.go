package engine

import (
	"encoding/gob"
	"errors"
	"io"
	"os"
	"os/exec"

	"github.com/wander/wander/generator/internal/libraries"
)

// childMark is the argument that makes a process an engine.
const childMark = "__engine"

// errChildLost sends a job on to another engine. Children only add speed, so
// one that cannot start, as under an emulator, or that dies, is no failure.
var errChildLost = errors.New("an engine's process has ended")

// childrenAllowed says that a copy of this program would call [Main].
var childrenAllowed bool

// Main lets copies of this program be further engines, and in such a copy never
// returns. A program that does not call it first thing draws with one engine.
func Main() {
	childrenAllowed = true
	if len(os.Args) == 2 && os.Args[1] == childMark {
		serve(os.Stdin, os.Stdout)
		os.Exit(0)
	}
}

// serve says when it is ready, and then answers requests until its parent is gone.
func serve(from io.Reader, to io.Writer) {
	in, requests, replies := newInterpreter(libraries.New(io.Discard)), gob.NewDecoder(from), gob.NewEncoder(to)
	var r reply
	_, err := in.load(libraries.ChartsBytecode)
	for err == nil && replies.Encode(r) == nil {
		var req request
		if err = requests.Decode(&req); err == nil {
			r, err = in.answer(req)
		}
	}
}

func (e *Engines) workInChild() {
	program, err := os.Executable()
	cmd := exec.CommandContext(e.life, program, childMark)
	cmd.Env = append(os.Environ(), "GOMAXPROCS=1")
	to, errTo := cmd.StdinPipe()
	from, errFrom := cmd.StdoutPipe()
	if errors.Join(err, errTo, errFrom) != nil || cmd.Start() != nil {
		return
	}
	defer cmd.Wait() //nolint:errcheck // it is killed when the engines close
	requests, replies := gob.NewEncoder(to), gob.NewDecoder(from)
	if replies.Decode(new(reply)) != nil {
		return
	}
	e.work(func(req request) (r reply, err error) {
		if requests.Encode(req) != nil || replies.Decode(&r) != nil {
			return reply{}, errChildLost
		}
		return r, nil
	})
}
