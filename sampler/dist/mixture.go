package dist

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/wander/wander/sampler/rng"
)

// Mix returns a mixture of proper distributions. Its parameters are a weight for
// each, then each one's own in turn. The weights need not add up to 1.
//
// Where some are whole and some are not, a value that the whole ones can give
// is theirs alone: a chance outweighs any density.
func Mix(parts ...*Family) *Family {
	m := &Family{Name: "mixture", Whole: true}
	var weights, atoms, possible []string
	for i := range parts {
		weights = append(weights, fmt.Sprint("weight_", i+1))
		m.Rules = append(m.Rules, Rule{weights[i] + " >= 0", "weights of 0 or more"})
	}
	total := "(" + strings.Join(weights, " + ") + ")"
	m.Params, m.Rules = slices.Clone(weights), append(m.Rules, Rule{total + " > 0", "a weight above 0"})
	parts = slices.Clone(parts)
	for i := range parts {
		part := parts[i].numbered(i + 1)
		parts[i], m.Params, m.Lists = part, append(m.Params, part.Params...), append(m.Lists, part.Lists...)
		m.Rules = append(m.Rules, slices.DeleteFunc(slices.Clone(part.Rules), Rule.OnValue)...)
		m.Typical, possible = append(m.Typical, part.Typical...), append(possible, part.support())
		if part.Whole {
			atoms = append(atoms, part.support())
		}
		m.Whole, m.Atoms = m.Whole && part.Whole, m.Atoms || part.Atoms
	}
	m.Atoms = m.Atoms || !m.Whole && atoms != nil
	if !slices.Contains(possible, "") {
		m.Rules = append(m.Rules, Rule{strings.Join(possible, " or "), "a value that one of its distributions can give"})
	}
	weighted := func(term func(*Family) string) string {
		return fold("log_sum_exp", parts, func(i int) string { return "log(" + weights[i] + ") + " + term(parts[i]) }) + " - log" + total
	}
	m.LogHeight = weighted(func(part *Family) string {
		height := part.LogHeight
		if part.support() != "" {
			height = "(" + part.support() + " ? " + height + " : " + never + ")"
		}
		if !part.Whole && atoms != nil {
			height = "(" + strings.Join(atoms, " or ") + " ? " + never + " : " + height + ")"
		}
		return height
	})
	if !m.Atoms && !slices.ContainsFunc(parts, func(part *Family) bool { return !part.HasCDF() }) {
		m.Below = weighted(func(part *Family) string { below, _ := part.Tails("x"); return below })
		m.Above = weighted(func(part *Family) string { _, above := part.Tails("x"); return above })
	}
	m.span(parts)
	m.Draw = mixedDraw(parts)
	return m
}

// span sets the bounds and the rough place of a mixture, wide enough for all its parts.
func (f *Family) span(parts []*Family) {
	f.Low = fold("min", parts, func(i int) string { return parts[i].Low })
	f.High = fold("max", parts, func(i int) string { return parts[i].High })
	centre := func(i int) string { return cmp.Or(parts[i].Centre, parts[i].Low, "0") }
	least, most := fold("min", parts, centre), fold("max", parts, centre)
	f.Centre = "(" + least + " + " + most + ") / 2"
	f.Spread = "(" + most + " - " + least + ") / 2 + " + fold("max", parts, func(i int) string { return cmp.Or(parts[i].Spread, "1") })
}

// fold joins a formula for each part by a function of two. It is empty if any of them is.
func fold(function string, parts []*Family, term func(i int) string) string {
	joined := term(0)
	for i := 1; i < len(parts); i++ {
		next := term(i)
		if joined == "" || next == "" {
			return ""
		}
		joined = function + "(" + joined + ", " + next + ")"
	}
	return joined
}

func mixedDraw(parts []*Family) func(rng.Stream, Args) float64 {
	return func(r rng.Stream, args Args) float64 {
		chosen := rng.Pick(r, slices.Concat(args[:len(parts)]...))
		args = args[len(parts):]
		for _, part := range parts[:chosen] {
			args = args[len(part.Params):]
		}
		return parts[chosen].Draw(r, args[:len(parts[chosen].Params)])
	}
}

// support returns the condition under which a value is possible, or "" if all are.
func (f *Family) support() string {
	var conditions []string
	for _, rule := range f.Rules {
		if rule.OnValue() {
			conditions = append(conditions, rule.Holds)
		}
	}
	if conditions == nil {
		return ""
	}
	return "(" + strings.Join(conditions, " and ") + ")"
}

// numbered returns f with a number after the name of each parameter, and each formula in brackets.
func (f *Family) numbered(number int) *Family {
	g, names := *f, map[string]string{}
	g.Params, g.Lists = nil, nil
	for _, param := range f.Params {
		names[param] = fmt.Sprint(param, "_", number, "_")
		if g.Params = append(g.Params, names[param]); f.IsList(param) {
			g.Lists = append(g.Lists, names[param])
		}
	}
	g.Rules, g.Typical = slices.Clone(f.Rules), slices.Clone(f.Typical)
	formulas := []*string{&g.LogHeight, &g.Low, &g.High, &g.Centre, &g.Spread, &g.Below, &g.Above}
	for i := range g.Rules {
		formulas = append(formulas, &g.Rules[i].Holds)
	}
	for i := range g.Typical {
		formulas = append(formulas, &g.Typical[i])
	}
	for _, src := range formulas {
		if *src != "" {
			*src = rewrite(*src, names)
		}
	}
	return &g
}
