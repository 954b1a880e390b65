package preview

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/wander/wander/generator/internal/diag"
)

// patience only keeps a broken preview from hanging the tests.
const patience = 30 * time.Second

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// lines is a log that a test can wait on.
type lines chan string

func (l lines) Write(p []byte) (int, error) {
	select {
	case l <- string(p):
	default:
	}
	return len(p), nil
}

func receive[T any](t *testing.T, from <-chan T) T {
	t.Helper()
	select {
	case v := <-from:
		return v
	case <-time.After(patience):
		t.Fatal("nothing came")
		panic("unreachable")
	}
}

// A running is a preview on a port of its own.
type running struct {
	*testing.T
	dir, url      string
	log, mistakes lines
}

func start(t *testing.T, dir string, render func(context.Context) (Site, error), edits ...func(*Options)) *running {
	t.Helper()
	p := &running{T: t, dir: dir, log: make(lines, 100), mistakes: make(lines, 100)}
	ended := make(chan error, 1)
	options := Options{Dir: dir, Addr: "127.0.0.1:0", Render: render, Log: p.log, Mistakes: p.mistakes}
	for _, edit := range edits {
		edit(&options)
	}
	go func() { ended <- Serve(t.Context(), options) }()
	t.Cleanup(func() {
		if err := receive(t, ended); !errors.Is(err, context.Canceled) {
			t.Errorf("Serve ended with %v", err)
		}
	})
	p.url = regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(receive(t, p.log))
	return p
}

// copying renders a site by copying its folder. A file that says "wrong" is a mistake.
func copying(dir string) func(context.Context) (Site, error) {
	return func(context.Context) (Site, error) {
		site := Site{Files: map[string][]byte{}, BasePath: "/"}
		return site, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			if site.Files[name], err = os.ReadFile(filepath.Join(dir, name)); string(site.Files[name]) == "wrong" {
				return diag.In(name, "<b> is wrong").Try("mend it")
			}
			return err
		})
	}
}

func (p *running) path(name string) string { return filepath.Join(p.dir, filepath.FromSlash(name)) }

func (p *running) save(name, content string) {
	p.Helper()
	must(p.T, os.MkdirAll(filepath.Dir(p.path(name)), 0o755))
	must(p.T, os.WriteFile(p.path(name), []byte(content), 0o644))
}

func (p *running) open(address string, edit ...func(*http.Request)) *http.Response {
	p.Helper()
	request, err := http.NewRequestWithContext(p.Context(), http.MethodGet, p.url+address, nil)
	must(p.T, err)
	for _, e := range edit {
		e(request)
	}
	client := http.Client{Timeout: patience, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	must(p.T, err)
	return response
}

func (p *running) get(address string, edit ...func(*http.Request)) (*http.Response, string) {
	p.Helper()
	response := p.open(address, edit...)
	body, err := io.ReadAll(response.Body)
	must(p.T, errors.Join(err, response.Body.Close()))
	return response, string(body)
}

// until listens as an open page does, until a status satisfies done.
func (p *running) until(what string, done func(status) bool) status {
	p.Helper()
	response := p.open(eventsPath)
	defer response.Body.Close() //nolint:errcheck // only read
	for stream := bufio.NewScanner(response.Body); stream.Scan(); {
		if data, ok := strings.CutPrefix(stream.Text(), "data: "); ok {
			var s status
			if must(p.T, json.Unmarshal([]byte(data), &s)); done(s) {
				return s
			}
		}
	}
	p.Fatalf("the preview never showed %s", what)
	return status{}
}

func (p *running) shows(name, content string) {
	p.Helper()
	p.until(content+" at "+name, func(s status) bool {
		_, body := p.get("/" + name)
		return !s.Busy && body == content
	})
}

func TestEachSaveShows(t *testing.T) {
	dir := t.TempDir()
	p := start(t, dir, copying(dir))
	for _, name := range []string{"content/a.txt", "content/part/deep/b.txt", "themes/own/layouts/c.txt", "data/d.csv"} {
		for _, content := range []string{"created", "edited"} {
			p.save(name, content)
			p.shows(name, content)
		}
	}
	for _, content := range []string{"by rename", "by rename again"} {
		p.save("content/.a.txt.swp", content)
		must(t, os.Rename(p.path("content/.a.txt.swp"), p.path("content/a.txt")))
		p.shows("content/a.txt", content)
	}

	must(t, os.Rename(p.path("content/part"), p.path("content/moved")))
	p.shows("content/moved/deep/b.txt", "edited")
	p.save("content/moved/deep/b.txt", "edited after the move")
	p.shows("content/moved/deep/b.txt", "edited after the move")

	must(t, os.RemoveAll(p.path("content")))
	p.until("the removal", func(status) bool {
		response, _ := p.get("/content/a.txt")
		return response.StatusCode == http.StatusNotFound
	})
	p.save("content/a.txt", "back")
	p.shows("content/a.txt", "back")
}

func TestMistakesShowAloneThenOverTheLastGoodPage(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "index.html"), []byte("wrong"), 0o644))
	p := start(t, dir, copying(dir))
	const report, escaped = "index.html: <b> is wrong\n    mend it\n", "index.html: &lt;b&gt; is wrong"
	if response, body := p.get("/"); response.StatusCode != http.StatusInternalServerError || !strings.Contains(body, ">"+escaped) || !strings.Contains(body, clientPath) {
		t.Errorf("with no good page: %s\n%s", response.Status, body)
	}
	if got := receive(t, p.mistakes); got != report {
		t.Errorf("the terminal got %q", got)
	}

	saveWhole := func(content string) {
		p.save("next.tmp", content)
		must(t, os.Rename(p.path("next.tmp"), p.path("index.html")))
	}
	saveWhole("<body>good</body>")
	good := p.until("the mended page", func(s status) bool { return s.Version != "" && s.Mistakes == "" && !s.Busy })
	saveWhole("wrong")
	bad := p.until("the mistake", func(s status) bool { return s.Mistakes == report })
	if _, body := p.get("/"); bad.Version != good.Version || !strings.HasSuffix(body, "<body>good</body>") || !strings.Contains(body, `data-mistakes="`+escaped) {
		t.Errorf("over the last good page: %s", body)
	}
	saveWhole("<body>good</body>")
	if again := p.until("the recovery", func(s status) bool { return s.Mistakes == "" }); again.Version != good.Version {
		t.Error("the same site has a new version, so pages would reload for nothing")
	}
}

func TestASaveCancelsASlowRender(t *testing.T) {
	dir, slow := t.TempDir(), make(chan bool, 100)
	p := start(t, dir, func(ctx context.Context) (Site, error) {
		site, err := copying(dir)(ctx)
		if string(site.Files["content/a.txt"]) == "slow" {
			slow <- true
			<-ctx.Done()
			return Site{}, ctx.Err()
		}
		return site, err
	})
	p.save("content/a.txt", "slow")
	receive(t, slow)
	p.save("content/a.txt", "quick")
	p.shows("content/a.txt", "quick")
	if len(p.mistakes) > 0 {
		t.Errorf("the cancelled render was reported: %s", <-p.mistakes)
	}
}

func TestWhatTheWatcherIgnores(t *testing.T) {
	p := &running{T: t, dir: t.TempDir()}
	ignored := []string{"public/index.html", ".git/index", "themes/node_modules/x/y.js", "results/x.wander", "content/.a.md.swp", "content/a.md~"}
	for _, name := range append(ignored, "content/public/a.md") {
		p.save(name, "")
	}
	w, err := newWatcher(p.dir, []string{p.path("results")})
	must(t, err)
	changes, ended := make(chan change), make(chan error)
	go func() { ended <- w.run(t.Context(), changes) }()
	t.Cleanup(func() { must(t, receive(t, ended)) })

	for _, name := range ignored {
		p.save(name, "changed")
	}
	// Those in content and themes would be urgent, and come first.
	p.save("serve.log", "changed")
	if receive(t, changes).urgent {
		t.Error("an ignored file or a log was urgent")
	}
	for _, name := range []string{"public", ".git", "themes/node_modules", "results", "content/public"} {
		if got := w.folders[filepath.Join(w.dir, name)]; got != (name == "content/public") {
			t.Errorf("%s is watched: %v", name, got)
		}
	}
}
