// Package argument reads what an author gave a shortcode: flags, numbers, and
// expressions with the labels and formats to show them in.
package argument

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/i18n"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/generator/internal/yamltree"
)

// An Arg has no name when it is given by position.
type Arg struct {
	Name, Value diag.Text
	// Typed is the value as Hugo gives it to a template.
	Typed any
}

// A Signature says which arguments a shortcode takes.
type Signature struct {
	// Positional names the arguments in the order they may be given without
	// names. The first Needed of them must be there.
	Positional []string
	Needed     int
	Named      []string
	// Inputs lets any other name through, as an input of a formula.
	Inputs bool
}

// Takes returns the signature of names between spaces. Those given by position
// are needed, unless they end in a question mark.
func Takes(positional, named string) Signature {
	names := strings.Fields(strings.ReplaceAll(positional, "?", ""))
	return Signature{Positional: names, Needed: len(names) - strings.Count(positional, "?"), Named: strings.Fields(named)}
}

// A Reader reads the arguments of one call. Each method notes its mistake in Err
// and returns a zero value, so that all are reported.
type Reader struct {
	// Call is the shortcode's name, at the place of its opening braces.
	Call    diag.Text
	Ctx     context.Context
	Results *results.Results
	Locale  *i18n.Locale
	// Plain, if set, writes the maths in a label as plain text.
	Plain func(label string) (string, error)
	// Given is the arguments, each with its name; Inputs those that the signature does not name.
	Given, Inputs []Arg
	Err           error
}

// Fail notes a mistake, if err is one. A fault with no place is put at the call.
func (r *Reader) Fail(err error) { r.Err = errors.Join(r.Err, r.Call.Here(err)) }

// Errorf returns a mistake at the call.
func (r *Reader) Errorf(format string, args ...any) *diag.Mistake {
	return r.Call.Errorf(format, args...)
}

// Bind checks a call's arguments against a signature, and gives each its name.
func (r *Reader) Bind(s Signature, args []Arg) {
	name, known := r.Call.Value, slices.Concat(s.Positional, s.Named)
	for i, a := range args {
		switch lower := strings.ToLower(a.Name.Value); {
		case a.Name.File == nil && i >= len(s.Positional):
			r.Fail(a.Value.Errorf("%s takes %d arguments by position, and this is one more", name, len(s.Positional)).
				Try(`put "quotes" round an expression with spaces, or name every argument`))
			continue
		case a.Name.File == nil:
			a.Name = diag.Text{Pos: a.Value.Pos, Value: s.Positional[i]}
		case slices.Contains(known, lower):
			a.Name.Value = lower
		case s.Inputs:
			r.Inputs = append(r.Inputs, a)
		default:
			r.Fail(a.Name.Errorf("%s has no argument %q", name, a.Name.Value).Try("%s", fault.Suggest(lower, known)))
		}
		if at := strings.Index(a.Value.Value, "{{<"); at >= 0 {
			r.Fail(a.Value.At(at).Errorf("a shortcode does not work inside an argument").Try("write the expression itself, or give a caption as the figure's body"))
		}
		if r.Has(a.Name.Value) {
			r.Fail(a.Name.Errorf("%s is given twice", a.Name.Value).Try("remove one"))
		}
		r.Given = append(r.Given, a)
	}
	for _, needed := range s.Positional[:s.Needed] {
		if r.Err == nil && !r.Has(needed) {
			r.Fail(r.Errorf("%s needs %s=", name, needed).Try(`add %s="…"`, needed))
		}
	}
}

// Arg returns an argument's value, which has no file if it was not given.
func (r *Reader) Arg(name string) diag.Text {
	for _, a := range r.Given {
		if a.Name.Value == name {
			return a.Value
		}
	}
	return diag.Text{}
}

// Has reports whether an argument was given.
func (r *Reader) Has(name string) bool { return r.Arg(name).File != nil }

// Flag reads an argument that is true or false, and false if left out.
func (r *Reader) Flag(name string) bool {
	yes, ok := yamltree.ParseBool(r.Arg(name).Value)
	if r.Has(name) && !ok {
		r.Fail(r.Arg(name).Errorf("%s is true or false, not %q", name, r.Arg(name).Value).Try("write %s=true", name))
	}
	return yes
}

// Words reads an argument that readers see, such as a name for a legend.
func (r *Reader) Words(name string) string { return r.plain(r.Arg(name).Value) }

func (r *Reader) plain(label string) string {
	if r.Plain == nil {
		return label
	}
	text, err := r.Plain(label)
	if err != nil && r.Err == nil { // a label may be read many times
		r.Fail(err)
	}
	return text
}
