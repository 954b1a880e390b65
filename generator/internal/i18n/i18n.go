// Package i18n holds the words and digits that readers see. A language is one
// file of whole messages in the theme's i18n folder, and its digits are CLDR's.
package i18n

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	goi18n "github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/sampler/formula"
)

// countName is the value that picks a message's plural form.
const countName = "Count"

// A Locale speaks one language. It is safe for concurrent use.
type Locale struct {
	Tag language.Tag
	// Symbols are how it writes numbers.
	Symbols numfmt.Symbols

	messages  Messages
	localizer *goi18n.Localizer
}

// New returns a locale that says own, and english where own lacks a message.
func New(tag language.Tag, english, own Messages) *Locale {
	l := &Locale{Tag: tag, messages: maps.Clone(english)}
	maps.Copy(l.messages, own)
	bundle := goi18n.NewBundle(language.English)
	_ = bundle.AddMessages(language.English, english.list()...) // only a language with no plural rule fails
	if len(own) > 0 && bundle.AddMessages(tag, own.list()...) != nil {
		_ = bundle.AddMessages(language.English, own.list()...) // so it counts as English does
	}
	l.localizer = goi18n.NewLocalizer(bundle, tag.String())
	l.Symbols = symbols(tag, l.Say("range", "Low", numfmt.Low, "High", numfmt.High))
	return l
}

func (m Messages) list() (all []*goi18n.Message) {
	for id, f := range m {
		all = append(all, &goi18n.Message{ID: id, Zero: f["zero"], One: f["one"], Two: f["two"], Few: f["few"], Many: f["many"], Other: f["other"]})
	}
	return all
}

// Say returns a message with its placeholders filled in from pairs of a name and
// a value. A number is written in the locale's digits, and the one named Count
// picks the plural form. A test holds every call in Go to the English file.
func (l *Locale) Say(id string, pairs ...any) string {
	values := map[string]any{}
	config := goi18n.LocalizeConfig{MessageID: id, TemplateData: values}
	for i := 0; i+1 < len(pairs); i += 2 {
		name, value := fmt.Sprint(pairs[i]), pairs[i+1]
		if v := reflect.ValueOf(value); v.CanInt() || v.CanUint() || v.CanFloat() {
			x := v.Convert(reflect.TypeFor[float64]()).Float()
			if value = l.Format(numfmt.Format{}).Exact(x); name == countName && math.Abs(x) < 1e15 {
				config.PluralCount = strconv.FormatFloat(formula.Significant(x, 15), 'f', -1, 64)
			}
		}
		values[name] = value
	}
	text, _ := l.localizer.Localize(&config) // an error only says that it fell back to English, or to "other"
	return cmp.Or(text, id)
}

// Check returns a fault unless there is a message with this id, and the pairs fill it in.
func (l *Locale) Check(id string, pairs ...any) error {
	if l.messages[id] == nil {
		return fault.New("there is no message %q", id).Try("%s", fault.Suggest(id, slices.Collect(maps.Keys(l.messages))))
	}
	lacking := l.messages[id].placeholders()
	for i := 0; i+1 < len(pairs); i += 2 {
		lacking = slices.DeleteFunc(lacking, func(name string) bool { return name == fmt.Sprint(pairs[i]) })
	}
	if len(lacking) > 0 {
		name := slices.Min(lacking)
		return fault.New("the message %q is given no %s", id, name).Try("give each value after its name, as in i18n %q %q 3", id, name)
	}
	return nil
}

// Group returns the messages whose ids start with prefix, without it, for a script to fill in.
func (l *Locale) Group(prefix string) Messages {
	group := Messages{}
	for id, forms := range l.messages {
		if rest, found := strings.CutPrefix(id, prefix); found {
			group[rest] = forms
		}
	}
	return group
}

// Format returns f in the locale's digits.
func (l *Locale) Format(f numfmt.Format) numfmt.Format {
	f.Symbols = l.Symbols
	return f
}

// Count writes a whole number.
func (l *Locale) Count(n int) string { return l.Format(numfmt.Count).Text(float64(n)) }
