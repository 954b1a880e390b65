package shortcode

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/wander/wander/generator/internal/patch"
	"github.com/wander/wander/internal/seq"
)

// A bundle is all that a block's states give its page.
type bundle struct {
	// Files hold Per states each, as the theme's states.ts reads them: the first whole and each later one as a patch on the one before.
	Files             []string
	Per               int
	Notices, HasMaths bool
	Longest           string
}

// publish adds a block's states to the site.
func (s *steering) publish(p *panel) error {
	b, err := s.recallBundle()
	if err != nil {
		return err
	}
	if b.HasMaths {
		s.doc.NeedsMaths()
	}
	hash := sha256.Sum256([]byte(strings.Join(b.Files, "")))
	path := func(i int) string { return fmt.Sprintf("steer/%x/%d.json", hash[:6], i) }
	for i, file := range b.Files {
		s.Files[path(i)] = []byte(file)
	}
	_, own := s.count()
	p.URL, p.Per, p.Notices, p.Longest = "/"+path(own/b.Per), b.Per, b.Notices, b.Longest
	return nil
}

func (s *steering) bundle(states []state) (b bundle, err error) {
	for _, st := range states {
		b.Notices, b.HasMaths = b.Notices || st.impossible || st.unmixed, b.HasMaths || st.hasMaths
	}
	b.Longest = dummy(slices.MaxFunc(states, func(a, b state) int { return a.seen() - b.seen() }).html)
	_, own := s.count()
	if b.Per, err = s.perFile(states, own); err != nil {
		return b, err
	}
	b.Files = make([]string, (len(states)+b.Per-1)/b.Per)
	return b, cmp.Or(seq.Parallel(len(b.Files), func(i int) error {
		file, err := s.file(states[i*b.Per : min(len(states), (i+1)*b.Per)]...)
		b.Files[i] = string(file)
		return err
	})...)
}

var (
	sizeless = regexp.MustCompile(` (aria-\w+|role|autocomplete|data-(read|shows|views))="[^"]*"`)
	// tagOrWord matches words, and the tags and entities whose letters are none.
	tagOrWord = regexp.MustCompile(`<[^>]*>|&#?\w+;|[\pL\pN]+`)
)

// dummy returns HTML that takes the room of a state's. Each word is backwards, so that nothing
// which reads the page's source finds a claim or a number there that the page does not make.
func dummy(html string) string {
	return tagOrWord.ReplaceAllStringFunc(html, func(match string) string {
		if match[0] == '<' || match[0] == '&' {
			return sizeless.ReplaceAllString(match, "")
		}
		letters := []rune(match)
		slices.Reverse(letters)
		return string(letters)
	})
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
