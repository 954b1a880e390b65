// Package i18n holds the words and digits that readers see. A language is one
// file of whole messages in the theme's i18n folder, and its digits are CLDR's.
package i18n

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	goi18n "github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/numfmt"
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
// a value. An int is written in the locale's digits, and the one named Count
// picks the plural form.
func (l *Locale) Say(id string, pairs ...any) string {
	values := map[string]any{}
	config := goi18n.LocalizeConfig{MessageID: id, TemplateData: values}
	for i := 0; i+1 < len(pairs); i += 2 {
		name, value := fmt.Sprint(pairs[i]), pairs[i+1]
		if n, whole := value.(int); whole {
			if value = l.Count(n); name == countName {
				config.PluralCount = n
			}
		}
		values[name] = value
	}
	text, _ := l.localizer.Localize(&config) // an error only says that it fell back to English, or to "other"
	return text
}

// Check returns a fault unless there is a message with this id.
func (l *Locale) Check(id string) error {
	if l.messages[id] == nil {
		return fault.New("there is no message %q", id).Try("%s", fault.Suggest(id, slices.Collect(maps.Keys(l.messages))))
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
