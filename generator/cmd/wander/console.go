package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"golang.org/x/term"
)

const (
	patience  = time.Second // a chain that ends sooner shows no progress
	redrawGap = 100 * time.Millisecond
)

// A console is standard error. On a terminal it keeps a line of progress, which
// it wipes before anything else is written.
type console struct {
	w        io.Writer
	terminal bool
	now      func() time.Time

	mu    sync.Mutex
	began map[string]time.Time // by chain
	drawn time.Time
	width int // of the line on the screen
}

func newConsole(w io.Writer) *console {
	f, ok := w.(*os.File)
	return &console{w: w, terminal: ok && term.IsTerminal(int(f.Fd())), now: time.Now, began: map[string]time.Time{}}
}

func (c *console) progress(chain string, done, total int) {
	if !c.terminal {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	now := c.now()
	switch began, running := c.began[chain]; {
	case done >= total:
		delete(c.began, chain)
		if len(c.began) == 0 {
			c.draw("")
		}
	case !running:
		c.began[chain] = now
	case now.Sub(began) >= patience && now.Sub(c.drawn) >= redrawGap:
		// Short, since a line that wraps cannot be wiped.
		c.draw(fmt.Sprintf("Running chain %.40s: %d%%", chain, 100*int64(done)/int64(total)))
		c.drawn = now
	}
}

// draw replaces the line, with spaces and not escape codes, which old Windows consoles print.
func (c *console) draw(line string) {
	width := utf8.RuneCountInString(line)
	if c.width > width {
		_, _ = io.WriteString(c.w, "\r"+strings.Repeat(" ", c.width)+"\r")
	}
	if line != "" {
		_, _ = io.WriteString(c.w, "\r"+line)
	}
	c.width = width
}

// clear wipes the line and forgets chains that were stopped short.
func (c *console) clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.draw("")
	clear(c.began)
}

func (c *console) Write(p []byte) (int, error) { return c.before(c.w).Write(p) }

// before returns a writer to w, which may share the screen, that wipes the line first.
func (c *console) before(w io.Writer) io.Writer { return wiping{c, w} }

type wiping struct {
	console *console
	w       io.Writer
}

func (w wiping) Write(p []byte) (int, error) {
	w.console.mu.Lock()
	defer w.console.mu.Unlock()
	w.console.draw("")
	return w.w.Write(p)
}
