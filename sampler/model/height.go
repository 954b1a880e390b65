package model

import "github.com/wander/wander/sampler/formula"

// A Height is the log posterior density, up to a constant, as a function of the
// free unknowns. It is for one goroutine, and computing it allocates nothing.
type Height struct {
	// Point is where the next Log is taken: a coordinate per free unknown, in
	// the order declared, on the height's scale.
	Point []float64
	// Names says which unknown each coordinate stands for.
	Names []string

	total        formula.Total
	scale        Scale
	own          []*float64
	ranges       [][2]*float64
	stretches    []*stretch // each after those that it depends on
	hierarchical bool

	// These are nil until the first Gradient.
	differentiate func()
	slopes        []*float64

	blocks []*Block // nil until they are asked for
}

// Height builds the height on a scale, with some unknowns held at values, by
// their position in [Model.Unknowns]. It fails if those values are impossible.
func (m *Model) Height(held map[int]float64, scale Scale) (*Height, error) {
	free := len(m.unknowns) - len(held)
	h := &Height{scale: scale, own: make([]*float64, free), ranges: make([][2]*float64, free)}
	if h.Point = h.total.Reserve(free); m.source.frozen {
		h.scale.frozen = true
		h.total.Freeze()
	}
	for i, u := range m.unknowns {
		if _, isHeld := held[i]; !isHeld {
			h.Names = append(h.Names, u.Name)
		}
	}
	l := m.lowering(&h.total.Program)
	factors := map[*statement]*factor{}
	l.unknown = func(s *statement) (*formula.Operand, error) {
		f, err := l.factor(s)
		if err != nil {
			return nil, err
		}
		x := h.place(l, f, held)
		f.args["x"], factors[s] = value{Operand: x}, f
		return x, f.check()
	}
	var faults []error
	for _, s := range m.statements {
		var err error
		if s.observes() {
			factors[s], err = l.observation(s)
		} else if s.isUnknown() || len(held) == 0 { // a derived quantity only for its faults, which Compile reports
			_, err = l.declaration(s, s.left.Start(), view{})
		}
		if f := factors[s]; f != nil && err == nil {
			f.addTo(&h.total)
		}
		faults = append(faults, err)
	}
	if err := joinDistinct(faults); err != nil {
		return nil, err
	}
	return h, nil
}

// place returns the operand of the unknowns that f declares: held at a value, or
// taken from the point.
func (h *Height) place(l *lowering, f *factor, held map[int]float64) *formula.Operand {
	first := f.first
	for i := range held {
		if i < f.first {
			first--
		}
	}
	var free []int // members
	isFree, values, source := make([]float64, f.size()), make([]float64, f.size()), make([]float64, f.size())
	for i := range f.size() {
		var isHeld bool
		if values[i], isHeld = held[f.first+i]; !isHeld {
			free, isFree[i] = append(free, i), 1
		}
		source[i] = float64(max(1, len(free)))
	}
	if len(free) == 0 {
		return formula.Constant(values...)
	}
	p := l.program
	ifFree := func(then, otherwise *formula.Operand) *formula.Operand {
		if len(free) == f.size() {
			return then
		}
		return p.Apply("if", formula.Constant(isFree...), then, otherwise)
	}
	s := &stretch{factor: f, input: formula.Input(h.Point[first:first+len(free)], nil), first: first, members: free}
	if s.fit(l.Model, h.scale); h.scale.open && !s.whole {
		h.anchor(l, f, s)
	}
	x, slope := s.apply(p, p.Pick(s.input, formula.Constant(source...)), h.scale)
	h.total.Add(ifFree(slope, formula.Constant(0)))
	h.stretches = append(h.stretches, s)
	x = ifFree(x, formula.Constant(values...))
	own, low, high := h.read(x), h.read(s.low), h.read(s.high)
	for k, member := range free {
		h.own[first+k], h.ranges[first+k] = own.place(member), [2]*float64{low.place(member), high.place(member)}
	}
	return x
}

// Log returns the log height at Point, and -Inf where the height is zero.
func (h *Height) Log() float64 { return h.total.Eval() }

// At moves Point to x and returns the log height there.
func (h *Height) At(x []float64) float64 {
	copy(h.Point, x)
	return h.Log()
}

// Value returns the jth free unknown on its own scale, as of the last Log.
func (h *Height) Value(j int) float64 { return *h.own[j] }

// Own writes the [Height.Value] of every free unknown.
func (h *Height) Own(dst []float64) {
	for j := range h.own {
		dst[j] = h.Value(j)
	}
}

// Work counts the operations in one Log, row by row.
func (h *Height) Work() int { return h.total.Work() }

// Cells bounds how many numbers the height holds.
func (h *Height) Cells() int { return h.total.Cells() }

// Values returns what [Height.Own] writes, in a new list.
func (h *Height) Values() []float64 {
	own := make([]float64, len(h.own))
	h.Own(own)
	return own
}
