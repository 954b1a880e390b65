package chart

import (
	"fmt"
	"testing"

	"github.com/wander/wander/generator/internal/numfmt"
)

func TestLongNamesLeaveAnAxisThreeTicks(t *testing.T) {
	percent := numfmt.Format{Suffix: "%", Shift: 2}
	percent.SpacedPercent = true
	c := Chart{X: Axis{Format: percent, Low: -0.008, High: 0.197}, Y: Rows("", []string{"Pitié-Salpêtrière (Paris)"})}
	if before := levelTicks(c.X, c.left()); len(before) != 2 {
		t.Fatalf("the axis already has the ticks %v", before)
	}
	c.ReachThirdTick()
	if got := fmt.Sprint(c.uprightTicks(), len(levelTicks(c.X, c.left())), c.X.Low, c.X.High); got != "[{0 Pitié-Salpêtrière\n(Paris)}] 3 -0.008 0.2" {
		t.Errorf("the name, the count of ticks and the ends are %q", got)
	}
}
