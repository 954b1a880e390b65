package theme

import (
	"errors"
	"html/template"
	"regexp"
	"strconv"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/once"
	"github.com/wander/wander/generator/internal/source"
)

// mostPartials is how deep partials may call one another.
const mostPartials = 20

// A Template is a parsed layout, partial or shortcode.
type Template struct {
	// UsesInner says that a shortcode expects a body.
	UsesInner bool

	parsed *template.Template
	files  []*diag.File
}

var (
	// A layout that starts by defining blocks is run through baseof.html, as in Hugo.
	defines = regexp.MustCompile(`(?s)^\W*(/\*.*?\*/\W*)?define\s`)
	// Go gives a template's place only as text: "template: NAME:LINE:COLUMN: what".
	complaint = regexp.MustCompile(`(?s)template: ?([^:]+)(?::(\d+))?(?::(\d+))?: (?:executing "[^"]*" )?(.*)`)
)

func (t *Theme) parse(functions template.FuncMap, names ...string) (*Template, error) {
	result := &Template{}
	for _, name := range names {
		file, err := source.Decode(t.paths[name], t.files[name])
		if err != nil {
			return nil, err
		}
		next := template.New(file.Path).Funcs(functions)
		if result.parsed == nil {
			result.parsed = next
		} else {
			next = result.parsed.New(file.Path)
		}
		result.files, result.UsesInner = append(result.files, file), strings.Contains(file.Text, ".Inner")
		if _, err := next.Parse(file.Text); err != nil {
			return nil, result.locate(err)
		}
	}
	for _, defined := range result.parsed.Templates() {
		if defined.Tree != nil {
			meter(defined.Tree.Root)
		}
	}
	return result, nil
}

// Execute runs the template.
func (t *Template) Execute(dot any) (string, error) {
	var b metered
	if err := t.parsed.Execute(&b, dot); err != nil {
		return "", t.locate(err)
	}
	return b.text.String(), nil
}

func (t *Template) locate(err error) error {
	if mistake, ok := errors.AsType[*diag.Mistake](err); ok { // from a partial or an asset
		return mistake
	}
	if outside, ok := errors.AsType[libraryError](err); ok {
		return outside
	}
	at, what := t.files[len(t.files)-1].At(0), err.Error()
	if m := complaint.FindStringSubmatch(what); m != nil {
		line, _ := strconv.Atoi(m[2]) // 0 when Go names none
		column, _ := strconv.Atoi(m[3])
		for _, file := range t.files {
			if file.Path == m[1] {
				at, what = file.Line(line).Plus(column), m[4]
			}
		}
	}
	if _, ok := errors.AsType[*fault.Fault](err); ok {
		return at.Here(err)
	}
	return at.Errorf("%s", what).Try("docs/themes.md lists the fields and functions that a template can use")
}

// Partial runs a template of layouts/_partials.
func (t *Theme) Partial(name string, dot any) (string, error) { return t.partial(name, dot, 0) }

func (t *Theme) partial(name string, dot any, depth int) (string, error) {
	name = strings.TrimSuffix(name, ".html")
	file := partialsDir + name + ".html"
	if t.files[file] == nil {
		return "", fault.New("unknown partial %q", name).Try("%s", fault.Suggest(name, t.names(partialsDir)))
	}
	if depth > mostPartials {
		return "", fault.New("partials call one another past the limit of %d levels", mostPartials).Try("see whether %s calls itself", name)
	}
	partial, err := once.Do(&t.made, t.LocaleKey+file+strconv.Itoa(depth), func() (*Template, error) { return t.parse(t.functions(depth+1), file) })
	if err != nil {
		return "", err
	}
	return partial.Execute(dot)
}

// Shortcode parses one of the site's shortcodes, for a page whose Markdown markdownify renders.
func (t *Theme) Shortcode(name string, markdownify func(text any) template.HTML) (*Template, error) {
	functions := t.functions(0)
	functions["markdownify"] = markdownify
	return t.parse(functions, shortcodesDir+name+".html")
}
