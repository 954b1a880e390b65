package output

import (
	"path/filepath"
	"testing"
)

func TestCheck(t *testing.T) {
	parent := t.TempDir()
	place(t, parent, tree{"site/content/a.md": "", "site/content-old/": "", "site/file": "", "elsewhere/": ""})
	link(t, filepath.Join(parent, "site"), filepath.Join(parent, "elsewhere", "alias"))
	link(t, "content", filepath.Join(parent, "site", "pages"))
	t.Chdir(filepath.Join(parent, "elsewhere", "alias"))
	sources := []string{".", "content", "themes"}
	for dir, want := range map[string]string{
		"public":                      "",
		"content-old":                 "",
		"../elsewhere":                "",
		".":                           "is the site's own folder",
		"public/..":                   "is the site's own folder",
		"../site":                     "is the site's own folder",
		filepath.Join(parent, "site"): "is the site's own folder",
		"..":                          "holds the site's own folder",
		"content/":                    "is the site's content folder",
		"pages":                       "is the site's content folder",
		"pages/new/out":               "is inside the site's content folder",
		"themes":                      "is the site's themes folder",
		"themes/out":                  "is inside the site's themes folder",
		"file":                        "is a file",
	} {
		err := Check(dir, sources)
		if want == "" {
			must(t, err)
			continue
		}
		_, writeErr := Write(dir, nil, sources)
		want = filepath.ToSlash(dir) + ": the output folder " + want
		if err == nil || err.Error() != want || writeErr == nil || writeErr.Error() != want {
			t.Errorf("got %v and %v, want %s", err, writeErr, want)
		}
	}
}
