package markdown

import (
	"bytes"
	"regexp"
	"strconv"
)

// A macro is a command that a page defines, for the formulas after it.
type macro struct {
	// length is that of the definition as typed, and def the same as TeX's \def, which may replace any command.
	length int
	def    string
}

const longestMacro = 2_000 // bytes

var definition = regexp.MustCompile(`^\\(newcommand|renewcommand|providecommand|DeclareMathOperator|def)(\*?)\s*(?:\{\s*(\\[a-zA-Z]+)\s*\}|(\\[a-zA-Z]+))\s*(?:\[(\d)\]\s*)?((?:#\d)*)\{`)

// readMacro reads the definition that tex starts with. Its length is 0 if there is none.
func readMacro(tex []byte) macro {
	m := definition.FindSubmatch(tex)
	if m == nil {
		return macro{}
	}
	end := len(m[0])
	for depth := 1; depth > 0; end++ {
		if end >= min(len(tex), longestMacro) {
			return macro{}
		}
		switch tex[end] {
		case '\\':
			end++
		case '{':
			depth++
		case '}':
			depth--
		}
	}
	body, parameters := string(bytes.TrimSpace(tex[len(m[0]):end-1])), string(m[6])
	arity, _ := strconv.Atoi(string(m[5])) // none is 0
	for i := range arity {
		parameters += "#" + strconv.Itoa(i+1)
	}
	if string(m[1]) == "DeclareMathOperator" {
		body = `\operatorname` + string(m[2]) + "{" + body + "}"
	}
	return macro{end, `\def` + string(m[3]) + string(m[4]) + parameters + "{" + body + " }"}
}
