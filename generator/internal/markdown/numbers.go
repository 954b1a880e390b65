package markdown

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/diag"
)

// A spot is a place in the author's file. One template may put several formulas at the same offset.
type spot struct{ offset, nth int }

func (a spot) compare(b spot) int { return cmp.Or(a.offset-b.offset, a.nth-b.nth) }

// A target is a figure or an equation that can be referred to.
type target struct {
	spot
	figure bool
	// tag is the author's own number.
	tag   string
	named diag.Pos
}

// A register is what holds across a page: numbers, names and macros. They follow
// the order of the file, and a page is not met in that order: a reference may point
// ahead, and a template's body is rendered first. So, as in LaTeX, a pass that
// finds what it needed earlier is stale, and the next starts with its register.
type register struct {
	numbered map[bool][]spot // figures and equations, each in order
	targets  map[string]target
	macros   map[int]string

	stale, repeated bool
	wanted          map[string]bool
	lastFormula     int
}

func newRegister() *register {
	return &register{numbered: map[bool][]spot{}, targets: map[string]target{}, macros: map[int]string{}, wanted: map[string]bool{}}
}

func (t tree) spotAt(at diag.Pos) spot {
	t.spots[at.Offset]++
	return spot{at.Offset, t.spots[at.Offset]}
}

// number returns a target's number, and gives it one if it is new.
func (p *state) number(to target) string {
	if to.nth == 0 {
		return to.tag
	}
	all := p.numbered[to.figure]
	i, known := slices.BinarySearchFunc(all, to.spot, spot.compare)
	if !known {
		p.numbered[to.figure], p.stale = slices.Insert(all, i, to.spot), p.stale || i < len(all)
	}
	return p.Locale.Count(i + 1)
}

var usableName = regexp.MustCompile(`^[\pL\pN][\pL\pN_:. -]*$`)

// anchorOf returns the id that a name has in HTML.
func anchorOf(name string) string { return strings.Join(strings.Fields(name), "-") }

func (p *state) name(at diag.Pos, name string, to target) error {
	id := anchorOf(name)
	if !usableName.MatchString(id) || strings.Contains(id, marker) {
		return at.Errorf("a link could not use this name").Try("use letters, digits, - and :, as in fig-pile or eq:bayes")
	}
	if other, taken := p.targets[id]; taken && other.named != at {
		return at.Errorf("the name %q is already used, on line %d", name, other.named.Line()).Try("rename one of them")
	}
	to.named = at
	p.targets[id], p.ids[id], p.stale = to, 1, p.stale || p.wanted[id]
	return nil
}

func (p *state) target(at diag.Pos, name string) (target, bool) {
	to, found := p.targets[anchorOf(name)]
	if !found && !p.enough() {
		remedy := `name a figure with id="…", or an equation with \label{…}; a link to anything else needs words between its brackets`
		if near := fault.Nearest(name, slices.Collect(maps.Keys(p.targets))); near != "" {
			remedy = fault.Suggest(name, []string{near})
		}
		p.fail(at.Errorf("no figure or equation on this page is called %q", p.words(name, "a name")).Try("%s", remedy))
	}
	p.wanted[anchorOf(name)] = !found
	return to, found
}

// Figure numbers the figure that has this id, and returns its title: "Figure 2".
func (d *Document) Figure(id diag.Text) (string, error) {
	to := target{spot: spot{id.Offset, 1}, figure: true}
	if strings.Contains(id.Value, " ") {
		return "", id.Errorf("an id has no spaces").Try("write it like fig-pile")
	}
	return d.title(to), d.name(id.Pos, id.Value, to)
}

func (p *state) title(to target) string {
	if to.figure {
		return p.Locale.Say("figure_number", "Number", p.number(to))
	}
	return "(" + p.number(to) + ")"
}

// refer gives an empty link the number of what it leads to.
func (t tree) refer(link *ast.Link) {
	page, name, toPart := strings.Cut(string(link.Destination), "#")
	if at := t.at(t.destination(link, link.Destination)); link.HasChildren() || !toPart {
		return
	} else if page != "" {
		t.fail(at.Errorf("this link has no words, and numbers hold only within a page").Try("write some between its brackets"))
	} else if to, found := t.target(at, name); found {
		link.AppendChild(link, ast.NewString([]byte(t.title(to))))
	}
}

func (r *register) define(offset int, def string) {
	if _, known := r.macros[offset]; !known {
		r.macros[offset], r.stale = def, r.stale || offset < r.lastFormula
	}
}

// macrosBefore returns the definitions that the formula at an offset may use, its own among them.
func (r *register) macrosBefore(offset int) string {
	var defs strings.Builder
	r.lastFormula = max(r.lastFormula, offset)
	for _, at := range slices.Sorted(maps.Keys(r.macros)) {
		if at <= offset {
			defs.WriteString(r.macros[at])
		}
	}
	return defs.String()
}
