package main

import (
	"cmp"
	"html"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/wander/wander/internal/long"
)

// lessons copies the shipped content/ out of the checkout.
func lessons(t *testing.T) site {
	t.Helper()
	installLibraries(t)
	s := newSite(t, nil)
	must(t, os.CopyFS(s.path("content"), os.DirFS(filepath.Join(checkout, "content"))))
	return s
}

var unread = regexp.MustCompile(`(?s)<(?:style|script)\b.*?</(?:style|script)>|<[^>]*>`)

// visible returns the words of a page, those in its figures included.
func visible(markup string) string {
	return strings.Join(strings.Fields(html.UnescapeString(unread.ReplaceAllString(markup, " "))), " ")
}

// The expected values come from the same loops in NumPy, and the exact ones from SciPy.
func TestTheLessonsComputeWhatNumPyDoes(t *testing.T) {
	t.Parallel()
	s := lessons(t)
	const ends, near, far = ", [0.05, 0.95])", ".expected, {sqm: 90, beds: 3, km: 10})", ".expected, {sqm: 90, beds: 3, km: 40})"
	for _, c := range []struct {
		page, expr string
		want       []float64
		within     float64
	}{
		{"sketchbook", "mean(walk.p)", []float64{0.39047624856420715}, 1e-9},
		{"sketchbook", "accept(walk)", []float64{0.765}, 5e-4},
		{"sketchbook", "ess(walk.p)", []float64{285.5}, 0.05},
		{"sketchbook", "quantile(walk.p" + ends, []float64{0.1743717, 0.6480175}, 5e-8},
		{"sketchbook", "quantile(exact(walk.p)" + ends, []float64{0.1687505, 0.6550586}, 1e-6},
		{"islands", "[share(hop.island == 1), share(hop.island == 3), share(hop.island == 5)]", []float64{0.0666, 0.1958, 0.343}, 1e-9},
		{"islands", "quantile(single.per_sqm" + ends, []float64{7231.65, 7515.47}, 0.005},
		{"islands", "quantile(exact(single.per_sqm)" + ends, []float64{7226.73, 7523.58}, 0.01},
		{"islands", "accept(short)", []float64{0.2403}, 5e-5},
		{"islands", "quantile(short.per_sqm" + ends, []float64{6690.02, 8122.29}, 0.005},
		{"islands", "quantile(at(short" + near + ends, []float64{980_388, 1_024_919}, 0.5},
		{"islands", "quantile(at(short" + far + ends, []float64{704_349, 839_050}, 0.5},
		{"islands", "quantile(long.per_sqm" + ends, []float64{6855.76, 8136.41}, 0.005},
		{"islands", "quantile(at(long" + far + ends, []float64{699_175, 829_785}, 0.5},
		// Against the exact posterior, within a fifth of its sd.
		{"workbench", "quantile(tuned.per_sqm" + ends, []float64{6865.6, 8165.7}, 80},
		{"workbench", "quantile(at(tuned" + near + ends, []float64{981_681, 1_019_179}, 2300},
	} {
		_, stdout, stderr := wander(t.Context(), "eval", s.path("content/"+c.page+".md"), c.expr, "--cache="+s.cache)
		got := strings.Split(strings.TrimSpace(stdout), ",")
		for i, want := range c.want {
			if x, err := strconv.ParseFloat(got[min(i, len(got)-1)], 64); err != nil || len(got) != len(c.want) || math.Abs(x-want) > c.within {
				t.Errorf("%s: %s is %v, want %v\n%s", c.page, c.expr, got, c.want, stderr)
			}
		}
	}
}

func TestTheLessonsPrintTheirResults(t *testing.T) {
	t.Parallel()
	s := lessons(t)
	built := s.build()
	for page, results := range map[string][]string{
		"sketchbook": {"0.77", "0.39", "0.174 to 0.648", "0.169 to 0.655", "0.5, 0.467, 0.413, 0.42, 0.361, 0.42, 0.432, 0.429"},
		"islands":    {"$6,690 to $8,122", "$980k to $1,025k", "$704k to $839k"},
		"workbench":  {"$6,690 to $8,122", "$879,683"},
	} {
		for _, result := range results {
			if !strings.Contains(visible(built[page+"/index.html"]), result) {
				t.Errorf("%s does not print %q", page, result)
			}
		}
	}
	questions, computed := strings.Count(built["islands/index.html"], `<div class="ask"`), strings.Count(s.read("content/islands.md"), "{{< ask answer=")
	if questions != 9 || computed != 6 {
		t.Errorf("%d questions, %d of them with answer=; want 9 and 6", questions, computed)
	}

	t.Run("the NumPy listing prints what the page says", func(t *testing.T) {
		python := cmp.Or(os.Getenv("WANDER_PYTHON"), "python3")
		if exec.CommandContext(t.Context(), python, "-c", "import numpy, scipy").Run() != nil {
			lacks(t, "needs Python with NumPy and SciPy: pip install scipy, or name such a Python in WANDER_PYTHON")
		}
		m := regexp.MustCompile(`(?s)<code class="language-python">(.*?)</code>.*?<code class="language-text">(.*?)</code>`).FindStringSubmatch(built["sketchbook/index.html"])
		if m == nil {
			t.Fatal("the sketchbook has no listing with its output")
		}
		text := func(markup string) string { return html.UnescapeString(anyTag.ReplaceAllString(markup, "")) }
		if got, want := strings.ReplaceAll(output(t, s.dir, nil, python, "-c", text(m[1])), "\r", ""), text(m[2]); got != want {
			t.Errorf("Python prints\n%s\nbut the page says\n%s", got, want)
		}
	})
}

func TestAChangedLessonChangesOrFails(t *testing.T) {
	t.Parallel()
	s := lessons(t)
	sources, before := readTree(t, s.path("content")), s.build()
	for _, c := range []struct{ from, to, gone, mistake string }{
		{from: "seed: 7, steps: 4000", to: "seed: 8, steps: 4000", gone: "0.174 to 0.648"},
		{from: "879683", to: "979683", gone: "$6,690 to $8,122"},
		// Island 5 then holds two thirds of the people, which is nearer to "nearly all" than to a third.
		{from: "4000, 5000]", to: "4000, 20000]", mistake: `islands\.md:\d+:17: choice 2 .* is ticked, but the computed answer is choice 3 .*\n.*\n.*\n    tally\[5\] is 0\.6[5-8]`},
		{from: "1294994", to: "9294994", mistake: `islands\.md:\d+:\d+: this claim is not true: .* is [-\d]`},
	} {
		for name, text := range sources {
			must(t, overwrite(s.path("content/"+name), strings.Replace(text, c.from, c.to, 1)))
		}
		code, mistakes := s.try("build")
		after := readTree(t, s.path("public"))
		switch {
		case code == 0 && c.mistake == "":
			if strings.Contains(visible(after["sketchbook/index.html"]+after["islands/index.html"]), c.gone) {
				t.Errorf("%s to %s: the pages still print %s", c.from, c.to, c.gone)
			}
		case code != exitMistake || !regexp.MustCompile(cmp.Or(c.mistake, `\.md:\d+:\d+: this claim is not true: .* is [-\d]`)).MatchString(mistakes):
			t.Errorf("%s to %s: exit %d\n%s", c.from, c.to, code, mistakes)
		case differing(before, after) != nil:
			t.Errorf("%s to %s: a failed build changed %v", c.from, c.to, differing(before, after))
		}
		before = after
	}
}

// compile builds the command as users do.
func compile(t *testing.T, variables ...string) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "wander.exe")
	output(t, ".", variables, "go", "build", "-o", binary, ".")
	return binary
}

// buildWith builds a site from nothing with another program.
func (s site) buildWith(variables []string, program ...string) files {
	s.t.Helper()
	out := s.t.TempDir()
	output(s.t, s.dir, variables, append(program, "build", "--out="+out, "--cache="+s.t.TempDir())...)
	return readTree(s.t, out)
}

func TestABinaryBuildsTheSameBytesOnAnyNumberOfCores(t *testing.T) {
	t.Parallel()
	s, binary := lessons(t), compile(t)
	one := s.buildWith([]string{"GOMAXPROCS=1"}, binary)
	if !strings.Contains(one["islands/index.html"], "$6,690 to $8,122") {
		t.Error("the binary did not build the islands lesson")
	}
	for _, cores := range long.Or([]string{"8"}, []string{"2", "8"}) {
		if names := differing(one, s.buildWith([]string{"GOMAXPROCS=" + cores}, binary)); names != nil {
			t.Errorf("on 1 core and on %s, these differ: %v", cores, names)
		}
	}
}

// On arm64 Go fuses a multiply with an add, which changes the last bit of a result.
func TestArm64PrintsTheSameLessons(t *testing.T) {
	t.Parallel()
	long.Only(t)
	if runtime.GOOS != "linux" || runtime.GOARCH == "arm64" {
		t.Skip("emulates arm64 on Linux")
	}
	if _, err := exec.LookPath("qemu-aarch64"); err != nil {
		lacks(t, "needs qemu-aarch64: apt-get install qemu-user")
	}
	s := lessons(t)
	native := s.buildWith(nil, compile(t))
	emulated := s.buildWith(nil, "qemu-aarch64", compile(t, "GOARCH=arm64", "CGO_ENABLED=0"))
	for page := range native {
		if !strings.HasSuffix(page, ".html") {
			continue
		}
		want, got := strings.Fields(visible(native[page])), strings.Fields(visible(emulated[page]))
		for i := range want {
			if i >= len(got) || got[i] != want[i] {
				t.Errorf("%s: on arm64, %q is not followed by %q", page, want[max(i-8, 0):i], want[i])
				break
			}
		}
		if len(got) != len(want) || len(want) == 0 {
			t.Errorf("%s: %d words on arm64, and %d here", page, len(got), len(want))
		}
	}
}
