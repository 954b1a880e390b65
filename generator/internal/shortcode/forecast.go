package shortcode

import (
	"strings"

	"github.com/wander/wander/generator/internal/argument"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/figure"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/sampler/query"
)

func predict(u *use) (figure.Figure, error) {
	fc, ranging := u.forecast()
	if u.Err == nil && ranging == 0 {
		u.Fail(u.Errorf("predict needs a slider").Try(`give an input as low:high:start, like km="1:40:10"`))
	}
	return u.finish(func() (figure.Figure, error) { return figure.Predict(fc) })
}

func band(u *use) (figure.Figure, error) {
	fc, ranging := u.forecast()
	if u.Err == nil && ranging != 1 {
		u.Fail(u.Errorf("band needs one input that ranges, not %d", ranging).Try(`give one as low:high, like km="1:40", and the others as numbers`))
	}
	return u.finish(func() (figure.Figure, error) { return figure.Band(fc) })
}

// forecast reads a derived quantity and its inputs, and counts those that range.
func (u *use) forecast() (fc figure.Forecast, ranging int) {
	of := u.Arg("of")
	written := map[string]string{}
	for _, in := range u.Inputs {
		written[in.Name.Value] = in.Value.Value
	}
	p, err := results.Ask(u.Results, of, func(expr string) (*query.Predictor, error) { return u.Results.Scope().Predictor(expr, written) })
	if u.Fail(err); err != nil {
		return fc, 0
	}
	q := u.Labelled(query.Value{Of: p.Of}, of, "")
	fc = figure.Forecast{Predictor: p, Label: q.Label, Format: q.Format, Level: u.Level(results.DefaultLevel)}
	m, err := u.Results.Model(diag.Text{Pos: of.Pos, Value: p.Of.Model})
	if u.Fail(err); err != nil {
		return fc, 0
	}
	for _, given := range u.Inputs {
		if _, isNumber := p.Spans[given.Name.Value]; !isNumber {
			continue
		}
		in := u.input(given)
		in.Label, in.Format = u.Results.Show(query.Origin{Model: p.Of.Model, Name: in.Name})
		column, _ := m.Data().Find(in.Name)
		in.Whole = query.Value{Numbers: column.Values}.Whole()
		if fc.Inputs = append(fc.Inputs, in); in.Low < in.High {
			ranging++
		}
	}
	return fc, ranging
}

// input reads "90", "40:200", "40:200:90" or "40:200:90:5": low, high, start and step.
func (u *use) input(given argument.Arg) figure.Input {
	var parts []float64
	offset := 0
	for part := range strings.SplitSeq(given.Value.Value, ":") {
		x, _ := u.Scalar(diag.Text{Pos: given.Value.At(offset), Value: part})
		parts, offset = append(parts, x), offset+len(part)+1
	}
	in := figure.Input{Name: given.Name.Value, Low: parts[0], High: parts[0], Start: parts[0]}
	for i, field := range []*float64{&in.High, &in.Start, &in.Step} {
		if i+1 < len(parts) {
			*field = parts[i+1]
		}
	}
	if u.Err == nil && (len(parts) > 4 || (len(parts) > 1 && in.Low >= in.High) || in.Start < in.Low || in.Start > in.High || in.Step < 0) {
		u.Fail(given.Value.Errorf("%q is not low:high:start", given.Value.Value).Try(`put the start between the two ends, like "40:200:90"`))
	}
	return in
}
