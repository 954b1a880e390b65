package engine

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/libraries"
)

// option draws a line from corner to corner of a plot that spans 50..250 by 20..120.
const option = `{
	"grid": [{"left": "50", "right": "50", "top": "20", "bottom": "30"}],
	"xAxis": [{"min": 0, "max": 2, "name": "</svg> & <b>", "ticks": [[0, "none"], [2, "both"]]}],
	"yAxis": [{"min": 0, "max": 1}],
	"series": [{"type": "line", "color": "var(--path)", "data": [[0, 0], [2, 1]]}]
}`

func TestMain(m *testing.M) {
	Main()
	m.Run()
}

func start(t *testing.T) *Engines {
	e := New(libraries.New(io.Discard))
	t.Cleanup(e.Close)
	return e
}

func drawMany(t *testing.T, e *Engines) {
	t.Helper()
	first, err := e.SVG(t.Context(), option, 300, 150)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`<path d="M50 120L250 20" fill="none" stroke="var(--path)"`, ">&lt;/svg&gt; &amp; &lt;b&gt;</text>", ">both</text>"} {
		if !strings.Contains(first, want) {
			t.Errorf("%s is not in %s", want, first)
		}
	}
	var draws errgroup.Group
	for range 60 {
		draws.Go(func() error {
			svg, err := e.SVG(t.Context(), option, 300, 150)
			if err == nil && svg != first {
				return fmt.Errorf("got %s\nafter %s", svg, first)
			}
			return err
		})
	}
	if err := draws.Wait(); err != nil {
		t.Fatal(err)
	}
}

func TestEveryEngineDrawsTheSameBytes(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	e := start(t)
	if drawMany(t, e); e.children != 2 {
		t.Errorf("%d children were started on three cores", e.children)
	}
}

func TestALostChildLosesNoFigure(t *testing.T) {
	e, lost := start(t), make(chan struct{})
	go func() {
		e.work(func(request) (reply, error) { return reply{}, errChildLost })
		close(lost)
	}()
	drawMany(t, e)
	<-lost
}

func TestFormulas(t *testing.T) {
	e := start(t)
	if mathml, err := e.MathML(t.Context(), `\frac{a}{2}`, false); !strings.Contains(mathml, "<mfrac><mi>a</mi><mn>2</mn></mfrac>") {
		t.Errorf("got %s, %v", mathml, err)
	}
	for tex, want := range map[string]string{
		`\frak{a`:                "cannot typeset",
		`\def\a{\a\a}\a`:         "cannot typeset",
		strings.Repeat("x", 3e4): "limit of 20000",
		strings.Repeat("{", 9000) + strings.Repeat("}", 9000): "cannot typeset",
	} {
		_, err := e.MathML(t.Context(), tex, true)
		if f, ok := errors.AsType[*fault.Fault](err); !ok || !strings.Contains(f.What, want) {
			t.Errorf("%.20s: got %v", tex, err)
		}
	}
}
