package shortcode

import (
	"math"
	"slices"
	"strings"

	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/figure"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/generator/internal/yamltree"
	"github.com/wander/wander/sampler"
)

const mostFrames = 40

var sweptKeys = []string{"nudge", "steps", "burn", "seed"}

func sweep(u *use) (figure.Figure, error) {
	given := slices.DeleteFunc(slices.Clone(sweptKeys), func(key string) bool { return !u.Has(key) })
	if len(given) != 1 {
		return figure.Figure{}, u.Errorf("a sweep changes exactly one of %s", strings.Join(sweptKeys, ", ")).Try(`give one, like nudge="0.01 0.1 1"`)
	}
	key, list := given[0], u.Arg(given[0])
	values, base := u.swept(key, list), u.path(u.Results)
	if u.Err != nil {
		return figure.Figure{}, nil
	}
	chain, unknown := base.Of.Of.Chain, base.Of.Of.Name
	if names := base.Chain.Names(); len(names) == 1 {
		unknown = names[0]
	} else if key == "nudge" && !slices.Contains(names, unknown) {
		return figure.Figure{}, u.Arg("of").Errorf("a sweep changes the nudge of the unknown that it shows").Try("show one of %s", strings.Join(names, ", "))
	}

	var frames []figure.Frame
	shown := len(values) / 2
	for i, value := range values {
		settings := u.Results.Settings(chain)
		if set(&settings, base.Chain, key, unknown, value) {
			shown = i
		}
		r, err := u.Results.With(chain, settings, list.Pos)
		if err != nil {
			return figure.Figure{}, err
		}
		frame := figure.Frame{Setting: numfmt.Format{}.Exact(value), Path: u.path(r), Pile: u.pile(r)}
		if u.Err != nil {
			return figure.Figure{}, nil
		}
		frame.Accept = frame.Path.Chain.Accept()
		frames = append(frames, frame)
	}
	label := map[string]string{"nudge": "Nudge", "steps": "Steps", "burn": "Steps dropped", "seed": "Seed"}[key]
	return figure.Sweep(label, frames, shown)
}

// swept reads the values of a sweep, which spaces separate.
func (u *use) swept(key string, list diag.Text) []float64 {
	var values []float64
	for word := range strings.FieldsSeq(strings.Trim(list.Value, "[]")) {
		x, ok := yamltree.ParseNumber(strings.TrimRight(word, ",;"))
		if count := key != "nudge"; !ok || x < 0 || (x == 0 && key == "steps") || (count && (x != math.Trunc(x) || x > 1<<53)) {
			u.Fail(list.Find(word).Errorf("%q cannot be a chain's %s", word, key).Try(`give plain numbers with spaces between them, like "10 100 1000"`))
		}
		values = append(values, x)
	}
	if u.Err == nil && (len(values) < 2 || len(values) > mostFrames) {
		u.Fail(list.Errorf("a sweep takes 2 to %d values, not %d", mostFrames, len(values)).Try("put spaces between them"))
	}
	return values
}

// set changes one key of a chain's settings, and reports whether it had that value already.
func set(s *sampler.Settings, was *sampler.Chain, key, unknown string, value float64) (same bool) {
	switch key {
	case "nudge":
		if s.Nudge == nil {
			s.Nudge = map[string]float64{}
		}
		same, s.Nudge[unknown] = s.Nudge[unknown] == value, value
	case "steps":
		same, s.Steps = was.Steps == int(value), int(value)
		if s.Burn >= s.Steps {
			s.Burn = -1 // the default share, where the chain's own would leave nothing
		}
	case "burn":
		same, s.Burn = was.Burn == int(value), int(value)
	case "seed":
		same, s.Seed = s.Seed == uint64(value), uint64(value)
	}
	return same
}
