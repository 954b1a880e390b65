package preview

import (
	"bytes"
	"cmp"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"golang.org/x/net/html"
)

// The preview's own addresses. They hide any static/.wander of the site's.
const (
	clientPath = "/.wander/client.js"
	eventsPath = "/.wander/events"
)

// These come before the system's table, which may lack them or, on Windows, have them wrong.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".csv": "text/csv; charset=utf-8",
	".js": "text/javascript; charset=utf-8", ".mjs": "text/javascript; charset=utf-8", ".json": "application/json",
	".svg": "image/svg+xml", ".woff2": "font/woff2", ".ico": "image/x-icon", ".webmanifest": "application/manifest+json",
}

func newHandler(b *board, addr string, client []byte) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /", pages{b})
	mux.Handle("GET "+eventsPath, &events{board: b, streams: map[string]int{}})
	mux.HandleFunc("GET "+clientPath, func(w http.ResponseWriter, r *http.Request) { serveFile(w, r, clientPath, client) })
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !ownHost(r.Host, addr) {
			http.Error(w, "This preview answers only to localhost, an IP address, or the name given with --addr.", http.StatusForbidden)
			return
		}
		w.Header().Set("Cache-Control", "no-store")
		mux.ServeHTTP(w, r)
	})
}

// pages serves the last good site, as GitHub Pages would.
type pages struct{ board *board }

func (p pages) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	now := p.board.read()
	for now.Version == "" && now.Mistakes == "" { // the first render is under way
		select {
		case <-now.over:
			now = p.board.read()
		case <-r.Context().Done():
			return
		}
	}
	if now.Version == "" {
		servePage(w, http.StatusInternalServerError, barePage("The site has mistakes", now.Mistakes), now.status)
		return
	}

	base := cmp.Or(now.site.BasePath, "/")
	if decoded, err := url.PathUnescape(base); err == nil {
		base = decoded
	}
	find := func(address string) (name string, content []byte, ok bool) {
		if strings.HasSuffix(address, "/") {
			address += "index.html"
		}
		name, under := strings.CutPrefix(address, base)
		content, ok = now.site.Files[name]
		return name, content, ok && under
	}
	// Not a permanent redirect: browsers would remember it for the next site on this port.
	redirect := func(to string) {
		http.Redirect(w, r, (&url.URL{Path: to, RawQuery: r.URL.RawQuery}).String(), http.StatusFound)
	}
	name, content, found := find(r.URL.Path)
	_, _, isFolder := find(r.URL.Path + "/")
	switch {
	case found && path.Ext(name) == ".html":
		servePage(w, http.StatusOK, content, now.status)
	case found:
		serveFile(w, r, name, content)
	case isFolder:
		redirect(r.URL.Path + "/")
	case r.URL.Path == "/" && base != "/":
		redirect(base)
	default:
		if content, found = now.site.Files["404.html"]; !found {
			content = barePage("Not found", "The site has nothing at "+r.URL.Path)
		}
		servePage(w, http.StatusNotFound, content, now.status)
	}
}

func serveFile(w http.ResponseWriter, r *http.Request, name string, content []byte) {
	ext := strings.ToLower(path.Ext(name))
	if kind := cmp.Or(mediaTypes[ext], mime.TypeByExtension(ext)); kind != "" {
		w.Header().Set("Content-Type", kind)
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}

// servePage serves a page with the client ahead of all its content, which
// therefore cannot swallow it, as an unclosed comment would.
func servePage(w http.ResponseWriter, code int, page []byte, s status) {
	at := contentStart(page)
	w.Header().Set("Content-Type", mediaTypes[".html"])
	w.WriteHeader(code)
	_, _ = fmt.Fprintf(w, `%s<script src="%s" data-events="%s" data-version="%s" data-mistakes="%s"></script>%s`,
		page[:at], clientPath, eventsPath, s.Version, html.EscapeString(s.Mistakes), page[at:])
}

// contentStart returns the offset after a page's doctype and its html and head tags, as far as it has them.
func contentStart(page []byte) (start int) {
	if mark := []byte("\uFEFF"); bytes.HasPrefix(page, mark) {
		start = len(mark)
	}
	for tokens, read := html.NewTokenizer(bytes.NewReader(page[start:])), start; ; {
		kind := tokens.Next()
		read += len(tokens.Raw())
		switch token := tokens.Token(); {
		case kind == html.DoctypeToken, kind == html.StartTagToken && (token.Data == "html" || token.Data == "head"):
			start = read
		case kind == html.CommentToken, kind == html.TextToken && strings.TrimSpace(token.Data) == "":
		default:
			return start
		}
	}
}

// barePage wraps its text: a phone widens a page to its longest line, and would centre the overlay on that.
func barePage(title, text string) []byte {
	return fmt.Appendf(nil, `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">`+
		`<meta name="color-scheme" content="light dark"><title>%s</title><body style="overflow-wrap: anywhere">`+
		`<pre style="white-space: pre-wrap">%s</pre></body></html>`, title, html.EscapeString(text))
}
