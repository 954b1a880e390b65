package i18n

import (
	"errors"
	"maps"
	"path"
	"slices"
	"sync"

	"golang.org/x/text/language"

	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/themes"
)

// Dir is the folder of a theme that holds its languages.
const Dir = "i18n/"

// A Catalogue is what a language's files say.
type Catalogue struct{ English, Own Messages }

// Lineage returns the names of the files that speak for a language, the most
// general first: pt, then pt-BR. English is behind them all.
func Lineage(tag language.Tag) []string {
	base, _, _ := tag.Raw()
	var names []string
	for ; !tag.IsRoot(); tag = tag.Parent() {
		names = append(names, tag.String())
	}
	names = slices.Compact(append(names, base.String()))
	slices.Reverse(names)
	return names
}

// Gather reads a language's messages. A site's own file, which own returns if
// there is one, overrides the built-in one message by message.
func Gather(tag language.Tag, own func(name string) (*diag.File, error)) (Catalogue, error) {
	var errs []error
	read := func(file *diag.File, original Messages) Messages {
		if file == nil {
			return nil
		}
		messages, err := Read(file, original)
		errs = append(errs, err)
		return messages
	}
	sites := func(name string, original Messages) Messages {
		file, err := own(name)
		errs = append(errs, err)
		return read(file, original)
	}
	theme := read(builtIn("en"), nil)
	c := Catalogue{English: maps.Clone(theme), Own: Messages{}}
	maps.Copy(c.English, sites("en", theme))
	// A site's English may leave out a placeholder, which other languages are still given.
	original := maps.Clone(c.English)
	maps.Copy(original, theme)
	for _, name := range Lineage(tag) {
		if name != "en" {
			maps.Copy(c.Own, read(builtIn(name), original))
			maps.Copy(c.Own, sites(name, original))
		}
	}
	return c, errors.Join(errs...)
}

// Untranslated returns the ids, in order, for which the language has only English.
func (c Catalogue) Untranslated() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.English)), func(id string) bool { return c.Own[id] != nil })
}

func builtIn(name string) *diag.File {
	name = path.Join(themes.Default, Dir, name+".yaml")
	text, err := themes.Theme.ReadFile(name)
	if err != nil {
		return nil
	}
	return &diag.File{Path: name, Text: string(text)}
}

// English returns the built-in theme's own words.
var English = sync.OnceValue(func() *Locale {
	c, _ := Gather(language.English, func(string) (*diag.File, error) { return nil, nil }) // a test reads every built-in file
	return New(language.English, c.English, nil)
})
