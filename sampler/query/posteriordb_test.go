package query_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/wander/wander/internal/long"
	"github.com/wander/wander/sampler/internal/fixture"
)

func TestOrdinaryClaimsOnReferencePosteriorsPass(t *testing.T) {
	paths, _ := filepath.Glob("../../../shared/posteriordb/*/model.txt")
	if len(paths) == 0 {
		t.Skip("needs posteriordb's models in ../shared, beside the checkout")
	}
	n := long.Or(1, 40)
	for _, path := range paths {
		dir := filepath.Dir(path)
		reference := fixture.JSON[struct {
			Parameters map[string]struct{ Mean, SD, Q05, Q95 float64 }
		}](t, filepath.Join(dir, "reference.json"))
		m := fixture.Model(t, fixture.Read(t, path), fixture.CSV(t, filepath.Join(dir, "data.csv")))
		var claims []string
		for _, u := range m.Unknowns() {
			p, x := reference.Parameters[u.Name], "c."+u.Name
			claims = append(claims,
				fmt.Sprintf("abs(mean(%s) - %g) < %g", x, p.Mean, 0.15*p.SD), fmt.Sprintf("%g < sd(%s) < %g", 0.85*p.SD, x, 1.15*p.SD),
				fmt.Sprintf("share(%s > %g) > 0.9", x, p.Q05), fmt.Sprintf("quantile(%s, 0.95) > %g", x, p.Mean))
		}
		passes, alarms := verdicts(t, m, n, claims...), 0
		for _, claim := range claims {
			if alarms += n - passes[claim]; passes[claim] < n {
				t.Logf("%s passed on %d seeds", claim, passes[claim])
			}
		}
		if t.Log(dir, alarms); alarms > n/200 {
			t.Errorf("%s raised %d false alarms in %d seeds", dir, alarms, n)
		}
	}
}
