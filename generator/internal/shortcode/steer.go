package shortcode

import (
	"cmp"
	"fmt"
	"html/template"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/argument"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/markdown"
	"github.com/wander/wander/generator/internal/results"
)

var _ = define("steer", builtin{argument.Takes("", ""), neededBody, steer})

// Limits on one steered block.
const (
	mostStates     = 2_000
	mostStateBytes = 200 << 20 // of all its states, each whole
)

// A panel is what the theme's steer.html gets.
type panel struct {
	Knobs []knob
	// Body is the block at the page's own values.
	Body template.HTML
	// URL is the file that holds that state, and Per how many states a file holds.
	URL string
	Per int
	// Notices says that some state has one. Longest has the size of the state with the most text, but not its words.
	Notices bool
	Longest string
}

// A steering is a steered block whose states are being worked out.
type steering struct {
	*use
	knobs []knob
	// pieces is its body without the knobs, and before the page as it stood at its start.
	pieces []piece
	before expander
	start  func() *markdown.Document
	// fixtures are those of the opening state, once it is written.
	fixtures *[]string
}

// steer shows its body at the page's own values, and writes it again for every
// combination of its knobs' values, for the browser to swap in.
func steer(u *use) {
	if u.refusedInSteer() {
		return
	}
	s := &steering{use: u, before: *u.expander}
	s.before.ids, s.before.store = maps.Clone(u.ids), maps.Clone(u.expander.store)
	s.readKnobs()
	u.Steers++
	sound := u.Err == nil
	u.doc.Block(u.Pos, func() {
		mistakes := u.failures
		u.steered = true
		u.write(u.doc, s.pieces, u)
		u.steered, sound = false, sound && u.failures == mistakes
	}, func(body string) (string, error) {
		if !sound {
			return body, nil
		}
		if strings.Contains(body, `class="footnote-ref"`) {
			return "", fault.New("a footnote cannot follow the knobs").Try("move its mark out of the steer")
		}
		p := panel{Knobs: s.knobs, Body: template.HTML(body)}
		if err := s.publish(&p); err != nil {
			return "", err
		}
		return u.Theme.Partial("steer.html", p)
	})
}

// refusedInSteer refuses a shortcode that holds a reader's doings, which a turn of a knob would wipe.
func (u *use) refusedInSteer() bool {
	if u.steered {
		u.Fail(u.Errorf("%s cannot stand inside a steer", u.name.Value).Try("move it before or after the steer; a steer can stand in a question's reveal"))
		u.standIn()
	}
	return u.steered
}

func (s *steering) readKnobs() {
	for _, p := range s.body {
		if p.call == nil || p.call.name.Value != "knob" || p.call.broken {
			s.pieces = append(s.pieces, p)
			continue
		}
		s.pieces = append(s.pieces, piece{at: p.at, nothing: true})
		u := s.expander.use(p.call)
		var k knob
		if u.bind(knobTakes) {
			k = recall(u, readKnob)
		}
		if u.Err == nil && slices.ContainsFunc(s.knobs, func(other knob) bool { return other.Changes[other.At] == k.Changes[k.At] }) {
			u.Fail(u.Errorf("%s has a knob already", k.Of).Try("remove one"))
		}
		if s.Fail(u.Err); u.Err == nil {
			s.knobs = append(s.knobs, k)
		}
	}
	combinations := 1.0
	for _, k := range s.knobs {
		combinations *= float64(len(k.Changes))
	}
	if s.Err == nil && len(s.knobs) == 0 {
		s.Fail(s.Errorf("this steer has no knob").Try(`add one, like {{< knob "coin.heads" "0:8" >}}`))
	} else if combinations > mostStates {
		s.Fail(s.Errorf("these knobs make %.0f combinations, and the limit is %d", combinations, mostStates).Try("give them fewer values, or split the block in two"))
	}
}

// count returns how many states there are, and the number of the page's own. The last knob turns fastest.
func (s *steering) count() (states, own int) {
	states = 1
	for _, k := range s.knobs {
		states, own = states*len(k.Changes), own*len(k.Changes)+k.At
	}
	return states, own
}

// changes returns the values of the knobs in a state.
func (s *steering) changes(number int) []results.Change {
	changes := make([]results.Change, len(s.knobs))
	for i, k := range slices.Backward(s.knobs) {
		changes[i], number = k.Changes[number%len(k.Changes)], number/len(k.Changes)
	}
	return changes
}

// states works out every state. Its error is that of the first which has one.
func (s *steering) states() ([]state, error) {
	count, own := s.count()
	s.start = s.doc.Variants()
	first, err := s.state(s.Results.With())
	if err == nil && first.size()*count > mostStateBytes {
		err = fault.New("%d combinations of a block of %d kB pass the limit of %d MB", count, first.size()>>10, mostStateBytes>>20).
			Try("give the knobs fewer values, or move a figure with controls out of the block")
	}
	if err = cmp.Or(err, first.obstacle); err != nil {
		return nil, err
	}
	s.fixtures = &first.fixtures
	states, errs := make([]state, count), make([]error, count)
	states[own] = first
	var workers errgroup.Group
	var failed atomic.Bool
	var done atomic.Int64
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for number := 0; number < count && !failed.Load() && s.ctx.Err() == nil; number++ {
		workers.Go(func() error {
			if number != own {
				if states[number], errs[number] = s.state(s.Results.With(s.changes(number)...)); errs[number] != nil {
					failed.Store(true)
				}
			}
			s.Results.Report(fmt.Sprintf("steer on line %d", s.Line()), int(done.Add(1)), count)
			return nil
		})
	}
	_ = workers.Wait() // each state's error is in errs
	if number := slices.IndexFunc(errs, func(err error) bool { return err != nil }); number >= 0 {
		return nil, s.naming(number, errs[number])
	}
	return states, cmp.Or(s.ctx.Err(), s.checkUsable(states, own))
}

// checkUsable refuses knobs that only ever break a chain, which is no lesson but a slip.
func (s *steering) checkUsable(states []state, own int) error {
	for number, st := range states {
		if number != own && st.obstacle == nil {
			return nil
		}
	}
	other := (own + 1) % len(states)
	return s.naming(other, states[other].obstacle)
}

// naming makes mistakes say in which state they arise.
func (s *steering) naming(number int, err error) error {
	var values []string
	for i, c := range s.changes(number) {
		values = append(values, s.knobs[i].Of+" = "+plain(c))
	}
	return fault.Replace(s.Here(err), func(m *diag.Mistake) error {
		return m.Errorf("with %s, %s", strings.Join(values, " and "), m.What).Try("%s", m.Remedy)
	})
}
