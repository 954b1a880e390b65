package figure

import (
	"strings"

	"github.com/wander/wander/generator/internal/argument"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/sampler/query"
)

// A forecast is a derived quantity as a function of some inputs.
type forecast struct {
	call
	*query.Predictor
	// of has its label and format.
	of     results.Quantity
	inputs []input
	// ranging are those of the inputs that are not held.
	ranging []input
	level   float64
}

// An input is held at start, or ranges from low to high. Its numbers are its column in the data.
type input struct {
	results.Quantity
	name                   string
	low, high, start, step float64
}

// forecast reads a derived quantity and its inputs.
func (c call) forecast() (fc forecast) {
	of := c.Arg("of")
	written := map[string]string{}
	for _, in := range c.Inputs {
		written[in.Name.Value] = in.Value.Value
	}
	p, err := results.Ask(c.Results, of, func(expr string) (*query.Predictor, error) { return c.Results.Scope().Predictor(expr, written) })
	if c.Fail(err); err != nil {
		return fc
	}
	fc = forecast{call: c, Predictor: p, of: c.Labelled(query.Value{Of: p.Of}, of, ""), level: c.Level(results.DefaultLevel)}
	m, err := c.Results.Model(diag.Text{Pos: of.Pos, Value: p.Of.Model})
	if c.Fail(err); err != nil {
		return fc
	}
	for _, given := range c.Inputs {
		if _, isNumber := p.Spans[given.Name.Value]; !isNumber {
			continue
		}
		in := c.input(given)
		column, _ := m.Data().Find(in.name)
		label, format := c.Results.Show(query.Origin{Model: p.Of.Model, Name: in.name})
		in.Numbers, in.Label, in.Format = column.Values, label, c.Locale.Format(format)
		if fc.inputs = append(fc.inputs, in); in.low < in.high {
			fc.ranging = append(fc.ranging, in)
		}
	}
	return fc
}

// input reads "90", "40:200", "40:200:90" or "40:200:90:5": low, high, start and step.
func (c call) input(given argument.Arg) input {
	var parts []float64
	offset := 0
	for part := range strings.SplitSeq(given.Value.Value, ":") {
		x, _ := c.Scalar(diag.Text{Pos: given.Value.At(offset), Value: part})
		parts, offset = append(parts, x), offset+len(part)+1
	}
	in := input{name: given.Name.Value, low: parts[0], high: parts[0], start: parts[0]}
	for i, field := range []*float64{&in.high, &in.start, &in.step} {
		if i+1 < len(parts) {
			*field = parts[i+1]
		}
	}
	if c.Err == nil && (len(parts) > 4 || (len(parts) > 1 && in.low >= in.high) || in.start < in.low || in.start > in.high || in.step < 0) {
		c.Fail(given.Value.Errorf("%q is not low:high:start", given.Value.Value).Try(`put the start between the two ends, like "40:200:90"`))
	}
	return in
}

func (fc forecast) starts() map[string]float64 {
	inputs := map[string]float64{}
	for _, in := range fc.inputs {
		inputs[in.name] = in.start
	}
	return inputs
}

// with returns the forecast at the starting inputs, but for any that is named.
func (fc forecast) with(name string, value float64) query.Value {
	inputs := fc.starts()
	inputs[name] = value
	v, err := fc.At(inputs)
	if fc.Err == nil { // one fault is enough: the next value would have the same
		fc.Fail(err)
	}
	return v
}
