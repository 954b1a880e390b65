//go:build linux

package browsertest

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

type object = map[string]any

// A driver works a browser through WebDriver, whose two protocols share their input actions.
type driver interface {
	visit(address string) error
	// text returns the value of an expression, as a string.
	text(expression string) (string, error)
	act(source object) error
}

// launch starts a program in a home folder of its own. It and its children end with the test.
// If announces is given, launch returns its first match in what the program prints.
func launch(t *testing.T, announces string, env []string, program string, args ...string) string {
	t.Helper()
	home, err := os.MkdirTemp(scratch, "home")
	must(t, err)
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.SysProcAttr = append(env, "HOME="+home, "PATH="+os.Getenv("PATH"), "LANG=C.UTF-8"), &syscall.SysProcAttr{Setpgid: true}
	output, err := cmd.StdoutPipe()
	must(t, err)
	cmd.Stderr = cmd.Stdout
	must(t, cmd.Start())
	kill := func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) } // it may have ended already
	t.Cleanup(func() {
		kill()
		_ = cmd.Wait() // it was killed
	})
	defer func() { go io.Copy(io.Discard, output) }() //nolint:errcheck // until it ends
	if announces == "" {
		return ""
	}
	defer time.AfterFunc(patience, kill).Stop()
	var said []string
	for lines := bufio.NewScanner(output); lines.Scan(); said = append(said, lines.Text()) {
		if found := regexp.MustCompile(announces).FindString(lines.Text()); found != "" {
			return found
		}
	}
	t.Fatalf("%s did not start: %q", program, said)
	return ""
}

// firefox speaks WebDriver BiDi itself, so it needs no geckodriver, which Debian lacks.
type firefox struct {
	socket *websocket.Conn
	tab    string
	sent   int
}

func openFirefox(t *testing.T) driver {
	need(t, "firefox-esr", "on Debian, apt-get install firefox-esr")
	profile, err := os.MkdirTemp(scratch, "profile")
	must(t, err)
	// With no names to look up, it reaches nothing but the test's own server.
	must(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(`user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.proxy.type", 0);
user_pref("network.connectivity-service.enabled", false);
`), 0o644))
	address := launch(t, `ws://127\.0\.0\.1:\d+`, nil, "firefox-esr", "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	f := &firefox{}
	f.socket, _, err = websocket.Dial(t.Context(), address+"/session", nil)
	must(t, err)
	t.Cleanup(func() { _ = f.socket.CloseNow() }) // the browser is about to be killed
	must(t, f.call("session.new", object{"capabilities": object{}}, nil))
	var tab struct{ Context string }
	must(t, f.call("browsingContext.create", object{"type": "tab"}, &tab))
	f.tab = tab.Context
	return f
}

func (f *firefox) call(method string, params object, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	f.sent++
	reply := struct {
		Result  any
		Message string
	}{Result: result}
	err := errors.Join(wsjson.Write(ctx, f.socket, object{"id": f.sent, "method": method, "params": params}), wsjson.Read(ctx, f.socket, &reply))
	if reply.Message != "" {
		return fmt.Errorf("%s: %s", method, reply.Message)
	}
	return err
}

func (f *firefox) visit(address string) error {
	return f.call("browsingContext.navigate", object{"context": f.tab, "url": address, "wait": "complete"}, nil)
}

func (f *firefox) text(expression string) (string, error) {
	var outcome struct {
		Result           struct{ Value string }
		ExceptionDetails *struct{ Text string }
	}
	err := f.call("script.evaluate", object{"expression": "String(" + expression + ")", "target": object{"context": f.tab}, "awaitPromise": false}, &outcome)
	if outcome.ExceptionDetails != nil {
		err = errors.New(outcome.ExceptionDetails.Text)
	}
	return outcome.Result.Value, err
}

func (f *firefox) act(source object) error {
	return f.call("input.performActions", object{"context": f.tab, "actions": []object{source}}, nil)
}

// webkit is the address of a session of WebKitWebDriver, which speaks classic WebDriver.
type webkit string

func openWebKit(t *testing.T) driver {
	need(t, "WebKitWebDriver", "on Debian, apt-get install webkit2gtk-driver")
	need(t, "Xvfb", "on Debian, apt-get install xvfb")
	display := launch(t, `^\d+$`, nil, "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1200x900x24")
	// The driver cannot choose its own port.
	free, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, errors.Join(err, free.Close()))
	port := free.Addr().(*net.TCPAddr).Port
	launch(t, "", []string{"DISPLAY=:" + display, "NO_AT_BRIDGE=1", "WEBKIT_DISABLE_COMPOSITING_MODE=1"}, "WebKitWebDriver", fmt.Sprint("--port=", port))
	w := webkit(fmt.Sprintf("http://127.0.0.1:%d/session", port))
	var session struct{ SessionID string }
	eventually(t, func() error { return w.call("", object{"capabilities": object{}}, &session) })
	return w + webkit("/"+session.SessionID)
}

func (w webkit) call(path string, params object, result any) error {
	body, _ := json.Marshal(params) // text and numbers
	response, err := (&http.Client{Timeout: patience}).Post(string(w)+path, "application/json", bytes.NewReader(body))
	if err != nil {
		return err
	}
	reply, err := io.ReadAll(response.Body)
	if err = errors.Join(err, response.Body.Close()); err != nil || response.StatusCode != http.StatusOK {
		return errors.Join(err, fmt.Errorf("%s: %s", path, reply))
	}
	return json.Unmarshal(reply, &struct{ Value any }{result})
}

func (w webkit) visit(address string) error { return w.call("/url", object{"url": address}, nil) }

func (w webkit) text(expression string) (value string, err error) {
	err = w.call("/execute/sync", object{"script": "return String(" + expression + ")", "args": []any{}}, &value)
	return value, err
}

func (w webkit) act(source object) error {
	return w.call("/actions", object{"actions": []object{source}}, nil)
}
