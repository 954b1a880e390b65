// Package engine makes SVG and MathML, by running ECharts and Temml in QuickJS.
// An engine starts when it is first needed, so a build that finds everything
// in its cache starts none.
//
// This port of QuickJS takes a process-wide lock at every JavaScript call, so
// two engines in one process are no faster than one. The first engine therefore
// runs in this process, and each further one in a child.
package engine

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"sync"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/libraries"
)

const (
	// mostEngines bounds memory on a machine with many cores.
	mostEngines = 4
	// queuePerChild is how many waiting calls repay the start of a child.
	queuePerChild = 4
	mostTeX       = 20_000 // bytes in one formula
)

// A request calls a function of a library, named by its bytecode file.
type request struct {
	Library, Function string
	Args              []any
}

// A reply is the function's result, or what it threw.
type reply struct {
	Text, Thrown string
}

// A job is a request on its way to whichever engine is free.
type job struct {
	request
	done func(reply, error)
}

// Engines runs the libraries. It is safe for concurrent use.
type Engines struct {
	libs  *libraries.Set
	jobs  chan job
	local sync.Once
	// life ends when the engines are closed.
	life context.Context
	end  context.CancelFunc

	mu                sync.Mutex
	waiting, children int
	running           sync.WaitGroup // the children
}

// New returns engines that load their code from libs.
func New(libs *libraries.Set) *Engines {
	life, end := context.WithCancel(context.Background())
	return &Engines{libs: libs, jobs: make(chan job), life: life, end: end}
}

// Close stops the engines.
func (e *Engines) Close() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.end()
	e.running.Wait()
}

// SVG draws an ECharts option, as what goes inside an svg element. The same option always gives the same bytes.
func (e *Engines) SVG(ctx context.Context, option string, width, height int) (string, error) {
	r, err := e.call(ctx, request{libraries.ChartsBytecode, "still", []any{option, width, height}})
	if err != nil {
		return "", err
	}
	if r.Thrown != "" {
		return "", fault.New("ECharts cannot draw this figure: %s", r.Thrown).Try("please report this, with the page")
	}
	return r.Text, nil
}

// MathML typesets a formula. One that Temml cannot read is a [fault.Fault].
func (e *Engines) MathML(ctx context.Context, tex string, display bool) (string, error) {
	if len(tex) > mostTeX {
		return "", fault.New("this formula is longer than the limit of %d characters", mostTeX).Try("split it")
	}
	r, err := e.call(ctx, request{libraries.MathsBytecode, "mathml", []any{tex, display}})
	if r.Thrown != "" {
		reason, _, _ := strings.Cut(strings.TrimPrefix(r.Thrown, "ParseError:"), " at position")
		return "", fault.New("cannot typeset this formula: %s", strings.TrimSpace(reason)).Try("check its braces and the spelling of its commands")
	}
	return r.Text, err
}

func (e *Engines) call(ctx context.Context, req request) (r reply, err error) {
	if _, err := e.libs.Read(ctx, req.Library); err != nil { // installs them, if need be, where Ctrl-C can stop it
		return r, err
	}
	e.local.Do(func() { go e.workHere() })
	e.queued(1)
	defer e.queued(-1)

	for {
		done := make(chan struct{})
		select {
		case e.jobs <- job{req, func(got reply, failure error) { r, err = got, failure; close(done) }}:
		case <-ctx.Done():
			return reply{}, ctx.Err()
		case <-e.life.Done():
			return reply{}, e.life.Err()
		}
		if <-done; !errors.Is(err, errChildLost) {
			return r, err
		}
	}
}

// queued counts calls in and out, and starts a child when enough of them wait.
func (e *Engines) queued(change int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.waiting += change
	if engines := 1 + e.children; childrenAllowed && engines < min(runtime.GOMAXPROCS(0), mostEngines) && e.waiting >= engines*queuePerChild {
		e.children++
		e.running.Go(e.workInChild)
	}
}

// work answers jobs until the engines are closed or this one is lost.
func (e *Engines) work(answer func(request) (reply, error)) {
	for {
		select {
		case j := <-e.jobs:
			r, err := answer(j.request)
			if j.done(r, err); errors.Is(err, errChildLost) {
				return
			}
		case <-e.life.Done():
			return
		}
	}
}

func (e *Engines) workHere() {
	here := newInterpreter(e.libs)
	defer here.close()
	e.work(here.answer)
}
