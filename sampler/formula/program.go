package formula

import (
	"math"
	"slices"

	"github.com/wander/wander/internal/seq"
)

// A Program computes operands from inputs, in memory of its own, so each
// goroutine builds one for itself. Constants are worked out as it is built, and
// an operand costs nothing until it is read. The zero value is ready to use.
type Program struct {
	main      routine
	spare     []float64
	shared    map[recipe]*Operand
	constants map[content]*Operand
	squares   map[*Operand]*Operand // sums of them, which are dear to factor again for each conditional
	cells     int
	frozen    bool // see [Total.Freeze]
}

type recipe struct {
	op   *operation
	n    int
	args [3]*Operand
}

// A content identifies a constant: a number by its bits, and a list by its memory.
type content struct {
	bits  uint64
	first *float64
}

// Run brings every operand that has been read up to date with the inputs.
func (p *Program) Run() { p.main.run() }

// Steps counts the steps of a run so far. Reading an operand adds to the end.
func (p *Program) Steps() int { return len(p.main.steps) }

// RunSteps does a part of a run.
func (p *Program) RunSteps(from, to int) { runSteps(p.main.steps[from:to]) }

// Cells bounds how many numbers the program holds.
func (p *Program) Cells() int { return p.cells }

// Work counts the elements that one run computes.
func (p *Program) Work() int { return p.main.work }

// Reserve returns memory for n numbers, on cache lines that no other program uses.
func (p *Program) Reserve(n int) []float64 {
	const page = 128
	if n >= page {
		return make([]float64, n)
	}
	if n > len(p.spare) {
		p.spare = make([]float64, page)
	}
	memory := p.spare[:n:n]
	p.spare = p.spare[n:]
	return memory
}

// Apply returns the result of a summary of a list, or of an element-wise
// operation on operands whose lengths are equal or 1.
func (p *Program) Apply(name string, args ...*Operand) *Operand {
	op := operations[signature{name, len(args)}]
	var simpler *Operand
	if p.frozen {
		simpler = p.simplifyFrozen(name, args)
	} else if op.simplify != nil {
		simpler = op.simplify(p, args)
	}
	switch {
	case simpler != nil:
		return simpler
	case op.summary != nil:
		return p.operand(op, 1, args...)
	}
	return p.operand(op, longest(args), args...)
}

func longest(operands []*Operand) int {
	n := 1
	for _, o := range operands {
		n = max(n, o.Len)
	}
	return n
}

func (p *Program) operand(op *operation, n int, args ...*Operand) *Operand {
	for i, arg := range args {
		args[i] = p.canonical(arg)
	}
	key := recipe{op: op, n: n}
	shareable := copy(key.args[:], args) == len(args)
	if o := p.shared[key]; o != nil && shareable {
		return o
	}
	p.cells += n
	o := &Operand{Op: op.name, op: op, Args: args, Len: n}
	for _, arg := range args {
		o.depth = max(o.depth, arg.depth+1)
	}
	if !slices.ContainsFunc(args, func(arg *Operand) bool { return arg.Known() == nil }) {
		code := new(routine)
		p.include(code, o)
		code.run()
		o = Constant(o.values...)
	}
	if p.shared == nil {
		p.shared = map[recipe]*Operand{}
	}
	if shareable {
		p.shared[key] = o
	}
	return o
}

// canonical gives one operand for equal constants, so that what is built on them is shared too.
func (p *Program) canonical(o *Operand) *Operand {
	if len(o.Known()) == 0 || p.frozen {
		return o
	}
	key := content{bits: math.Float64bits(o.values[0])}
	if o.Len > 1 {
		key = content{uint64(o.Len), &o.values[0]}
	}
	if p.constants == nil {
		p.constants = map[content]*Operand{}
	}
	if p.constants[key] == nil {
		p.constants[key] = o
	}
	return p.constants[key]
}

// Read returns the memory in which each run leaves the values of o.
func (p *Program) Read(o *Operand) []float64 { return p.include(&p.main, o) }

// Aside is Read for an operand that is seldom wanted. Called straight after
// [Program.Run], run computes it.
func (p *Program) Aside(o *Operand) (run func(), values []float64) {
	code := p.main.sequel()
	return code.run, p.include(code, o)
}

// include makes a routine compute o.
func (p *Program) include(r *routine, o *Operand) []float64 {
	p.compile(o)
	r.add(o)
	return o.values
}

func (p *Program) compile(o *Operand) {
	if o.values == nil && o.op.compile != nil {
		o.step = o.op.compile(p, o)
	}
	if o.values == nil {
		args := seq.Map(o.Args, func(arg *Operand) []float64 { return p.use(o, arg) })
		o.step = o.op.code(p.result(o), args)
	}
}

// result returns the memory that the step of o is to write.
func (p *Program) result(o *Operand) []float64 {
	o.values = p.Reserve(o.Len)
	return o.values
}

// use returns the memory of an operand that the step of o is to read.
func (p *Program) use(o, arg *Operand) []float64 {
	p.compile(arg)
	o.needs = append(o.needs, arg)
	return arg.values
}
