package main

import (
	"encoding/binary"
	"maps"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"
)

// writingCases returns a site with a page for each case of testdata/writing.txtar, and each page's HTML.
func writingCases(t *testing.T) (tree, want files) {
	tree, want = files{"content/coin.yaml": coin}, files{}
	for name, text := range readArchive(t, "testdata/writing.txtar") {
		if source, markup, isCase := strings.Cut(text, "=>\n"); isCase {
			if strings.Contains(source, "walk") {
				source = "---\ninclude: coin.yaml\n---\n" + source
			}
			tree["content/"+name+".md"], want[name+"/index.html"] = source, markup
		} else {
			tree[name] = text
		}
	}
	return tree, want
}

var (
	typeset = regexp.MustCompile(`(?s)<math.*?</math>`)
	anyTag  = regexp.MustCompile(`(?s)<annotation.*?</annotation>|<[^>]*>`)
	// unseen is the markup that no case is about: line breaks beside tags, and aids to focus.
	unseen = regexp.MustCompile(`\n+(<)|(>)\n+| (?:tabindex|role|aria-label)="[^"]*"`)
)

func terse(markup string) string {
	markup = typeset.ReplaceAllStringFunc(markup, func(maths string) string { return "⟦" + anyTag.ReplaceAllString(maths, "") + "⟧" })
	return strings.TrimSpace(unseen.ReplaceAllString(strings.ReplaceAll(markup, ">\n<", "><"), "$1$2"))
}

func TestWriting(t *testing.T) {
	t.Parallel()
	installLibraries(t)
	tree, want := writingCases(t)
	s := newSite(t, tree)
	clean := s.build()
	for name, markup := range want {
		if got, want := terse(clean[name]), terse(markup); got != want {
			t.Errorf("%s\n got %s\nwant %s", name, got, want)
		}
	}

	for form, save := range map[string]func(string) string{
		"with a byte-order mark and CRLF": func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		"with no final newline":           func(text string) string { return strings.TrimSuffix(text, "\n") },
		"with a space after ---":          strings.NewReplacer("---\ninclude", "--- \ninclude", "yaml\n---", "yaml\n---\t ").Replace,
		"as UTF-16": func(text string) string {
			encoded, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\ufeff"+text)))
			return string(encoded)
		},
	} {
		saved := maps.Clone(tree)
		for name, text := range saved {
			if strings.HasPrefix(name, "content/") {
				saved[name] = save(text)
			}
		}
		s.write(saved)
		if names := differing(clean, s.build()); names != nil {
			t.Errorf("saved %s, these differ: %v", form, names)
		}
	}
}
