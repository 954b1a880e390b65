package figure

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wander/wander/generator/internal/argument"
	"github.com/wander/wander/generator/internal/cache"
	"github.com/wander/wander/generator/internal/chart"
	"github.com/wander/wander/generator/internal/content"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/i18n"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/generator/internal/source"
	"github.com/wander/wander/internal/seq"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A subject is a page whose model is m and whose chain is c.
type subject struct {
	*testing.T
	results *results.Results
}

// run declares a model that may use the list ys. Unless the chain's keys say otherwise, it takes 2,000 steps.
func run(t *testing.T, code, ys, keys string) subject {
	t.Helper()
	if ys != "" {
		ys = ", data: {ys: " + ys + "}"
	}
	if !strings.Contains(keys, "steps") {
		keys = "steps: 2000, burn: 500, " + keys
	}
	return declare(t, fmt.Sprintf("models: {m: {code: %q%s}}\nchains: {c: {model: m, seed: 0, rough: true, %s}}", code, ys, keys))
}

// declare opens a page with this front matter.
func declare(t *testing.T, matter string) subject {
	t.Helper()
	dir := t.TempDir()
	must(t, os.Mkdir(filepath.Join(dir, "content"), 0o755))
	must(t, os.WriteFile(filepath.Join(dir, "content", "a.md"), []byte("---\n"+matter+"\n---\n"), 0o644))
	folder, err := source.Open(dir)
	must(t, err)
	page, err := content.ReadPage(folder, "content/a.md")
	must(t, errors.Join(err, folder.Close()))
	return subject{t, results.NewShared(&cache.Store{}, []*content.Page{page}, nil).Open(t.Context(), page)}
}

// try makes the figure of a call such as "histogram c.x exact=true". No argument has a space.
func (s subject) try(line string) (Figure, error) {
	file := &diag.File{Path: "content/a.md", Text: line}
	words := strings.Fields(line)
	text := func(word string) diag.Text { return diag.Text{Pos: file.At(0), Value: word} }
	var args []argument.Arg
	for _, word := range words[1:] {
		arg := argument.Arg{Value: text(word)}
		if name, value, named := strings.Cut(word, "="); named {
			arg = argument.Arg{Name: text(name), Value: text(strings.ReplaceAll(value, "~", " "))}
		}
		args = append(args, arg)
	}
	r := &argument.Reader{Call: text(words[0]), Ctx: s.Context(), Results: s.results, Locale: i18n.English()}
	if r.Bind(Kinds[words[0]].Signature, args); r.Err != nil {
		return Figure{}, r.Err
	}
	f := Kinds[words[0]].Make(r)
	return f, r.Err
}

func (s subject) draw(line string) Figure {
	s.Helper()
	f, err := s.try(line)
	if err != nil {
		s.Fatalf("%s: %v", line, err)
	}
	return f
}

func (s subject) refuses(line, words string) {
	s.Helper()
	if _, err := s.try(line); err == nil || !strings.Contains(err.Error(), words) {
		s.Errorf("%s: got %v, want %q", line, err, words)
	}
}

// A drawing is what the tests read of a chart's option.
type drawing struct {
	XAxis, YAxis []struct {
		Min, Max float64
		Ticks    [][2]any
	}
	Series []drawnSeries
}

type drawnSeries struct {
	Color                string
	XAxisIndex, Envelope int
	Tall                 bool
	Label                any
	Data                 json.RawMessage
}

func decode[T any](t *testing.T, text []byte) (v T) {
	t.Helper()
	must(t, json.Unmarshal(text, &v))
	return v
}

func drawingOf(t *testing.T, f Figure) drawing { return decode[drawing](t, []byte(f.Stills[0].Option)) }

// points returns the first series in a colour, of the first still picture.
func points(t *testing.T, f Figure, colour string) []chart.Point {
	t.Helper()
	for _, s := range drawingOf(t, f).Series {
		if s.Color == "var(--"+colour+")" {
			return decode[[]chart.Point](t, s.Data)
		}
	}
	t.Fatalf("no series has the colour %s", colour)
	return nil
}

func heights(t *testing.T, f Figure, colour string) []float64 {
	t.Helper()
	all := points(t, f, colour)
	return seq.Of(len(all), func(i int) float64 { return all[i][1] })
}

// says reports whether a figure's legend has these words.
func says(f Figure, words string) bool {
	return strings.Contains(legend(f), words)
}

func legend(f Figure) (text string) {
	for _, s := range f.Stills {
		for _, key := range s.Legend {
			text += key.Label + "; "
		}
	}
	return text
}
