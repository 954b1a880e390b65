package model

import (
	"fmt"
	"hash/fnv"
	"math"
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/dist"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/rng"
)

// drawWork is roughly how many operations one random value costs.
const drawWork = 16

// A simulation draws fresh values from the distribution of a statement.
type simulation struct {
	of       *statement
	family   *dist.Family
	operands []*formula.Operand // each parameter, then whether they keep the rules
	values   []float64
	names    []string // of the values, for sliders
	stream   uint64

	// These are nil until it is prepared.
	params [][]float64
	valid  []float64
	row    dist.Args
}

func newSimulation(f *factor, length int) *simulation {
	s := &simulation{of: f.statement, family: f.law.Family, values: make([]float64, length)}
	valid := formula.Constant(1)
	for _, rule := range s.family.Rules {
		if rule.OnValue() {
			continue
		}
		holds := f.formula(rule.Holds)
		if slices.ContainsFunc(s.family.Lists, func(list string) bool { _, used := names(formula.Tree(rule.Holds))[list]; return used }) {
			holds = f.program.Apply("min", holds)
		}
		valid = f.program.Apply("and", valid, holds)
	}
	for _, param := range s.family.Params {
		s.operands = append(s.operands, f.args[param].Operand)
	}
	s.operands = append(s.operands, valid)
	return s
}

// prepare has a program compute the parameters.
func (s *simulation) prepare(p *formula.Program) {
	for _, o := range s.operands {
		s.params = append(s.params, p.Read(o))
	}
	last := len(s.params) - 1
	s.params, s.valid, s.row = s.params[:last], s.params[last], slices.Clone(s.params[:last])
}

// draw fills in every row, from a stream that nothing else draws from.
func (s *simulation) draw(seed uint64, draw int) {
	r := rng.New("numpy", seed^s.stream, draw+1)
	for i := range s.values {
		s.values[i] = s.bounded(r, i)
	}
}

// one draws a row's value. It is NaN if the parameters are not allowed.
func (s *simulation) one(r rng.Stream, i int) float64 {
	if s.valid[i%len(s.valid)] != 1 {
		return math.NaN()
	}
	for j, values := range s.params {
		if len(values) > 1 && !s.family.IsList(s.family.Params[j]) {
			s.row[j] = values[i:][:1]
		}
		if slices.ContainsFunc(s.row[j], portable.NotFinite) {
			return math.NaN()
		}
	}
	return s.family.Draw(r, s.row)
}

// bounded is one, within any bounds that the uses of an unknown imply.
func (s *simulation) bounded(r rng.Stream, i int) float64 {
	for range mostRedraws {
		if x := s.one(r, i); s.of.priorBounds.holds(x) || math.IsNaN(x) {
			return x
		}
	}
	return math.NaN()
}

// Noise returns the value, as of the last Eval, of each input of the formula that is simulated.
func (q *Quantity) Noise() map[string]float64 {
	noise := map[string]float64{}
	for _, s := range q.simulations {
		for i, name := range s.names {
			noise[name] = s.values[i]
		}
	}
	return noise
}

// imitated returns the statement that simulate(n) draws from.
func (m *Model) imitated(call *formula.Node) (*statement, error) {
	var lefts []string
	for _, s := range slices.Concat(m.statements, m.omitted) {
		if s.law == nil || len(call.Args) != 1 {
			continue
		}
		asked := call.Args[0].String()
		if name, _ := s.subject(); s.left.String() == asked || name != nil && name.Name == asked && (s.group != nil || m.rowsOf(s.left) == m.rowsOf(name) && s.left.Args[1].Kind == formula.Name) {
			if !s.family.Proper() {
				return nil, fault.At(call.At, "the distribution of %s is improper, so it has no draws", s.left).Try("give it a proper one")
			}
			return s, nil
		}
		if s.observes() {
			lefts = append(lefts, "simulate("+s.left.String()+")")
		}
	}
	remedy := "name what stands before a ~"
	if lefts != nil {
		remedy += ", as in " + lefts[0]
	}
	return nil, fault.At(call.At, "%s has no distribution to draw from", call).Try("%s", remedy)
}

// streamOf names the random numbers of one simulate(): the quantity that it defines,
// and which of that line's calls it is. Other lines can then come and go.
func (m *Model) streamOf(call *formula.Node) string {
	for _, s := range m.statements {
		count := 0
		for n := range s.right.All() {
			if n == call {
				return fmt.Sprint(s.name, "~", count)
			}
			if n.Is("simulate") {
				count++
			}
		}
	}
	return ""
}

func hash(text string) uint64 {
	h := fnv.New64a()
	_, _ = h.Write([]byte(text)) // it never fails
	return h.Sum64()
}

// simulate lowers simulate(y): a fresh draw of an observation, or of an unknown from its prior.
func (l *lowering) simulate(n *formula.Node, v view) (value, error) {
	s, err := l.imitated(n)
	if err != nil {
		return value{}, err
	}
	v.group = s.group
	key := use{s, v}
	if l.imitating[key] {
		return value{}, fault.At(n.At, "the distribution of %s depends on its own simulation", s.left).Try("use simulated quantities only after =")
	}
	l.imitating[key] = true
	defer delete(l.imitating, key)
	f, err := l.arguments(s, v)
	if err != nil {
		return value{}, err
	}
	x, length, err := l.simulatedShape(f, v)
	if err != nil || l.observed {
		return x, err
	}
	name := l.streamOf(n)
	sim, rescale := newSimulation(f, length), ""
	if sim.stream = hash(name); !v.fitted {
		sim.stream += l.salt
	}
	if len(l.open) > 0 {
		if rescale, err = l.standardise(f, sim, n, v); err != nil {
			return x, err
		}
		for i := range length {
			sim.names = append(sim.names, fmt.Sprint(name, "~", v.fitted, "~", i+1))
		}
	}
	l.simulations = append(l.simulations, sim)
	if x.Operand = formula.Input(sim.values, sim.names); rescale != "" {
		f.args["x"] = x
		x.Operand = f.formula(rescale)
	}
	x.random, x.simulated = true, true
	return x, nil
}

// simulatedShape returns what a simulation has in common with what it imitates. On
// new data it has one row.
func (l *lowering) simulatedShape(f *factor, v view) (x value, length int, err error) {
	if f.isUnknown() {
		x, err = l.declaration(f.statement, f.left.At, view{}) // so that a chain is needed
		return x, f.size(), err
	}
	if x, err = l.lower(f.left, view{fitted: true}); err != nil {
		return x, 0, err
	}
	if x.labels != nil {
		if x, err = f.numbered(x); err != nil {
			return x, 0, err
		}
		x.labels = f.args["weights"].members.labels()
	}
	shape, err := f.shape(v)
	if x.truth = x.truth && f.family.High == "1"; l.given != nil && !v.fitted && !shape.list {
		return value{labels: x.labels, truth: x.truth}, 1, err
	}
	if f.args["x"] = x; err == nil {
		_, err = f.shape(v)
	}
	return x, x.Len, err
}

// standardise prepares a simulation for sliders, which must not change what is drawn.
// It returns the formula that takes those draws to where the sliders put them.
func (l *lowering) standardise(f *factor, sim *simulation, call *formula.Node, v view) (rescale string, err error) {
	family := f.law.Family
	slides := func(root *formula.Node) (yes bool) {
		l.walk(root, func(n *formula.Node) bool {
			yes = yes || n.Kind == formula.Name && l.open[l.columns[n.Name].Name]
			return true
		})
		return yes
	}
	if v.fitted || !slides(f.right) {
		return "", nil
	}
	for i, param := range family.Params {
		if standard, rescaled := family.Standard[param]; rescaled && family.Rescale != "" && f.priorBounds == everywhere {
			sim.operands[i] = formula.Constant(standard)
		} else if slides(f.right.Args[i]) {
			return "", fault.At(call.At, "a slider would need fresh draws from %s, and the browser never samples", family.Name).
				Try("show what the distribution is centred on, or use at() for set values")
		}
	}
	sim.operands[len(family.Params)] = formula.Constant(1)
	return family.Rescale, nil
}
