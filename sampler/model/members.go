package model

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/formula"
)

// CheckMember refuses a typed position, from 1, among the members of a group, if it
// could be meant as a value of their column or if it hangs on the order of the rows.
func CheckMember(name string, at int, position float64, members []string) error {
	return newRoll(members).check(name, at, position)
}

// A roll is the labels of a group's members.
type roll struct {
	labels  []string
	byValue map[float64]int // the position of each label that is a number
	ordered bool
}

func newRoll(labels []string) roll {
	r := roll{labels: labels, byValue: map[float64]int{}}
	for i, label := range labels {
		if x, err := strconv.ParseFloat(label, 64); err == nil {
			r.byValue[x] = i + 1
		}
	}
	r.ordered = len(r.byValue) == len(labels) || inOrder(labels)
	return r
}

// ambiguous reports whether a number is the position of one member and the value of another.
func (r roll) ambiguous(x float64) bool {
	return r.byValue[x] != 0 && float64(r.byValue[x]) != x && r.has(x)
}

func (r roll) has(position float64) bool {
	return position >= 1 && position <= float64(len(r.labels)) && position == float64(int(position))
}

func (r roll) check(name string, at int, position float64) error {
	typed := formula.Exactly(position)
	switch {
	case r.ambiguous(position):
		return fault.At(at, "%s[%s] could be the member for %[2]s, or the one at position %[2]s, which is for %s", name, typed, r.labels[int(position)-1]).
			Try("pick by value, in quotes: %s['%s'] or %[1]s['%[3]s']", name, typed, r.labels[int(position)-1])
	case r.byValue[position] != 0 && !r.has(position):
		return fault.At(at, "%s has no element at position %s", name, typed).Try("to pick by value, use quotes: %s['%s']", name, typed)
	case r.has(position) && !r.ordered:
		return fault.At(at, "which member %s[%s] is depends on the order of the rows", name, typed).
			Try("name it: %s['%s']", name, r.labels[int(position)-1])
	}
	return nil
}

// inOrder reports whether texts are sorted as people sort them, with S2 before S10.
// Only then does a position mean the same in every order of the rows that is accepted.
func inOrder(labels []string) bool {
	key := func(label string) string {
		var b strings.Builder
		for rest := strings.ToLower(label); rest != ""; {
			word := strings.IndexFunc(rest+"0", unicode.IsDigit)
			after := strings.TrimLeftFunc(rest[word:], unicode.IsDigit)
			fmt.Fprintf(&b, "%s%20s", rest[:word], rest[word:len(rest)-len(after)])
			rest = after
		}
		return b.String()
	}
	return slices.IsSortedFunc(labels, func(a, b string) int { return cmp.Compare(key(a), key(b)) })
}

// ordered reports whether the members stand in an order that the rows' own does not decide.
func (g *group) ordered() bool { return g.written || g.column.Labels == nil || inOrder(g.labels()) }

// unordered refuses a plain list that would go with the members by position.
func (g *group) unordered(list *formula.Node) error {
	return fault.At(list.Start(), "nothing but the order of the rows says which value of %s is for which %s", list, g.column.Name).
		Try("name each, after checking which is which: %s[%s]", namedList(list, g.labels()), Key(g.column.Name))
}

// checkOrder refuses a group, to be used by position, whose positions hang on the order of the rows.
func (x value) checkOrder(n *formula.Node) error {
	if x.members == nil || x.members.ordered() {
		return nil
	}
	return fault.At(n.Start(), "the positions in %s depend on the order of the rows", n).
		Try("list its members in the order that you mean, as in [%s['%s'], …]; or number the values of %s from 1", n, x.members.labels()[0], x.members.column.Name)
}

// namedList writes a list as {label: element, ...}, for a remedy.
func namedList(list *formula.Node, labels []string) string {
	const mostShown = 12
	var fields []string
	for i, label := range labels {
		element := fmt.Sprintf("%s[%d]", list, i+1)
		if list.Kind == formula.List && len(list.Args) == len(labels) {
			element = list.Args[i].String()
		}
		if i == mostShown {
			return "{" + strings.Join(fields, ", ") + ", …}"
		}
		fields = append(fields, fmt.Sprintf("'%s': %s", label, element))
	}
	return "{" + strings.Join(fields, ", ") + "}"
}

// Lookup returns the positions in [Model.Unknowns] that a key of a chain's settings
// stands for: "mu", "z" for every member, "z[3]" or "z['Ayr']".
func (m *Model) Lookup(key string) ([]int, error) {
	name, index, indexed := strings.Cut(strings.TrimSuffix(key, "]"), "[")
	s := m.declared[name]
	if s == nil || !s.isUnknown() || indexed && s.group == nil {
		known := slices.DeleteFunc(m.Declared(), func(name string) bool { return !m.declared[name].isUnknown() })
		return nil, fault.New("the model has no unknown called %q", key).Try("%s", fault.Suggest(name, known))
	}
	all := seq.Of(s.size(), func(i int) int { return s.first + i })
	if !indexed {
		return all, nil
	}
	members := newRoll(s.group.labels())
	if position, err := strconv.ParseFloat(index, 64); err == nil {
		if err := members.check(name, 0, position); err != nil {
			return nil, err
		}
		if !members.has(position) {
			return nil, fault.New("the model has no unknown called %q", key).Try("count from 1 to %d", len(all))
		}
		return all[int(position)-1:][:1], nil
	}
	label := strings.Trim(index, `"'`)
	if i := slices.Index(members.labels, label); i >= 0 {
		return all[i:][:1], nil
	}
	return nil, fault.New("%s has no member %q", name, label).Try("%s", fault.Suggest(label, members.labels))
}
