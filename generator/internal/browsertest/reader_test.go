package browsertest

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// The widths of screens. All but a desktop are touched.
const (
	smallPhone = 320
	phone      = 360
	desktop    = 1200
)

// A reader is one tab in a fresh profile. Its test fails if a script throws, or if a request leaves the site.
type reader struct {
	*testing.T
	ctx   context.Context
	home  string
	touch bool

	mu       sync.Mutex
	requests []string
	thrown   []string
}

// newReader opens a blank tab, for the site at home.
func newReader(t *testing.T, home string, width int) *reader {
	t.Helper()
	browser, err := chromium()
	must(t, err)
	return openTab(t, browser, home, width, chromedp.WithNewBrowserContext())
}

// newTab opens another blank tab in the same profile.
func (r *reader) newTab() *reader {
	r.Helper()
	return openTab(r.T, r.ctx, r.home, desktop)
}

func openTab(t *testing.T, from context.Context, home string, width int, options ...chromedp.ContextOption) *reader {
	t.Helper()
	ctx, leave := chromedp.NewContext(from, options...)
	r := &reader{T: t, ctx: ctx, home: home}
	t.Cleanup(func() {
		leave()
		r.review()
	})
	must(t, chromedp.Listen(ctx, r.note))
	command(r, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	// A page gives up on a request after some seconds, which on a busy machine is no sign of a hung one. So long timers run out when a test says so.
	r.first(`{ const real = setTimeout; window.longTimers = []; setTimeout = (f, ms, ...rest) => ms >= 10000 ? void longTimers.push(f) : real(f, ms, ...rest) }`)
	r.resize(width)
	return r
}

// read opens a page of a site.
func read(t *testing.T, s site, address string, width int) *reader {
	t.Helper()
	r := newReader(t, serve(t, s).url, width)
	r.visit(address)
	return r
}

func (r *reader) note(event any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		r.requests = append(r.requests, e.Request.URL)
	case *runtime.EventExceptionThrown:
		details, _ := json.Marshal(e.ExceptionDetails) // it came as JSON
		r.thrown = append(r.thrown, string(details))
	}
}

func (r *reader) review() {
	home, _ := url.Parse(r.home) // a listener's own address
	for _, address := range r.requested() {
		if strings.HasPrefix(address, "http") && !strings.HasPrefix(address, "http://"+home.Host+"/") {
			r.Errorf("a request left the site: %s", address)
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, exception := range r.thrown {
		r.Errorf("a script threw: %s", exception)
	}
}

func (r *reader) requested() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.requests)
}

func try[T any](r *reader, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(r.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

func (r *reader) do(action chromedp.Action[chromedp.Void]) {
	r.Helper()
	_, err := try(r, action)
	must(r.T, err)
}

func command[P, R any](r *reader, c cdp.Command[P, R], params P) {
	r.Helper()
	r.do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		_, err := cdp.Call(ctx, target, c, params)
		return err
	}))
}

func (r *reader) visit(address string) {
	r.Helper()
	r.do(chromedp.Navigate(r.home + address))
	await(r, 0, `$$(".opening").length`)
}

func (r *reader) reload() {
	r.Helper()
	r.do(chromedp.Reload())
}

func (r *reader) resize(width int) {
	r.Helper()
	var options []chromedp.EmulateViewportOption
	if r.touch = width < desktop; r.touch {
		options = append(options, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	r.do(chromedp.EmulateViewport(int64(width), 740, options...))
}

// prefer sets one media feature, such as prefers-color-scheme.
func (r *reader) prefer(feature, value string) {
	r.Helper()
	command(r, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: feature, Value: value}}})
}

// first runs a script before those of each later page.
func (r *reader) first(script string) {
	r.Helper()
	command(r, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

// expression makes JavaScript of a format whose arguments are written as JSON.
// In it, $ and $$ find elements, and shown finds those that can be seen.
func expression(format string, args ...any) string {
	encoded := make([]any, len(args))
	for i, arg := range args {
		encoded[i], _ = json.Marshal(arg) // text and numbers
	}
	return `(($, $$, shown = (s) => $$(s).filter((e) => e.checkVisibility())) => (` + fmt.Sprintf(format, encoded...) + `))` +
		`((s) => document.querySelector(s), (s) => [...document.querySelectorAll(s)])`
}

// get returns the value of an expression, once any promise has settled.
func get[T any](r *reader, format string, args ...any) T {
	r.Helper()
	value, err := try(r, chromedp.Evaluate[T](expression(format, args...), chromedp.EvalAwaitPromise))
	if err != nil {
		r.Fatalf("%s %v: %v", format, args, err)
	}
	return value
}

func (r *reader) run(format string, args ...any) {
	r.Helper()
	get[chromedp.Void](r, format, args...)
}

// await waits for an expression to have a value. It outlasts a reload.
func await[T comparable](r *reader, want T, format string, args ...any) {
	r.Helper()
	eventually(r.T, func() error {
		got, err := try(r, chromedp.Evaluate[T](expression(format, args...)))
		if err != nil || got != want {
			return fmt.Errorf("%s %v is %v, want %v: %w", format, args, got, want, cmp.Or(err, context.DeadlineExceeded))
		}
		return nil
	})
}

// eventually tries something until it succeeds.
func eventually(t *testing.T, attempt func() error) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for polls := time.Tick(20 * time.Millisecond); ; <-polls {
		err := attempt()
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
	}
}

// expect checks the value that an expression has now.
func expect[T comparable](r *reader, want T, format string, args ...any) {
	r.Helper()
	if got := get[T](r, format, args...); got != want {
		r.Errorf("%s %v is %v, want %v", format, args, got, want)
	}
}

// sees waits until the visible elements that match have these texts.
func (r *reader) sees(selector string, texts ...string) {
	r.Helper()
	await(r, strings.Join(texts, " | "), `shown(%s).map((e) => e.textContent.trim()).join(" | ")`, selector)
}

// count returns how many visible elements match.
func (r *reader) count(selector string) int {
	r.Helper()
	return get[int](r, `shown(%s).length`, selector)
}

// settle waits until figures have loaded and have drawn what was asked of them.
func (r *reader) settle() {
	r.Helper()
	await(r, 0, `$$("[aria-busy]").length`)
	r.paint()
}

// paint waits for the screen to catch up with the page.
func (r *reader) paint() {
	r.Helper()
	r.run(`(async () => { for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame) })()`)
}
