package shortcode

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/figure"
	"github.com/wander/wander/generator/internal/markdown"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/generator/internal/yamltree"
	"github.com/wander/wander/sampler/query"
)

// A use is one call being expanded. Its methods read the call's arguments; each
// notes its mistake in err and returns a zero value, so that all are reported.
type use struct {
	*expander
	*call
	doc     *markdown.Document
	parent  *use
	ordinal int
	// given is the arguments, each with its name; inputs those that no builtin names.
	given, inputs []arg
	// group names the radio buttons of a set of tabs, and tabs counts them.
	group string
	tabs  int
	store Store
	err   error
}

func (u *use) fail(err error) { u.err = errors.Join(u.err, u.Here(err)) }

// bind checks a call against a builtin's arguments and body.
func (u *use) bind(b builtin) bool {
	name, known := u.name.Value, slices.Concat(b.positional, b.named)
	for i, a := range u.args {
		switch lower := strings.ToLower(a.name.Value); {
		case a.name.File == nil && i >= len(b.positional):
			u.fail(a.value.Errorf("%s takes %d arguments by position, and this is one more", name, len(b.positional)).
				Try(`put "quotes" round an expression with spaces, or name every argument`))
			continue
		case a.name.File == nil:
			a.name = diag.Text{Pos: a.value.Pos, Value: b.positional[i]}
		case slices.Contains(known, lower):
			a.name.Value = lower
		case b.inputs:
			u.inputs = append(u.inputs, a)
		default:
			u.fail(a.name.Errorf("%s has no argument %q", name, a.name.Value).Try("%s", fault.Suggest(lower, known)))
		}
		if at := strings.Index(a.value.Value, "{{<"); at >= 0 {
			u.fail(a.value.At(at).Errorf("a shortcode does not work inside an argument").Try("write the expression itself, or give a caption as the figure's body"))
		}
		if u.has(a.name.Value) {
			u.fail(a.name.Errorf("%s is given twice", a.name.Value).Try("remove one"))
		}
		u.given = append(u.given, a)
	}
	for _, needed := range b.positional[:b.needed] {
		if u.err == nil && !u.has(needed) {
			u.fail(u.Errorf("%s needs %s=", name, needed).Try(`add %s="…"`, needed))
		}
	}
	switch {
	case b.body == neededBody && u.body == nil:
		u.fail(u.Errorf("%s is never closed", name).Try("end it with {{< /%s >}}", name))
	case b.body == noBody && u.body != nil:
		u.fail(u.Errorf("%s takes no body", name).Try("remove {{< /%s >}}", name))
	case u.body != nil && u.has("caption"):
		u.fail(u.arg("caption").Errorf("this figure has both caption= and a body").Try("keep one of them"))
	}
	return u.err == nil
}

// arg returns an argument's value, which has no file if it was not given.
func (u *use) arg(name string) diag.Text {
	for _, a := range u.given {
		if a.name.Value == name {
			return a.value
		}
	}
	return diag.Text{}
}

func (u *use) has(name string) bool { return u.arg(name).File != nil }

func (u *use) flag(name string) bool {
	yes, ok := yamltree.ParseBool(u.arg(name).Value)
	if u.has(name) && !ok {
		u.fail(u.arg(name).Errorf("%s is true or false, not %q", name, u.arg(name).Value).Try("write %s=true", name))
	}
	return yes
}

func (u *use) eval(expr diag.Text) query.Value {
	v, err := u.Results.Eval(expr)
	u.fail(err)
	return v
}

// scalar evaluates an expression that must be one number.
func (u *use) scalar(expr diag.Text) (float64, bool) {
	v, err := u.Results.Eval(expr)
	if err == nil && len(v.Numbers) != 1 {
		err = expr.Errorf("this must be one number, but it is %d", len(v.Numbers)).Try("summarise it, as in mean(…)")
	}
	if u.fail(err); err != nil {
		return 0, false
	}
	return v.Numbers[0], true
}

// number returns an optional argument, which may be an expression.
func (u *use) number(name string) *float64 {
	if !u.has(name) {
		return nil
	}
	if x, ok := u.scalar(u.arg(name)); ok {
		return &x
	}
	return nil
}

func (u *use) whole(name string, least, most, otherwise int) int {
	x := u.number(name)
	if x == nil {
		return otherwise
	}
	if *x < float64(least) || *x > float64(most) || *x != float64(int(*x)) {
		u.fail(u.arg(name).Errorf("%s is %g", name, *x).Try("give a whole number from %d to %d", least, most))
		return otherwise
	}
	return int(*x)
}

func (u *use) level(otherwise float64) float64 {
	level := *cmp.Or(u.number("level"), &otherwise)
	if u.has("level") && u.err == nil && (level <= 0 || level >= 1) {
		u.fail(u.arg("level").Errorf("level is %g, but it is a share between 0 and 1", level).Try("for 90%%, write level=0.9"))
	}
	return level
}

// few evaluates an optional argument that is a short list, such as true values.
func (u *use) few(name string) []float64 {
	const most = 12
	if !u.has(name) {
		return nil
	}
	values := u.eval(u.arg(name)).Numbers
	if len(values) > most {
		u.fail(u.arg(name).Errorf("%s has %d values, past the limit of %d", name, len(values), most).Try("summarise it, as in mean(…)"))
	}
	return values
}

// labelled gives a value its label and format: the call's own (label= and format=,
// after prefix), or else its model's, or else the expression itself.
func (u *use) labelled(v query.Value, expr diag.Text, prefix string) figure.Quantity {
	label, format := u.Results.Show(v.Of)
	if v.Of.Altered {
		label = ""
	}
	if pattern := u.arg(prefix + "format"); pattern.Value != "" {
		var err error
		format, err = numfmt.Parse(pattern.Value)
		u.fail(pattern.Here(err))
	}
	return figure.Quantity{Value: v, Label: cmp.Or(u.arg(prefix+"label").Value, label, expr.Value), Format: format}
}

// list evaluates an argument that must be many numbers, by Eval or by Path.
func (u *use) list(name, prefix string, eval func(diag.Text) (query.Value, error)) figure.Quantity {
	expr := u.arg(name)
	v, err := eval(expr)
	switch {
	case err != nil:
		u.fail(err)
	case v.Labels != nil:
		u.fail(expr.Errorf("%s needs numbers, but this is a column of text", u.name.Value).Try("give a column of numbers"))
	case v.Scalar || len(v.Numbers) == 0:
		u.fail(expr.Errorf("%s needs a list of numbers, but this has %d", u.name.Value, len(v.Numbers)).Try("give draws, such as walk.p, or a column of data"))
	}
	return u.labelled(v, expr, prefix)
}

// evalDerived evaluates an expression that wander built from an argument, where its faults belong.
func (u *use) evalDerived(from diag.Text, expr string) query.Value {
	v, err := u.Results.Scope().Eval(expr)
	u.fail(from.Here(err))
	return v
}
