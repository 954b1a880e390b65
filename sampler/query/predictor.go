package query

import (
	"maps"
	"slices"
	"strconv"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/model"
)

// A Predictor is a derived quantity in a form that a browser can evaluate, for
// any values of some inputs.
type Predictor struct {
	Formula *Term
	Draws   map[string][]float64  // the kept draws of the unknowns in the formula
	Spans   map[string][2]float64 // the lowest and highest of each input in the data
	Of      Origin

	walkers int // of an estimate, and else 0
}

// A Term is a formula over numbers and names, which are inputs or unknowns.
//
// Op is one of: number, name, + - * / ^, neg, < <= > >= == !=, and, or, not, if,
// abs, exp, log, sqrt, logit, inv_logit, round (halves away from zero), floor, sin, cos,
// lgamma, Phi, min, max.
type Term struct {
	Op    string  `json:"op"`
	Value float64 `json:"value,omitempty"`
	Name  string  `json:"name,omitempty"`
	Args  []*Term `json:"args,omitempty"`
}

// Predictor prepares chain.derived for sliders that set the data named in inputs.
// A column of text has no slider: it is held at the text that inputs gives it.
// Where inputs gives a slider a number, a simulation has the noise of at() there.
func (s *Scope) Predictor(src string, inputs map[string]string) (*Predictor, error) {
	return ask(s, src, func(n *formula.Node) (*Predictor, error) { return s.predictor(n, inputs) })
}

func (s *Scope) predictor(n *formula.Node, inputs map[string]string) (*Predictor, error) {
	member, index, err := s.target(n)
	if err != nil {
		return nil, err
	}
	o, err := s.owner(member)
	if err != nil {
		return nil, err
	}
	var given []model.Given
	spans := map[string][2]float64{}
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		g := model.Given{Name: name, At: member.At}
		g.Value, _ = strconv.ParseFloat(inputs[name], 64) // any noise will do for a slider with no start
		if c, _ := o.model.Data().Find(name); c.Labels != nil {
			g.Text = inputs[name]
		} else if g.Open = true; len(c.Values) > 0 {
			spans[name] = [2]float64{slices.Min(c.Values), slices.Max(c.Values)}
		}
		given = append(given, g)
	}
	q, err := o.model.Quantity(member.Name, member.At, given...)
	if err != nil {
		return nil, err
	}
	element, err := s.choose(&o, q, member, index)
	if err != nil {
		return nil, err
	}
	w := termWriter{chain: o.chain, draws: map[string][]float64{}}
	p := &Predictor{Formula: w.write(q.Formula, element), Draws: w.draws, Spans: spans, Of: o.of}
	if o.chain.Estimate() {
		p.walkers = o.chain.Walkers
	}
	if w.obstacle != "" {
		return nil, fault.At(member.At, "sliders cannot compute %s: %s", n, w.obstacle).Try("derive a simpler quantity, or use at()")
	}
	if q.Simulated { // its random numbers go as further draws
		src := s.source(o, q, member, KeptDraws)
		each, _ := src.length()
		src.evaluate(each*o.chain.Walkers, src.column, func(int, []float64) {
			for name, x := range q.Noise() {
				w.draws[name] = append(w.draws[name], x)
			}
		})
	}
	if len(w.draws) == 0 {
		return nil, fault.At(member.At, "%s depends on no free unknown, so it has no pile", n).Try("choose a quantity that does")
	}
	return p, nil
}

// choose returns which element of a quantity is meant, from 0.
func (s *Scope) choose(o *owner, q *model.Quantity, n, index *formula.Node) (int, error) {
	switch {
	case o.chain == nil:
		return 0, needsChain(n)
	case !q.List && index != nil:
		return 0, fault.At(index.At, "%s is not a group", n).Try("remove the brackets")
	case !q.List:
		return 0, nil
	case index == nil:
		return 0, wholeGroup(n, Value{group: &group{size: q.Formula.Len}, members: q.Members})
	}
	by, err := s.subscript(index, Value{members: q.Members}, KeptDraws)
	if err == nil && !by.Scalar {
		_, err = s.number(index.Args[1], KeptDraws)
	}
	if err == nil {
		err = formula.CheckPosition(index, by.Numbers[0], q.Formula.Len)
	}
	if err != nil {
		return 0, err
	}
	element := int(by.Numbers[0]) - 1
	o.of = o.of.named(element, q.Members)
	return element, nil
}

// A termWriter spells out one element of an operand.
type termWriter struct {
	chain    *sampler.Chain
	draws    map[string][]float64
	parts    int
	obstacle string
}

func (w *termWriter) write(o *formula.Operand, element int) *Term {
	if w.parts++; w.parts > formula.MaxParts {
		w.obstacle = "its formula is too long"
	}
	if w.obstacle != "" {
		return nil
	}
	element %= o.Len
	switch summary := len(o.Args) == 1; {
	case o.Known() != nil:
		if portable.NotFinite(o.Known()[element]) {
			w.obstacle = "a part of it is not a finite number"
		}
		return &Term{Op: "number", Value: o.Known()[element]}
	case o.Op == "input" && element >= len(o.Names):
		w.obstacle = "it simulates a whole data set"
	case o.Op == "input":
		return w.name(o.Names[element])
	case o.Op == "list":
		return w.write(o.Args[element], 0)
	case o.Op == "pick" && o.Args[1].Known() != nil:
		return w.write(o.Args[0], int(o.Args[1].Known()[element])-1)
	case o.Op == "pick":
		w.obstacle = "it picks from a list by an unknown"
	case summary && slices.Contains([]string{"sum", "mean", "min", "max"}, o.Op):
		return w.fold(o.Op, o.Args[0])
	case o.Op == "sd" || o.Op == "var":
		w.obstacle = "it takes the " + o.Op + " of unknowns"
	case !o.IsPlain():
		w.obstacle = "it takes a distribution's density or tail"
	}
	t := &Term{Op: o.Op}
	for _, arg := range o.Args {
		t.Args = append(t.Args, w.write(arg, element))
	}
	return t
}

func (w *termWriter) name(name string) *Term {
	i := slices.IndexFunc(w.chain.Model().Unknowns(), func(u model.Unknown) bool { return u.Name == name })
	if i >= 0 {
		j, fixed := w.chain.Column(i)
		if j < 0 {
			return &Term{Op: "number", Value: fixed}
		}
		w.draws[name] = w.chain.Pile(j).Values
	}
	return &Term{Op: "name", Name: name}
}

func (w *termWriter) fold(summary string, list *formula.Operand) *Term {
	op := summary
	if summary == "sum" || summary == "mean" {
		op = "+"
	}
	t := w.write(list, 0)
	for i := 1; i < list.Len && w.obstacle == ""; i++ {
		t = &Term{Op: op, Args: []*Term{t, w.write(list, i)}}
	}
	if summary == "mean" {
		t = &Term{Op: "/", Args: []*Term{t, {Op: "number", Value: float64(list.Len)}}}
	}
	return t
}

// At evaluates the formula once for each of p.Draws.
func (p *Predictor) At(inputs map[string]float64) (Value, error) {
	names := maps.Clone(p.Draws)
	for _, name := range slices.Sorted(maps.Keys(p.Spans)) {
		x, found := inputs[name]
		if !found {
			return Value{}, fault.New("%s needs a value for %s", p.Of.Name, name).Try("give one for every slider")
		}
		names[name] = []float64{x}
	}
	v := Value{Numbers: p.Formula.eval(names), Of: p.Of, walkers: p.walkers, drawn: true}
	v.estimate = p.walkers > 0 && len(v.Numbers) >= leastDraws
	if v = markNonFinite(v, &formula.Node{Kind: formula.Name, Name: p.Of.Name}); v.nonFinite != nil {
		return Value{}, v.nonFinite
	}
	v.pile = v.Pile()
	return v, nil
}

func (t *Term) eval(names map[string][]float64) []float64 {
	switch t.Op {
	case "number":
		return []float64{t.Value}
	case "name":
		return names[t.Name]
	}
	return formula.Compute(t.Op, seq.Map(t.Args, func(arg *Term) []float64 { return arg.eval(names) })...)
}
