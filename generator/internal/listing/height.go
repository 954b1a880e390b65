package listing

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/model"
)

// A height is the Python function log_height, being written.
type height struct {
	*python
	*codeWriter
	guarded map[string]bool
	pending []*node // conditions that are not yet written
}

// writeHeight writes log_height, and returns the data that it reads.
func (p *python) writeHeight(out *codeWriter, c *sampler.Chain) (reads map[*node]bool) {
	h := &height{python: p, codeWriter: out, guarded: map[string]bool{}}
	terms := map[*model.Line]*node{}
	var roots []*node
	for _, line := range p.Lines {
		if line.Needed && (line.Law != nil || line.Declares == nil) {
			if terms[line] = h.term(line); terms[line] != nil {
				roots = append(roots, terms[line])
			}
		}
		if line.Needed && line.Law != nil {
			roots = append(roots, p.rules(line.Law, line.Left)...)
		}
	}
	needed := used(roots...)
	for _, line := range slices.Backward(p.Lines) {
		if line.Right != nil && needed[line.Left] {
			maps.Copy(needed, used(line.Right))
		}
	}
	h.signature(c)
	h.indented(func() { h.body(c, terms, needed) })
	return needed
}

func (h *height) body(c *sampler.Chain, terms map[*model.Line]*node, needed map[*node]bool) {
	h.unpack(c)
	var sum []*node
	for _, line := range h.Lines {
		if terms[line] != nil || line.Right != nil && needed[line.Left] {
			for _, n := range rightSide(line) {
				h.guardComparisons(n)
			}
		}
		switch {
		case line.Needed && line.Law != nil:
			h.pending = append(h.pending, h.rules(line.Law, line.Left)...)
		case line.Right != nil && needed[line.Left]:
			h.guard()
			right := h.plainly(line.Right)
			value := h.number(right)
			if size := line.Declares.Size; h.size(right) < size {
				value = word("np.full(%d, %s)", size, value)
			}
			h.statement(line.Left.Name+" = ", value.text)
		}
		if terms[line] != nil {
			sum = append(sum, terms[line])
		}
	}
	if h.guard(); len(sum) < 2 {
		h.statement("return ", h.number(append(sum, number(0))[0]).text)
		return
	}
	h.line("total = 0")
	for _, term := range sum {
		switch {
		case term.Is("neg"):
			h.statement("total -= ", h.number(term.Args[0]).text)
		case term.Is("*") && term.Args[0].Is("neg"):
			h.statement("total -= ", h.number(call("*", term.Args[0].Args[0], term.Args[1])).text)
		default:
			h.statement("total += ", h.number(term).text)
		}
	}
	h.line("return total")
}

// guardComparisons gives zero height where a log or a root that is compared has no
// value, as wander does. NumPy would call the comparison false.
func (h *height) guardComparisons(n *node) {
	for i, arg := range n.Args {
		if n.Is("if") && i > 0 {
			break // a branch may not be taken
		}
		h.guardComparisons(arg)
		for part := range arg.All() {
			if formula.IsComparison(n.Name) && h.values(part) == nil && (part.Is("log") || part.Is("sqrt") || part.Is("logit")) {
				h.pending = append(h.pending, call("==", arg, arg))
			}
		}
	}
}

// term returns what a line adds to the log height, less what is constant, or nil.
func (h *height) term(line *model.Line) *node {
	each, rows := line.Right, 0
	if line.Law == nil {
		rows = h.size(each)
	} else {
		each, rows = h.fill(line.Law.Family.LogHeight, line.Law, line.Left), h.size(line.Left)
		if line.Law.Named != nil && line.Law.Named.Lists != nil {
			h.checked[line.Left] = true
		}
	}
	switch each = h.varying(h.plainly(each)); {
	case each == nil:
		return nil
	case h.size(each) > 0 && each.Is("*") && isLiteral(each.Args[0]):
		return call("*", each.Args[0], call("sum", each.Args[1]))
	case h.size(each) > 0:
		return call("sum", each)
	case rows > 1:
		return call("*", number(float64(rows)), each)
	}
	return each
}

func (h *height) unknowns() []*model.Line {
	return slices.DeleteFunc(slices.Clone(h.Lines), func(line *model.Line) bool { return !isUnknown(line) })
}

// lone reports whether the walker's place is one number, not an array.
func (p *python) lone(c *sampler.Chain) bool {
	return len(c.Names()) == 1 && !p.slopes && !slices.ContainsFunc(p.Lines, func(line *model.Line) bool { return isUnknown(line) && line.Declares.Size > 0 })
}

func (h *height) signature(c *sampler.Chain) {
	if h.lone(c) {
		h.line("def log_height(%s):", h.unknowns()[0].Left.Name)
	} else {
		h.line("def log_height(point):")
	}
}

// unpack names the parts of the point, in the order declared.
func (h *height) unpack(c *sampler.Chain) {
	unknowns := h.unknowns()
	slices.SortFunc(unknowns, func(a, b *model.Line) int { return a.First - b.First })
	if h.lone(c) {
		return
	}
	if names := joined(unknowns, ", ", func(line *model.Line) string { return line.Left.Name }); len(unknowns) > 1 && len(unknowns) == len(c.Names()) &&
		len(names) < columns-12 && !slices.ContainsFunc(unknowns, func(line *model.Line) bool { return line.Declares.Size > 0 }) {
		h.line("%s = point", names)
		return
	}
	for _, line := range unknowns {
		var members []string
		first, _ := c.Column(line.First)
		free := true
		for i := range line.Declares.Size {
			if j, fixed := c.Column(line.First + i); j >= 0 {
				members = append(members, fmt.Sprintf("point[%d]", j))
			} else {
				members, free = append(members, formula.Exactly(fixed)), false
			}
		}
		switch {
		case members == nil:
			h.line("%s = point[%d]", line.Left.Name, first)
		case free:
			h.line("%s = point[%d:%d]", line.Left.Name, first, first+len(members))
		default:
			h.line("%s = np.array([%s])", line.Left.Name, strings.Join(members, ", "))
		}
	}
}

// guard writes the pending conditions, each once.
func (h *height) guard() {
	var conditions []string
	for i, n := range h.pending {
		text := h.expression(h.plainly(n)).text
		if h.guarded[text] || n.Is(">=") && slices.ContainsFunc(h.pending[i:], func(later *node) bool { return later.String() == call(">", n.Args...).String() }) {
			continue
		}
		h.guarded[text] = true
		switch last := len(conditions) - 1; {
		case h.size(n) > 0:
			conditions = append(conditions, "np.all("+text+")")
		case last >= 0 && isLess(n) && isLess(h.pending[i-1]) && n.Args[0].Kind == formula.Name && strings.HasSuffix(conditions[last], " "+n.Args[0].Name) && h.pending[i-1].Args[1] == n.Args[0]:
			conditions[last] += strings.TrimPrefix(text, n.Args[0].Name) // 0 <= p <= 1
		default:
			conditions = append(conditions, text)
		}
	}
	if h.pending = nil; conditions == nil {
		return
	}
	all := strings.Join(conditions, " and ")
	if len(conditions) > 1 || len(all) > columns-12 {
		all = "(" + all + ")"
	}
	for i, part := range broken("if not "+all+":", columns-4, columns-12) {
		h.plain(strings.Repeat(h.step, 2*min(i, 1)) + part)
	}
	h.indented(func() { h.line("return -np.inf") })
}

func isLess(n *node) bool { return n.Is("<") || n.Is("<=") }

// statement writes a line that Python allows to be broken only within brackets.
func (h *height) statement(head, value string) {
	parts := broken(head+value, columns-len(h.step)*h.depth, columns-len(h.step)*(h.depth+1))
	open := 0
	for _, part := range parts[:len(parts)-1] {
		if open += strings.Count(part, "(") + strings.Count(part, "[") - strings.Count(part, ")") - strings.Count(part, "]"); open == 0 {
			value = "(" + value + ")"
			break
		}
	}
	h.line("%s", head+value)
}
