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
	c := Catalogue{Messages{}, Messages{}}
	var errs []error
	layer := func(into Messages, name string) {
		sites, err := own(name)
		errs = append(errs, err)
		for _, file := range []*diag.File{builtIn(name), sites} {
			if file != nil {
				messages, err := Read(file, c.English)
				maps.Copy(into, messages)
				errs = append(errs, err)
			}
		}
	}
	layer(c.English, "en")
	for _, name := range Lineage(tag) {
		if name != "en" {
			layer(c.Own, name)
		}
	}
	return c, errors.Join(errs...)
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
