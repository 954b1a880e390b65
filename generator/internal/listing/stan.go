package listing

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/model"
)

// A stan is a Stan program being written.
type stan struct {
	*program
	*codeWriter
	integers map[*node]bool
	sizes    []*model.Variable
	err      error
}

// Stan writes the model of a chain as a Stan program, with its data as JSON.
func Stan(c *sampler.Chain) (Listing, error) {
	p, err := newProgram(c)
	if err != nil {
		return Listing{}, err
	}
	for _, line := range p.Lines {
		if err := checkUnknown(line, c); err != nil {
			return Listing{}, err
		}
	}
	p.rename(stanName, stanReserved)
	s := &stan{program: p, integers: map[*node]bool{}}
	s.prepare()
	s.sizeName(c.Model().Rows())
	var blocks []string
	for _, block := range []struct {
		name  string
		write func()
	}{
		{"transformed data", func() { s.writeDerived(func(line *model.Line) bool { return s.values(line.Left) != nil }) }},
		{"parameters", s.writeParameters},
		{"transformed parameters", func() {
			s.writeDerived(func(line *model.Line) bool { return s.values(line.Left) == nil && line.Needed })
		}},
		{"model", s.writeModel},
		{"generated quantities", func() {
			s.writeDerived(func(line *model.Line) bool { return s.values(line.Left) == nil && !line.Needed })
		}},
	} {
		blocks = append(blocks, s.block(block.name, block.write))
	}
	code, data := strings.Join(blocks, ""), &codeWriter{step: "  ", depth: 1}
	code = s.block("data", func() { s.writeData(code, data) }) + code
	if data.Len() == 0 {
		return Listing{Code: code}, s.err
	}
	return Listing{Code: code, Data: "{\n" + strings.TrimSuffix(data.String(), ",\n") + "\n}\n"}, s.err
}

func checkUnknown(line *model.Line, c *sampler.Chain) error {
	if !isUnknown(line) {
		return nil
	}
	if line.Law.Family.Whole {
		return fault.New("%s is a whole number, and Stan samples only continuous unknowns", line.Left).Try("fix it in the chain, or sum it out with mixture()")
	}
	for i := range line.Declares.Size {
		if j, _ := c.Column(line.First + i); j < 0 {
			return fault.New("only some members of %s are fixed, and a vector in Stan is all data or all unknown", line.Left).Try("fix all of them, or none")
		}
	}
	return nil
}

// stanName spells a name in ASCII.
func stanName(name string) string {
	var b strings.Builder
	for _, c := range norm.NFKD.String(name) {
		if letter := unicode.ToLower(c) - 'α'; letter >= 0 && int(letter) < len(greek) {
			b.WriteString(greek[letter])
		} else if c <= unicode.MaxASCII {
			b.WriteRune(c)
		}
	}
	return identifier(b.String())
}

func (s *stan) block(name string, write func()) string {
	s.codeWriter = &codeWriter{step: "  ", depth: 1}
	if write(); s.Len() == 0 {
		return ""
	}
	return name + " {\n" + s.String() + "}\n"
}

// sizeName returns the int that holds the length of an array.
func (s *stan) sizeName(size int) string {
	if i := slices.IndexFunc(s.sizes, func(v *model.Variable) bool { return v.Size == size }); i >= 0 {
		return s.sizes[i].Node.Name
	}
	name := "N"
	for _, line := range s.Lines {
		if v := line.Declares; s.sizes != nil && v != nil && v.Size == size && v.Column != "" {
			name = "N_" + stanName(v.Column)
		}
	}
	s.sizes = append(s.sizes, &model.Variable{Node: &node{Name: s.fresh(name)}, Size: size})
	return s.sizeName(size)
}

func (s *stan) declaration(v *model.Variable, bounds string) string {
	switch {
	case s.integers[v.Node] && v.Size > 0:
		return fmt.Sprintf("array[%s] int %s", s.sizeName(v.Size), v.Node.Name)
	case s.integers[v.Node]:
		return "int " + v.Node.Name
	case v.Size > 0:
		return fmt.Sprintf("vector%s[%s] %s", bounds, s.sizeName(v.Size), v.Node.Name)
	}
	return "real" + bounds + " " + v.Node.Name
}

// writeData declares the data that some code names, and writes its values as JSON.
func (s *stan) writeData(code string, json *codeWriter) {
	const mostFolded = 60
	named := map[string]bool{}
	note := func(text string) {
		for name := range strings.FieldsFuncSeq(text, func(c rune) bool { return c != '_' && !unicode.IsLetter(c) && !unicode.IsDigit(c) }) {
			named[name] = true
		}
	}
	note(code)
	data := slices.DeleteFunc(slices.Clone(s.Data), func(v *model.Variable) bool { return !named[v.Node.Name] })
	for _, v := range data {
		note(s.declaration(v, ""))
	}
	for _, size := range s.sizes {
		if named[size.Node.Name] {
			s.line("int %s;", size.Node.Name)
			json.line("%q: %d,", size.Node.Name, size.Size)
		}
	}
	for _, v := range data {
		s.line("%s;", s.declaration(v, ""))
		values := joined(v.Values, ", ", func(x float64) string { return s.whole(&node{Value: x}).text })
		switch {
		case v.Size == 0:
			json.line("%q: %s,", v.Node.Name, values)
		case v.Size > mostFolded:
			json.plain(fmt.Sprintf("%q: [%s],", v.Node.Name, values))
		default:
			json.line("%q: [%s],", v.Node.Name, values)
		}
	}
}

func (s *stan) writeParameters() {
	for _, line := range s.Lines {
		if !isUnknown(line) {
			continue
		}
		var bounds []string
		for i, src := range []string{line.Law.Family.Low, line.Law.Family.High} {
			if src != "" {
				bounds = append(bounds, []string{"lower=", "upper="}[i]+s.whole(s.spelt(s.fill(src, line.Law, nil))).within(added))
			}
		}
		if bounds == nil {
			s.line("%s;", s.declaration(line.Declares, ""))
		} else {
			s.line("%s;", s.declaration(line.Declares, "<"+strings.Join(bounds, ", ")+">"))
		}
	}
}

// spelt replaces derived quantities by their formulas, since a bound cannot name them.
func (s *stan) spelt(root *node) *node {
	budget := formula.MaxParts
	var spell func(n *node) *node
	spell = func(n *node) *node {
		line := s.lines[n]
		if line == nil || line.Right == nil || s.values(n) != nil {
			return n
		}
		if budget--; budget < 0 || needsLoop(line.Right) && line.Declares.Size > 0 {
			s.err = fault.New("a bound depends on %s, which Stan cannot work out among its parameters", n).Try("give that bound a simpler formula")
			return n
		}
		return line.Right.Rewrite(spell)
	}
	return root.Rewrite(spell)
}

func (s *stan) writeDerived(belongs func(*model.Line) bool) {
	for _, line := range s.Lines {
		v := line.Declares
		if v == nil || isUnknown(line) || !belongs(line) {
			continue
		}
		switch declared := s.declaration(v, ""); {
		case line.Fresh:
			s.line("%s;", declared)
			s.forEach(v.Size, func() { s.writeDraw(line.Law, s.element(v.Node).text) })
		case s.size(line.Right) < v.Size:
			s.line("%s = rep_vector(%s, %s);", declared, s.whole(line.Right), s.sizeName(v.Size))
		case v.Size > 0 && needsLoop(line.Right):
			s.line("%s;", declared)
			s.forEach(v.Size, func() { s.line("%s = %s;", s.element(v.Node), s.element(line.Right)) })
		default:
			s.line("%s = %s;", declared, s.whole(line.Right))
		}
	}
}

func (s *stan) writeModel() {
	for _, line := range s.Lines {
		switch {
		case line.Law != nil && !line.Fresh:
			s.writeLaw(line)
		case line.Left == nil && s.size(line.Right) > 0:
			s.line("target += sum(%s);", s.whole(line.Right))
		case line.Left == nil:
			s.line("target += %s;", s.whole(line.Right))
		}
	}
}
