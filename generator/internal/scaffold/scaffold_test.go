package scaffold

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contents(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(name)
	must(t, err)
	return string(content)
}

func TestInitKeepsWhatIsThere(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile(".gitignore", []byte("mine"), 0o644))
	files, err := Init(".", Pin{Version: "v1.2.3"})
	must(t, err)
	var got []string
	for _, f := range files {
		got = append(got, filepath.ToSlash(f.Path))
		if f.Kept != (f.Path == ".gitignore") || f.Kept != (contents(t, f.Path) == "mine") {
			t.Errorf("%s kept: %v", f.Path, f.Kept)
		}
	}
	if want := ".gitignore content/_index.md content/buses.csv content/buses.md content/site.yaml " + workflowPath; strings.Join(got, " ") != want {
		t.Errorf("got %s", got)
	}
	for _, step := range []string{"go install github.com/wander/wander/generator/cmd/wander@v1.2.3\n", "wander build --base-url"} {
		if !strings.Contains(contents(t, workflowPath), "      - run: "+step) {
			t.Errorf("the workflow does not run %s", step)
		}
	}
	if _, err := Init(".gitignore", Pin{}); err == nil || !strings.Contains(err.Error(), "cannot create this file") {
		t.Errorf("in a file: %v", err)
	}
}

func TestThisRepositorysWorkflowComesFromTheSameTemplate(t *testing.T) {
	want, err := workflow(Pin{})
	must(t, err)
	if contents(t, "../../../"+workflowPath) != string(want) {
		t.Errorf("%s should be:\n%s", workflowPath, want)
	}
}

func TestNew(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.MkdirAll("site/content", 0o755))
	step := func(name, want, title string) {
		t.Helper()
		got, err := New(filepath.FromSlash(name))
		if err != nil {
			got = err.Error()
		} else if !strings.HasPrefix(contents(t, got), "---\ntitle: "+title+"\n") {
			t.Errorf("%s starts %.40q", got, contents(t, got))
		}
		if filepath.ToSlash(got) != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
	step("a.md", "a.md: this page would not be in a site's content folder", "")
	step("site/content/a.md", "site/content/a.md", `"A"`)
	t.Chdir("site")
	step("eight-coins.md", "content/eight-coins.md", `"Eight coins"`)
	step("content/part/été_#1", "content/part/été_#1.md", `"Été #1"`)
	step("dice/index.md", "content/dice/index.md", `"Dice"`)
	step("a.md", "content/a.md: this page already exists", "")
	step("a/index.md", "content/a/index.md: this page would have the same address as content/a.md", "")
	step("dice.md", "content/dice.md: this page would have the same address as content/dice/index.md", "")
	step("../b.md", "../b.md: this page would not be in a site's content folder", "")
	step("b.txt", `"b.txt" cannot be a page: its name must end in .md`, "")
	step(".b.md", `".b.md" cannot be a page: give a name such as coins.md`, "")
	t.Chdir("content")
	step("b.md", "b.md", `"B"`)
}
