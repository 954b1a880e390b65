package main

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"
)

// TestWhatTheFirstReleaseStoredStillOpens keeps both promises: see testdata/released.
func TestWhatTheFirstReleaseStoredStillOpens(t *testing.T) {
	t.Parallel()
	installLibraries(t)
	for name, c := range map[string]struct {
		page   string
		prints []string
	}{
		"lessons": {"islands", []string{"$6,690 to $8,122", "$980k to $1,025k", "$704k to $839k"}},
		"starter": {"buses", nil},
	} {
		s := newSite(t, nil)
		must(t, os.CopyFS(s.dir, os.DirFS("testdata/released/"+name)))
		s.write(files{"public/mine.txt": "not wander's"})
		built := s.build()
		page := built[c.page+"/index.html"]
		for _, result := range c.prints {
			if !strings.Contains(visible(page), result) {
				t.Errorf("%s no longer prints %s", c.page, result)
			}
		}

		clean := newSite(t, readSources(t, s.dir))
		clean.cache = s.cache
		if names := differing(built, clean.build()); len(names) != 1 || built["mine.txt"] != "not wander's" {
			t.Errorf("%s: over the old output folder, these differ from a clean build: %v", name, names)
		}

		// The browser tests show that such a record is read; here, that it still names the same choices.
		var saved struct{ Answers map[string]string }
		must(t, json.Unmarshal([]byte(s.read("answers.json")), &saved))
		for question, choice := range saved.Answers {
			if !regexp.MustCompile(`class="choice right"><input [^>]*name="` + question + `:` + choice + `" value="` + choice + `"`).MatchString(page) {
				t.Errorf("%s: the saved answer %s to %s is no longer the right choice of a question", c.page, choice, question)
			}
		}
		if asked := strings.Count(page, `class="choice right"`); asked == 0 || asked != len(saved.Answers) {
			t.Errorf("%s has %d questions, and %d saved answers", c.page, asked, len(saved.Answers))
		}
	}
}
