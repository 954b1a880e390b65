package fault

import "testing"

func TestNearest(t *testing.T) {
	known := []string{"mean", "max", "id", "p", "normal", "nudge", "steps", "histogram", "date", "logit", "inv_logit"}
	for typed, want := range map[string]string{
		"maen": "mean", "normall": "normal", "nudeg": "nudge", "q": "p", "Steps": "steps", "step": "steps",
		"histgoramm": "histogram", "banana": "", "math": "", "logistic": "inv_logit", "xy": "",
	} {
		if got := Nearest(typed, known); got != want {
			t.Errorf("%s: got %q, want %q", typed, got, want)
		}
	}
}
