package browsertest

import (
	"context"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// patience only keeps a broken page from hanging the tests.
const patience = 3 * time.Minute

var (
	// scratch is a folder that lasts for all the tests.
	scratch      string
	closeBrowser = func() {}
)

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "wander-browsertest-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // a leftover is never read
	m.Run()
	closeBrowser()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// need skips a test that lacks a program, or fails it in CI.
func need(t *testing.T, program, remedy string) {
	t.Helper()
	if _, err := exec.LookPath(program); err == nil {
		return
	}
	stop := t.Skipf
	if os.Getenv("CI") == "true" {
		stop = t.Fatalf
	}
	stop("%s is not on the PATH: %s", program, remedy)
}

// begin starts every test.
func begin(t *testing.T) {
	t.Helper()
	need(t, "chromium", "on Debian, apt-get install chromium")
	t.Parallel()
}

// chromium is the one browser. It can reach nothing but loopback.
var chromium = sync.OnceValues(func() (context.Context, error) {
	allocator, release := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath("chromium"), chromedp.StartTimeout(patience), chromedp.DisableGPU, chromedp.NoFirstRun,
		chromedp.Flag("no-sandbox", os.Getuid() == 0),
		chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-sync", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	)...)
	ctx, _ := chromedp.NewContext(allocator)
	closeBrowser = func() {
		_ = chromedp.Cancel(ctx) // release kills a browser that did not close
		release()
	}
	return ctx, chromedp.Do(ctx)
})
