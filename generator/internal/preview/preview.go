// Package preview serves a site from memory while its author edits it. Each save
// renders the site again, and open pages reload or show what is wrong.
package preview

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/wander/wander/generator/internal/diag"
)

// A Site is a rendered site.
type Site struct {
	Files    map[string][]byte // by path, such as a/index.html
	BasePath string            // "/" or "/repo/"
}

// Options say what to serve, and where.
type Options struct {
	Dir    string   // the site's folder
	Ignore []string // folders that Render itself writes to
	Addr   string   // host:port
	// Render makes the site. Calls never overlap, and one that a newer save has
	// overtaken is cancelled.
	Render func(context.Context) (Site, error)
	// Outdated, if set, reports whether anything that the last Render read has
	// changed. It is asked between renders, for the files that are not watched.
	Outdated func() bool
	// Log gets the address and a line for each change, and Mistakes the reports.
	Log, Mistakes io.Writer
}

const (
	// An editor's save is several events within this time.
	settle = 10 * time.Millisecond
	// What sends no event is looked at this often.
	pollEvery = 200 * time.Millisecond
)

// Serve previews a site until ctx ends, and then returns its error.
func Serve(ctx context.Context, o Options) error {
	client, err := compileClient()
	if err != nil {
		return err
	}
	listener, err := listen(ctx, o.Addr)
	if err != nil {
		return err
	}
	w, err := newWatcher(o.Dir, o.Ignore)
	if err != nil {
		return errors.Join(err, listener.Close())
	}
	announce(o.Log, listener.Addr())

	b := newBoard()
	server := &http.Server{Handler: newHandler(b, o.Addr, client), ReadHeaderTimeout: time.Minute}
	changes := make(chan change)
	group, running := errgroup.WithContext(ctx)
	group.Go(func() error { return server.Serve(listener) })
	group.Go(func() error { return w.run(running, changes) })
	group.Go(func() error {
		rebuild(running, o, b, changes)
		return server.Close() // not Shutdown: event streams never end by themselves
	})
	if err := group.Wait(); ctx.Err() == nil {
		return err
	}
	return ctx.Err()
}

// rebuild renders the site at once and after every change, until ctx ends.
func rebuild(ctx context.Context, o Options, b *board, changes <-chan change) {
	var (
		due     = time.NewTimer(0)
		polls   = time.Tick(pollEvery)
		waiting = true        // for due
		done    chan struct{} // nil between renders
		cancel  = func() {}
	)
	defer due.Stop()
	for {
		start := due.C
		if done != nil {
			start = nil
		}
		select {
		case c := <-changes:
			if c.urgent {
				cancel()
			}
			if c.urgent || !waiting {
				due.Reset(settle)
			}
			waiting = true
		case <-polls:
			if done == nil && !waiting && o.Outdated != nil && o.Outdated() {
				waiting = true
				due.Reset(settle)
			}
		case <-start:
			waiting = false
			done, cancel = render(ctx, o, b)
		case <-done:
			done = nil
		case <-ctx.Done():
			if done != nil {
				<-done
			}
			return
		}
	}
}

// render starts a render, which posts its outcome unless it is cancelled.
func render(ctx context.Context, o Options, b *board) (done chan struct{}, cancel func()) {
	ctx, cancel = context.WithCancel(ctx)
	done = make(chan struct{})
	go func() {
		defer close(done)
		defer cancel()
		b.postBusy()
		began := time.Now()
		site, err := o.Render(ctx)
		// Only news is logged: were the log a file in the site, each line would
		// start another render.
		switch {
		case ctx.Err() != nil:
		case err != nil:
			if report := diag.Report(err); b.postMistakes(report) {
				_, _ = fmt.Fprint(o.Mistakes, report)
			}
		case b.postSite(site):
			_, _ = fmt.Fprintf(o.Log, "%s Built in %d ms\n", began.Format(time.TimeOnly), time.Since(began).Milliseconds())
		}
	}()
	return done, cancel
}
