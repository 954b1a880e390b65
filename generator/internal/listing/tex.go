package listing

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// tex is maths that may be broken between its pieces. Widths are in letters.
type tex []piece

func symbol(text string, width float64) tex { return tex{{text, width, unbroken}} }

// unbroken is the cost of a break where there should be none.
const unbroken = 1000

func (t tex) String() string { return joined(t, "", func(p piece) string { return p.text }) }

func (t tex) width() (width float64) {
	for _, p := range t {
		width += p.width
	}
	return width
}

// bracketed makes each break within t dearer than those outside it.
func (t tex) bracketed(open, closed string) tex {
	inner := slices.Clone(t)
	for i := range inner {
		inner[i].cost += 4
	}
	return slices.Concat(symbol(open, 0.8), inner, symbol(closed, 0.8))
}

// glued joins the pieces between which there is to be no break.
func glued(t tex) (pieces []piece) {
	for _, p := range t {
		if last := len(pieces) - 1; last >= 0 && p.cost >= unbroken {
			pieces[last].text, pieces[last].width = pieces[last].text+p.text, pieces[last].width+p.width
		} else {
			pieces = append(pieces, p)
		}
	}
	return pieces
}

// accented reports whether a word has a letter that maths would take apart, or set in a font of its own.
func accented(word string) bool {
	return strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII && !unicode.Is(unicode.Greek, r) })
}

func upright(text string) tex {
	if accented(text) || strings.Contains(text, " ") {
		return quoted(text)
	}
	return symbol(`\mathrm{`+strings.ReplaceAll(text, "_", `\_`)+`}`, float64(utf8.RuneCountInString(text)))
}

// letter returns a word that is one letter, or names a Greek one, and nil for any other.
func letter(word string) tex {
	switch {
	case accented(word):
	case utf8.RuneCountInString(word) == 1:
		return symbol(word+" ", 1.2)
	case slices.Contains(greek, word) && word != "omicron", slices.Contains(strings.Fields("Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"), word):
		return symbol(`\`+word+" ", 1.2)
	}
	return nil
}

func below(base, subscript tex) tex {
	return symbol(base.String()+"_{"+subscript.String()+"}", base.width()+0.75*subscript.width())
}

func above(base, power tex) tex {
	return slices.Concat(base, symbol("^{"+power.String()+"}", 0.75*power.width()))
}

// quoted sets text from the data, which stays text whatever it holds.
func quoted(text string) tex {
	escaped := strings.NewReplacer(`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "%", `\%`, "_", `\_`,
		"^", `\textasciicircum{}`, "~", `\textasciitilde{}`, "\n", " ").Replace(text)
	return symbol(`\text{`+escaped+`}`, float64(utf8.RuneCountInString(text)))
}
