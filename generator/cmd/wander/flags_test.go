package main

import (
	"context"
	"os"
	"strings"
	"testing"
)

func wander(ctx context.Context, args ...string) (code int, stdout, stderr string) {
	var out, errs strings.Builder
	code = execute(ctx, args, &out, &errs)
	return code, out.String(), errs.String()
}

func TestWrongCallsExitWith2(t *testing.T) {
	for line, want := range map[string]string{
		"":                         "Usage: wander <command>",
		"biuld":                    `did you mean "build"?`,
		"build --draft":            `did you mean "--drafts"?`,
		"build one two":            `Run "wander build --help" for usage.`,
		"build --out":              "--out",
		"check --base-url ftp://x": "--base-url",
		"serve --addr 1313":        `"1313" is not a host and port`,
		"serve --addr :99999":      `":99999" is not a host and port`,
		"init":                     `expected "<site>"`,
		"new":                      `expected "<page>"`,
		"new a.txt":                "must end in .md",
		"eval a.md":                `expected "<expr> ..."`,
		"eval a.md 1 --cahce x":    `did you mean "--cache"?`,
		"draws a.md":               `expected "<chain>"`,
		"completion csh":           `must be one of "bash","zsh","fish"`,
	} {
		if code, stdout, stderr := wander(t.Context(), strings.Fields(line)...); code != exitWrongCall || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("wander %s: exit %d\n%s%s", line, code, stdout, stderr)
		}
	}
}

func TestHelpAndVersion(t *testing.T) {
	cases := map[string]string{"--help": "wander init my-site", "help": "wander init my-site", "help draws": "> walk.csv", "--version": "wander " + version() + "\n"}
	_, names, _ := wander(t.Context(), completeCommand, "")
	for name := range strings.FieldsSeq(names) {
		cases[name+" -h"] = "Examples:"
	}
	for line, want := range cases {
		if code, stdout, stderr := wander(t.Context(), strings.Fields(line)...); code != 0 || stderr != "" || !strings.Contains(stdout, want) {
			t.Errorf("wander %s: exit %d\n%s%s", line, code, stdout, stderr)
		}
	}
}

func TestCompletion(t *testing.T) {
	for line, want := range map[string]string{
		"c":            "check completion",
		"--v":          "--version",
		"build . --d":  "--drafts",
		"serve --a":    "--addr",
		"build --a":    "",
		"completion ":  "bash zsh fish",
		"build --out ": "",
		"nonsense --":  "",
	} {
		_, stdout, _ := wander(t.Context(), strings.Split(completeCommand+" "+line, " ")...)
		if got := strings.Join(strings.Fields(stdout), " "); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}

func TestANewSiteAndPageBuild(t *testing.T) {
	cache := "--cache=" + t.TempDir()
	t.Chdir(t.TempDir())
	for _, step := range []struct{ line, want string }{
		{"init .", "Next: wander serve .\n"},
		{"init .", "kept    .gitignore (it already exists)\n"},
		{"new coins.md", "coins.md\n"},
		{"check " + cache, "Checked 3 pages, 2 chains and 3 figures in "},
		{"build " + cache, "Built 3 pages, 2 chains and 3 figures in "},
		{"build " + cache, "; wrote 0 files to public\n"},
		{"eval content/coins.md -3+1 -coin.heads " + cache, "-2\n-3\n"},
	} {
		if code, stdout, stderr := wander(t.Context(), strings.Fields(step.line)...); code != 0 || !strings.Contains(stdout, step.want) {
			t.Fatalf("wander %s: exit %d\n%s%s", step.line, code, stdout, stderr)
		}
	}

	interrupted, stop := context.WithCancel(t.Context())
	stop()
	if code, stdout, stderr := wander(interrupted, "build", "--out=other", "--cache="+t.TempDir()); code != exitInterrupted || stdout+stderr != "" {
		t.Errorf("interrupted: exit %d\n%s%s", code, stdout, stderr)
	}
	if _, err := os.Stat("other"); err == nil {
		t.Error("an interrupted build wrote its output")
	}
}

func TestServeOutsideASiteExitsWith1(t *testing.T) {
	if code, _, stderr := wander(t.Context(), "serve", t.TempDir(), "--addr=127.0.0.1:0"); code != exitMistake || !strings.Contains(stderr, "content") {
		t.Errorf("exit %d\n%s", code, stderr)
	}
}
