package query

import (
	"slices"
	"sync"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/model"
)

// A source computes a quantity wherever a chain has been.
type source struct {
	scope *Scope
	owner
	quantity *model.Quantity
	node     *formula.Node
	as       Reading
	turn     float64
}

func (s *Scope) source(o owner, q *model.Quantity, n *formula.Node, as Reading) source {
	src := source{scope: s, owner: o, quantity: q, node: n, as: as}
	if as != EveryStep || o.chain.Estimate() { // the paths of exhibits are compared step by step
		src.turn = s.turn(o.of.Chain)
	}
	return src
}

// length returns how many draws each walker gives, and how many steps lie between them.
func (src source) length() (each, stride int) {
	c := src.chain
	if src.as == EveryStep {
		return c.Steps, 1
	}
	each, stride = c.Steps-c.Burn, 1
	if most := int(src.as); most > 0 && each*c.Walkers > most {
		few := max(1, most/c.Walkers)
		return few, (each/few - 1) | 1 // odd, since hops of 1 alternate between odd and even
	}
	return each, stride
}

// number returns the number under which the tth draw is simulated. A kept draw
// has the same one however the chain is read.
func (src source) number(t int) int {
	c := src.chain
	each, stride := src.length()
	walker, step := t/each, t%each*stride
	if src.as == EveryStep {
		if step < c.Burn {
			return c.Walkers*c.Steps + t
		}
		step -= c.Burn
	}
	return walker*(c.Steps-c.Burn) + step
}

// column returns the draws of the jth free unknown.
func (src source) column(j int) []float64 {
	each, stride := src.length()
	switch {
	case src.as == EveryStep:
		return src.chain.Path(j)
	case each == src.chain.Steps-src.chain.Burn:
		return src.chain.Pile(j).Values
	}
	column := make([]float64, 0, each*src.chain.Walkers)
	for walker := range src.chain.Walkers {
		_, kept := src.chain.Walk(j, walker)
		for i := range each {
			column = append(column, kept[i*stride])
		}
	}
	return column
}

// members returns a quantity that is a list as a group.
func (src source) members() Value {
	q := src.quantity
	each, _ := src.length()
	g := group{size: q.Formula.Len, draws: each * src.chain.Walkers}
	if !slices.Contains(src.chain.Names(), src.of.named(0, nil).Name) {
		g.rows = g.size
	}
	table := sync.OnceValues(func() ([][]float64, error) {
		if g.rows*g.draws > mostCells {
			return nil, fault.At(src.node.At, "%s has %d rows of %d draws, and the limit is %d numbers", src.node, g.size, g.draws, mostCells).
				Try("pick one row, as in %s[1], or shorten the chain", src.node)
		}
		return src.compute(0, g.size)
	})
	v := src.shape(q)
	v.walkers = src.chain.Walkers
	return v.withMembers(g, func(i int, all bool) (Value, error) {
		of := src.of.named(i, q.Members)
		if !all || g.rows == 0 || src.as == Exactly {
			return src.value(i, of)
		}
		rows, err := table()
		if err != nil {
			return Value{}, err
		}
		return markNonFinite(src.drawn(rows[i], i, of), src.node), nil
	})
}

// value returns one element of the quantity.
func (src source) value(element int, of Origin) (Value, error) {
	if src.as == Exactly {
		return src.exact(element, of)
	}
	if j := slices.Index(src.chain.Names(), of.Name); j >= 0 {
		v := src.drawn(src.column(j), element, of)
		if src.as == KeptDraws {
			v.pile = src.chain.Pile(j)
		}
		return v, nil
	}
	rows, err := src.compute(element, element+1)
	if err != nil {
		return Value{}, err
	}
	return markNonFinite(src.drawn(rows[0], element, of), src.node), nil
}

func (src source) drawn(numbers []float64, element int, of Origin) Value {
	of.Draws = src.as != EveryStep
	return Value{
		Numbers: numbers, Truth: src.quantity.Truth, Labels: src.quantity.Labels, Of: of,
		walkers: src.chain.Walkers, drawn: true, estimate: src.chain.Estimate() && len(numbers) >= leastDraws, turn: src.turn,
		chain: src.chain, recipe: src.recipe(element, numbers[0]),
	}
}

// compute returns the draws of some elements of the quantity.
func (src source) compute(from, to int) ([][]float64, error) {
	each, _ := src.length()
	length := each * src.chain.Walkers
	// A row costs far less here than a number that is stored.
	if err := src.scope.spend(src.node, length*(to-from+src.quantity.Work()/16)); err != nil {
		return nil, err
	}
	rows := seq.Of(to-from, func(int) []float64 { return room(length) })
	src.evaluate(length, src.column, func(t int, elements []float64) {
		for i, x := range elements[from:to] {
			rows[i][t] = x
		}
	})
	return rows, nil
}

// evaluate visits the quantity at each of some points, given by a column per free unknown.
func (src source) evaluate(length int, column func(j int) []float64, visit func(t int, elements []float64)) {
	q := src.quantity
	var free []int
	var columns [][]float64
	for _, i := range q.Needs {
		j, fixed := src.chain.Column(i)
		if q.Point[i] = fixed; j >= 0 {
			free, columns = append(free, i), append(columns, column(j))
		}
	}
	var elements []float64
	for t := range length {
		repeat := t > 0 && !q.Simulated
		for k, i := range free {
			repeat = repeat && q.Point[i] == columns[k][t]
			q.Point[i] = columns[k][t]
		}
		if q.Simulated {
			q.Seed, q.Draw = src.chain.Seed(), src.number(t)
		}
		if !repeat {
			elements = q.Eval()
		}
		visit(t, elements)
	}
}

func (src source) exact(element int, of Origin) (Value, error) {
	c, q := src.chain, src.quantity
	v := Value{Truth: q.Truth, Labels: q.Labels, Of: of}
	if q.Simulated {
		return v, fault.At(src.node.At, "%s is simulated, so it has no exact answer", src.node).Try("use its draws")
	}
	posterior, err := c.Exact()
	if err != nil {
		return v, relocate(err, src.node)
	}
	m := &mapping{posterior: posterior, size: 1}
	if of.Name != c.Names()[0] {
		m.apply = func(x []float64) []float64 {
			y := make([]float64, len(x))
			src.evaluate(len(x), func(int) []float64 { return x }, func(t int, elements []float64) { y[t] = elements[element] })
			return y
		}
		m.size += q.Work()
		w := termWriter{chain: c, draws: map[string][]float64{}}
		if term := w.write(q.Formula, element); w.obstacle == "" {
			m.markWithin(term)
		} else if v.Truth {
			m.mark("!=", m.over, level(0))
		}
	}
	v, err = m.settle(v, src.node)
	return markNonFinite(v, src.node), err
}
