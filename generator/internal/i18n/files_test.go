package i18n

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/language"

	"github.com/wander/wander/sampler"
	"github.com/wander/wander/themes"
)

func names(f Forms) []string { return slices.Compact(slices.Sorted(slices.Values(f.placeholders()))) }

func TestEveryBuiltInLanguageIsWhole(t *testing.T) {
	english := English().messages
	for _, code := range []string{"en", "de", "fr", "es"} {
		if builtIn(code) == nil {
			t.Errorf("%s has no file", code)
		}
	}
	files, _ := fs.Glob(themes.Theme, path.Join(themes.Default, Dir, "*")) // the pattern is sound
	for _, file := range files {
		code := strings.TrimSuffix(path.Base(file), ".yaml")
		own, err := Read(builtIn(code), english)
		if err != nil {
			t.Fatal(err)
		}
		for id := range own {
			if english[id] == nil {
				t.Errorf("%s has %s, which en.yaml has not", file, id)
			}
		}
		l := New(language.MustParse(code), english, own)
		for id, forms := range english {
			if own[id] == nil {
				t.Errorf("%s lacks %s", file, id)
			} else if !slices.Equal(names(own[id]), names(forms)) {
				t.Errorf("%s gives %s the placeholders %v, and English %v", file, id, names(own[id]), names(forms))
			}
			// These counts take every plural form of the languages that ship.
			for _, count := range []int{0, 1, 2, 1_000_000} {
				var pairs []any
				for _, name := range names(forms) {
					pairs = append(pairs, name, count)
				}
				if said := l.Say(id, pairs...); said == id || strings.ContainsAny(said, "{<") {
					t.Errorf("%s says %q for %s of %d", code, said, id, count)
				}
			}
		}
	}
}

// asked holds, for each id that something asks for, where it does.
type asked map[string]string

// TestTheIDsAreThoseAskedFor reads the source, since no one site takes every branch that says something.
func TestTheIDsAreThoseAskedFor(t *testing.T) {
	ids := askedByGo(t)
	maps.Copy(ids, askedByTheTheme(t))
	for id, where := range ids {
		if English().messages[id] == nil {
			t.Errorf("%s asks for %s, which en.yaml lacks", where, id)
		}
	}
	for id := range English().messages {
		if ids[id] == "" {
			t.Errorf("nothing asks for %s", id)
		}
	}
}

// eachFile visits the sources, but for tests, whose names have one of some endings.
func eachFile(t *testing.T, files fs.FS, visit func(name, text string), endings ...string) {
	err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !slices.Contains(endings, path.Ext(name)) || strings.HasSuffix(name, "_test.go") {
			return err
		}
		text, err := fs.ReadFile(files, name)
		visit(name, string(text))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func askedByTheTheme(t *testing.T) asked {
	ids := asked{}
	inLayout, inScript, quoted := regexp.MustCompile(`\bi18n "(\w+)"`), regexp.MustCompile(`\bsay\(([^,)]+)`), regexp.MustCompile(`"(\w+)"`)
	eachFile(t, themes.Theme, func(name, text string) {
		for _, m := range inLayout.FindAllStringSubmatch(text, -1) {
			ids[m[1]] = name
		}
		for _, call := range inScript.FindAllStringSubmatch(text, -1) {
			for _, m := range quoted.FindAllStringSubmatch(call[1], -1) {
				ids["script_"+m[1]] = name
			}
		}
	}, ".html", ".ts")
	return ids
}

// literal returns the text of a string literal, or "".
func literal(n ast.Node) (text string) {
	if lit, ok := n.(*ast.BasicLit); ok && lit.Kind == token.STRING {
		text, _ = strconv.Unquote(lit.Value) // it has been parsed
	}
	return text
}

// leftmost returns the first operand of a + b + c.
func leftmost(e ast.Expr) ast.Expr {
	if sum, ok := e.(*ast.BinaryExpr); ok {
		return leftmost(sum.X)
	}
	return e
}

func askedByGo(t *testing.T) asked {
	ids, prefixes, lists := asked{}, asked{}, map[string][]string{}
	groups := map[string]bool{}
	for id := range English().messages {
		groups[strings.Split(id, "_")[0]] = true
	}
	likeID := regexp.MustCompile(`^([a-z]+)(_[a-z]+)+$`)
	eachFile(t, os.DirFS("../.."), func(name, text string) {
		file, err := parser.ParseFile(token.NewFileSet(), name, text, 0)
		if err != nil {
			t.Fatal(err)
		}
		ast.Inspect(file, func(n ast.Node) bool {
			if m := likeID.FindStringSubmatch(literal(n)); m != nil && groups[m[1]] {
				ids[m[0]] = name // it may be said elsewhere
			}
			noteLists(n, lists)
			if args := said(n); len(args) > 0 {
				if id := literal(args[0]); id != "" {
					ids[id] = name
					var pairs []any
					for _, arg := range args[1:] {
						pairs = append(pairs, literal(arg))
					}
					if err := English().Check(id, pairs...); err != nil {
						t.Errorf("%s: %v", name, err)
					}
				} else if prefix := literal(leftmost(args[0])); prefix != "" {
					prefixes[prefix] = name
				}
			}
			return true
		})
	}, ".go")

	without := func(list []string, word string) []string {
		return slices.DeleteFunc(slices.Clone(list), func(w string) bool { return w == word })
	}
	endings := map[string][]string{
		"callout_": without(lists["calloutKinds"], "margin"), "contour_": sampler.Methods(), "sweep_": lists["sweptKeys"], "walk_": lists["column"],
		"steer_": slices.Concat(lists["chainKeys"], []string{"rows"}),
	}
	for _, key := range without(lists["unknownKeys"], "fix") {
		endings["steer_"] = append(endings["steer_"], key, key+"_of")
	}
	for prefix, where := range prefixes {
		if len(endings[prefix]) == 0 {
			t.Errorf("%s makes ids that start with %s: list their endings in this test", where, prefix)
		}
		for _, ending := range endings[prefix] {
			ids[prefix+ending] = where
		}
	}
	return ids
}

// said returns the arguments of a call of Say, or of a function that stands for it.
func said(n ast.Node) []ast.Expr {
	call, ok := n.(*ast.CallExpr)
	if !ok {
		return nil
	}
	name, _ := call.Fun.(*ast.Ident)
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		name = selector.Sel
	}
	if name == nil || !strings.EqualFold(name.Name, "say") {
		return nil
	}
	return call.Args
}

// noteLists keeps the texts of a variable that lists some, and under "column" the names of a readout's columns.
func noteLists(n ast.Node, lists map[string][]string) {
	switch n := n.(type) {
	case *ast.ValueSpec:
		for i, value := range n.Values {
			if list, ok := value.(*ast.CompositeLit); ok {
				for _, item := range list.Elts {
					lists[n.Names[i].Name] = append(lists[n.Names[i].Name], literal(item))
				}
			}
		}
	case *ast.CompositeLit:
		kind, columns := n.Type, []ast.Expr{n}
		if list, ok := kind.(*ast.ArrayType); ok {
			kind, columns = list.Elt, n.Elts
		}
		if name, ok := kind.(*ast.Ident); ok && name.Name == "column" {
			for _, column := range columns {
				if fields, ok := column.(*ast.CompositeLit); ok && len(fields.Elts) > 0 && literal(fields.Elts[0]) != "" {
					lists["column"] = append(lists["column"], literal(fields.Elts[0]))
				}
			}
		}
	}
}
