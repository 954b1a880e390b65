package shortcode

import (
	"strings"

	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/figure"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/sampler/query"
)

func predict(u *use) (figure.Figure, error) {
	fc, ranging := u.forecast()
	if u.err == nil && ranging == 0 {
		u.fail(u.Errorf("predict needs a slider").Try(`give an input as low:high:start, like km="1:40:10"`))
	}
	return u.finish(func() (figure.Figure, error) { return figure.Predict(fc) })
}

func band(u *use) (figure.Figure, error) {
	fc, ranging := u.forecast()
	if u.err == nil && ranging != 1 {
		u.fail(u.Errorf("band needs one input that ranges, not %d", ranging).Try(`give one as low:high, like km="1:40", and the others as numbers`))
	}
	return u.finish(func() (figure.Figure, error) { return figure.Band(fc) })
}

// forecast reads a derived quantity and its inputs, and counts those that range.
func (u *use) forecast() (fc figure.Forecast, ranging int) {
	of := u.arg("of")
	written := map[string]string{}
	for _, in := range u.inputs {
		written[in.name.Value] = in.value.Value
	}
	p, err := results.Ask(u.Results, of, func(expr string) (*query.Predictor, error) { return u.Results.Scope().Predictor(expr, written) })
	if u.fail(err); err != nil {
		return fc, 0
	}
	q := u.labelled(query.Value{Of: p.Of}, of, "")
	fc = figure.Forecast{Predictor: p, Label: q.Label, Format: q.Format, Level: u.level(figure.DefaultLevel)}
	m, err := u.Results.Model(diag.Text{Pos: of.Pos, Value: p.Of.Model})
	if u.fail(err); err != nil {
		return fc, 0
	}
	for _, given := range u.inputs {
		if _, isNumber := p.Spans[given.name.Value]; !isNumber {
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
func (u *use) input(given arg) figure.Input {
	var parts []float64
	offset := 0
	for part := range strings.SplitSeq(given.value.Value, ":") {
		x, _ := u.scalar(diag.Text{Pos: given.value.At(offset), Value: part})
		parts, offset = append(parts, x), offset+len(part)+1
	}
	in := figure.Input{Name: given.name.Value, Low: parts[0], High: parts[0], Start: parts[0]}
	for i, field := range []*float64{&in.High, &in.Start, &in.Step} {
		if i+1 < len(parts) {
			*field = parts[i+1]
		}
	}
	if u.err == nil && (len(parts) > 4 || (len(parts) > 1 && in.Low >= in.High) || in.Start < in.Low || in.Start > in.High || in.Step < 0) {
		u.fail(given.value.Errorf("%q is not low:high:start", given.value.Value).Try(`put the start between the two ends, like "40:200:90"`))
	}
	return in
}
