package shortcode

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/wander/wander/generator/internal/patch"
	"github.com/wander/wander/internal/seq"
)

// publish writes a block's states into files, as the theme's states.ts reads them:
// so many to a file, the first whole and each later one as a patch on the one before.
func (s *steering) publish(p *panel) error {
	states, err := s.states()
	if err != nil {
		return err
	}
	_, own := s.count()
	longest := 0
	for number, st := range states {
		if p.Notices = p.Notices || st.impossible || st.unmixed; st.hasMaths {
			s.doc.NeedsMaths()
		}
		if len(st.html) > longest {
			longest, p.Longest = len(st.html), number
		}
	}
	if p.Per, err = s.perFile(states, own); err != nil {
		return err
	}
	files := make([][]byte, (len(states)+p.Per-1)/p.Per)
	errs := seq.Parallel(len(files), func(i int) (err error) {
		files[i], err = s.file(states[i*p.Per : min(len(states), (i+1)*p.Per)]...)
		return err
	})
	if err := cmp.Or(errs...); err != nil {
		return err
	}
	hash := sha256.Sum256(bytes.Join(files, nil))
	path := func(i int) string { return fmt.Sprintf("steer/%x/%d.json", hash[:6], i) }
	for i, file := range files {
		s.Files[path(i)] = file
	}
	p.URL = "/" + path(own/p.Per)
	return nil
}

// perFile returns how many states make a file that a phone fetches at once, going by the page's own and its neighbour.
func (s *steering) perFile(states []state, own int) (int, error) {
	const aim, most = 24 << 10, 8 // with more, the neighbours of one state would bring most of the others along
	other := own
	for i := 1; i < len(states) && (other == own || states[other].impossible); i++ {
		other = (own + i) % len(states)
	}
	one, err := s.file(states[own])
	if err != nil {
		return 0, err
	}
	two, err := s.file(states[own], states[other])
	return min(most, 1+max(0, aim-len(one))/(len(two)-len(one))), err
}

func (s *steering) file(states ...state) ([]byte, error) {
	var entries []any
	var before any
	for _, st := range states {
		whole, err := s.entry(st)
		if err != nil {
			return nil, err
		}
		entries, before = append(entries, patch.Between(before, whole)), whole
	}
	var file bytes.Buffer
	encoder := json.NewEncoder(&file)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(entries)
	return file.Bytes(), err
}

// entry returns a state as decoded JSON. Its HTML is cut round each tag, so that a patch holds only the pieces that change.
func (s *steering) entry(st state) (map[string]any, error) {
	pieces, figures, notice := []any{}, []any{}, ""
	for rest := st.html; rest != ""; {
		end := 1 + strings.IndexByte(rest[1:]+"<", '<')
		pieces, rest = append(pieces, rest[:end]), rest[end:]
	}
	for _, data := range st.figures {
		decoder := json.NewDecoder(strings.NewReader(data))
		decoder.UseNumber()
		var figure any
		if err := decoder.Decode(&figure); err != nil {
			return nil, err
		}
		figures = append(figures, patch.Pack(figure))
	}
	switch {
	case st.impossible:
		notice = s.Locale.Say("steer_impossible")
	case len(pieces) == 0: // the browser takes a state with no pieces for impossible
		pieces = append(pieces, "")
	}
	if st.unmixed {
		notice = s.Locale.Say("steer_unmixed")
	}
	return map[string]any{"html": pieces, "figures": figures, "notice": notice}, nil
}
