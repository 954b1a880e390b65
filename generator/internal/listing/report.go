package listing

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/wander/wander/generator/internal/i18n"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/draws"
	"github.com/wander/wander/sampler/stats"
)

// A report is the end of a NumPy listing. It is written twice: as code that prints
// Python's figures, and as the text that wander's own give.
type report struct {
	words    *i18n.Locale
	names    []string
	decimals []int // for each, enough for three digits of its sd
	// first is how many of the first steps are printed, for one walker over one unknown.
	first   int
	whole   bool
	walkers int
}

func newReport(c *sampler.Chain, words *i18n.Locale) report {
	const mostShown, firstSteps = 12, 8
	r := report{words: words, names: c.Names()[:min(mostShown, len(c.Names()))], walkers: c.Walkers}
	for j := range r.names {
		decimals := 3
		if sd := stats.SD(c.Pile(j).Values); sd > 1e-9*math.Abs(c.Pile(j).Values[0]) {
			decimals = min(max(0, 2-int(math.Floor(math.Log10(sd)))), 15)
		}
		r.decimals = append(r.decimals, decimals)
	}
	if len(c.Names()) == 1 && c.Walkers == 1 && r.decimals[0] <= 4 { // past that Python would write 1e-05
		r.first, r.whole = min(firstSteps, c.Steps), wholes(c)[0]
	}
	return r
}

func (r report) moved(moves, steps string) string {
	return r.words.Say("listing_moved", "Moves", moves, "Steps", steps)
}

func (r report) summary(name, mean, low, high string) string {
	return r.words.Say("listing_summary", "Name", name, "Mean", mean, "Low", low, "High", high)
}

// formatted makes an f-string of a sentence, in which [field] has marked the places for values.
func formatted(sentence string) string {
	return "f" + strings.NewReplacer("{", "{{", "}", "}}", `\x02`, "{", `\x03`, "}").Replace(strconv.QuoteToGraphic(sentence))
}

func field(code string) string { return "\x02" + code + "\x03" }

func (r report) write(out *codeWriter, lone bool) {
	out.line("def show(name, visits, form):")
	out.indented(func() {
		out.plain("mean = np.mean(visits)\nlow, high = np.quantile(\n    visits, [0.05, 0.95])")
		sentence := r.summary(field("name"), field("mean:\x02form\x03"), field("low:\x02form\x03"), field("high:\x02form\x03"))
		halves := []string{sentence}
		if middle := strings.LastIndex(sentence[:len(sentence)/2], " "); middle > 0 { // print puts the space back
			halves = []string{sentence[:middle], sentence[middle+1:]}
		}
		out.plain("print(" + joined(halves, ",\n    ", formatted) + ")")
	})
	steps := "steps"
	if r.walkers > 1 {
		steps = fmt.Sprint(r.walkers, " * steps")
	}
	out.line("")
	out.line("print(%s)", formatted(r.moved(field("moves"), field(steps))))
	for j, name := range r.names {
		visits := "pile"
		if !lone {
			visits = fmt.Sprintf("pile[:, %d]", j)
		}
		out.line("show(%q, %s, \".%df\")", name, visits, r.decimals[j])
	}
	switch {
	case r.first == 0:
	case r.whole:
		out.line("print(np.ravel(path[:%d]).astype(int).tolist())", r.first)
	case lone:
		out.line("print(np.round(path[:%d], %d).tolist())", r.first, r.decimals[0])
	default:
		out.line("first = np.ravel(path[:%d]) * 1.0", r.first)
		out.line("print(np.round(first, %d).tolist())", r.decimals[0])
	}
}

// pythonFloat writes a number as Python does.
func pythonFloat(x float64) string {
	text := strconv.FormatFloat(x, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}

func (r report) output(c *sampler.Chain) string {
	lines := []string{r.moved(strconv.Itoa(c.Count(draws.Moved, 0)), strconv.Itoa(c.Steps*c.Walkers))}
	for j, name := range r.names {
		fixed := func(x float64) string { return strconv.FormatFloat(x, 'f', r.decimals[j], 64) }
		pile := c.Pile(j)
		lines = append(lines, r.summary(name, fixed(stats.Mean(pile.Values)), fixed(pile.Quantile(0.05)), fixed(pile.Quantile(0.95))))
	}
	if r.first > 0 {
		scale := math.Pow10(r.decimals[0])
		lines = append(lines, "["+joined(c.Path(0)[:r.first], ", ", func(x float64) string {
			if r.whole {
				return strconv.Itoa(int(x))
			}
			return pythonFloat(math.RoundToEven(x*scale) / scale)
		})+"]")
	}
	return strings.Join(lines, "\n") + "\n"
}
