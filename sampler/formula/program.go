package formula

import (
	"math"
	"slices"

	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/stats"
)

// An Operand is a number or a list of numbers in a [Program].
type Operand struct {
	// Op is an element-wise operation, a summary such as "mean", or one of
	// "constant", "input", "pick" (Args[0] at the positions Args[1]) and "list".
	Op   string
	Args []*Operand
	Len  int
	// Names says what each element of an input is called.
	Names []string

	values []float64 // nil until some code computes them
}

// Constant returns an operand whose values never change.
func Constant(values ...float64) *Operand {
	return &Operand{Op: "constant", Len: len(values), values: values}
}

// Input returns an operand whose values the caller sets before each run.
func Input(values []float64, names []string) *Operand {
	return &Operand{Op: "input", Len: len(values), Names: names, values: values}
}

// Known returns the values of a constant, and nil for any other operand.
func (o *Operand) Known() []float64 {
	if o.Op != "constant" {
		return nil
	}
	return o.values
}

func (o *Operand) is(x float64) bool { return o.Op == "constant" && o.Len == 1 && o.values[0] == x }

// A Program computes operands from inputs, in memory of its own, so each
// goroutine builds one for itself. Constants are worked out as it is built, and
// an operand costs nothing until it is read. The zero value is ready to use.
type Program struct {
	code   []func()
	spare  []float64
	shared map[recipe]*Operand
	lines  map[*Operand]line
	cells  int
	work   int
}

type recipe struct {
	op   string
	args [3]*Operand
}

// Run brings every operand that has been read up to date with the inputs.
func (p *Program) Run() {
	for _, step := range p.code {
		step()
	}
}

// Cells bounds how many numbers the program holds.
func (p *Program) Cells() int { return p.cells }

// Work counts the elements that one run computes.
func (p *Program) Work() int { return p.work }

// Reserve returns memory for n numbers, on cache lines that no other program uses.
func (p *Program) Reserve(n int) []float64 {
	if n > len(p.spare) {
		p.spare = make([]float64, max(n, 128))
	}
	memory := p.spare[:n:n]
	p.spare = p.spare[n:]
	return memory
}

// Apply returns the result of an element-wise operation on operands whose
// lengths are equal or 1.
func (p *Program) Apply(op string, args ...*Operand) *Operand {
	switch last := args[len(args)-1]; {
	case (op == "+" || op == "-") && last.is(0), (op == "*" || op == "/") && last.is(1):
		return args[0]
	case op == "+" && args[0].is(0), op == "*" && args[0].is(1):
		return last
	case op == "^" && last.is(2):
		return p.Apply("*", args[0], args[0])
	}
	n := 1
	for _, arg := range args {
		n = max(n, arg.Len)
	}
	return p.operand(op, n, args)
}

// Pick returns the elements of list at positions that count from 1. A position
// outside the list gives NaN.
func (p *Program) Pick(list, positions *Operand) *Operand {
	whole := len(positions.Known()) == list.Len
	for i, position := range positions.Known() {
		whole = whole && position == float64(i+1)
	}
	if whole {
		return list
	}
	return p.operand("pick", positions.Len, []*Operand{list, positions})
}

// List joins single numbers into a list.
func (p *Program) List(items ...*Operand) *Operand { return p.operand("list", len(items), items) }

// Summarise returns one of the [stats.Summary] figures of a list.
func (p *Program) Summarise(name string, list *Operand) *Operand {
	return p.operand(name, 1, []*Operand{list})
}

func (p *Program) operand(op string, n int, args []*Operand) *Operand {
	key := recipe{op: op}
	shareable := copy(key.args[:], args) == len(args)
	if o := p.shared[key]; o != nil && shareable {
		return o
	}
	p.cells += n
	o := &Operand{Op: op, Args: args, Len: n}
	if !slices.ContainsFunc(args, func(arg *Operand) bool { return arg.Known() == nil }) {
		values := make([]float64, n)
		p.compile(o, values)()
		o = Constant(values...)
	}
	if p.shared == nil {
		p.shared = map[recipe]*Operand{}
	}
	if shareable {
		p.shared[key] = o
	}
	return o
}

// Read returns the memory in which each run leaves the values of o.
func (p *Program) Read(o *Operand) []float64 {
	if o.values == nil {
		o.values = p.Reserve(o.Len)
		p.emit(max(o.Len, o.Args[0].Len), p.compile(o, o.values))
	}
	return o.values
}

func (p *Program) emit(work int, step func()) {
	p.code = append(p.code, step)
	p.work += work
}

// custom returns a single number that code computes in a way of its own.
func (p *Program) custom(work int, code func() float64) *Operand {
	result := p.Reserve(1)
	to := &result[0]
	p.emit(work, func() { *to = code() })
	return Input(result, nil)
}

func (p *Program) compile(o *Operand, dst []float64) func() {
	if run := p.addScaled(o, dst); run != nil {
		return run
	}
	args := make([][]float64, len(o.Args))
	for i, arg := range o.Args {
		args[i] = p.Read(arg)
	}
	switch summary := stats.Summary(o.Op); {
	case o.Op == "pick":
		return func() { pick(dst, args[0], args[1]) }
	case o.Op == "list":
		return func() {
			for i, item := range args {
				dst[i] = item[0]
			}
		}
	case summary != nil && len(args) == 1:
		return func() { dst[0] = summary(args[0]) }
	}
	return Kernel(o.Op, dst, args...)
}

// addScaled does a + b*column, the step of every regression, in one pass.
func (p *Program) addScaled(o *Operand, dst []float64) func() {
	if o.Op != "+" || o.Len == 1 || o.Args[1].Op != "*" {
		return nil
	}
	number, list := shortFirst(o.Args[1])
	if number.Len > 1 || list.Len == 1 {
		return nil
	}
	a, scale, b := p.Read(o.Args[0]), p.Read(number), p.Read(list)
	if len(a) > 1 {
		return func() { portable.AddScaled(dst, a, scale[0], b) }
	}
	return func() {
		dst, shift, by := dst, a[0], scale[0]
		for i, x := range b[:len(dst)] {
			dst[i] = shift + float64(by*x)
		}
	}
}

// shortFirst orders the factors of a product: the shorter, or else a constant, first.
func shortFirst(product *Operand) (a, b *Operand) {
	a, b = product.Args[0], product.Args[1]
	if b.Len < a.Len || b.Len == a.Len && b.Known() != nil {
		return b, a
	}
	return a, b
}

func pick(dst, list, positions []float64) {
	for i, position := range positions {
		if at := int(position); float64(at) == position && at >= 1 && at <= len(list) {
			dst[i] = list[at-1]
		} else {
			dst[i] = math.NaN()
		}
	}
}
