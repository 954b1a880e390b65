package chart

import (
	"encoding/json"
	"math"
	"unicode/utf8"

	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/sampler/formula"
)

// The functions of this file have twins in the theme's scale.ts, for the figures
// whose axes move. Both run the cases in themes/testdata/cases.json.

// NiceStep returns the least of 1, 2 or 5 times a power of ten that is at least rough.
func NiceStep(rough float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(rough))))
	for _, lead := range []float64{1, 2, 5} {
		if lead*power >= rough*(1-1e-9) {
			return Exactly(lead * power)
		}
	}
	return Exactly(10 * power)
}

// Exactly removes the error of binary arithmetic: 3 * 0.1 becomes 0.3.
func Exactly(x float64) float64 { return formula.Significant(x, 15) + 0 }

// A tick is a value and its label.
type tick struct {
	value float64
	label string
}

func (t tick) MarshalJSON() ([]byte, error) { return json.Marshal([]any{t.value, t.label}) }

func ticksEvery(step, low, high float64, f numfmt.Format) []tick {
	const longestUnit = 3 // longer words belong in the axis title
	if utf8.RuneCountInString(f.Prefix) > longestUnit || utf8.RuneCountInString(f.Suffix) > longestUnit {
		f = numfmt.Format{Ungrouped: f.Ungrouped, Shift: max(f.Shift, 0), Suffix: map[int]string{2: "%"}[f.Shift], Symbols: f.Symbols}
	}
	f = f.Stepped(step)
	if size := max(-low, high); size*math.Pow10(f.Shift) < 1e-6 && size < 100*step { // 6e-10, not a row of zeros
		f.Fixed = false
	}
	var ticks []tick
	for i := math.Ceil(low/step - 1e-9); i <= high/step+1e-9; i++ {
		value := Exactly(i * step)
		label := f.Text(value)
		if value == 0 && f.Shift < 0 { // not "0k"
			label = numfmt.Format{Prefix: f.Prefix, Symbols: f.Symbols}.Text(0)
		}
		ticks = append(ticks, tick{value, label})
	}
	return ticks
}

// uprightTicks labels a vertical axis, cutting it in at most so many parts.
func uprightTicks(a Axis, parts float64) []tick {
	step := NiceStep((a.High - a.Low) / parts)
	if a.Whole {
		step = max(step, 1)
	}
	return ticksEvery(step, a.Low, a.High, a.Format)
}

// levelTicks labels a horizontal axis that starts left pixels into its chart,
// with as many labels as fit side by side and inside the chart.
func levelTicks(a Axis, left float64) []tick {
	const gap = 8
	low, high := a.Low, a.High
	perUnit := (Width - right - left) / (high - low)
	step := NiceStep((high - low) / 6)
	if a.Whole {
		step = max(1, NiceStep((high-low)/12))
	}
	var crowded []tick
	for ; ; step = NiceStep(step * 1.5) {
		var ticks []tick
		widest := 0.0
		for _, t := range ticksEvery(step, low, high, a.Format) {
			x, w := left+(t.value-low)*perUnit, TextWidth(t.label)
			if x >= w/2 && x+w/2 <= Width {
				ticks, widest = append(ticks, t), max(widest, w)
			}
		}
		if len(ticks) < 2 && crowded != nil {
			first, last := crowded[0], crowded[len(crowded)-1]
			if (TextWidth(first.label)+TextWidth(last.label))/2 > (last.value-first.value)*perUnit {
				return []tick{first}
			}
			return []tick{first, last}
		}
		if len(ticks) < 2 || widest+gap <= step*perUnit {
			return ticks
		}
		crowded = ticks
	}
}

// Ceiling returns the top of an axis that starts at 0 and must hold tallest.
func Ceiling(tallest float64) float64 {
	step := NiceStep(tallest / 5)
	return Exactly(math.Ceil(tallest/step-1e-9) * step)
}

// Widened gives a span with no width some, so that it can be drawn.
func Widened(low, high float64) (float64, float64) {
	size := max(math.Abs(low), math.Abs(high))
	if high-low > size*1e-11 && high-low > 1e-290 {
		return low, high
	}
	margin := size / 10
	if size < 1e-290 {
		margin = 1
	}
	return low - margin, high + margin
}
