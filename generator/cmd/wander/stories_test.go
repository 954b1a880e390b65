package main

import (
	"bytes"
	"errors"
	"image"
	"image/jpeg"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestStories runs the scripts in testdata/stories. Each site starts with content/coin.yaml.
func TestStories(t *testing.T) {
	installLibraries(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata/stories", RequireUniqueNames: true,
		Setup: func(env *testscript.Env) error {
			for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} { // where the libraries are
				env.Setenv(name, os.Getenv(name))
			}
			env.Setenv(cacheVariable, filepath.Join(env.WorkDir, ".cache"))
			content := filepath.Join(env.WorkDir, "content")
			return errors.Join(os.MkdirAll(content, 0o755), os.WriteFile(filepath.Join(content, "coin.yaml"), []byte(coin), 0o644))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"mistakes": expectMistakes, "replace": replaceText, "picture": writePicture},
	})
}

// located matches one mistake: its place, its words, and the indented lines below.
var located = regexp.MustCompile(`(?m)^(\S[^:\n]*)(?::(\d+):(\d+))?: (.*)\n((?:    .*\n)*)`)

// expectMistakes is "mistakes WANT ARG...": wander must exit with 1, and report just the
// mistakes in the file WANT. A line of it is "FILE:LINE | TEXT | WORDS...": the column
// must be where TEXT stands on that line, and the message or its remedy must hold each of WORDS.
func expectMistakes(ts *testscript.TestScript, _ bool, args []string) {
	if exit, ok := errors.AsType[*exec.ExitError](ts.Exec("wander", args[1:]...)); !ok || exit.ExitCode() != exitMistake {
		ts.Fatalf("want exit %d, got %v", exitMistake, exit)
	}
	got, want := located.FindAllStringSubmatch(ts.ReadFile("stderr"), -1), slices.Collect(strings.Lines(ts.ReadFile(args[0])))
	if len(got) != len(want) {
		ts.Fatalf("got %d mistakes, want %d", len(got), len(want))
	}
	for i, m := range got {
		file, place, pointed, said := m[1], m[1], "-", m[4]+m[5]
		if m[2] != "" {
			line, _ := strconv.Atoi(m[2])
			column, _ := strconv.Atoi(m[3])
			place, pointed = file+":"+m[2], string([]rune(strings.Split(ts.ReadFile(file), "\n")[line-1])[column-1:])
			_, remedy, _ := strings.Cut(m[5], " ^\n")
			said = m[4] + "\n" + remedy
		}
		fields := strings.Split(strings.TrimSpace(want[i]), " | ")
		missing := func(words string) bool { return !strings.Contains(said, words) }
		if place != fields[0] || !strings.HasPrefix(pointed, fields[1]) || slices.ContainsFunc(fields[2:], missing) {
			ts.Fatalf("got\n%swant\n%s", m[0], want[i])
		}
	}
}

// replaceText is "replace FILE OLD NEW". The file keeps its time stamp.
func replaceText(ts *testscript.TestScript, _ bool, args []string) {
	name, text := ts.MkAbs(args[0]), ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s does not hold %q", args[0], args[1])
	}
	ts.Check(overwrite(name, strings.Replace(text, args[1], args[2], 1)))
}

// overwrite changes a file but not its time stamp.
func overwrite(name, text string) error {
	info, err := os.Stat(name)
	if err != nil {
		return err
	}
	return errors.Join(os.WriteFile(name, []byte(text), 0o644), os.Chtimes(name, info.ModTime(), info.ModTime()))
}

// exif holds one tag, "orientation 6" (a quarter turn), in either byte order.
var exif = map[string]string{
	"motorola": "MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00",
	"intel":    "II\x2a\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00\x06\x00\x00\x00\x00\x00\x00\x00",
}

// writePicture is "picture FILE [ORDER]": 40 by 30 pixels, turned by Exif in that byte order.
func writePicture(ts *testscript.TestScript, _ bool, args []string) {
	var b bytes.Buffer
	if pixels := image.NewGray(image.Rect(0, 0, 40, 30)); filepath.Ext(args[0]) == ".png" {
		ts.Check(png.Encode(&b, pixels))
	} else {
		ts.Check(jpeg.Encode(&b, pixels, nil))
	}
	file := b.Bytes()
	if len(args) > 1 {
		file = slices.Insert(file, 2, []byte("\xff\xe1\x00\x22Exif\x00\x00"+exif[args[1]])...)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), file, 0o644))
}
