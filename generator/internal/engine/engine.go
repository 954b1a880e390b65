// Package engine makes SVG and MathML, by running ECharts and Temml in QuickJS.
// An engine starts when it is first needed, so a build that finds everything
// in its cache starts none.
package engine

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"

	"modernc.org/quickjs"

	"github.com/wander/wander/generator/internal/libraries"
	"github.com/wander/wander/sampler/fault"
)

const (
	// mostEngines bounds memory on a machine with many cores.
	mostEngines = 4
	// collectAfter spares QuickJS from searching for cycles while a library loads.
	collectAfter = 12 << 20
	mostTeX      = 20_000 // bytes in one formula
)

// Engines runs the libraries. It is safe for concurrent use.
type Engines struct {
	charts, maths *pool
}

// New returns engines that load their code from libs.
func New(libs *libraries.Set) *Engines {
	return &Engines{newPool(libs, libraries.ChartsBytecode), newPool(libs, libraries.MathsBytecode)}
}

// Close waits for the work in hand and stops the engines.
func (e *Engines) Close() {
	e.charts.close()
	e.maths.close()
}

// SVG draws an ECharts option. The same option always gives the same bytes.
func (e *Engines) SVG(ctx context.Context, option string, width, height int) (string, error) {
	svg, err := e.charts.call(ctx, "library.still", option, width, height)
	if err != nil {
		return "", err
	}
	return tidy(svg)
}

// MathML typesets a formula. One that Temml cannot read is a [fault.Fault].
func (e *Engines) MathML(ctx context.Context, tex string, display bool) (string, error) {
	if len(tex) > mostTeX {
		return "", fault.At(0, "this formula is longer than the limit of %d characters", mostTeX).Try("split it")
	}
	mathml, err := e.maths.call(ctx, "library.mathml", tex, display)
	if thrown, ok := errors.AsType[*quickjs.Error](err); ok {
		reason, _, _ := strings.Cut(thrown.Error(), "\n")
		reason, _, _ = strings.Cut(strings.TrimPrefix(reason, "ParseError:"), " at position")
		return "", fault.At(0, "cannot typeset this formula: %s", strings.TrimSpace(reason)).Try("check its braces and the spelling of its commands")
	}
	return mathml, err
}

// A pool lets a few calls run at once, each in an engine of its own.
type pool struct {
	libs     *libraries.Set
	bytecode string
	turns    chan struct{}
	idle     chan *quickjs.VM
}

func newPool(libs *libraries.Set, bytecode string) *pool {
	size := min(runtime.GOMAXPROCS(0), mostEngines)
	return &pool{libs, bytecode, make(chan struct{}, size), make(chan *quickjs.VM, size)}
}

func (p *pool) call(ctx context.Context, function string, args ...any) (string, error) {
	select {
	case p.turns <- struct{}{}:
		defer func() { <-p.turns }()
	case <-ctx.Done():
	}
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	vm, err := p.take(ctx)
	if err != nil {
		return "", err
	}
	defer func() { p.idle <- vm }()
	result, err := vm.Call(function, args...)
	text, _ := result.(string)
	return text, err
}

func (p *pool) take(ctx context.Context) (*quickjs.VM, error) {
	select {
	case vm := <-p.idle:
		return vm, nil
	default:
	}
	bytecode, err := p.libs.Read(ctx, p.bytecode)
	if err != nil {
		return nil, err
	}
	vm, err := quickjs.NewVM()
	if err != nil {
		return nil, err
	}
	vm.SetGCThreshold(collectAfter)
	if _, err := vm.EvalBytecode(bytecode); err != nil {
		return nil, fmt.Errorf("loading %s: %v", p.bytecode, errors.Join(err, vm.Close()))
	}
	return vm, nil
}

func (p *pool) close() {
	for range cap(p.turns) {
		p.turns <- struct{}{}
	}
	for len(p.idle) > 0 {
		_ = (<-p.idle).Close() // nothing is left to lose
	}
}
