package preview

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"regexp"
	"strings"
	"testing"
)

func serving(t *testing.T, base string) *running {
	return start(t, t.TempDir(), func(context.Context) (Site, error) {
		return Site{BasePath: base, Files: map[string][]byte{
			"index.html": []byte("<body>home</body>"), "é t/index.html": []byte("page"), "404.html": []byte("lost"),
			"a.js": []byte("script"), "a.css": []byte("style"), "a.SVG": []byte("<svg>"), "a.woff2": []byte("font"),
		}}, nil
	})
}

var clientAttributes = regexp.MustCompile(`src="/.wander[^>]*></script>`)

func TestTheClientComesBeforeAnythingThatCouldSwallowIt(t *testing.T) {
	for _, marked := range []string{
		"<!doctype html>\n<html lang=\"en\">\n<head>|\n<title>a</title><body><!-- </body>",
		"\uFEFF<!-- saved -->\n<!DOCTYPE html>|<textarea><head></body>",
		"<HTML data-a='>'>|<header>", "|<!-- never closed <html>", "\uFEFF|words", "|",
	} {
		if got, want := contentStart([]byte(strings.Replace(marked, "|", "", 1))), strings.Index(marked, "|"); got != want {
			t.Errorf("in %q the client is at %d, want %d", marked, got, want)
		}
	}
}

func TestAddresses(t *testing.T) {
	p := serving(t, "/my%20repo/")
	for address, want := range map[string]string{
		"/my%20repo/":               "200 text/html; charset=utf-8 <script ><body>home</body>.",
		"/my%20repo/%C3%A9%20t/":    "200 text/html; charset=utf-8 <script >page.",
		"/my%20repo/a.js":           "200 text/javascript; charset=utf-8 script.",
		"/my%20repo/a.css?v=1":      "200 text/css; charset=utf-8 style.",
		"/my%20repo/a.SVG":          "200 image/svg+xml <svg>.",
		"/my%20repo/a.woff2":        "200 font/woff2 font.",
		"/":                         "302 /my%20repo/",
		"/my%20repo":                "302 /my%20repo/",
		"/my%20repo/%C3%A9%20t?a=b": "302 /my%20repo/%C3%A9%20t/?a=b",
		"/my%20repo/a/b/nope":       "404 text/html; charset=utf-8 <script >lost.",
		"/my%20repo/%2e%2e/a.js":    "404 ",
		"/a.js":                     "404 ",
		clientPath:                  "200 text/javascript; charset=utf-8 ",
	} {
		response, body := p.get(address)
		got := fmt.Sprintf("%d %s %s.", response.StatusCode, response.Header.Get("Content-Type"), clientAttributes.ReplaceAllString(body, ">"))
		if to := response.Header.Get("Location"); to != "" {
			got = fmt.Sprint(response.StatusCode, " ", to)
		}
		if !strings.HasPrefix(got, want) || response.Header.Get("Cache-Control") != "no-store" {
			t.Errorf("%s: got %.100q with %v, want %q", address, got, response.Header, want)
		}
	}
}

func TestOnlyThisComputersNamesAreAnswered(t *testing.T) {
	p := serving(t, "/")
	for host, want := range map[string]int{
		"localhost:1313": 200, "LOCALHOST.": 200, "site.localhost": 200, "192.0.2.7:1313": 200, "[::1]:1313": 200, "[::1]": 200,
		"rebound.example:1313": 403, "localhost.example": 403, "127.0.0.1.example": 403,
	} {
		if response, _ := p.get("/", func(r *http.Request) { r.Host = host }); response.StatusCode != want {
			t.Errorf("%s: %s", host, response.Status)
		}
	}
}

func TestManyTabsLeaveConnectionsFree(t *testing.T) {
	p := serving(t, "/")
	for range mostStreams {
		response := p.open(eventsPath)
		t.Cleanup(func() { _ = response.Body.Close() })
		_, err := bufio.NewReader(response.Body).ReadString('\n')
		must(t, err)
	}
	// This reads to the end, which a stream that stayed open would never reach.
	if _, body := p.get(eventsPath); !strings.HasPrefix(body, "retry: 300\ndata: {") {
		t.Errorf("one tab too many got %q", body)
	}
}

func TestATakenPort(t *testing.T) {
	addr := strings.TrimPrefix(serving(t, "/").url, "http://")
	err := Serve(t.Context(), Options{Dir: t.TempDir(), Addr: addr, Log: io.Discard})
	if _, port, _ := net.SplitHostPort(addr); err == nil || !strings.HasPrefix(err.Error(), "port "+port+" is already in use") || !strings.Contains(err.Error(), "--addr") {
		t.Errorf("got %v", err)
	}
}

func TestTheAddressForAPhone(t *testing.T) {
	var own []net.Addr
	for _, ip := range []string{"127.0.0.1", "192.0.2.7", "169.254.0.9", "2001:db8::1"} {
		own = append(own, &net.IPNet{IP: net.ParseIP(ip)})
	}
	const phone = "On a phone on the same network, open http://192.0.2.7:1313/\n"
	for bound, want := range map[string]string{
		"127.0.0.1": "Preview at http://127.0.0.1:1313/ (Ctrl-C stops it)\n",
		"::1":       "Preview at http://[::1]:1313/ (Ctrl-C stops it)\n",
		"::":        "Preview at http://127.0.0.1:1313/ (Ctrl-C stops it)\n" + phone,
		"192.0.2.7": "Preview at http://192.0.2.7:1313/ (Ctrl-C stops it)\n" + phone,
	} {
		if got := addresses(&net.TCPAddr{IP: net.ParseIP(bound), Port: 1313}, own); got != want {
			t.Errorf("%s: got %q", bound, got)
		}
	}
}
