package preview

import (
	"bytes"
	"crypto/rand"
	"maps"
	"sync"
)

// A status is what an open page is told. It is Status in client.ts.
type status struct {
	// Version names the last good site, and is "" before there is one. It is
	// random, so that a page left open notices a restarted server.
	Version  string `json:"version"`
	Mistakes string `json:"mistakes"`
	Busy     bool   `json:"busy"`
}

// A state is the preview at one moment.
type state struct {
	status
	site Site
	over chan struct{} // closed when a newer state is posted
}

// A board is where renders post the state and requests read it.
type board struct {
	mu  sync.Mutex
	now state
}

func newBoard() *board { return &board{now: state{over: make(chan struct{})}} }

func (b *board) read() state {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.now
}

// post edits the state, and reports whether its site or its mistakes changed.
func (b *board) post(edit func(*state)) (news bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	old := b.now
	edit(&b.now)
	b.now.over = make(chan struct{})
	close(old.over)
	return b.now.Version != old.Version || b.now.Mistakes != old.Mistakes
}

func (b *board) postBusy() { b.post(func(s *state) { s.Busy = true }) }

func (b *board) postMistakes(report string) (news bool) {
	return b.post(func(s *state) { s.Mistakes, s.Busy = report, false })
}

func (b *board) postSite(site Site) (news bool) {
	return b.post(func(s *state) {
		if s.Version == "" || site.BasePath != s.site.BasePath || !maps.EqualFunc(site.Files, s.site.Files, bytes.Equal) {
			s.site, s.Version = site, rand.Text()
		}
		s.Mistakes, s.Busy = "", false
	})
}
