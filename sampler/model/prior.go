package model

import (
	"errors"
	"math"
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/rng"
)

// Prior returns the model without its observations, which simulate() can still imitate.
func (m *Model) Prior() (*Model, error) {
	s := m.source
	s.prior = true
	prior, err := s.Compile()
	if err != nil {
		return nil, err
	}
	return prior, nil
}

func (m *Model) omitObservations() error {
	var kept []*statement
	var faults []error
	for _, s := range m.statements {
		likelihood, err := m.isLikelihood(s)
		if likelihood {
			m.omitted = append(m.omitted, s)
		} else {
			kept = append(kept, s)
		}
		faults = append(faults, err)
	}
	if i := slices.IndexFunc(kept, (*statement).isTarget); i >= 0 && m.omitted == nil {
		faults = append(faults, fault.At(kept[i].left.At, "nothing here reads the data, so there is no telling this target += from the prior, and no observation to leave out").
			Try("write the observation with ~, or give the prior a model of its own"))
	}
	m.statements = kept
	for _, s := range kept {
		shaped := func(t *statement) bool { return t.isTarget() && slices.Contains(m.reads(t.right), s) }
		if s.isUnknown() && !s.family.Proper() && (s.family.Low == "" || s.family.High == "") && !slices.ContainsFunc(kept, shaped) {
			faults = append(faults, fault.At(s.right.At, "the prior of %s is improper, so without the observations it has no pile", s.name).
				Try("give %s a proper prior, such as a wide normal or half_normal", s.name))
		}
	}
	return errors.Join(faults...)
}

// isLikelihood tells the lines that speak of the data from those of the prior.
func (m *Model) isLikelihood(s *statement) (bool, error) {
	if !s.isTarget() {
		return s.observes(), nil
	}
	rows := m.rowsOf(s.right)
	if rows == 1 {
		return false, fault.At(s.left.At, "this target += uses single numbers of the data, so it could be part of the prior or an observation").
			Try("write an observation with ~; in a prior, define such a number in the code, as in k = 2")
	}
	return rows > 1, nil
}

// PriorDraws returns a function, for one goroutine, that draws every unknown from
// the prior, in memory that the next call reuses. Some may be held at values, by
// their position. One that is improper, or depends on such a one, is NaN.
func (m *Model) PriorDraws(held map[int]float64) (func(rng.Stream) []float64, error) {
	d := &priorDrawer{Model: m, held: held, point: make([]float64, len(m.unknowns)), placed: map[*statement]bool{}}
	for _, s := range m.statements {
		likelihood, err := m.isLikelihood(s)
		if err == nil && s.isTarget() && !likelihood {
			err = fault.At(s.left.At, "a prior with target += in it cannot be drawn from directly").Try("run a chain with prior: true")
		}
		if err == nil && s.isUnknown() {
			err = d.add(s)
		}
		if err != nil {
			return nil, err
		}
	}
	return d.draw, nil
}

// A priorDrawer draws each unknown after its parents.
type priorDrawer struct {
	*Model
	held   map[int]float64
	point  []float64
	placed map[*statement]bool
	steps  []priorStep
}

type priorStep struct {
	*simulation
	run     func()
	parents []*statement
}

func (d *priorDrawer) add(s *statement) error {
	if d.placed[s] {
		return nil
	}
	d.placed[s] = true
	parents := d.reads(s.right)
	for _, parent := range parents {
		_, parentHeld := d.held[parent.first]
		for i := range s.size() {
			if _, isHeld := d.held[s.first+i]; isHeld && !parentHeld {
				return fault.At(s.left.At, "%s is fixed, and so says something of %s, whose prior cannot then be drawn from directly", s.name, parent.name).
					Try("run a chain with prior: true")
			}
		}
		if err := d.add(parent); err != nil {
			return err
		}
	}
	q, l := d.blank()
	q.Point = d.point
	f, err := l.factor(s)
	if err != nil {
		return err
	}
	sim := newSimulation(f, s.size())
	sim.values = d.point[s.first:][:s.size()]
	sim.prepare(&q.program)
	d.steps = append(d.steps, priorStep{sim, q.program.Run, parents})
	return nil
}

// mostRedraws is how often a draw may fall outside its bounds before it is given up as NaN.
const mostRedraws = 10_000

func (d *priorDrawer) draw(r rng.Stream) []float64 {
	for range mostRedraws {
		if d.try(r) {
			return d.point
		}
	}
	for i := range d.point {
		d.point[i] = math.NaN()
	}
	return d.point
}

// try draws every unknown once. An implied bound cuts the joint prior, not each
// child's alone, so a child that breaks one has its parents drawn again too.
func (d *priorDrawer) try(r rng.Stream) bool {
	for _, step := range d.steps {
		step.run()
		improper := slices.ContainsFunc(step.parents, func(parent *statement) bool { return math.IsNaN(d.point[parent.first]) })
		for i := range step.values {
			x, isHeld := d.held[step.of.first+i]
			switch {
			case isHeld:
			case !step.family.Proper() || improper:
				x = math.NaN()
			case step.parents != nil:
				if x = step.one(r, i); !step.of.priorBounds.holds(x) {
					return false
				}
			default:
				x = step.bounded(r, i)
			}
			step.values[i] = x
		}
	}
	return true
}

func (a interval) holds(x float64) bool { return x >= a.low && x <= a.high }
