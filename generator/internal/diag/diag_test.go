package diag_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/cases"
	"github.com/wander/wander/generator/internal/diag"
)

// TestReports puts a mistake at each ‸ of a case, last first and twice over.
func TestReports(t *testing.T) {
	cases.Run(t, "testdata/reports.txtar", func(_ *testing.T, input string) string {
		parts := strings.Split(strings.NewReplacer("␛", "\x1b", "…", strings.Repeat("x", 200)).Replace(input), "‸")
		file := &diag.File{Path: "a.md", Text: strings.Join(parts, "")}
		var err error
		for i := 1; i < len(parts); i++ {
			m := file.At(len(strings.Join(parts[:i], ""))).Errorf("wrong").Try("mend it,\nor remove it")
			err = errors.Join(m, err, m)
		}
		return strings.ReplaceAll(diag.Report(err), strings.Repeat("x", 100), "(100)")
	})
}

// TestPlacesInAValue takes a case's first line for a value with a fault at ‸, and the rest for how it was typed.
func TestPlacesInAValue(t *testing.T) {
	cases.Run(t, "testdata/values.txtar", func(_ *testing.T, input string) string {
		value, typed, _ := strings.Cut(input, "\n")
		text := diag.Text{Pos: (&diag.File{Path: "a.md", Text: typed}).At(0), Value: strings.Replace(value, "‸", "", 1)}
		return cases.Mistakes(text.Locate(fault.At(strings.Index(value, "‸"), "wrong")))
	})
}

func TestALongReportIsCut(t *testing.T) {
	file, errs := &diag.File{Path: "a.md", Text: strings.Repeat("a\n", 300)}, []error{errors.New("no place")}
	for line := range 300 {
		errs = append(errs, file.Line(line+1).Errorf("wrong"))
	}
	report := diag.Report(errors.Join(errs...))
	if !strings.HasPrefix(report, "wander: no place\n") || strings.Count(report, "wrong") != diag.MostShown-1 || !strings.HasSuffix(report, "the first 200\n") {
		t.Errorf("got %.200s…", report)
	}
}
