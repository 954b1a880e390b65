package shortcode

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/wander/wander/generator/internal/cache"
	"github.com/wander/wander/internal/seq"
)

// tied matches HTML that depends on other pages or files, or on the ids of its own page.
var tied = regexp.MustCompile(`(href|src|srcset|poster|data|action)="[^"]|url\(| id="`)

var errTied = errors.New("these states depend on more than their block")

// recallBundle returns a block's states. Those that depend on nothing but the block
// and the page's declarations are kept whole, so that an edit elsewhere renders none of them.
func (s *steering) recallBundle() (bundle, error) {
	source, alone := s.source(s.body)
	compute := func() (bundle, error) {
		states, err := s.states()
		if err != nil {
			return bundle{}, err
		}
		b, err := s.bundle(states)
		if err == nil && (!alone || slices.ContainsFunc(states, func(st state) bool { return tied.MatchString(st.html) })) {
			err = errTied
		}
		return b, err
	}
	// Each state's own results lie apart, where they outlast the builds that do not ask for them.
	knobs := fmt.Sprint(seq.Map(s.knobs, func(k knob) string { return k.Of }))
	s.steers[knobs]++
	key := cache.Key(s.Results.Key, s.Theme.Key, source)
	b, err := cache.Recall(s.Memo, key, func() (bundle, error) {
		s.before.Memo = s.Memo.Part(fmt.Sprint(knobs, s.steers[knobs]))
		b, err := compute()
		s.before.Memo.Save(err == nil || errors.Is(err, errTied))
		return b, err
	})
	if errors.Is(err, errTied) {
		err = nil
	}
	return b, err
}

// source returns all that was typed in some pieces. It also reports whether that means the same anywhere:
// it has no shortcode of the site's own, no tabs, which are named by their place in the page, and no room for a reference or a macro.
func (s *steering) source(pieces []piece) (source string, alone bool) {
	var parts []string
	alone = true
	for _, p := range pieces {
		parts, alone = append(parts, p.text), alone && !strings.ContainsAny(p.text, `[\`)
		if p.call == nil {
			continue
		}
		name := p.call.name.Value
		body, bodyAlone := s.source(p.call.body)
		parts = append(parts, name, body, fmt.Sprint(p.call.markdown, p.call.closed))
		alone = alone && bodyAlone && !slices.Contains(s.Theme.Shortcodes, name) && name != "tabs" && name != "model"
		for _, a := range p.call.args {
			parts = append(parts, a.Name.Value, a.Value.Value)
			alone = alone && !strings.Contains(a.Value.Value, `\`) && (a.Name.Value != "caption" || !strings.Contains(a.Value.Value, "["))
		}
	}
	return cache.Key(parts...), alone
}
