package theme

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strings"

	"golang.org/x/text/language"

	"github.com/wander/wander/generator/internal/cache"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/i18n"
	"github.com/wander/wander/generator/internal/once"
	"github.com/wander/wander/generator/internal/source"
)

// In returns the theme as it speaks a language. If the language's file has
// mistakes, it still speaks what could be read.
func (t *Theme) In(code string) (*Theme, error) {
	return once.Do(&t.made, "language "+code, func() (*Theme, error) {
		tag, key := language.Make(code), cache.Key("language", code, t.wordsKey)
		c, err := cache.Recall(t.memo, key, func() (i18n.Catalogue, error) { return i18n.Gather(tag, t.languageFile) })
		if general := i18n.Lineage(tag)[0]; general != "en" && err == nil {
			t.noteEnglish(code, path.Join(t.dir, i18n.Dir, general+".yaml"), c)
		}
		return &Theme{parts: t.parts, Locale: i18n.New(tag, c.English, c.Own), LocaleKey: key}, err
	})
}

// noteEnglish tells the author of any English that a language's readers will meet.
func (t *Theme) noteEnglish(code, file string, c i18n.Catalogue) {
	const mostNamed = 5
	switch ids := c.Untranslated(); {
	case len(c.Own) == 0:
		_, _ = fmt.Fprintf(t.log, "There are no words for the language %s, so the theme's are English. To translate them, add %s: see docs/languages.md\n", code, file)
	case len(ids) > mostNamed:
		ids = append(ids[:mostNamed-1], fmt.Sprint("and ", len(ids)-mostNamed+1, " more"))
		fallthrough
	case len(ids) > 0:
		_, _ = fmt.Fprintf(t.log, "The language %s still has English for %s. Add your words to %s\n", code, strings.Join(ids, ", "), file)
	}
}

// languageFile returns the site's own file for a language, or nil.
func (t *Theme) languageFile(code string) (*diag.File, error) {
	var found []string
	for name := range t.files {
		stem, isLanguage := strings.CutPrefix(strings.TrimSuffix(name, path.Ext(name)), i18n.Dir)
		if isLanguage && strings.EqualFold(strings.ReplaceAll(stem, "_", "-"), code) {
			found = append(found, name)
		}
	}
	var errs []error
	for _, name := range found {
		if ending := strings.ToLower(path.Ext(name)); len(found) > 1 || (ending != ".yaml" && ending != ".yml") {
			errs = append(errs, diag.In(t.paths[name], "a language's words are one YAML file").Try("put them in %s.yaml alone", code))
		}
	}
	if len(found) == 0 || errs != nil {
		return nil, errors.Join(errs...)
	}
	return source.Decode(t.paths[found[0]], t.files[found[0]])
}

func (t *Theme) say(id string, pairs ...any) (string, error) {
	return t.Locale.Say(id, pairs...), t.Locale.Check(id, pairs...)
}

// wordsName is the global in which scripts find the page's messages and digits.
const wordsName = "wanderWords"

// withWords gives them to an inline script that reads them, so that no layout can forget to.
func (t *Theme) withWords(script string) string {
	if !strings.Contains(script, wordsName) {
		return script
	}
	words, _ := json.Marshal(map[string]any{"messages": t.Locale.Group("script_"), "symbols": t.Locale.Symbols}) // only texts and flags
	return "self." + wordsName + "=" + string(words) + ";" + script
}
