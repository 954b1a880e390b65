//go:build unix

package main

import (
	"compress/gzip"
	"context"
	"fmt"
	"mime"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"strings"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// watchForFigure notes the frame after the first figure gets its size.
const watchForFigure = `(function look() {
	const figure = [...document.querySelectorAll("figure svg, figure canvas")].find((e) => e.getBoundingClientRect().width > 100);
	requestAnimationFrame(figure ? () => { window.firstFigure = performance.now() } : look);
})()`

// report is the bytes fetched and the milliseconds to the first figure, or nothing yet.
const report = `window.firstFigure && document.readyState === "complete" && performance.getEntriesByName("first-contentful-paint")[0] ? [
	performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0),
	Math.max(firstFigure, performance.getEntriesByName("first-contentful-paint")[0].startTime),
] : []`

func (b bench) phone() {
	ours, peer := b.shipped(), b.peer()
	ours.build()
	peer.coldPeer()
	browser, quit := chromium()
	defer quit()

	var weights [2]float64
	var jobs []func() cost
	for i, s := range []site{ours, peer} {
		host := httptest.NewServer(s.gzipped())
		defer host.Close()
		jobs = append(jobs, func() (c cost) {
			weights[i], c.time = visit(browser, host.URL+"/islands/")
			return c
		})
	}
	c := inTurns(*turns, jobs...)
	fmt.Println("| Islands page, before any touch | wander | Hugo and NumPy | Ratio |\n|---|--:|--:|--:|")
	fmt.Printf("| Transferred | %.0f kB | %.0f kB | %.2fx |\n", weights[0]/1000, weights[1]/1000, weights[0]/weights[1])
	fmt.Printf("| First figure | %v | %v | %s |\n", c[0], c[1], c[0].over(c[1]))
}

// gzipped serves a site's output compressed, as GitHub Pages does.
func (s site) gzipped() http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		name := r.URL.Path
		if strings.HasSuffix(name, "/") {
			name += "index.html"
		}
		file, err := os.ReadFile(s.path("public", path.Clean(name)))
		if err != nil {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", mime.TypeByExtension(path.Ext(name)))
		w.Header().Set("Content-Encoding", "gzip")
		packed := gzip.NewWriter(w)
		_, _ = packed.Write(file) // a browser may hang up
		_ = packed.Close()
	}
}

// chromium starts a browser that can reach nothing but loopback.
func chromium() (browser context.Context, quit func()) {
	allocator, release := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath("chromium"), chromedp.DisableGPU, chromedp.Flag("no-sandbox", os.Getuid() == 0),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))...)
	browser, shut := chromedp.NewContext(allocator)
	check(chromedp.Do(browser))
	return browser, func() {
		shut()
		release()
	}
}

// slowPhone opens a page for the first time, on a slow phone.
func slowPhone(browser context.Context, address string) (tab context.Context, shut func()) {
	const megabit = 1 << 17 // in bytes
	tab, leave := chromedp.NewContext(browser, chromedp.WithNewBrowserContext())
	check(chromedp.Do(tab))
	must(chromedp.Call(tab, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{Width: 360, Height: 740, DeviceScaleFactor: 2, Mobile: true}))
	must(chromedp.Call(tab, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true}))
	must(chromedp.Call(tab, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: 4}))
	must(chromedp.Call(tab, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
		MatchedNetworkConditions: []*network.Conditions{{Latency: 150, DownloadThroughput: 1.6 * megabit, UploadThroughput: 0.75 * megabit}},
	}))
	must(chromedp.Call(tab, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: watchForFigure}))
	tab, giveUp := context.WithTimeout(tab, time.Minute)
	check(chromedp.Do(tab, chromedp.Navigate(address)))
	return tab, func() {
		giveUp()
		leave()
	}
}

func visit(browser context.Context, address string) (bytes float64, firstFigure time.Duration) {
	tab, shut := slowPhone(browser, address)
	defer shut()
	for ; ; time.Sleep(100 * time.Millisecond) {
		if figures := must(chromedp.Run(tab, chromedp.Evaluate[[]float64](report))); len(figures) > 0 {
			return figures[0], time.Duration(figures[1] * float64(time.Millisecond))
		}
	}
}
