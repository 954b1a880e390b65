package i18n

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/yamltree"
)

// Messages are a language's sentences, by id.
type Messages map[string]Forms

// Forms are one message's texts by CLDR plural form. Every message has "other".
type Forms map[string]string

var (
	pluralForms = []string{"zero", "one", "two", "few", "many", "other"}
	action      = regexp.MustCompile(`\{\{.*?(\}\}|$)`)
	placeholder = regexp.MustCompile(`\{\{ *\.([A-Za-z]\w*) *\}\}`)
)

// Read returns the messages of a language file. Each is held against the one
// that it stands for in original, which may be nil.
func Read(file *diag.File, original Messages) (Messages, error) {
	root, err := yamltree.Parse(diag.Text{Pos: file.At(0), Value: file.Text})
	if err != nil {
		return nil, err
	}
	r, messages := &yamltree.Reader{}, Messages{}
	for _, entry := range r.Entries(root) {
		id := entry.Key.Value
		if original[id] == nil {
			if near := fault.Nearest(id, slices.Collect(maps.Keys(original))); near != "" {
				r.Fail(entry.Key.Errorf("the theme has no message %q", id).Try("did you mean %q? Give a message of your own a name less like it", near))
			}
		}
		messages[id] = readForms(r, entry, original[id])
	}
	return messages, r.Err()
}

func readForms(r *yamltree.Reader, entry yamltree.Node, original Forms) Forms {
	if entry.Kind != yamltree.Map {
		return Forms{"other": readText(r, entry, original)}
	}
	forms, fields := Forms{}, map[string]func(yamltree.Node){}
	for _, form := range pluralForms {
		fields[form] = func(n yamltree.Node) { forms[form] = readText(r, n, original) }
	}
	r.Fields(entry, fields)
	if _, found := forms["other"]; !found {
		r.Fail(entry.Key.Errorf("%s has no form called other", entry.Key.Value).Try("add other:, or put quotes round a text that starts with {{"))
	}
	return forms
}

// readText allows a template no more than placeholders, which scripts can fill in too.
func readText(r *yamltree.Reader, n yamltree.Node, original Forms) string {
	text := r.Text(n)
	if strings.TrimSpace(text.Value) == "" {
		r.Fail(n.Key.Errorf("this message is empty").Try("give its text, or remove it to keep the theme's"))
	}
	known := original.placeholders()
	for _, span := range action.FindAllStringIndex(text.Value, -1) {
		written := text.Value[span[0]:span[1]]
		switch m := placeholder.FindStringSubmatch(written); {
		case m == nil || m[0] != written:
			r.Fail(text.At(span[0]).Errorf("%s is not a placeholder", written).Try("write one as {{.Name}}"))
		case original != nil && !slices.Contains(known, m[1]):
			r.Fail(text.At(span[0]).Errorf("this message is given no %s", m[1]).Try("%s", fault.Suggest(m[1], known)))
		}
	}
	return placeholder.ReplaceAllString(text.Value, "{{.$1}}")
}

func (f Forms) placeholders() (names []string) {
	for _, text := range f {
		for _, m := range placeholder.FindAllStringSubmatch(text, -1) {
			names = append(names, m[1])
		}
	}
	if len(f) > 1 {
		names = append(names, countName)
	}
	return names
}
