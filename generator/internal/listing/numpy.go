package listing

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/i18n"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/model"
)

// A Listing is a program, with what it prints or the data that it reads.
type Listing struct{ Code, Output, Data string }

// NumPy writes the loop that walks as a chain with hand-set moves did, to the digit.
func NumPy(ctx context.Context, c *sampler.Chain, name string, words *i18n.Locale) (Listing, error) {
	_, hamiltonian := c.StepSize()
	switch {
	case c.Tuned() || !hamiltonian && c.Method() != "metropolis":
		return Listing{}, fault.New("wander chose this chain's moves itself, so no short loop gives the same draws").
			Try("%s\nor write in=\"stan\"", byHand(ctx, c, name))
	case hamiltonian && slices.Contains(wholes(c), true):
		return Listing{}, fault.New("this chain's whole numbers move by Gibbs steps, which the loop does not take").Try("%s", byHand(ctx, c, name))
	}
	p, err := newProgram(c)
	if err != nil {
		return Listing{}, err
	}
	p.rename(func(name string) string { return identifier(norm.NFKC.String(name)) }, pythonReserved)
	l := &loop{python: &python{program: p, slopes: hamiltonian, checked: map[*node]bool{}}, chain: c, words: words}
	printed := newReport(c, words).output(c)
	prints := func(starts [][]float64, jolt float64) bool {
		twin, err := c.Rerun(ctx, starts, jolt)
		return err == nil && newReport(c, words).output(twin) == printed
	}
	if l.starts, err = c.Origins(ctx); err != nil {
		return Listing{}, err
	}
	// A scattered start keeps only the digits that what is printed depends on.
	for _, digits := range []int{5, 7, 10} {
		if short := shortened(c, l.starts, digits); slices.EqualFunc(short, l.starts, slices.Equal) || prints(short, 0) {
			l.starts = short
			break
		}
	}
	l.onEdge = slices.ContainsFunc(slices.Concat(l.starts...), func(x float64) bool { return x == 0 || x == 1 })
	listing := Listing{Code: l.code(), Output: printed}
	// Leapfrogs can blow up a difference in the last digit, such as NumPy's own rounding makes.
	if l.err == nil && hamiltonian && !prints(l.starts, 1e-13) {
		l.err = fault.New("this chain's paths are chaotic, so NumPy's rounding would lead to other digits").Try("use a smaller step_size, fewer leapfrogs or fewer steps")
	}
	return listing, cmp.Or(ctx.Err(), l.err)
}

// shortened rounds the continuous starts that the author did not give.
func shortened(c *sampler.Chain, starts [][]float64, digits int) [][]float64 {
	whole := wholes(c)
	return seq.Map(starts, func(start []float64) []float64 {
		return seq.Of(len(start), func(j int) float64 {
			if whole[j] || c.Starts(j) != nil {
				return start[j]
			}
			return formula.Significant(start[j], digits)
		})
	})
}

// byHand words the remedy for a chain that no loop can follow.
func byHand(ctx context.Context, c *sampler.Chain, name string) string {
	if keys := c.ByHand(ctx); keys != "" {
		return fmt.Sprintf("add this chain, and list it: by_hand: {like: %s, %s}", name, keys)
	}
	return "list a chain with a nudge, or with step_size and leapfrogs"
}

// wholes says of each free unknown whether it is a whole number.
func wholes(c *sampler.Chain) (whole []bool) {
	for i, u := range c.Model().Unknowns() {
		if j, _ := c.Column(i); j >= 0 {
			whole = append(whole, u.Whole)
		}
	}
	return whole
}

// A loop is a NumPy listing being written.
type loop struct {
	*python
	chain  *sampler.Chain
	starts [][]float64
	words  *i18n.Locale
}

const pythonStep = "    "

func (l *loop) code() string {
	rest := &codeWriter{step: pythonStep}
	reads := l.writeHeight(rest, l.chain)
	rest.line("")
	l.writeWalk(rest)
	rest.line("")
	newReport(l.chain, l.words).write(rest, l.lone(l.chain))

	out, defined := &codeWriter{step: pythonStep}, rest.String()
	var helpers string
	for _, helper := range pythonHelpers {
		name, _, _ := strings.Cut(helper[len("def "):], "(")
		if strings.Contains(" "+strings.NewReplacer("(", "( ", "[", " ", "-", " ", "*", " ").Replace(defined), " "+name+"(") {
			helpers += helper + "\n\n"
		}
	}
	out.line("import numpy as np")
	if strings.Contains(defined, "special.") {
		out.line("from scipy import special")
	}
	if l.slopes || l.mayWarn() {
		out.line(`np.seterr(all="ignore")`)
	}
	out.line("")
	if l.chain.RNG() == "mulberry32" {
		out.plain(mulberry32 + "\n")
	}
	l.writeData(out, reads)
	l.writeSettings(out, strings.Contains(defined, " / ") || strings.Contains(defined, "**"))
	return out.String() + "\n" + helpers + defined
}

// mayWarn reports whether a proposal can lead NumPy to a value that is not finite, before a rule turns it away.
func (l *loop) mayWarn() bool {
	for _, line := range l.Lines {
		for _, root := range rightSide(line) {
			for n := range root.All() {
				if line.Needed && n.Kind == formula.Call && !slices.Contains([]string{"+", "-", "*", "neg"}, n.Name) && l.values(n) == nil {
					return true
				}
			}
		}
		if w := line.Law; line.Needed && w != nil && (w.Named == nil || isTruncated(w) || strings.Contains(w.Family.LogHeight, "exp(")) {
			return true
		}
	}
	return false
}

func (l *loop) writeData(out *codeWriter, reads map[*node]bool) {
	const mostFolded = 60 // a longer array is better scrolled than paged through
	var names, values []string
	flush := func() {
		if names != nil {
			out.plain(strings.Join(names, ", ") + " = " + strings.Join(values, ", "))
		}
		names, values = nil, nil
	}
	for _, v := range l.Data {
		if reads[v.Node] && v.Size == 0 {
			if len(strings.Join(append(slices.Concat(names, values), v.Node.Name, numbers(v.Values)), ", ")) >= columns {
				flush()
			}
			names, values = append(names, v.Node.Name), append(values, numbers(v.Values))
		}
	}
	flush()
	for _, v := range slices.DeleteFunc(slices.Clone(l.Data), func(v *model.Variable) bool { return !reads[v.Node] || v.Size == 0 }) {
		text := fmt.Sprintf("%s = np.array([%s], float)", v.Node.Name, numbers(v.Values))
		if v.Positions {
			text = fmt.Sprintf("%s = np.array([%s])", v.Node.Name, joined(v.Values, ", ", func(x float64) string { return formula.Exactly(x - 1) }))
		}
		if v.Size > mostFolded {
			out.plain(text)
		} else {
			out.line("%s", text)
		}
	}
}

// writeSettings writes the chain's. Python's own numbers raise an error where NumPy's give infinity.
func (l *loop) writeSettings(out *codeWriter, mayRaise bool) {
	c := l.chain
	place := func(values []float64) string {
		switch {
		case !l.lone(c):
			return "np.array([" + numbers(values) + "])"
		case mayRaise:
			return "np.float64(" + numbers(values) + ")"
		case !wholes(c)[0]:
			return pythonFloat(values[0])
		}
		return numbers(values)
	}
	out.line("steps, drop = %d, %d", c.Steps, c.Burn)
	if c.Walkers > 1 {
		out.line("starts = [%s]", joined(l.starts, ", ", place))
	} else {
		out.line("here = %s", place(l.starts[0]))
	}
	var nudges []float64
	for j := range c.Names() {
		sd, _ := c.Nudge(j)
		nudges = append(nudges, sd)
	}
	size, _ := c.StepSize()
	switch leapfrogs, _ := c.Leapfrogs(); {
	case l.slopes:
		out.plain(fmt.Sprintf("step_size, leapfrogs = %s, %d", formula.Exactly(size), leapfrogs))
	case !l.lone(c):
		out.line("nudge = [%s]", numbers(nudges))
	case nudges[0] > 0:
		out.line("nudge = %s", numbers(nudges))
	}
	if c.Walkers == 1 && c.RNG() == "mulberry32" {
		out.line("rng = Mulberry32(%d)", uint32(c.Seed()))
	} else if c.Walkers == 1 {
		out.line("rng = np.random.default_rng(%d)", c.Seed())
	}
}
