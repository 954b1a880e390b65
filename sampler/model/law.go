package model

import (
	"errors"
	"slices"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/dist"
	"github.com/wander/wander/sampler/formula"
)

// A Law is what follows a ~: a distribution or a mixture of them, perhaps truncated.
type Law struct {
	// Named is the distribution, and nil for a mixture. Args are its arguments,
	// or the weights of the Parts.
	Named *dist.Family
	Args  []*formula.Node
	Parts []*Law
	// Lower and Upper are where it is truncated, or nil.
	Lower, Upper *formula.Node

	// Family is all of this as one distribution, whose arguments are [Law.Arguments].
	Family *dist.Family

	weights *formula.Node // if they are given as one list, not written out
}

// Limits on a mixture.
const (
	MaxParts       = 20
	maxLawNesting  = 3
	mixtureUsage   = "write mixture([w, 1 - w], normal(a, s), normal(b, s))"
	truncatedUsage = "write T[0, ], T[ , 1] or T[0, 1]"
)

// Arguments lists the expressions for the parameters of Family.
func (w *Law) Arguments() []*formula.Node {
	args := slices.Clone(w.Args)
	for _, part := range w.Parts {
		args = append(args, part.Arguments()...)
	}
	return slices.DeleteFunc(append(args, w.Lower, w.Upper), func(n *formula.Node) bool { return n == nil })
}

func parseLaw(s span, depth int) (*Law, error) {
	var bounds []span
	if head, items, ok := s.bracketed("[]"); ok && strings.HasSuffix(head.text, "T") {
		s, bounds = head.slice(0, len(head.text)-1), items
	}
	var w *Law
	var err error
	if head, items, ok := s.bracketed("()"); ok && head.text == "mixture" {
		w, err = parseMixture(head.at, items, depth)
	} else {
		w, err = parseNamed(s)
	}
	if err == nil && bounds != nil {
		err = w.truncate(bounds)
	}
	if err != nil {
		return nil, err
	}
	for _, src := range []string{w.Family.LogHeight, w.Family.Below, w.Family.Above} {
		if len(src) > formula.MaxLength/4 && depth > 0 || len(src) > formula.MaxLength/2 {
			return nil, fault.At(s.trimmed().at, "this distribution has too many parts").Try("mix or truncate fewer distributions")
		}
	}
	return w, nil
}

func parseNamed(s span) (*Law, error) {
	n, err := s.parse()
	if err != nil {
		return nil, err
	}
	family := dist.Find(n.Name)
	switch operator, _ := formula.Elementwise(n); {
	case family == nil && n.Kind != formula.Call:
		return nil, fault.At(n.Start(), "a distribution must follow ~").Try(statementForms)
	case operator:
		return nil, fault.At(n.At, "only one distribution can follow ~").Try("do the arithmetic in its arguments, or on another line with =; to mix two, " + mixtureUsage)
	case family == nil:
		return nil, fault.At(n.At, "unknown distribution %q", n.Name).Try("%s", fault.Suggest(n.Name, append(dist.Names(), "mixture")))
	case n.Kind != formula.Call || len(n.Args) != len(family.Params):
		return nil, fault.At(n.At, "%s has the wrong number of arguments: %d", n.Name, len(n.Args)).Try("%s", n.Remedy("write "+family.Usage()))
	case family.Means != "":
		n = dist.Fill(formula.Tree(family.Means), dist.ByName(family.Params, n.Args), n.At)
		family = dist.Find(n.Name)
	}
	return &Law{Named: family, Args: n.Args, Family: family}, nil
}

func parseMixture(at int, items []span, depth int) (*Law, error) {
	switch parts := len(items) - 1; {
	case parts < 2 || parts > MaxParts:
		return nil, fault.At(at, "a mixture takes a list of weights, then from 2 to %d distributions", MaxParts).Try(mixtureUsage)
	case depth == maxLawNesting:
		return nil, fault.At(at, "mixtures are nested more than %d deep", maxLawNesting).Try("write them as one mixture")
	}
	weights, err := items[0].parse()
	if err != nil {
		return nil, err
	}
	w := &Law{Args: weights.Args}
	if weights.Kind != formula.List {
		w.Args, w.weights = nil, weights
	}
	var families []*dist.Family
	for i, item := range items[1:] {
		part, err := parseLaw(item, depth+1)
		if err != nil {
			return nil, err
		}
		if !part.Family.Proper() {
			return nil, fault.At(item.at, "%s is improper, so its weight in a mixture would mean nothing", item.text).Try("use a wide uniform or normal")
		}
		if w.weights != nil {
			position := &formula.Node{At: weights.At, Value: float64(i + 1)}
			w.Args = append(w.Args, &formula.Node{Kind: formula.Index, At: weights.At, Args: []*formula.Node{weights, position}})
		}
		w.Parts, families = append(w.Parts, part), append(families, part.Family)
	}
	w.Family = dist.Mix(families...)
	return w, w.checkWeights(weights, len(w.Args))
}

func (w *Law) checkWeights(weights *formula.Node, count int) error {
	if count == len(w.Parts) {
		return nil
	}
	return fault.At(weights.Start(), "this mixture has %d distributions, but its weights number %d", len(w.Parts), count).
		Try("give a weight for each: " + mixtureUsage)
}

func (w *Law) truncate(bounds []span) error {
	at := bounds[0].at
	switch {
	case len(bounds) != 2 || bounds[0].text+bounds[1].text == "":
		return fault.At(at, "a truncation needs a comma, and a bound on at least one side of it").Try(truncatedUsage)
	case w.Family.Proper() && !w.Family.HasCDF():
		return fault.At(at, "a mixture of whole and continuous distributions cannot be truncated as one").Try("truncate each of its parts")
	}
	var lowerErr, upperErr error
	if bounds[0].text != "" {
		w.Lower, lowerErr = bounds[0].parse()
	}
	if bounds[1].text != "" {
		w.Upper, upperErr = bounds[1].parse()
	}
	w.Family = dist.Truncate(w.Family, bounds[0].text != "", bounds[1].text != "")
	return errors.Join(lowerErr, upperErr)
}

// checkLists checks each list of a mixture's weights against its parts.
func (l *lowering) checkLists(w *Law) error {
	if w.weights != nil {
		x, err := l.number(w.weights, view{})
		if err != nil {
			return err
		}
		if err := w.checkWeights(w.weights, x.Len); err != nil {
			return err
		}
	}
	for _, part := range w.Parts {
		if err := l.checkLists(part); err != nil {
			return err
		}
	}
	return nil
}
