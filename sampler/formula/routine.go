package formula

import "maps"

// A routine is the steps of some compiled operands, each after those that it needs.
type routine struct {
	steps    []func()
	operands []*Operand // of each step
	has      map[*Operand]bool
	work     int
}

func (r *routine) add(o *Operand) {
	if o.op == nil || r.has[o] {
		return
	}
	if r.has == nil {
		r.has = map[*Operand]bool{}
	}
	r.has[o] = true
	for _, need := range o.needs {
		r.add(need)
	}
	if o.step != nil {
		r.steps, r.operands = append(r.steps, o.step), append(r.operands, o)
		r.work += (1 + o.op.extraPasses) * max(o.Len, longest(o.needs), len(o.needs)-1)
	}
}

// sequel returns a routine to run after r, which repeats none of its steps.
func (r *routine) sequel() *routine { return &routine{has: maps.Clone(r.has)} }

func (r *routine) run() { runSteps(r.steps) }

func runSteps(steps []func()) {
	for _, step := range steps {
		step()
	}
}
