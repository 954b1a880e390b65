package results

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/sampler"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/query"
)

var (
	chainKeys   = []string{"seed", "steps", "burn", "method", "step_size", "leapfrogs"}
	unknownKeys = []string{"nudge", "start", "fix"}
	element     = regexp.MustCompile(`^(.*)\[ *(\d{1,9}) *\]$`)
)

// Own reads the name of something that can be changed, such as coin.heads or
// walk.nudge.p. It returns the page's own value of it, and the quantity that it is of.
func (r *Results) Own(of diag.Text) (Change, query.Origin, error) {
	owner, rest, _ := strings.Cut(strings.TrimSpace(of.Value), ".")
	at := diag.Text{Pos: of.Pos, Value: owner}
	switch {
	case r.chains[owner] != nil && rest != "":
		chain, err := r.Chain(at)
		if err != nil {
			return Change{}, query.Origin{}, err
		}
		c, origin, err := r.ownSetting(owner, rest, chain)
		return c, origin, of.Find(rest).Here(err)
	case r.models[owner] != nil && rest != "":
		m, err := r.Model(at)
		if err != nil {
			return Change{}, query.Origin{}, err
		}
		c, err := ownDatum(owner, rest, m)
		return c, query.Origin{Model: owner, Name: c.Name}, of.Find(rest).Here(err)
	case r.page.Err != nil:
		return Change{}, query.Origin{}, r.page.Err
	}
	remedy := "name a model's number, as in coin.heads, or a chain's setting, as in walk.seed"
	if owners := slices.AppendSeq(slices.Collect(maps.Keys(r.models)), maps.Keys(r.chains)); rest != "" {
		remedy = fault.Suggest(owner, owners)
	}
	return Change{}, query.Origin{}, of.Errorf("%s is not part of a model or a chain", of.Value).Try("%s", remedy)
}

func ownDatum(owner, name string, m *model.Model) (Change, error) {
	c, data := Change{Owner: owner, Key: "data", Name: name}, m.Data()
	parts := element.FindStringSubmatch(name)
	if parts != nil {
		c.Name = parts[1]
		c.Element, _ = strconv.Atoi(parts[2]) // it is a few digits
	}
	x, constant := m.Constant(name)
	switch column, found := data.Find(c.Name); {
	case constant:
		c.X = x
	case slices.Contains(m.Declared(), c.Name):
		return c, fault.New("%s is not data: the model works it out", c.Name).Try("turn a number that it depends on, or hold an unknown with a chain's fix")
	case !found && name == "rows":
		return Change{Owner: owner, Key: "rows", X: float64(m.Rows())}, nil
	case !found:
		return c, fault.New("%s has no data called %q", owner, c.Name).Try("%s", fault.Suggest(c.Name, append(data.Names(), "rows")))
	case column.Err != nil:
		return c, column.Err
	case column.Labels != nil:
		return c, fault.New("%s is text, and a knob sets a number", c.Name).Try("choose another")
	case column.Scalar && parts != nil:
		return c, fault.New("%s is one number", c.Name).Try("remove the brackets")
	case !column.Scalar && (c.Element < 1 || c.Element > len(column.Values)):
		return c, fault.New("%s is a list of %d, and a knob sets one of them", c.Name, len(column.Values)).Try("count from 1, as in %s.%s[1]", owner, c.Name)
	default:
		c.Name, c.X = column.Name, column.Values[max(0, c.Element-1)]
		if c.Element > 0 {
			c.position = m.Position(c.Name, c.Element)
		}
	}
	return c, nil
}

func (r *Results) ownSetting(owner, rest string, chain *sampler.Chain) (Change, query.Origin, error) {
	declared := r.page.Chains[owner]
	key, name, _ := strings.Cut(rest, ".")
	c, origin := Change{Owner: owner, Key: key, Name: name}, query.Origin{Model: declared.Model, Name: name}
	var set bool
	s := declared.Settings
	switch _, isData := declared.Data.Find(model.GroupOf(rest)); {
	case slices.Contains(unknownKeys, key):
		values := map[string]map[string]float64{"nudge": s.Nudge, "start": s.Start, "fix": s.Fix}[key]
		if c.X, set = values[name]; !set {
			c.X, set = values[model.GroupOf(name)]
		}
		if !set && len(values) > 0 {
			return c, origin, fault.New("chain %s sets no %s for %q", owner, key, name).Try("name one that it sets, as in %s.%s.%s", owner, key, slices.Min(slices.Collect(maps.Keys(values))))
		}
	case slices.Contains(chainKeys, rest):
		c.Text = chain.Method()
		c.X = map[string]float64{
			"seed": float64(s.Seed), "steps": float64(chain.Steps), "burn": float64(chain.Burn), "step_size": s.StepSize, "leapfrogs": float64(s.Leapfrogs),
		}[key]
		set = c.X > 0 || key != "step_size" && key != "leapfrogs"
	case isData:
		c, err := ownDatum(owner, rest, chain.Model())
		return c, query.Origin{Model: declared.Model, Name: c.Name}, err
	default:
		remedy := fault.Suggest(key, slices.Concat(chainKeys, unknownKeys))
		if _, found := chain.Model().Data().Find(key); found {
			remedy = "the data is its model's: write " + declared.Model + "." + rest
		}
		return c, origin, fault.New("a knob cannot set a chain's %q", rest).Try("%s", remedy)
	}
	if !set {
		return c, origin, fault.New("chain %s sets no single %s by hand, so the knob has nothing to open on", owner, key).Try("give the chain a %s", key)
	}
	return c, origin, nil
}
