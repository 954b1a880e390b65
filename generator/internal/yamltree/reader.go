package yamltree

import (
	"errors"
	"iter"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/internal/seq"
)

// A Reader reads nodes as typed values. It notes each mistake and goes on with
// a zero value, so that one run reports them all.
type Reader struct {
	mistakes []error
	// unread are the mistakes that left a value unknown. A misspelt key is not
	// among them: it is read as the key it most resembles.
	unread []error
}

// Err returns the mistakes so far.
func (r *Reader) Err() error { return errors.Join(r.mistakes...) }

// Fail notes a value that could not be read. A nil error is no failure.
func (r *Reader) Fail(err error) {
	if err != nil {
		r.mistakes, r.unread = append(r.mistakes, err), append(r.unread, err)
	}
}

// Checked runs read, and returns the first value that it could not read, as its mistake.
func (r *Reader) Checked(read func()) error {
	before := len(r.unread)
	if read(); len(r.unread) > before {
		return r.unread[before]
	}
	return nil
}

// Suggest words the remedy for an unknown name, while a report has room to show it.
func (r *Reader) Suggest(name string, known iter.Seq[string]) string {
	if len(r.mistakes) > diag.MostShown {
		return ""
	}
	return fault.Suggest(name, slices.Collect(known))
}

func (r *Reader) wrong(n Node, want, example string) {
	name, found := "this", map[Kind]string{Empty: "empty", Scalar: strconv.Quote(n.Value), List: "a list", Map: "a set of keys"}[n.Kind]
	if n.Key.Value != "" {
		name = n.Key.Value
	}
	r.Fail(n.Errorf("%s must be %s, but is %s", name, want, found).Try("write it like %s", example))
}

// Entries returns a map's values.
func (r *Reader) Entries(n Node) []Node {
	if n.Kind != Map && n.Kind != Empty {
		r.wrong(n, "a set of keys", "name: value, with a space after the colon")
		return nil
	}
	return n.Items
}

// Fields passes each value of a map to the function for its key, in any letter case.
func (r *Reader) Fields(n Node, fields map[string]func(Node)) {
	seen := map[string]bool{}
	for _, item := range r.Entries(n) {
		key := strings.ToLower(item.Key.Value)
		if fields[key] == nil {
			known := slices.Collect(maps.Keys(fields))
			near, remedy := fault.Nearest(key, known), fault.Suggest(key, known)
			if fields["params"] != nil && near == "" {
				remedy += "\na key of your own goes under params"
			}
			r.mistakes = append(r.mistakes, item.Key.Errorf("unknown key %q", item.Key.Value).Try("%s", remedy))
			if key = near; key == "" || item.Kind == Empty {
				continue
			}
		} else if seen[key] {
			r.Fail(item.Key.Errorf("%s is given twice", key).Try("remove one"))
		} else {
			seen[key] = true
		}
		item.Key.Value = key
		fields[key](item)
	}
}

// Text reads a scalar as typed.
func (r *Reader) Text(n Node) diag.Text {
	if n.Kind == List || n.Kind == Map {
		r.wrong(n, "text", `"this", in quotes`)
	}
	return n.Text
}

// numberSign matches a line on which YAML takes a # for a comment, where it may be meant: "Lesson #1", "# of heads", "#,##0".
var numberSign = regexp.MustCompile(`^[^#\n]* (#)(?:[\d,]| of )`)

// Printed reads a text that readers see.
func (r *Reader) Printed(n Node) diag.Text {
	if n.Quoted || strings.ContainsAny(n.Value, "#\n") {
		return r.Text(n)
	}
	if m := numberSign.FindStringSubmatchIndex(n.File.Text[n.Offset:]); m != nil {
		r.Fail(n.Plus(m[2]).Errorf("YAML takes the rest of this line for a comment").Try(`put "quotes" round the text, whether or not this is part of it`))
	}
	return r.Text(n)
}

// Texts reads a list of scalars; a lone scalar is a list of one.
func (r *Reader) Texts(n Node) []diag.Text {
	if n.Kind == Empty {
		return nil
	}
	if n.Kind != List {
		return []diag.Text{r.Text(n)}
	}
	return seq.Map(n.Items, r.Text)
}

// Bool reads a yes or a no.
func (r *Reader) Bool(n Node) bool {
	yes, ok := ParseBool(n.Value)
	if !ok {
		r.wrong(n, "true or false", "true")
	}
	return yes
}

// ParseBool reads the usual spellings of yes and no.
func ParseBool(text string) (yes, ok bool) {
	text = strings.ToLower(text)
	yes = slices.Contains([]string{"true", "yes", "on"}, text)
	return yes, yes || slices.Contains([]string{"false", "no", "off"}, text)
}

var (
	decimal = regexp.MustCompile(`^[-+]?(\d[\d_]*\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
	grouped = regexp.MustCompile(`^[1-9]\d{0,2}([, ]\d{3})+$`)
	// In a count, 4.000 is four thousand to many of those who type it.
	pointed = regexp.MustCompile(`^\d{1,3}\.\d{3}$`)
)

// ParseNumber reads a finite decimal number.
func ParseNumber(text string) (float64, bool) {
	text = strings.Replace(strings.TrimSpace(text), "−", "-", 1)
	x, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	return x, err == nil && decimal.MatchString(text)
}

// Number reads a finite number.
func (r *Reader) Number(n Node) float64 {
	x, ok := ParseNumber(n.Value)
	if !ok {
		r.wrong(n, "a number", "1250.5, with a decimal point and no commas")
	}
	return x
}

// Whole reads a whole number of at least least: 4000, 4,000, 4_000 or 4e3.
func (r *Reader) Whole(n Node, least uint64) uint64 {
	text := n.Value
	if grouped.MatchString(text) {
		text = strings.NewReplacer(",", "", " ", "").Replace(text)
	}
	whole, err := strconv.ParseUint(strings.ReplaceAll(text, "_", ""), 10, 64)
	if x, ok := ParseNumber(text); err != nil && ok && !pointed.MatchString(text) && x == math.Trunc(x) && x >= 0 && x <= 1<<53 {
		whole, err = uint64(x), nil
	}
	if err != nil || whole < least {
		r.wrong(n, "a whole number, "+strconv.FormatUint(least, 10)+" or more", strconv.FormatUint(least+3, 10))
		return least
	}
	return whole
}

// dateLayouts leaves out 01/02/2027, which is two different days.
var dateLayouts = []string{
	"2006-1-2", "2006/1/2", "2006.1.2", time.RFC3339, "2006-1-2T15:04:05", "2006-1-2T15:04", "2006-1-2 15:04:05 -0700",
	"2006-1-2 15:04:05", "2006-1-2 15:04", "2 January 2006", "2 Jan 2006", "2-Jan-2006", "January 2, 2006", "Jan 2, 2006",
	"January 2 2006", "Jan 2 2006",
}

var yearLast = regexp.MustCompile(`^\d\d?[-/. ]+\d\d?[-/. ]+\d+$`)

// Date reads a date whose day and month cannot be confused.
func (r *Reader) Date(n Node) time.Time {
	for _, layout := range dateLayouts {
		if date, err := time.Parse(layout, n.Value); err == nil {
			return date
		}
	}
	switch {
	case yearLast.MatchString(n.Value):
		r.wrong(n, "a date whose day and month cannot be confused", "2027-01-31")
	case strings.ContainsFunc(n.Value, unicode.IsLetter):
		r.wrong(n, "a date in figures, or with its month in English", "2027-01-31, which prints in the page's language")
	default:
		r.wrong(n, "a day of the calendar, as year, month and day", "2027-01-31")
	}
	return time.Time{}
}
