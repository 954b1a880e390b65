package shortcode

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/cache"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/generator/internal/theme"
)

// A state is a steered block at one combination of its knobs.
type state struct {
	// html has its charts left empty, and figures the data of each, as JSON.
	html    string
	figures []string
	// fixtures are the parts of it that every state must have alike.
	fixtures []string

	impossible, unmixed, hasMaths bool
	// obstacle is why a chain cannot run, if that is what makes it impossible.
	obstacle error
}

func (st *state) size() int {
	size := len(st.html)
	for _, data := range st.figures {
		size += len(data)
	}
	return size
}

// seen returns how many bytes of its HTML lie outside tags.
func (st *state) seen() (n int) {
	for piece := range strings.SplitSeq(st.html, "<") {
		n += len(piece) - strings.IndexByte(piece, '>')
	}
	return n
}

// figureMark stands for the address of a state's figure, and says which it is.
const figureMark = "steered:"

var figureMarks = regexp.MustCompile(`data-href="[^"]*?` + figureMark + `(\d+)"`)

// addFigure keeps a figure's data, and returns its address.
func (st *state) addFigure(data string) string {
	st.figures = append(st.figures, data)
	return "/" + figureMark + strconv.Itoa(len(st.figures)-1)
}

var (
	fixture = regexp.MustCompile(`(?s)<h[1-6] id=.*?</h[1-6]>| id="[^"]*"|class="tml-tag"|<script.*?</script>`)
	margin  = regexp.MustCompile(`^[ \t>*+\d.)-]*`)
)

// state writes the block with other results.
func (s *steering) state(r *results.Results) (state, error) {
	var st state
	st.impossible, _ = cache.Recall(s.before.Memo, cache.Key(r.Key, "impossible"), func() (bool, error) { return r.Possible() != nil, nil })
	if st.impossible {
		return st, nil
	}
	e := s.before
	e.Results, e.state, e.steered, e.mistakes = r, &st, true, nil
	e.ids, e.store, e.reported, e.templates = maps.Clone(e.ids), maps.Clone(e.store), map[string]bool{}, map[string]*theme.Template{}
	parent := e.use(s.call)
	parent.doc, parent.parent, parent.ordinal = s.start(), s.parent.copy(&e), s.ordinal
	body := ""
	parent.doc.Text(strings.Repeat("> ", strings.Count(margin.FindString(s.Before()), ">"))) // the lines of its body have them too
	parent.doc.Block(s.Pos, func() { e.write(parent.doc, s.pieces, parent) }, func(html string) (string, error) {
		body = html
		return "", nil
	})
	if st.impossible {
		return state{impossible: true, obstacle: st.obstacle}, nil
	}
	rendered, err := parent.doc.Render()
	if st.fixtures = fixture.FindAllString(body, -1); s.fixtures != nil && len(e.mistakes) == 0 && !slices.Equal(st.fixtures, *s.fixtures) {
		return st, fault.New("this block's headings, numbered figures, numbered equations, ids or scripts are not those that it opens with").
			Try("the page's contents, numbers and links cannot follow a knob: take these out of any when, and values out of headings and scripts")
	}
	if err = errors.Join(append(e.mistakes, err)...); err != nil {
		return st, err
	}
	// A site's own shortcode may have moved or dropped a figure, so their order is read from the HTML.
	made := st.figures
	st.figures, st.hasMaths = nil, rendered.HasMaths
	if len(made) > 0 {
		body = figureMarks.ReplaceAllStringFunc(body, func(mark string) string {
			i, _ := strconv.Atoi(strings.TrimSuffix(mark[strings.LastIndexByte(mark, ':')+1:], `"`))
			st.figures = append(st.figures, made[min(i, len(made)-1)])
			return `data-href=""`
		})
	}
	st.html, err = s.Link(body, rendered.Places)
	return st, err
}

// copy gives a state its own version of a call that encloses the steer, whose store a template may write to.
func (u *use) copy(e *expander) *use {
	if u == nil {
		return nil
	}
	own := *u
	own.expander, own.store, own.parent = e, maps.Clone(u.store), u.parent.copy(e)
	return &own
}

// An outcome is what a shortcode computed in a state, and what became of the chains that it used.
type outcome[T any] struct {
	Result T
	// Failed is why one could not run.
	Failed  string
	Unmixed bool
}

var errImpossible = errors.New("this state is impossible")

// recallInState is recall within a state, which learns from it whether its chains are sound.
func recallInState[T any](u *use, key string, compute func(*use) T) T {
	o, _ := cache.Recall(u.Memo, key, func() (o outcome[T], err error) { // the error stays in u
		own := u.Results
		watched, verdict := own.Watched()
		u.Results = watched
		o.Result, u.Results = compute(u), own
		failed, unmixed := verdict()
		if o.Unmixed = unmixed != nil; failed != nil {
			o, u.Err = outcome[T]{Failed: failed.Error()}, nil
		}
		return o, errors.Join(u.Err, u.ctx.Err())
	})
	if u.state.unmixed = u.state.unmixed || o.Unmixed; o.Failed != "" {
		u.state.impossible, u.state.obstacle, u.Err = true, fault.New("a chain cannot run, and no other turn of the knobs works either").
			Try("%s\nchange that chain, or the knobs' values", o.Failed), errImpossible
	}
	return o.Result
}
