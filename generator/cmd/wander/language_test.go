package main

import (
	"encoding/json"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
	"golang.org/x/net/html"

	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/figure"
	"github.com/wander/wander/generator/internal/i18n"
)

// TestAMadeUpLanguageLeavesNoEnglish builds a site in English's own messages, spelt in Cyrillic. It goes by
// Persian's code, for digits that are not ASCII. So any Latin word or ASCII digit that a reader meets is a leak.
func TestAMadeUpLanguageLeavesNoEnglish(t *testing.T) {
	installLibraries(t)
	theme, tree := readTree(t, filepath.Join(checkout, "themes/notebook")), readArchive(t, "testdata/everything.txtar")
	usesEverything(t, theme, strings.Join(slices.Collect(maps.Values(tree)), ""))
	tree["themes/notebook/i18n/fa.yaml"] = madeUp(t, theme["i18n/en.yaml"])
	s := newSite(t, tree)
	if code, _, stderr := wander(t.Context(), "build", s.dir, "--drafts", "--cache="+s.cache); code != 0 || strings.Contains(stderr, "English") {
		t.Fatalf("exit %d\n%s", code, stderr)
	}

	f := finder{t: t, leaks: map[string]string{}}
	for name, text := range readTree(t, s.path("public")) {
		// ECharts has English of its own, for a toolbox and descriptions that wander never turns on.
		if f.file = name; !strings.HasPrefix(path.Base(name), "charts") {
			f.read(path.Ext(name), text)
		}
	}
	for _, planted := range regexp.MustCompile(`Planted[\w ]+|9\.87`).FindAllString(tree["themes/notebook/layouts/planted.html"]+tree["static/planted.json"], -1) {
		if f.leaks[planted] == "" {
			t.Errorf("%q was not found", planted)
		}
		delete(f.leaks, planted)
	}
	for text, file := range f.leaks {
		t.Errorf("%s has %q", file, text)
	}
}

// usesEverything fails if a shortcode, a figure or a layout is missing from the site.
func usesEverything(t *testing.T, theme files, site string) {
	var wanted []string
	for kind := range figure.Kinds {
		wanted = append(wanted, "{{< "+kind+" ")
	}
	for _, source := range readTree(t, filepath.Join(checkout, "generator/internal/shortcode")) {
		for _, m := range regexp.MustCompile(`_ = define\("(\w+)"`).FindAllStringSubmatch(source, -1) {
			wanted = append(wanted, "{{< "+m[1]+" ")
		}
	}
	for name := range theme {
		if layout := strings.TrimSuffix(path.Base(name), ".html"); path.Dir(name) == "layouts" && layout != "baseof" && layout != "404" {
			wanted = append(wanted, "layout: "+layout)
		}
	}
	for _, text := range wanted {
		if !strings.Contains(site, text) {
			t.Errorf("testdata/everything.txtar lacks %q", text)
		}
	}
}

func madeUp(t *testing.T, english string) string {
	messages, err := i18n.Read(&diag.File{Path: "en.yaml", Text: english}, nil)
	must(t, err)
	piece := regexp.MustCompile(`\{\{.*?\}\}|[A-Za-z\d]`)
	for _, forms := range messages {
		for form, text := range forms {
			forms[form] = piece.ReplaceAllStringFunc(text, func(s string) string {
				if len(s) > 1 {
					return s
				}
				return string('а' + rune(s[0]%32))
			})
		}
	}
	file, err := json.MarshalIndent(messages, "", " ")
	must(t, err)
	return string(file)
}

// A finder collects the English of a built site, each text with a file that has it.
type finder struct {
	t     *testing.T
	file  string
	leaks map[string]string
}

var (
	// harmless are the author's own words, which start with zz, our name, a member's position, and a placeholder.
	harmless  = regexp.MustCompile(`(?i)zz[\w.]*|^wander$|\[\d+\]|\{\{\.\w+\}\}|\{[01]\}`)
	latinWord = regexp.MustCompile(`[A-Za-z]{2}`)
	digit     = regexp.MustCompile(`\d`)
	// prose tells words from the names that data and scripts hold: it has a capital, or a space between words.
	prose = regexp.MustCompile(`(^|[\s(])[A-Z][a-z]+\b|(^|\s)[a-z]+,? [a-z]+($|[\s.,:])|^ ?[a-z]+ $|^ [a-z]+$`)
	// forReaders is what data has in the way of a number, or of made-up words, that a reader will see.
	forReaders = regexp.MustCompile(`^[-+$]?\d+[.,]\d+[%kM]?$|[\p{Cyrillic}\p{Arabic}]`)
	// forBrowsers are the texts in scripts that look like prose: keys, a class and selectors.
	forBrowsers = regexp.MustCompile(`^(use strict|Home|End|Enter|Escape|Tab| probe)$|^(p|li|button|input|main script),`)
	cssText     = regexp.MustCompile(`(?:[{;\s]content|quotes|--[\w-]+): ?"([^"]*)"[^,]`) // a comma follows a font
	// spoken are the attributes that a reader sees or hears, at once or through a script or a style.
	spoken = regexp.MustCompile(`^(alt|title|label|placeholder|aria-(label|valuetext|description|roledescription|placeholder)|data-(empty|texts))$`)
)

// shown looks at a text that a reader meets.
func (f finder) shown(text string, plainDigits bool) {
	if rest := harmless.ReplaceAllString(text, ""); latinWord.MatchString(rest) || digit.MatchString(rest) && !plainDigits {
		f.leaks[strings.TrimSpace(text)] = f.file
	}
}

// stored looks at a text that may be for a reader or for a program.
func (f finder) stored(text string) {
	switch {
	case strings.Contains(text, "</"):
		f.read(".html", text)
	case forReaders.MatchString(text), prose.MatchString(text) && !forBrowsers.MatchString(text):
		f.shown(text, false)
	}
}

func (f finder) read(ending, text string) {
	switch ending {
	case ".html", ".svg":
		root, err := html.Parse(strings.NewReader(text))
		must(f.t, err)
		f.markup(root, false)
	case ".json":
		var data any
		must(f.t, json.Unmarshal([]byte(text), &data))
		f.data(data)
	case ".js":
		script, err := js.Parse(parse.NewInputString(text), js.Options{})
		must(f.t, err)
		js.Walk(f, script)
	case ".css":
		for _, m := range cssText.FindAllStringSubmatch(text, -1) {
			f.shown(regexp.MustCompile(`\\[\da-f]+`).ReplaceAllString(m[1], ""), false)
		}
	}
}

func (f finder) markup(n *html.Node, plainDigits bool) {
	if n.Type == html.TextNode {
		f.shown(n.Data, plainDigits)
		return
	}
	attributes := map[string]string{}
	for _, a := range n.Attr {
		if attributes[a.Key] = a.Val; spoken.MatchString(a.Key) {
			f.shown(a.Val, false)
		} else if strings.HasPrefix(a.Key, "data-") || a.Key == "content" {
			f.stored(a.Val)
		}
	}
	switch class := attributes["class"]; {
	case n.FirstChild == nil:
	case n.Data == "style":
		f.read(".css", n.FirstChild.Data)
	case n.Data == "script" && attributes["type"] == "application/json":
		f.read(".json", n.FirstChild.Data)
	case n.Data == "script":
		f.read(".js", n.FirstChild.Data)
	case n.Data == "mi", n.Data == "code" && class != "language-text": // the model's own names, and code, but not what it prints
	default:
		for child := range n.ChildNodes() {
			f.markup(child, plainDigits || slices.Contains([]string{"code", "math", "time"}, n.Data) || class == "footnote-ref")
		}
	}
}

func (f finder) data(v any) {
	switch v := v.(type) {
	case string:
		f.stored(v)
	case []any:
		for _, item := range v {
			f.data(item)
		}
	case map[string]any:
		for _, item := range v {
			f.data(item)
		}
	}
}

// Enter looks at a script's strings. An error's are for the console.
func (f finder) Enter(n js.INode) js.IVisitor {
	switch n := n.(type) {
	case *js.ThrowStmt:
		return nil
	case *js.LiteralExpr:
		if n.TokenType == js.StringToken {
			f.stored(string(n.Data[1 : len(n.Data)-1]))
		}
	case *js.TemplateExpr:
		for _, part := range n.List {
			f.stored(strings.Trim(string(part.Value), "`${}"))
		}
		f.stored(strings.Trim(string(n.Tail), "`}"))
	}
	return f
}

func (finder) Exit(js.INode) {}
