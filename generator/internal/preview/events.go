package preview

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"sync"
)

const (
	// A browser opens six connections to a server, for all its tabs together, and
	// pages need some. Hidden tabs hang up; visible ones past this number are told
	// the status and hung up on, so that they ask again after retryMillis.
	mostStreams = 4
	retryMillis = 300
)

// events pushes each new status to the open pages, as server-sent events.
type events struct {
	board   *board
	mu      sync.Mutex
	streams map[string]int // by the browser's IP address
}

func (e *events) count(browser string, change int) int {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.streams[browser] += change
	return e.streams[browser]
}

func (e *events) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	browser, _, _ := net.SplitHostPort(r.RemoteAddr)
	stay := e.count(browser, +1) <= mostStreams && r.Method == http.MethodGet
	defer e.count(browser, -1)

	w.Header().Set("Content-Type", "text/event-stream")
	for {
		now := e.board.read()
		data, _ := json.Marshal(now.status) // strings and a boolean cannot fail
		_, _ = fmt.Fprintf(w, "retry: %d\ndata: %s\n\n", retryMillis, data)
		if http.NewResponseController(w).Flush() != nil || !stay {
			return
		}
		select {
		case <-now.over:
		case <-r.Context().Done():
			return
		}
	}
}
