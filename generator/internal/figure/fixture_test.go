package figure

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/query"
)

// must returns a function that gives v, or fails a test with err.
func must[T any](v T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

// A subject is a chain, c, of a model whose one unknown is x.
type subject struct {
	*testing.T
	chain *sampler.Chain
	scope *query.Scope
}

// run samples a model that may use the list ys. Unless s says otherwise, it takes 2,000 steps.
func run(t *testing.T, code string, ys []float64, s sampler.Settings) subject {
	t.Helper()
	var data model.Data
	if ys != nil {
		data = model.Data{{Name: "ys", Values: ys}}
	}
	if s.Steps == 0 {
		s.Steps, s.Burn = 2000, 500
	}
	m := must(model.Compile(code, data))(t)
	chain := sync.OnceValues(func() (*sampler.Chain, error) { return sampler.Run(t.Context(), m, s, nil) })
	return subject{t, must(chain())(t), &query.Scope{
		Models: map[string]*model.Model{"m": m},
		Chains: map[string]func() (*sampler.Chain, error){"c": chain},
	}}
}

func x(value float64) map[string]float64 { return map[string]float64{"x": value} }

func (s subject) eval(expr string) Quantity {
	return Quantity{Value: must(s.scope.Eval(expr))(s.T), Label: "x"}
}

func (s subject) path() Path {
	return Path{Chain: s.chain, Of: Quantity{Value: must(s.scope.Path("c.x"))(s.T), Label: "x"}, Steps: s.chain.Steps}
}

func (s subject) pile() Pile {
	return Pile{Of: s.eval("c.x"), Exact: new(s.eval("exact(c.x)").Value), Level: DefaultLevel}
}

func (s subject) hill() Hill {
	h := Hill{Chain: s.chain, Of: s.eval("c.x"), Visits: 50}
	h.Low, h.High = Extent(s.eval("exact(c.x)").Value)
	return h
}

func (s subject) histogram() Figure { return must(Histogram(s.pile()))(s.T) }

func (s subject) walk() Figure {
	return must(Walk(s.Context(), s.hill(), s.path().Of.Numbers, nil, s.chain.Steps))(s.T)
}

// figures draws the chain in every way that suits any chain.
func (s subject) figures() map[string]Figure {
	path, pile := s.path(), s.pile()
	frame := Frame{Setting: "1", Path: path, Pile: pile}
	return map[string]Figure{
		"histogram":         s.histogram(),
		"playing histogram": must(PlayHistogram(pile, s.chain, path.Of))(s.T),
		"trace":             must(Trace(path))(s.T),
		"playing trace":     must(PlayTrace(path))(s.T),
		"scatter":           must(Scatter(Pair{X: pile.Of, Y: pile.Of}))(s.T),
		"playing route":     must(PlayRoute(Pair{X: path.Of, Y: path.Of}, s.chain))(s.T),
		"curve":             must(Curve(s.hill()))(s.T),
		"walk":              s.walk(),
		"sweep":             must(Sweep("Seed", []Frame{frame, frame}, 0))(s.T),
	}
}

// A drawing is what the tests read of a chart's option.
type drawing struct {
	XAxis, YAxis [1]struct {
		Min, Max  float64
		AxisLabel struct{ Formatter string }
	}
	Series []struct {
		Name string
		Data json.RawMessage
	}
}

func decode[T any](t *testing.T, text []byte) (v T) {
	t.Helper()
	if err := json.Unmarshal(text, &v); err != nil {
		t.Fatal(err)
	}
	return v
}

func drawingOf(t *testing.T, f Figure) drawing { return decode[drawing](t, []byte(f.Stills[0].Option)) }

func (d drawing) data(name string) json.RawMessage {
	for _, s := range d.Series {
		if s.Name == name {
			return s.Data
		}
	}
	return json.RawMessage("null")
}

// heights returns the y of each point of a series of the first still picture.
func heights(t *testing.T, f Figure, name string) []float64 {
	points := decode[[]point](t, drawingOf(t, f).data(name))
	return collect(len(points), func(i int) float64 { return points[i][1] })
}

// says reports whether a figure's legend has these words.
func says(f Figure, words string) bool {
	return slices.ContainsFunc(f.Legend, func(k Key) bool { return strings.Contains(k.Label, words) })
}
