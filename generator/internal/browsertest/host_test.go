package browsertest

import (
	"bytes"
	"context"
	"mime"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/wander/wander/generator"
)

const (
	repository = "../../.."
	subPath    = "/course/"
)

// A site is built files, by path.
type site map[string][]byte

func render(dir, baseURL string) (site, error) {
	builder := generator.New(generator.Options{Site: dir, BaseURL: baseURL, Cache: filepath.Join(scratch, "cache")})
	defer builder.Close()
	built, err := builder.Render(context.Background())
	if err != nil {
		return nil, err
	}
	return built.Files, nil
}

// shared returns a function that gives the site in dir, which is built once.
func shared(dir string) func(*testing.T) site {
	once := sync.OnceValues(func() (site, error) { return render(dir, "") })
	return func(t *testing.T) site {
		t.Helper()
		s, err := once()
		must(t, err)
		return s
	}
}

var lessons, odd = shared(repository), shared("testdata/odd")

// save makes markdown the home page of the site in dir.
func save(t *testing.T, dir, markdown string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Join(dir, "content"), 0o755))
	// By rename, so that a preview never sees half of it.
	draft := filepath.Join(t.TempDir(), "draft")
	must(t, os.WriteFile(draft, []byte(markdown), 0o644))
	must(t, os.Rename(draft, filepath.Join(dir, "content", "_index.md")))
}

// onePage builds a site of a home page.
func onePage(t *testing.T, markdown, baseURL string) site {
	t.Helper()
	dir := t.TempDir()
	save(t, dir, markdown)
	s, err := render(dir, baseURL)
	must(t, err)
	return s
}

// sharedPage returns a function that gives a site of a home page, which is built once.
func sharedPage(markdown string) func(*testing.T) site {
	var once sync.Once
	var s site
	return func(t *testing.T) site {
		t.Helper()
		if once.Do(func() { s = onePage(t, markdown, "") }); s == nil {
			t.Fatal("the page did not build")
		}
		return s
	}
}

// pages returns the address of every page, from the site's root.
func (s site) pages() (addresses []string) {
	for name := range s {
		if path.Ext(name) == ".html" {
			addresses = append(addresses, strings.TrimSuffix(name, "index.html"))
		}
	}
	slices.Sort(addresses)
	return addresses
}

// illustrated returns the address of every page that has a chart.
func (s site) illustrated() []string {
	return slices.DeleteFunc(s.pages(), func(address string) bool { return !bytes.Contains(s[address+"index.html"], []byte(`class="plot"`)) })
}

// A host serves a site under subPath.
type host struct {
	url  string
	mu   sync.Mutex
	site site
	// admit, if set, may hold up a request, or refuse it.
	admit func(name string) bool
}

func serve(t *testing.T, s site) *host {
	h := &host{site: s}
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	h.url = server.URL + subPath
	return h
}

func (h *host) publish(s site) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.site = s
}

func (h *host) gate(admit func(name string) bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.admit = admit
}

func (h *host) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.mu.Lock()
	files, admit := h.site, h.admit
	h.mu.Unlock()
	name, inside := strings.CutPrefix(r.URL.Path, subPath)
	if !inside {
		http.NotFound(w, r)
		return
	}
	if admit != nil && !admit(name) {
		w.WriteHeader(http.StatusServiceUnavailable)
		return
	}
	if strings.HasSuffix(r.URL.Path, "/") {
		name += "index.html"
	}
	status := http.StatusOK
	if files[name] == nil {
		name, status = "404.html", http.StatusNotFound
	}
	w.Header().Set("Content-Type", mime.TypeByExtension(path.Ext(name)))
	w.WriteHeader(status)
	_, _ = w.Write(files[name]) // a reader may leave at any time
}
