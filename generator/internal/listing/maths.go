package listing

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/wander/wander/generator/internal/i18n"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/model"
)

// About how many letters of maths fit across a phone, and across a wide page.
const (
	mathsWidth = 35
	wideWidth  = 62
)

// Maths writes a model as TeX, aligned on its signs and broken to fit a phone.
func Maths(m *model.Model, words *i18n.Locale) string { return aligned(m, words, mathsWidth) }

// WideMaths is [Maths] for a wide page.
func WideMaths(m *model.Model, words *i18n.Locale) string { return aligned(m, words, wideWidth) }

func aligned(m *model.Model, words *i18n.Locale, room float64) string {
	t := typesetter{model: m, words: words, decimalComma: strings.Contains(words.Format(numfmt.Format{}).Text(0.5), ",")}
	var lefts, rights []tex
	widest := 0.0
	for _, line := range m.Lines() {
		switch {
		case line.Left == nil:
			lefts, rights = append(lefts, t.name("target")), append(rights, slices.Concat(symbol(`{}\mathrel{{+}{=}}`, 4), t.value(line.Right, conditional)))
		case line.Law != nil:
			lefts, rights = append(lefts, t.value(line.Left, added)), append(rights, slices.Concat(symbol(`{}\sim `, 2.6), t.law(line.Law)))
		default:
			lefts, rights = append(lefts, t.value(line.Left, added)), append(rights, slices.Concat(symbol("{}=", 2.6), t.value(line.Right, conditional)))
		}
		if width := lefts[len(lefts)-1].width(); width <= math.Floor(room/3) {
			widest = max(widest, width)
		}
	}
	var rows []string
	for i, left := range lefts {
		lines := fold(glued(rights[i]), room-widest, room-widest-3)
		if left.width() > widest { // it would push every line to the right
			lines, left = append([]string{`\!\!` + left.String()}, lines...), nil
		}
		rows = append(rows, left.String()+` \mathstrut &`+strings.Join(lines, ` \\`+"\n"+`&\quad\; `))
	}
	return `\begin{aligned}` + "\n" + strings.Join(rows, ` \\[2pt]`+"\n") + "\n" + `\end{aligned}`
}

type typesetter struct {
	model        *model.Model
	words        *i18n.Locale
	decimalComma bool
}

// listed separates values with commas, or with semicolons where numbers hold commas.
func (t typesetter) listed(items ...tex) (all tex) {
	separator := ", "
	if t.decimalComma {
		separator = "; "
	}
	for i, item := range items {
		if i > 0 {
			all = append(all, piece{separator, 0.9, unbroken}, piece{"", 0, 0})
		}
		all = append(all, item...)
	}
	return all
}

func (t typesetter) values(nodes []*node) []tex {
	return seq.Map(nodes, func(n *node) tex { return t.value(n, conditional) })
}

// applied writes name(arguments), which may break after its bracket if it must.
func (t typesetter) applied(name tex, args ...tex) tex {
	return slices.Concat(name, slices.Concat(tex{{"", 0, 1}}, t.listed(args...)).bracketed("{(}", "{)}"))
}

func (t typesetter) law(w *model.Law) tex {
	var law tex
	switch {
	case w.Named != nil && w.Args == nil:
		law = upright(w.Named.Maths)
	case w.Named != nil:
		law = t.applied(upright(w.Named.Maths), t.values(w.Args)...)
	case addsToOne(w.Args) && !isTruncated(w):
		for i, part := range w.Parts {
			term := t.law(part)
			if part.Named == nil {
				term = term.bracketed("{(}", "{)}")
			}
			if i > 0 {
				law = append(law, piece{"{}+", 2.4, 0})
			}
			law = slices.Concat(law, t.value(w.Args[i], multiplied), tex{{`\,`, 0.3, 6}}, term)
		}
	default:
		args := []tex{t.listed(t.values(w.Args)...).bracketed("{[}", "{]}")}
		for _, part := range w.Parts {
			args = append(args, t.law(part))
		}
		law = t.applied(upright("Mixture"), args...)
	}
	if !isTruncated(w) {
		return law
	}
	low, high, open, closed := symbol(`{-\infty}`, 3.5), symbol(`\infty `, 2), "{(}", "{)}"
	if w.Lower != nil {
		low, open = t.value(w.Lower, conditional), "{[}"
	}
	if w.Upper != nil {
		high, closed = t.value(w.Upper, conditional), "{]}"
	}
	return slices.Concat(law, tex{{`\;\mathrm{T}`, 2, 0}}, t.listed(low, high).bracketed(open, closed))
}

// name sets mu as μ, sigma_y as σ with a subscript, b2 as b with one, and a word upright.
func (t typesetter) name(name string) tex {
	stem, subscript, _ := strings.Cut(name, "_")
	if letters := strings.TrimRightFunc(stem, unicode.IsDigit); subscript == "" && letters != stem {
		stem, subscript = letters, stem[len(letters):]
	}
	base := letter(stem)
	switch {
	case base == nil || strings.HasSuffix(name, "_"):
		return upright(name)
	case subscript == "":
		return base
	case letter(subscript) != nil:
		return below(base, letter(subscript))
	}
	return below(base, upright(subscript))
}

// has reports whether the model has given a name a meaning.
func (t typesetter) has(name string) bool {
	_, isData := t.model.Data().Find(name)
	return isData || slices.Contains(t.model.Declared(), name)
}

// isBuiltIn reports whether n names a column that all data has. Such a name is English, and not the author's.
func (t typesetter) isBuiltIn(n *node, name string) bool {
	return n.Kind == formula.Name && n.Name == name && !t.has(name)
}

// counter returns the letter that numbers the rows.
func (t typesetter) counter() tex {
	for _, name := range []string{"i", "j", "k"} {
		if !t.has(name) {
			return letter(name)
		}
	}
	return symbol(`\ell `, 1.2)
}

func (t typesetter) number(x float64) tex {
	text := formula.Exactly(x)
	if digits, power, found := strings.Cut(text, "e"); found {
		mantissa, _ := strconv.ParseFloat(digits, 64)
		exponent, _ := strconv.Atoi(power)
		return above(slices.Concat(t.number(mantissa), symbol(`\times 10`, 4.4)), symbol(strconv.Itoa(exponent), 3))
	}
	width := float64(len(text))
	end := strings.IndexByte(text+".", '.')
	for at := end - 3; at > 0 && end > 4; at -= 3 {
		text, width = text[:at]+`\,`+text[at:], width+0.3
	}
	if t.decimalComma {
		text = strings.Replace(text, ".", "{,}", 1)
	}
	return symbol(text+" ", width)
}

var mathsSigns = map[string]string{"*": `\cdot `, "<=": `\le `, ">=": `\ge `, "==": "=", "!=": `\ne `, "and": `\land `, "or": `\lor `}

// value writes an expression as a number, in brackets if it binds less tightly than its
// place needs. A condition is in square ones: 1 if it holds, and 0 if not.
func (t typesetter) value(n *node, least int) tex {
	if isCondition(n) {
		return t.within(n, conditional).bracketed("{[}", "{]}")
	}
	return t.within(n, least)
}

func (t typesetter) within(n *node, least int) tex {
	written, binding := t.expression(n)
	if binding < least {
		return written.bracketed("{(}", "{)}")
	}
	return written
}

func (t typesetter) expression(n *node) (tex, int) {
	switch {
	case n.Kind == formula.Number && strings.Contains(formula.Exactly(n.Value), "e"):
		return t.number(n.Value), multiplied
	case n.Kind == formula.Number:
		return t.number(n.Value), atom
	case t.isBuiltIn(n, "row"):
		return t.counter(), atom
	case n.Kind == formula.Index && t.isBuiltIn(n.Args[1], "all"):
		return t.expression(n.Args[0])
	case n.Kind == formula.Name:
		return t.name(n.Name), atom
	case n.Kind == formula.Text:
		return quoted(n.Name), atom
	case n.Kind == formula.Field:
		return slices.Concat(quoted(n.Name), symbol(`\colon `, 1.2), t.value(n.Args[0], conditional)), atom
	case n.Kind == formula.Record:
		return t.listed(t.values(n.Args)...).bracketed(`{\{}`, `{\}}`), atom
	case n.Kind == formula.List:
		return t.listed(t.values(n.Args)...).bracketed("{[}", "{]}"), atom
	case n.Kind == formula.Index:
		list := t.value(n.Args[0], atom)
		if len(list) > 1 || strings.Contains(list.String(), "_{") {
			return slices.Concat(list, t.value(n.Args[1], conditional).bracketed("{[}", "{]}")), atom
		}
		return below(list, t.value(n.Args[1], conditional)), atom
	}
	return t.operation(n)
}

func (t typesetter) operation(n *node) (tex, int) {
	a, binding := n.Args[0], bindings[n.Name]
	switch {
	case n.Is("neg"):
		return slices.Concat(symbol("{-}", 1.5), t.value(a, raised)), signed
	case n.Is("not"):
		return slices.Concat(symbol(`\lnot `, 1.4), t.within(a, atom)), negated
	case n.Is("if"):
		return t.cases(n), conditional
	case n.Is("^"):
		return above(t.value(a, atom), t.value(n.Args[1], conditional)), raised
	case n.Is("abs"):
		return t.value(a, conditional).bracketed("{|}", "{|}"), atom
	case n.Is("sqrt") && t.value(a, conditional).width() < mathsWidth/2:
		return symbol(`\sqrt{`+t.value(a, conditional).String()+"}", t.value(a, conditional).width()+2), atom
	case n.Is("inv_logit"):
		return t.applied(above(upright("logit"), symbol("-1", 2)), t.values(n.Args)...), atom
	case n.Is("simulate"):
		return t.applied(upright(t.words.Say("listing_simulate")), t.values(n.Args)...), atom
	case binding == 0:
		return t.applied(upright(n.Name), t.values(n.Args)...), atom
	}
	side := t.value
	if binding < negated {
		side = t.within
	}
	sign, known := mathsSigns[n.Name]
	if !known {
		sign = n.Name
	}
	between, right := piece{"{}" + sign, 2.4, 1}, binding+1
	if binding == multiplied {
		between.width, between.cost = 1.4, 12
	}
	if n.Args[1].Is("neg") && binding > compared {
		right = raised
	}
	return slices.Concat(side(a, binding), tex{between}, side(n.Args[1], right)), binding
}

// cases writes a ? b : c with a brace, and each condition under its value.
func (t typesetter) cases(n *node) tex {
	var rows []string
	widest := 0.0
	row := func(value, condition tex) {
		gap := ` & `
		if width := value.width() + 2 + condition.width(); width < mathsWidth*2/3 {
			widest = max(widest, width)
		} else {
			gap, widest = ` \\ \quad `, max(widest, value.width(), condition.width()+2)
		}
		rows = append(rows, value.String()+gap+condition.String())
	}
	for ; n.Is("if"); n = n.Args[2] {
		row(t.value(n.Args[1], either), t.within(n.Args[0], either))
	}
	row(t.value(n, either), quoted(t.words.Say("listing_otherwise")))
	return symbol(`\begin{cases}`+strings.Join(rows, ` \\ `)+`\end{cases}`, widest+2)
}
