package markdown

import (
	"bytes"
	"iter"
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// A formula is TeX as it was typed.
type formula struct {
	tex     mapped
	display bool
}

// An inlineFormula stands in a paragraph, even if it is displayed.
type inlineFormula struct {
	ast.BaseInline
	formula
}

// A blockFormula starts on a line of its own. Parsed as a paragraph, a line of
// it that starts with + or - would begin a list.
type blockFormula struct {
	ast.BaseBlock
	formula
	delimiters
	closed bool
}

var kindFormula = ast.NewNodeKind("Formula")

func (*inlineFormula) Kind() ast.NodeKind { return kindFormula }
func (*blockFormula) Kind() ast.NodeKind  { return kindFormula }
func (*blockFormula) IsRaw() bool         { return true }

func (n *inlineFormula) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }
func (n *blockFormula) Dump(source []byte, level int)  { ast.DumpHelper(n, source, level, nil, nil) }

// delimiters enclose a formula. An environment's are part of it.
type delimiters struct {
	opener, closer string
	shown, kept    bool
}

var (
	pairs       = []delimiters{{"$$", "$$", true, false}, {"$`", "`$", false, false}, {"$", "$", false, false}, {`\(`, `\)`, false, false}, {`\[`, `\]`, true, false}}
	environment = regexp.MustCompile(`^\\begin\{([a-zA-Z]+\*?)\}`)
	reference   = regexp.MustCompile(`^\\(?:eq)?ref\{[^}]*\}`)
)

func opening(line []byte) (delimiters, bool) {
	for _, d := range pairs {
		if bytes.HasPrefix(line, []byte(d.opener)) {
			return d, true
		}
	}
	if m := environment.FindSubmatch(line); m != nil {
		return delimiters{string(m[0]), `\end{` + string(m[1]) + "}", true, true}, true
	}
	return delimiters{}, false
}

// end returns where the closer starts in a line, or -1. Depth counts the open braces, as in $\text{if $x$}$.
func (d delimiters) end(line []byte, depth *int) int {
	lastBrace := bytes.LastIndexByte(line, '}')
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == d.closer[0] && bytes.HasPrefix(line[i:], []byte(d.closer)) && (d.closer != "$" || *depth <= 0 || i > lastBrace):
			return i
		case c == '\\':
			i++
		case c == '{':
			*depth++
		case c == '}':
			*depth--
		}
	}
	return -1
}

type inlineMathsParser struct{}

func (inlineMathsParser) Trigger() []byte { return []byte(`$\`) }

func (inlineMathsParser) Parse(block ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	t := treeOf(pc)
	line, start := reader.PeekLine()
	rest := t.source[start.Start:block.Lines().At(block.Lines().Len()-1).Stop]
	if n := max(len(reference.Find(line)), readMacro(rest).length); n > 0 { // these need no delimiters
		f := &inlineFormula{}
		for line, segment := line, start; line != nil && segment.Start < start.Start+n; line, segment = reader.PeekLine() {
			part := t.slice(segment.Start, min(segment.Stop, start.Start+n))
			f.tex.append(part)
			reader.Advance(len(part.source))
		}
		return f
	}
	d, ok := opening(line)
	if !ok {
		return nil
	}
	first, _ := reader.Position()
	before := reader.PrecendingCharacter()
	f := &inlineFormula{formula: formula{display: d.shown}}
	if !d.kept {
		reader.Advance(len(d.opener))
	}
	for depth := 0; ; reader.AdvanceLine() {
		line, segment := reader.PeekLine()
		if line == nil {
			if d.kept {
				t.fail(t.at(start.Start).Errorf("this formula never ends").Try("close it with %s, before any empty line", d.closer))
			}
			if d.kept || len(d.opener) == 1 || d.opener == "$`" {
				return nil
			}
			reader.SetPosition(first, start)
			reader.Advance(len(d.opener))
			return ast.NewTextSegment(start.WithStop(start.Start + len(d.opener)))
		}
		end := d.end(line, &depth)
		if end < 0 {
			f.tex.append(t.slice(segment.Start, segment.Stop))
			continue
		}
		if reader.Advance(end + len(d.closer)); d.kept {
			end += len(d.closer)
		}
		f.tex.append(t.slice(segment.Start, segment.Start+end))
		if d.opener == "$" && !isMaths(before, f.tex.source, rune(reader.Peek())) {
			return nil
		}
		return f
	}
}

// formulas finds the maths in words that are not Markdown, each with its span.
func (t tree) formulas(words mapped) iter.Seq2[text.Segment, *inlineFormula] {
	return func(yield func(text.Segment, *inlineFormula) bool) {
		if !bytes.ContainsAny(words.source, `$\`) {
			return
		}
		block, pc := ast.NewTextBlock(), parser.NewContext()
		block.Lines().Append(text.NewSegment(0, len(words.source)))
		pc.Set(treeKey, &tree{state: t.state, mapped: words})
		reader := text.NewBlockReader(words.source, block.Lines())
		for at := 0; at < len(words.source); at++ {
			if c := words.source[at]; c != '$' && c != '\\' {
				continue
			}
			if reader.SetPosition(0, text.NewSegment(at, len(words.source))); (markCounter{}).Parse(block, reader, pc) != nil {
				return
			}
			if f, ok := (inlineMathsParser{}).Parse(block, reader, pc).(*inlineFormula); ok {
				_, rest := reader.Position()
				if !yield(text.NewSegment(at, rest.Start), f) {
					return
				}
				at = rest.Start - 1
			} else if words.source[at] == '\\' {
				at++
			}
		}
	}
}

var (
	// Pandoc's rule is no space inside either dollar sign. The rest is how prices and code are written: ($), $/kg, `$x`.
	notMaths = regexp.MustCompile("^$|^[\\s)/]|[\\s(]$|`")
	// priceAndWords is what stands between the signs in "$5 or 6$", where maths would have an operator.
	priceAndWords = regexp.MustCompile(`^\d[\d.,]*\pL{0,2}(?:[*_)\],.;:]*\s+\(?\pL{2}|</|\]\()[^\\^=]*$`)
	// leadsToNumber is maths even beside a digit, as in $n=$40 and 3$\times$4.
	leadsToNumber = regexp.MustCompile(`\\[a-zA-Z]{2}|^\pL\S* ?[=<>]$`)
)

// isMaths reports whether two dollar signs enclose maths, given the characters outside them.
// A computed value is a token of digits, so ${{< value … >}} is a price like any other.
func isMaths(before rune, tex []byte, after rune) bool {
	digit := func(r rune) bool { return r >= '0' && r <= '9' }
	letter := func(r rune) bool { return r|' ' >= 'a' && r|' ' <= 'z' }
	return (!digit(before) && !digit(after) || leadsToNumber.Match(tex)) && (!letter(before) || !letter(after) || bytes.ContainsAny(tex, `\^_`)) &&
		!notMaths.Match(tex) && !priceAndWords.Match(tex)
}

type blockMathsParser struct{}

func (blockMathsParser) Trigger() []byte { return []byte(`$\`) }

func (blockMathsParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	typed := bytes.TrimSpace(line)
	d, ok := opening(typed)
	if !ok || !d.shown || !d.kept && len(typed) > len(d.opener) || d.kept && d.end(typed, new(int)) >= 0 {
		return nil, parser.NoChildren
	}
	// The line may belong to a formula that the paragraph above has opened.
	if above, ok := pc.LastOpenedBlock().Node.(*ast.Paragraph); ok {
		count := func(mark string) int { return bytes.Count(above.Lines().Value(reader.Source()), []byte(mark)) }
		inner := d.kept && !numberedEnvironments.MatchString(d.opener)
		if count("$$")%2 == 1 || inner && (count("$")%2 == 1 || count(`\[`)+count(`\(`)+count(`\begin`) > count(`\]`)+count(`\)`)+count(`\end`)) {
			return nil, parser.NoChildren
		}
	}
	f := &blockFormula{formula: formula{display: true}, delimiters: d}
	if d.kept {
		f.tex.append(treeOf(pc).slice(segment.Start, segment.Stop))
	}
	reader.AdvanceToEOL()
	return f, parser.NoChildren
}

func (blockMathsParser) Continue(n ast.Node, reader text.Reader, pc parser.Context) parser.State {
	f, t := n.(*blockFormula), treeOf(pc)
	line, segment := reader.PeekLine()
	end := f.end(line, new(int))
	if f.closed = end >= 0; !f.closed {
		f.tex.append(t.slice(segment.Start, segment.Stop))
		reader.AdvanceToEOL()
		return parser.Continue | parser.NoChildren
	}
	if reader.Advance(end + len(f.closer)); f.kept {
		end += len(f.closer)
	}
	f.tex.append(t.slice(segment.Start, segment.Start+max(end-segment.Padding, 0)))
	return parser.Close
}

func (blockMathsParser) Close(n ast.Node, _ text.Reader, pc parser.Context) {
	if f, t := n.(*blockFormula), treeOf(pc); !f.closed {
		t.fail(t.at(n.Pos()).Errorf("this formula never ends").Try("close it with %s", f.closer))
		f.tex = mapped{}
	}
}

func (blockMathsParser) CanInterruptParagraph() bool { return true }
func (blockMathsParser) CanAcceptIndentedLine() bool { return false }
