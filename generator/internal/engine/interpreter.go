package engine

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"modernc.org/quickjs"

	"github.com/wander/wander/generator/internal/libraries"
)

// collectAfter spares QuickJS from searching for cycles while a library loads.
const collectAfter = 12 << 20

// An interpreter is one engine: QuickJS, once for each library it has been asked for.
type interpreter struct {
	libs *libraries.Set
	vms  map[string]*quickjs.VM
}

func newInterpreter(libs *libraries.Set) *interpreter {
	return &interpreter{libs, map[string]*quickjs.VM{}}
}

func (in *interpreter) answer(req request) (reply, error) {
	vm, err := in.load(req.Library)
	if err != nil {
		return reply{}, err
	}
	result, err := vm.Call("library."+req.Function, req.Args...)
	if thrown, ok := errors.AsType[*quickjs.Error](err); ok {
		reason, _, _ := strings.Cut(thrown.Error(), "\n")
		return reply{Thrown: reason}, nil
	}
	text, _ := result.(string)
	return reply{Text: text}, err
}

func (in *interpreter) load(library string) (*quickjs.VM, error) {
	if vm := in.vms[library]; vm != nil {
		return vm, nil
	}
	bytecode, err := in.libs.Read(context.Background(), library)
	if err != nil {
		return nil, err
	}
	vm, err := quickjs.NewVM()
	if err != nil {
		return nil, err
	}
	vm.SetGCThreshold(collectAfter)
	if _, err := vm.EvalBytecode(bytecode); err != nil {
		return nil, fmt.Errorf("loading %s: %w", library, errors.Join(err, vm.Close()))
	}
	in.vms[library] = vm
	return vm, nil
}

func (in *interpreter) close() {
	for _, vm := range in.vms {
		_ = vm.Close() // nothing is left to lose
	}
}
