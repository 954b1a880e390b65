package formula

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/wander/wander/fault"
)

// A token is a number, a text or a name, or else a sign, whose Kind is Call and
// whose Name is its usual spelling. Its text is empty at the end.
type token struct {
	Node
	text string
}

var (
	signs     = strings.Fields("** && || <= >= == != < > + - * / ^ ! ? : ; , | . ( ) [ ] { }") // the longer first
	spellings = map[string]string{"**": "^", "&&": "and", "||": "or", "!": "not", "and": "and", "or": "or", "not": "not"}
)

func inName(c rune) bool {
	return c == '_' || unicode.In(c, unicode.Letter, unicode.Digit, unicode.Mark)
}

// scan reads the token at the start of src, which lies at some byte of the author's text.
func scan(src string, at int) (token, error) {
	t := token{Node: Node{At: at, Kind: Call}}
	switch first, _ := utf8.DecodeRuneInString(src); {
	case src == "":
		return t, nil
	case first == '"' || first == '\'':
		return scanText(src, at)
	case unicode.IsDigit(first) || first == '.' && len(src) > 1 && unicode.IsDigit(rune(src[1])):
		return scanNumber(src, at)
	case first == '_' || unicode.IsLetter(first):
		t.text = src[:len(src)-len(strings.TrimLeftFunc(src, inName))]
		if t.Name = t.text; t.text == "true" || t.text == "false" {
			t.Kind, t.Name, t.Value = Number, "", truth(t.text == "true")
		} else if spellings[t.text] == "" {
			t.Kind = Name
		}
		return t, nil
	}
	if err := stray(src, at); err != nil {
		return t, err
	}
	for _, sign := range signs {
		if strings.HasPrefix(src, sign) {
			t.text, t.Name = sign, cmp.Or(spellings[sign], sign)
			return t, nil
		}
	}
	first, _ := utf8.DecodeRuneInString(src)
	if first > unicode.MaxASCII {
		return t, fault.At(at, "%q has no meaning here", first).Try("use the plain signs of a keyboard: + - * / ^ <= >= \"")
	}
	return t, fault.At(at, "unexpected %q", string(first)).Try(grammar)
}

const joinConditions = "join conditions with and or with or"

// strays are signs of other languages, each with what to do instead.
var strays = []struct{ signs, remedy string }{
	{"// /*", "divide with /; in a model, # starts a comment"},
	{"%*% .* ./", "* and / work element by element; add up products with sum()"},
	{"%%", "write the remainder of a by b as a - b * floor(a / b)"},
	{"$ % `", "write plain numbers, such as 1250 or 0.05"},
	{"..", "write a list in full, as [1, 2, 3]"},
	{"=< => <> ===", "compare with <=, >=, == or !="},
	{"&", joinConditions},
}

func stray(src string, at int) error {
	for _, s := range strays {
		for sign := range strings.FieldsSeq(s.signs) {
			if strings.HasPrefix(src, sign) && (spellings[sign+sign] == "" || !strings.HasPrefix(src, sign+sign)) {
				return fault.At(at, "%s has no meaning here", sign).Try("%s", s.remedy)
			}
		}
	}
	if src[0] == '=' && !strings.HasPrefix(src, "==") {
		return fault.At(at, "unexpected =").Try("compare with ==")
	}
	return nil
}

func scanNumber(src string, at int) (t token, err error) {
	t = token{Node{Kind: Number, At: at}, src}
	based := len(src) > 1 && src[0] == '0' && strings.Contains("xXoObB", src[1:2])
	for i, c := range src {
		exponent := (c == '+' || c == '-') && !based && strings.HasSuffix(strings.ToLower(strings.TrimRight(src[:i], "_")), "e")
		if !inName(c) && c != '.' && !exponent {
			t.text = src[:i]
			break
		}
	}
	digits := strings.ReplaceAll(t.text, "_", "")
	if based {
		var whole int64
		whole, err = strconv.ParseInt(digits, 0, 64)
		t.Value = float64(whole)
	} else {
		t.Value, err = strconv.ParseFloat(digits, 64)
	}
	if err != nil {
		return t, fault.At(at, "%s is not a number that can be read", t.text).Try("write 2 * x for 2x, and a very large number as 1e20, up to 1e308")
	}
	return t, nil
}

func scanText(src string, at int) (token, error) {
	var text strings.Builder
	quote, rest := src[0], src[1:]
	for rest != "" && rest[0] != quote && rest[0] != '\n' {
		c, _, tail, err := strconv.UnquoteChar(rest, quote)
		if err != nil {
			return token{}, fault.At(at+len(src)-len(rest), "this backslash has no meaning").Try(`write \\ for a backslash in a text`)
		}
		text.WriteRune(c)
		rest = tail
	}
	if rest == "" || rest[0] != quote {
		return token{}, fault.At(at, "a quotation mark is not closed").Try("end the text with the mark that began it")
	}
	return token{Node{Kind: Text, At: at, Name: text.String()}, src[:len(src)-len(rest)+1]}, nil
}
