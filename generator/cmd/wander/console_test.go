package main

import (
	"io"
	"strings"
	"testing"
	"time"
)

func TestProgressShowsOnlyOnATerminalAndAfterASecond(t *testing.T) {
	wipe := "\r" + strings.Repeat(" ", len("Running chain slow: 50%")) + "\r"
	for terminal, want := range map[bool]string{
		true:  "\rRunning chain slow: 50%" + wipe + "a notice\n" + "\rRunning chain slow: 90%" + wipe,
		false: "a notice\n",
	} {
		var screen strings.Builder
		c := newConsole(&screen)
		c.terminal = terminal
		at := func(millis int64, chain string, done int) {
			c.now = func() time.Time { return time.UnixMilli(millis) }
			c.progress(chain, done, 100)
		}
		at(0, "slow", 1)
		at(900, "slow", 40)
		at(900, "quick", 1)
		at(1100, "quick", 50)
		at(1100, "slow", 50)
		at(1101, "slow", 51)
		at(1200, "quick", 100)
		_, _ = io.WriteString(c, "a notice\n")
		at(1900, "slow", 90)
		at(2000, "slow", 100)
		if screen.String() != want {
			t.Errorf("on a terminal %v: got %q, want %q", terminal, screen.String(), want)
		}
	}
}
