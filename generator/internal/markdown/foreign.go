package markdown

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

const (
	useCallout   = "start a quote with > [!NOTE] for a callout; for tabs use {{< tabs >}}, and for a box of your own <div class=\"…\">"
	useValue     = "declare a model and a chain in the front matter, and print a result with {{< value \"mean(walk.p)\" >}}"
	useReference = `give a figure id="fig-a" and link to it with [](#fig-a); give an equation \label{a} and write \eqref{a}`
	useMaths     = `put it between \( and \), or between $ signs with no space inside either`
	useComment   = "put it between <!-- and -->"
	useFootnote  = "write a footnote: [^1] here, and its text on a line that starts with [^1]:"
)

// A dialect is another tool's markup, or ours mistyped, which CommonMark would publish as typed.
type dialect struct {
	// starts is the first character, and after what may stand before it: \n for the start of a line, or "" for anything but a letter.
	starts, after string
	pattern       *regexp.Regexp
	whose, remedy string
}

// margin may stand for what a dialect comes after: the very start of a line, not that of a cell or a list's item.
const margin = "\x00"

var dialects = sync.OnceValue(func() []dialect {
	is := func(pattern string) *regexp.Regexp { return regexp.MustCompile("^(?:" + pattern + ")") }
	return []dialect{
		{":", "\n", is(`:{3,}[ \t]*[^\s:].*`), "a block of Pandoc's, Quarto's or MyST's", useCallout},
		{"!?=", "\n", is(`(?:!!!|\?\?\?\+?) [a-z]+(?: "|\s*$)|=== "`), "a block of MkDocs's", useCallout},
		{".", "\n", is(`\.\. [a-z-]+::`), "a directive of reStructuredText's", useCallout},
		{"(", "\n", is(`\([\w:-]+\)=\s*$`), "a label of MyST's", "end the heading with {#name}"},
		{"{:", "", is("\\{[a-z][\\w:-]*\\}`|:[a-z][\\w:-]*:`"), "a role of MyST's or Sphinx's", "write maths between $ signs, and links as [text](page.md); " + useReference},
		{"{", "", is(`\{%-? *[a-z]+.*?%\}`), "a tag of Jekyll's", "use a shortcode, such as {{< figure src=\"a.png\" alt=\"…\" >}}"},
		{"{", "", is(`\{: *[.#]\w[^}]*\}|\{#(?:fig|eq|tbl)[-:][^}]*\}`), "a label or a class of Quarto's or Jekyll's", useReference},
		{"{", ")]", is(`\{ *(?:[.#]\pL|[a-z-]+=)[^}]*\}`), "an attribute of Pandoc's", `for an image use {{< figure src="a.png" alt="…" width=300 >}}, and for words <span class="…">`},
		{`@\`, "", is(`@(?:fig|eq|tbl|sec)[-:]\w[\w-]*|\\@ref\(.*?\)|\\(?:auto|c|C)ref\{.*?\}`), "a reference of Quarto's, bookdown's or LaTeX's", useReference},
		{`[\`, "", is(`\[-?@\pL[^\]]*\](?:[^(\[]|$)|\\(?:cite[pt]?|footnote)\{`), "a citation or a note of Pandoc's or LaTeX's", useFootnote},
		{"^", "*", is(`\^\[\pL[^\]]* [^\]]*\]`), "a footnote of Pandoc's", useFootnote},
		{"[", "", is(`\[\[\pL[^\[\],]{2,}\]\](?:[^(]|$)`), "a wiki's link", "write it as [text](page.md)"},
		{`\`, "", is(`\\(?:(?:sub)*section\*?|textbf|textit|texttt|emph|includegraphics|usepackage|href|url|label)[{\[]`), "LaTeX, outside maths",
			`write Markdown: ## Heading, **bold**, *italic*, [text](page.md); \label goes inside a formula`},
		{`\`, "", is(`\\(?:alpha|beta|gamma|delta|(?:var)?epsilon|theta|kappa|lambda|mu|pi|rho|sigma|tau|phi|omega|Sigma|Delta|sim|propto|mid|approx|times|frac|sqrt|sum|hat|bar|math[a-z]+)(?:[^a-zA-Z]|$)`),
			"TeX, outside maths", useMaths},
		{`$\`, "", is(`\$ +\pL[^$]{0,3}[=^_<>][^$]* +\$|\\\\[(\[].*\\\\[)\]]`), "maths with its marks mistyped", useMaths},
		{"^", "*", is(`\^[\pL\d+-]+\^`), "a superscript of Pandoc's", "write it as maths, such as $R^2$, or between <sup> and </sup>"},
		{"`", "", is("``\\pL[^`']*[\\pL.,?!]''(?:[^`]|$)|`\\pL[\\pL ]+'[ ,.][^`]* `\\pL"), "a quotation of LaTeX's", `write "quotes" or “quotes”`},
		{"{[", "", is(`\{\{-? */\*|\{# .*#\}|\[(?://|comment)\]: *(?:#|<>)`), "a comment of another tool's", useComment},
		{"%", margin, is(`%+ *\pL`), "a comment of LaTeX's", useComment},
		{"{", "", is(`\{(?:\{ +[<%] *|\{ *| *<) *[a-z]+ +(?:"|[a-z]+=)[^{}]*\}`), "a shortcode with its marks mistyped", `write it like {{< value "mean(walk.p)" >}}`},
		{"#", "\n", is(`#{2,6}\pL`), "a heading with no space after its marks", "add the space"},
		{"|", "\n", is(`\| [^|]* \| .* \|\s*$`), "a row of no table", "put a line such as |---|---| under the first row, and no empty line or comment between rows"},
		{"[", "", is(`\[[^\[\]]*\]\([^()<>"']* [^()<>"']*\.[a-zA-Z]{2,4}\)`), "a link with a space in its address", "put the address between < and >"},
		{`\`, "", is(`\\(?:re)?new(?:command|environment|theorem)\b`), "a definition of a form that maths here lacks", `write it like \newcommand{\E}[1]{E(#1)}, with no optional argument`},
	}
})

// longestMarkup is how many bytes a pattern looks at, so that a long line costs no more than its length.
const longestMarkup = 300

// dialectParser refuses other tools' markup. A backslash before it, or a code span round it, prints it as typed.
type dialectParser struct{}

func (dialectParser) Trigger() []byte { return []byte("`" + `:!?=.({@\[^#|$%`) }

func (dialectParser) Parse(block ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	line, segment := reader.PeekLine()
	n, _ := reader.Position()
	before, t := reader.PrecendingCharacter(), treeOf(pc)
	if segment.Start == block.Lines().At(n).Start {
		before = '\n'
	}
	// After a number, a line may start with its percent sign.
	atMargin := segment.Start == 0 || t.source[segment.Start-1] == '\n' && !unicode.IsDigit(rune(t.source[max(0, segment.Start-2)]))
	for _, d := range dialects() {
		fits := d.after == "*" || d.after == margin && atMargin || d.after == "" && !unicode.IsLetter(before) && before != ']' && before != '{' || strings.ContainsRune(d.after, before)
		if !fits || strings.IndexByte(d.starts, line[0]) < 0 || t.enough() {
			continue
		}
		if found := d.pattern.Find(line[:min(len(line), longestMarkup)]); found != nil {
			t.fail(t.at(segment.Start).Errorf("this is %s, which wander would print as typed", d.whose).Try("%s\nto print it as typed, put it between backticks", d.remedy))
			reader.Advance(1)
			return ast.NewTextSegment(segment.WithStop(segment.Start + 1))
		}
	}
	return nil
}

var (
	directive  = regexp.MustCompile(`^\{(?:note|tip|hint|warning|caution|important|admonition|attention|danger|seealso|margin|sidebar|dropdown|tab-set)\}`)
	inlineCode = regexp.MustCompile(`^(?:\{(?:r|python|julia)\} |r [\pL.][\w.]*(?:[($\[]|$))`)
)

// refuseChunk refuses a fence whose braces tell another tool to run it or to draw it.
func (t tree) refuseChunk(info text.Segment) {
	at, typed := t.at(info.Start), info.Value(t.source)
	if directive.Match(typed) {
		t.fail(at.Errorf("this is a directive of MyST's, which wander would print as code").Try("%s", useCallout))
	} else {
		t.fail(at.Errorf("this is a chunk of R Markdown's, Quarto's or MyST's, which wander does not run").
			Try("to show code, name its language without braces, as in ```r; put maths between $$ and $$\nto compute, %s", useValue))
	}
}
