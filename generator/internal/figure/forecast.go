package figure

import (
	"github.com/wander/wander/generator/internal/argument"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/query"
)

// A forecast is a derived quantity as a function of some inputs.
type forecast struct {
	call
	model *model.Model
	of    query.Origin
	// texts are the inputs that are columns of text, and inputs the others.
	texts  []model.Given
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

// forecast reads the inputs of one of a model's derived quantities.
func (c call) forecast(m *model.Model, of query.Origin) forecast {
	fc := forecast{call: c, model: m, of: of, level: c.Level(results.DefaultLevel)}
	for _, given := range c.Inputs {
		column := fc.column(given.Name.Value)
		if column.Labels != nil {
			fc.texts = append(fc.texts, model.Given{Name: given.Name.Value, Text: given.Value.Value})
			continue
		}
		in := c.input(given)
		in.Quantity = column
		if fc.inputs = append(fc.inputs, in); in.low < in.high {
			fc.ranging = append(fc.ranging, in)
		}
	}
	return fc
}

// column returns the data behind an input, with its label and format.
func (fc forecast) column(name string) results.Quantity {
	data, _ := fc.model.Data().Find(name) // evaluating the forecast reports a name that is not there
	v := query.Value{Numbers: data.Values, Labels: data.Labels, Of: query.Origin{Model: fc.of.Model, Name: name}}
	return fc.shown(v, name)
}

// input reads "90", "40:200", "40:200:90" or "40:200:90:5": low, high, start and step.
func (c call) input(given argument.Arg) input {
	parts := c.Parts(given.Value)
	in := input{name: given.Name.Value, low: parts[0], high: parts[0], start: parts[0]}
	for i, field := range []*float64{&in.high, &in.start, &in.step} {
		if i+1 < len(parts) {
			*field = parts[i+1]
		}
	}
	if c.Err == nil && len(parts) > 1 && in.low >= in.high {
		c.Fail(given.Value.Errorf("%q does not run from low to high", given.Value.Value).Try(`put the lower end first, like "40:200"`))
	} else if c.Err == nil && (len(parts) > 4 || in.start < in.low || in.start > in.high || in.step < 0) {
		c.Fail(given.Value.Errorf("%q is not low:high:start", given.Value.Value).Try(`put the start between the two ends, like "40:200:90"`))
	}
	return in
}
