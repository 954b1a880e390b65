package query

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/formula"
)

// Settled returns a fault if a claim or a choice is within its Monte Carlo error
// of going another way.
func (s *Scope) Settled(src string) error { return s.test(src, s.settled) }

func (s *Scope) settled(n *formula.Node) error {
	v, err := s.single(n, KeptDraws)
	if err != nil || !v.unsettled() {
		return err
	}
	var facts, bounds []string
	remedy := "more steps shrink the error: four times as many halve it"
	for _, d := range s.doubts(n, v, map[string]bool{}) {
		// An error is given to two digits, and the value and its bounds to the same place.
		x, se := d.value.Numbers[d.at], d.value.Error(d.at)
		places := 1 - int(math.Floor(math.Log10(se)))
		unit, margin := math.Pow10(-places), (decisive+0.7)*se
		write := func(x float64) string { return strconv.FormatFloat(x, 'f', max(0, places), 64) }
		if fact := fmt.Sprintf("%s is %s ± %s", d.text, write(x), write(se)); !slices.Contains(facts, fact) && len(facts) < 4 {
			facts = append(facts, fact)
			bounds = append(bounds, d.between(unit*math.Floor((x-margin)/unit), unit*math.Ceil((x+margin)/unit), write))
		}
		if c, err := s.chain(&formula.Node{Kind: formula.Name, Name: d.value.Of.Chain}); err == nil && len(c.Names()) == 1 {
			if _, err := c.Exact(); err == nil {
				remedy = fmt.Sprintf("or write exact(%s.%s) for the draws, which has no such error", d.value.Of.Chain, c.Names()[0])
			}
		}
	}
	if n.Is("mode") || v.wavers > steady && (n.Is("median") || n.Is("quantile")) {
		remedy = fmt.Sprintf("or give the chance of a value, as in share(%s == %s): no number of steps breaks a true tie", n.Args[0], formula.Exactly(math.Round(v.Numbers[0])))
	}
	return fault.At(n.Start(), "this is too close to call, and another seed could turn it: %s (Monte Carlo error)", strings.Join(facts, "; ")).
		Try("say no more than the draws show, which is %s\n%s", strings.Join(bounds, " and "), remedy)
}

// A doubt is an element of a value, whose error could turn a verdict.
type doubt struct {
	text  string
	value Value
	at    int
}

// between claims that the element lies within bounds. A share or a count needs none past 0 or 1, which it never passes.
func (d doubt) between(low, high float64, write func(float64) string) string {
	rare := d.value.footing > firm || strings.HasPrefix(d.text, "share(")
	switch x := d.value.Numbers[d.at]; {
	case rare && low <= 0 && x >= 0 && (high < 1 || x <= 0.5 || d.value.Counted):
		return d.text + " < " + write(high)
	case rare && high >= 1 && x <= 1:
		return d.text + " > " + write(low)
	}
	return write(low) + " < " + d.text + " < " + write(high)
}

// doubts follows an unsettled verdict down to the measurements that it rests on.
func (s *Scope) doubts(n *formula.Node, v Value, opened map[string]bool) (found []doubt) {
	parts := n.Args
	if let := s.renamed(n); let != n && !opened[n.Name] {
		parts, opened[n.Name] = []*formula.Node{let}, true
	}
	turning := v.turning()
	for _, part := range parts {
		w, err := s.finite(part, KeptDraws)
		switch {
		case err != nil || !w.unsettled() || w.exact != nil:
		case w.Whole() && !slices.ContainsFunc(w.replicas, func(r Value) bool { return !r.Whole() }):
			found = append(found, s.doubts(part, w, opened)...)
		case w.Scalar:
			found = append(found, doubt{part.String(), w, 0})
		default:
			for _, i := range turning(len(w.Numbers)) {
				if w.Error(i) > 0 {
					found = append(found, doubt{w.indexed(part, i), w, i})
				}
			}
		}
	}
	if at := turning(len(v.Numbers))[0]; found == nil && v.Error(at) > 0 {
		return []doubt{{n.String(), v, at}}
	}
	return found
}

// turning returns a function that says which elements of a list, from 0, turn a
// verdict on it: the first to turn, or the positions that it wavers between.
func (v Value) turning() func(length int) []int {
	r := v.replicas[slices.IndexFunc(v.replicas, func(r Value) bool { return !slices.Equal(r.Numbers, v.Numbers) })]
	at := 0
	for at+1 < min(len(v.Numbers), len(r.Numbers)) && r.Numbers[at] == v.Numbers[at] {
		at++
	}
	return func(length int) []int {
		if a, b := int(v.Numbers[at]), int(r.Numbers[at]); length != len(v.Numbers) && min(a, b) >= 1 && max(a, b) <= length {
			return []int{a - 1, b - 1}
		}
		return []int{min(at, length-1)}
	}
}
