package markdown

import (
	"bytes"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/wander/wander/generator/internal/diag"
)

var (
	// texEscapes keeps a computed "$1,200" or "5%" from being read as TeX.
	texEscapes = strings.NewReplacer("$", `\$`, "%", `\%`, ",", "{,}", "#", `\#`, "&", `\&`, "_", `\_`, " ", `\ `,
		"\u00a0", `\,`, "\u202f", `\,`, "{", `\{`, "}", `\}`, `\`, `\backslash `)
	// texWord matches a comment, a command that wander follows with its argument, any other command, a brace or an &.
	texWord              = regexp.MustCompile(`%.*|\\(begin|end|label|tag\*?|eqref|ref)\s*\{((?:[^{}]|\{[^{}]*\})*)\}|\\(?:[a-zA-Z]+|.)|[{}&]`)
	numberedEnvironments = regexp.MustCompile(`^\\(?:begin|end)\s*\{(align|alignat|gather|equation|multline)(\*?)\}`)
	aligning             = regexp.MustCompile(`^(?:align|split)`)
	signNext             = regexp.MustCompile(`^\s*(?:[-+∼]|\\(?:sim|thicksim|pm|mp|div)\b)`)
	synonyms             = map[string]string{`\mathbbm`: `\mathbb`, `\mathds`: `\mathbb`, `\mbox`: `\text`} // for what Temml lacks
	proseEnvironments    = []string{"itemize", "enumerate", "figure", "table", "tabular", "center", "document", "verbatim", "quote", "theorem", "proof"}
)

// maths typesets a formula in place of its node.
func (t tree) maths(n ast.Node, f formula) {
	swap(f.tex.source, hiddenPipe, '|')
	typed := bytes.TrimSpace(f.tex.source)
	if t.enough() || len(typed) == 0 {
		remove(n)
		return
	}
	f.tex = f.tex.after(bytes.Index(f.tex.source, typed))
	at := t.place(f.tex, 0)
	if m := texWord.FindSubmatch(typed); len(reference.Find(typed)) == len(typed) {
		replace(n, `<a href="#`+html.EscapeString(anchorOf(string(m[2])))+`">`+html.EscapeString(t.cite(at, string(m[1]), string(m[2])))+"</a>")
		return
	} else if m != nil && slices.Contains(proseEnvironments, string(m[2])) {
		t.fail(at.Errorf("LaTeX's %s is not maths, and a page is Markdown", m[2]).Try("write lists with -, tables with |, and images with ![text](file.png)"))
		remove(n)
		return
	} else if bytes.Contains(typed, []byte(`\begin{eqnarray`)) {
		t.fail(at.Errorf("maths here has no eqnarray").Try("write align in its place, and &= for &=&"))
		remove(n)
		return
	}
	s := setter{tree: t, formula: f}
	tex := s.expand()
	if strings.TrimSpace(tex) == "" {
		remove(n)
		return
	}
	for image := n.Parent(); image != nil; image = image.Parent() {
		if image.Kind() == ast.KindImage { // whose words are plain text
			n.Parent().ReplaceChild(n.Parent(), n, ast.NewString(typed))
			return
		}
	}
	mathml, err := t.MathML(t.macrosBefore(t.place(f.tex, len(typed)).Offset)+tex, f.display)
	if err != nil {
		t.fail(at.Here(err))
	}
	if t.hasMaths = true; f.display {
		mathml = "<span" + t.scrolling("markdown_formula") + ">" + s.anchors + mathml + "</span>"
	}
	replace(n, mathml)
}

// A setter does for one formula what needs the whole page: macros, numbers and references.
type setter struct {
	tree
	formula
	out     strings.Builder
	anchors string
	// depth counts braces, and the environments that number nothing.
	depth int
	open  []string // environments
	// In the environment, every row is numbered, and \\ ends a row.
	numbered, rows bool
	// lines says that \\ stands outside any environment, where a browser would ignore it.
	lines bool
	// The row being read.
	start      int
	labels     [][2]int
	tag        string
	unnumbered bool
}

// expand returns TeX that stands by itself.
func (s *setter) expand() string {
	tex := s.tex.source
	for at := 0; at < len(tex); {
		m := texWord.FindSubmatchIndex(tex[at:])
		if m == nil {
			s.write(tex[at:])
			break
		}
		s.write(tex[at : at+m[0]])
		if defined := readMacro(tex[at+m[0]:]); defined.length > 0 {
			s.define(s.place(s.tex, at+m[0]).Offset, s.values(defined.def))
			at += m[0] + defined.length
			continue
		}
		command, argument := "", [2]int{}
		if m[2] >= 0 {
			command, argument = string(tex[at+m[2]:at+m[3]]), [2]int{at + m[4], at + m[5]}
		}
		s.word(at+m[0], string(tex[at+m[0]:at+m[1]]), command, argument)
		at += m[1]
	}
	if s.lines {
		rows := s.out.String()
		s.out.Reset()
		s.out.WriteString(`\begin{gathered}` + rows + `\end{gathered}`)
	}
	s.endRow(len(tex))
	return s.out.String()
}

func (s *setter) write(tex []byte) { s.out.WriteString(s.values(string(tex))) }

// values fills in the tokens of TeX.
func (t tree) values(tex string) string {
	var b strings.Builder
	for {
		before, id, after, found := t.cutToken(tex)
		if b.WriteString(before); !found {
			return b.String()
		}
		value := texEscapes.Replace(t.words(token(id), "maths"))
		if strings.IndexAny(value, "-−") == 0 && strings.HasPrefix(strings.TrimLeft(after, " "), "^") { // -2^2 is -4
			value = "(" + value + ")"
		}
		b.WriteString("{" + value + "}")
		tex = after
	}
}

func (s *setter) word(at int, word, command string, argument [2]int) {
	name, outer := string(s.tex.source[argument[0]:argument[1]]), numberedEnvironments.FindStringSubmatch(word)
	switch command {
	case "begin":
		s.open = append(s.open, name)
	case "end":
		s.open = s.open[:max(len(s.open)-1, 0)]
	}
	switch {
	case word[0] == '%':
		if s.isPercent(at, word) {
			s.fail(s.place(s.tex, at).Errorf("in maths, %% hides the rest of the line").Try(`write \%% for a percent sign, or give a comment a line of its own`))
		}
		return
	case word == `\nonumber`, word == `\notag`:
		s.unnumbered = true
		return
	case command == "label":
		s.labels = append(s.labels, argument)
		return
	case command == "eqref", command == "ref":
		word = `\text{` + s.cite(s.place(s.tex, at), command, name) + "}"
	case strings.HasPrefix(command, "tag"):
		s.tag = name
	case outer != nil && s.depth == 0:
		if command == "end" {
			s.endRow(at)
		}
		s.numbered, s.rows = command == "begin" && outer[2] == "", command == "begin" && outer[1] != "equation" && outer[1] != "multline"
		word, s.start = `\`+command+"{"+outer[1]+"*}", at+len(word)
	case word == "&" && len(s.open) > 0 && aligning.MatchString(s.open[len(s.open)-1]) && signNext.Match(s.tex.source[at+1:]):
		word = "&{}" // as amsmath does: first in its cell, a browser would space the sign as a prefix
	case word == `\\` && s.depth == 0 && s.rows:
		s.endRow(at)
	case word == `\\` && s.depth == 0 && len(s.open) == 0:
		s.lines = s.display
	case word == `\#` && bytes.HasPrefix(s.tex.source[at:], []byte(`\#eq:`)):
		s.fail(s.place(s.tex, at).Errorf("this is a label of bookdown's, which wander would print as typed").Try("%s", useReference))
	case synonyms[word] != "":
		word = synonyms[word]
	case word == "{", command == "begin":
		s.depth++
	case word == "}", command == "end":
		s.depth--
	}
	s.write([]byte(word))
}

// isPercent reports whether a comment is likely to be a number's percent sign, and what follows that.
func (s *setter) isPercent(at int, comment string) bool {
	before := bytes.TrimRight(s.tex.source[:at], ` \,;~`)
	if len(before) == 0 || before[len(before)-1] < '0' || before[len(before)-1] > '9' {
		return false
	}
	words := strings.TrimSpace(comment[1:])
	return len(before) == at || words == "" || words[0] == '\\' || at+len(comment) == len(s.tex.source)
}

// endRow numbers the row that ends here, if it is to be numbered, and names it by its labels.
func (s *setter) endRow(end int) {
	row := target{tag: s.tag}
	blank := len(bytes.Trim(s.tex.source[s.start:end], "\\ \t\n")) == 0
	if s.display && s.tag == "" && (len(s.labels) > 0 || s.numbered && !s.unnumbered && !blank) {
		row.spot = s.spotAt(s.place(s.tex, s.start))
		s.out.WriteString(`\tag{` + s.number(row) + "}")
	}
	for _, label := range s.labels {
		name, at := string(s.tex.source[label[0]:label[1]]), s.place(s.tex, label[0])
		if !s.display {
			s.fail(at.Errorf("a formula within a line has no number").Try("put it between $$ and $$"))
		} else if err := s.name(at, name, row); err != nil {
			s.fail(err)
		}
		s.anchors += `<span id="` + html.EscapeString(anchorOf(name)) + `"></span>`
	}
	s.start, s.labels, s.tag, s.unnumbered = end, nil, "", false
}

// cite returns what \ref or \eqref prints.
func (t tree) cite(at diag.Pos, command, name string) string {
	to, _ := t.target(at, name)
	if command == "ref" {
		return t.number(to)
	}
	return "(" + t.number(to) + ")"
}
