package markdown

import (
	"encoding/xml"
	"strings"
	"unicode/utf8"

	"github.com/wander/wander/internal/seq"
)

// Plain writes the maths in a label as plain text, θ₁ for $\theta_1$. It serves where
// MathML cannot stand: in a chart, a tip or a text alternative.
func Plain(label string, mathML func(tex string, display bool) (string, error)) (string, error) {
	var b strings.Builder
	for source, i := []byte(label), 0; i < len(source); i++ {
		if d, opens := opening(source[i:]); opens && !d.kept {
			tex := source[i+len(d.opener):]
			end := d.end(tex, new(0))
			before, _ := utf8.DecodeLastRune(source[:i])
			after, _ := utf8.DecodeRune(tex[min(max(end, 0)+len(d.closer), len(tex)):])
			if end >= 0 && (d.opener != "$" || isMaths(before, tex[:end], after)) {
				var root mathElement
				typeset, err := mathML(string(tex[:end]), false)
				if err != nil {
					return label, err
				} else if err := xml.Unmarshal([]byte(typeset), &root); err != nil {
					return label, err
				}
				b.WriteString(strings.Join(strings.Fields(root.text()), " "))
				i += len(d.opener) + end + len(d.closer) - 1
				continue
			}
		}
		b.WriteByte(source[i])
	}
	return b.String(), nil
}

type mathElement struct {
	XMLName  xml.Name
	Text     string        `xml:",chardata"`
	Children []mathElement `xml:",any"`
}

// accents turns a mark that stands over a letter into one that combines with it.
var accents = strings.NewReplacer("ˆ", "\u0302", "^", "\u0302", "‾", "\u0304", "¯", "\u0304", "~", "\u0303", "˜", "\u0303", "˙", "\u0307", "→", "\u20d7")

func (e mathElement) text() string {
	parts := seq.Map(e.Children, mathElement.text)
	switch name, n := e.XMLName.Local, len(parts); {
	case name == "mspace":
		return " "
	case name == "mo" && strings.ContainsAny(e.Text, "=<>≤≥≈≠∼∣+×"):
		return " " + e.Text + " "
	case name == "mo" && e.Text == ",":
		return ", "
	case name == "mo" && e.Text == "\u2061": // what stands unseen between a function and its argument
		return ""
	case (name == "msub" || name == "munder") && n == 2:
		return parts[0] + lowered(parts[1])
	case name == "msup" && n == 2:
		return parts[0] + raised(parts[1])
	case (name == "msubsup" || name == "munderover") && n == 3:
		return parts[0] + lowered(parts[1]) + raised(parts[2])
	case name == "mover" && n == 2:
		return parts[0] + accents.Replace(parts[1])
	case name == "mfrac" && n == 2:
		return bracketed(parts[0]) + "/" + bracketed(parts[1])
	case name == "msqrt":
		return "√" + bracketed(strings.Join(parts, ""))
	case name == "mroot" && n == 2:
		return raised(parts[1]) + "√" + bracketed(parts[0])
	}
	return e.Text + strings.Join(parts, "")
}

func bracketed(text string) string {
	if strings.ContainsAny(text, " −/") {
		return "(" + text + ")"
	}
	return text
}

func lowered(text string) string {
	return script(text, "_", "0123456789+−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ")
}

func raised(text string) string {
	return script(text, "^", "0123456789+−=()′∗*abcdefghijklmnoprstuvwxyzT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾′**ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀ")
}

// script writes text in small letters, or after a sign if Unicode lacks one of them.
func script(text, sign, letters, small string) string {
	var written []rune
	for _, r := range strings.ReplaceAll(text, " ", "") {
		before, _, found := strings.Cut(letters, string(r))
		if !found {
			return sign + bracketed(text)
		}
		written = append(written, []rune(small)[utf8.RuneCountInString(before)])
	}
	return string(written)
}
