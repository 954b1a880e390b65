package argument

import (
	"cmp"
	"strings"

	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/sampler/query"
)

// Eval evaluates an expression, and refuses a verdict or a choice that is too close to call.
func (r *Reader) Eval(expr diag.Text) query.Value {
	v, err := r.Results.Firm(expr)
	r.Fail(err)
	return v
}

// Scalar evaluates an expression that must be one number.
func (r *Reader) Scalar(expr diag.Text) (float64, bool) {
	v, err := r.Results.Firm(expr)
	if err == nil && len(v.Numbers) != 1 {
		err = expr.Errorf("this must be one number, but it is %d", len(v.Numbers)).Try("summarise it, as in mean(…)")
	}
	if r.Fail(err); err != nil {
		return 0, false
	}
	return v.Numbers[0], true
}

// Number returns an optional argument, which may be an expression.
func (r *Reader) Number(name string) *float64 {
	if !r.Has(name) {
		return nil
	}
	if x, ok := r.Scalar(r.Arg(name)); ok {
		return &x
	}
	return nil
}

// Whole returns an optional argument that is a whole number within bounds.
func (r *Reader) Whole(name string, least, most, otherwise int) int {
	x := r.Number(name)
	if x == nil {
		return otherwise
	}
	if *x < float64(least) || *x > float64(most) || *x != float64(int(*x)) {
		r.Fail(r.Arg(name).Errorf("%s is %g", name, *x).Try("give a whole number from %d to %d", least, most))
		return otherwise
	}
	return int(*x)
}

// Level returns level=, the share that a range holds.
func (r *Reader) Level(otherwise float64) float64 {
	level := *cmp.Or(r.Number("level"), &otherwise)
	if r.Has("level") && r.Err == nil && (level <= 0 || level >= 1) {
		r.Fail(r.Arg("level").Errorf("level is %g, but it is a share between 0 and 1", level).Try("for 90%%, write level=0.9"))
	}
	return level
}

// Few evaluates an optional argument that is a short list, such as true values.
func (r *Reader) Few(name string) []float64 {
	const most = 12
	if !r.Has(name) {
		return nil
	}
	values := r.Eval(r.Arg(name)).Numbers
	if len(values) > most {
		r.Fail(r.Arg(name).Errorf("%s has %d values, past the limit of %d", name, len(values), most).Try("summarise it, as in mean(…)"))
	}
	return values
}

// Labelled gives a value its label and format: the call's own (label= and format=,
// after prefix), or else its model's, or else the expression itself.
func (r *Reader) Labelled(v query.Value, expr diag.Text, prefix string) results.Quantity {
	shown := r.Results.Quantity(v)
	label, format := shown.Label, shown.Format
	if v.Of.Altered {
		label = ""
	}
	if pattern := r.Arg(prefix + "format"); pattern.Value != "" {
		var err error
		format, err = numfmt.Parse(pattern.Value)
		r.Fail(pattern.Here(err))
	}
	q := results.Quantity{Value: v, Label: cmp.Or(r.Words(prefix+"label"), r.plain(label), expr.Value), Format: r.Locale.Format(format)}
	r.CheckFormat(q, prefix)
	return q
}

// CheckFormat refuses a quantity's format, if its comma may be meant as a decimal one.
func (r *Reader) CheckFormat(q results.Quantity, prefix string) {
	if r.Err != nil || q.Format.Twofold == "" {
		return
	}
	typed, numbers, limit := r.Arg(prefix+"format"), q.Numbers, 1000.0
	if typed.Value == "" {
		typed = r.Results.Entry(q.Of).Name
	}
	if q.Weights != nil {
		numbers = q.Quantiles(0.25, 0.5, 0.75)
	} else if q.Counted { // an ESS is meant whole, and an R-hat is not
		limit = 2
	}
	r.Fail(typed.Here(q.Format.CheckComma(numbers, limit)))
}

// List evaluates an argument that must be many numbers, by Eval or by Path.
func (r *Reader) List(name, prefix string, eval func(diag.Text) (query.Value, error)) results.Quantity {
	expr := r.Arg(name)
	v, err := eval(expr)
	switch {
	case err != nil:
		r.Fail(err)
	case v.Labels != nil:
		r.Fail(expr.Errorf("%s needs numbers, but this is a column of text", r.Call.Value).Try("give a column of numbers"))
	case v.Scalar || len(v.Numbers) == 0:
		r.Fail(expr.Errorf("%s needs a list of numbers, but this has %d", r.Call.Value, len(v.Numbers)).Try("give draws, such as walk.p, or a column of data"))
	}
	return r.Labelled(v, expr, prefix)
}

// Unknown returns the jth free unknown of a chain that an argument names, with its label and format.
func (r *Reader) Unknown(chain diag.Text, j int, as query.Reading) results.Quantity {
	v, err := r.Results.Scope().Unknown(chain.Value, j, as)
	r.Fail(chain.Here(err))
	return r.Labelled(v, chain, "")
}

// Parts evaluates each of the numbers between the colons of a text such as "0:8:2".
func (r *Reader) Parts(text diag.Text) (parts []float64) {
	offset := 0
	for part := range strings.SplitSeq(text.Value, ":") {
		x, _ := r.Scalar(diag.Text{Pos: text.At(offset), Value: part})
		parts, offset = append(parts, x), offset+len(part)+1
	}
	return parts
}
