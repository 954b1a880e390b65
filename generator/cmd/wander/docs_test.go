package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// A fence is an example in the docs.
type fence struct {
	line                 int
	language, file, text string
}

func fences(source []byte) (all []fence) {
	_ = ast.Walk(goldmark.DefaultParser().Parse(text.NewReader(source)), func(n ast.Node, entering bool) (ast.WalkStatus, error) { // no step fails
		if block, ok := n.(*ast.FencedCodeBlock); ok && entering {
			f := fence{language: string(block.Language(source)), text: string(block.Lines().Value(source))}
			f.line = strings.Count(string(source[:block.Lines().At(0).Start]), "\n")
			if block.Info != nil {
				_, f.file, _ = strings.Cut(string(block.Info.Value(source)), " file=")
			}
			all = append(all, f)
		}
		return ast.WalkContinue, nil
	})
	return all
}

// TestTheDocsExamples follows each page of the docs from top to bottom, as a reader would.
//
//   - A fence with file=PATH is that file of the site.
//   - Without it, markdown continues the last page, yaml is a page's front matter, and csv is a model's data.
//   - The lines of sh are run, and text is a diagram or output.
//
// Any other fence is an error, so that none goes untested unnoticed.
func TestTheDocsExamples(t *testing.T) {
	installLibraries(t)
	pages, err := filepath.Glob(filepath.Join(checkout, "docs", "*.md"))
	must(t, err)
	for _, page := range append(pages, filepath.Join(checkout, "README.md")) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			source, err := os.ReadFile(page)
			must(t, err)
			r := reader{site: newSite(t, nil)}
			t.Chdir(r.dir)
			for _, f := range fences(source) {
				r.follow(f)
			}
			if r.wrote {
				r.build()
			}
		})
	}
}

// A reader is following one page of the docs, in the folder of its site.
type reader struct {
	site
	lastPage string
	wrote    bool
}

func (r *reader) save(name, text string) {
	r.write(files{name: text})
	if r.wrote = true; strings.HasSuffix(name, ".md") {
		r.lastPage = name
	}
}

func (r *reader) follow(f fence) {
	stem := fmt.Sprint("line", f.line)
	switch {
	case f.file != "":
		r.save(f.file, f.text)
	case f.language == "markdown" && r.lastPage != "":
		r.save(r.lastPage, r.read(r.lastPage)+"\n"+f.text)
	case f.language == "yaml":
		r.save("content/"+stem+".md", "---\n"+f.text+"---\n")
	case f.language == "csv":
		r.save("content/"+stem+".csv", f.text)
		r.save("content/"+stem+".md", "---\nmodels: {m: {data: "+stem+`.csv, code: "unknown ~ normal(0, 1)"}}`+"\n---\n{{< table m >}}\n")
	case f.language == "sh":
		for line := range strings.Lines(f.text) {
			r.run(f, line)
		}
	case f.language != "text":
		r.t.Errorf("line %d: no test follows a %q fence; give it file=PATH, or call it text", f.line, f.language)
	}
}

var shellWord = regexp.MustCompile(`"([^"]*)"|([#>].*)|(\S+)`)

func (r *reader) run(f fence, line string) {
	var words []string
	for _, m := range shellWord.FindAllStringSubmatch(line, -1) {
		if m[2] == "" { // not a comment or a redirection
			words = append(words, cmp.Or(m[1], m[3]))
		}
	}
	switch command := strings.Join(words, " "); {
	case command == "":
	case strings.HasPrefix(command, "go tool wander "):
		shipped := lessons(r.t)
		r.wander(f, append(words[3:], shipped.dir))
	case words[0] == "wander":
		if len(words) > 1 && words[1] != "init" && !isFolder(r.path("content")) {
			r.wander(f, []string{"init", "."}) // the page takes a site for granted
		}
		r.wander(f, words[1:])
	case words[0] == "cd":
		r.dir = r.path(words[1])
		r.t.Chdir(r.dir)
	case words[0] == "go": // it tests, installs or times wander itself, so it need only name what exists
		for _, word := range words {
			if dir := strings.TrimSuffix(word, "..."); strings.HasPrefix(word, "./") && !isFolder(filepath.Join(checkout, dir)) {
				r.t.Errorf("line %d: there is no folder %s", f.line, dir)
			}
		}
	default:
		if _, err := os.Stat(filepath.Join(checkout, words[0])); err != nil {
			r.t.Errorf("line %d: no test runs %q, and it is no script of the checkout", f.line, command)
		}
	}
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// untilServing is the output of serve. It stops the server once that prints its address.
type untilServing struct{ stop func() }

func (u untilServing) Write(p []byte) (int, error) {
	if strings.Contains(string(p), "http://") {
		u.stop()
	}
	return len(p), nil
}

func (r *reader) wander(f fence, args []string) {
	ctx, stop := context.WithCancel(r.t.Context())
	defer stop()
	out := untilServing{func() {}}
	switch args[0] {
	case "serve":
		args, out.stop = append(args, "--addr=127.0.0.1:0"), stop
		fallthrough
	case "build", "check", "eval", "draws":
		args = append(args, "--cache="+r.cache)
	}
	var stderr strings.Builder
	if code := execute(ctx, args, out, &stderr); code != 0 && (code != exitInterrupted || args[0] != "serve") {
		r.t.Errorf("line %d: wander %s: exit %d\n%s", f.line, strings.Join(args, " "), code, &stderr)
	}
}
