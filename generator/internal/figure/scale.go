package figure

import (
	"math"
	"unicode/utf8"

	"github.com/wander/wander/generator/internal/numfmt"
)

// The functions of this file have twins in the theme's scale.ts, for the figures
// whose axes move. Both run the cases in themes/testdata/cases.json.

// mostBins is the most bars in a pile of continuous values.
const mostBins = 40

// niceStep returns the least of 1, 2 or 5 times a power of ten that is at least rough.
func niceStep(rough float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(rough))))
	for _, lead := range []float64{1, 2, 5} {
		if lead*power >= rough*(1-1e-9) {
			return exactly(lead * power)
		}
	}
	return exactly(10 * power)
}

// exactly removes the error of binary arithmetic: 3 * 0.1 becomes 0.3.
func exactly(x float64) float64 { return numfmt.Digits(x, 15) + 0 }

// textWidth overestimates the pixels of a label in the figures' type.
func textWidth(text string) float64 {
	width := 0.0
	for _, r := range text {
		switch {
		case r == ',' || r == '.' || r == ' ':
			width += 4
		case r == '%' || r == 'M' || r >= 0x2E80:
			width += 13
		default:
			width += 7.5
		}
	}
	return width
}

// A tick is a value and its label.
type tick struct {
	value float64
	label string
}

func ticksEvery(step, low, high float64, f numfmt.Format) []tick {
	const longestUnit = 3 // longer words belong in the axis title
	if utf8.RuneCountInString(f.Prefix) > longestUnit || utf8.RuneCountInString(f.Suffix) > longestUnit {
		f = numfmt.Format{Ungrouped: f.Ungrouped, Shift: max(f.Shift, 0), Suffix: map[int]string{2: "%"}[f.Shift]}
	}
	f = f.Stepped(step)
	if size := max(-low, high); size*math.Pow10(f.Shift) < 1e-6 && size < 100*step { // 6e-10, not a row of zeros
		f.Fixed = false
	}
	var ticks []tick
	for i := math.Ceil(low/step - 1e-9); i <= high/step+1e-9; i++ {
		value := exactly(i * step)
		label := f.Text(value)
		if value == 0 && f.Shift < 0 { // not "0k"
			label = f.Prefix + "0"
		}
		ticks = append(ticks, tick{value, label})
	}
	return ticks
}

// uprightTicks labels a vertical axis.
func uprightTicks(low, high float64, f numfmt.Format, whole bool) []tick {
	step := niceStep((high - low) / 5)
	if whole {
		step = max(step, 1)
	}
	return ticksEvery(step, low, high, f)
}

// levelTicks labels a horizontal axis that starts left pixels into its chart,
// with as many labels as fit side by side and inside the chart.
func levelTicks(low, high float64, f numfmt.Format, whole bool, left float64) []tick {
	const gap = 8
	perUnit := (width - right - left) / (high - low)
	step := niceStep((high - low) / 6)
	if whole {
		step = max(1, niceStep((high-low)/12))
	}
	var crowded []tick
	for ; ; step = niceStep(step * 1.5) {
		var ticks []tick
		widest := 0.0
		for _, t := range ticksEvery(step, low, high, f) {
			x, w := left+(t.value-low)*perUnit, textWidth(t.label)
			if x >= w/2 && x+w/2 <= width {
				ticks, widest = append(ticks, t), max(widest, w)
			}
		}
		if len(ticks) < 2 && crowded != nil {
			first, last := crowded[0], crowded[len(crowded)-1]
			if (textWidth(first.label)+textWidth(last.label))/2 > (last.value-first.value)*perUnit {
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

// ceiling returns the top of an axis that starts at 0 and must hold tallest.
func ceiling(tallest float64) float64 {
	step := niceStep(tallest / 5)
	return exactly(math.Ceil(tallest/step-1e-9) * step)
}

// widened gives a span with no width some, so that it can be drawn.
func widened(low, high float64) (float64, float64) {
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

// bins are equal intervals side by side.
type bins struct {
	Low   float64 `json:"low"`
	Width float64 `json:"width"`
	Count int     `json:"count"`
}

func (b bins) high() float64 { return exactly(b.Low + float64(b.Count)*b.Width) }

func (b bins) centre(i int) float64 { return exactly(b.Low + (float64(i)+0.5)*b.Width) }

// index returns the bin that holds x, or -1. The last bin holds its upper edge too.
func (b bins) index(x float64) int {
	at := (x-b.Low)/b.Width + 1e-9
	if at < 0 || at > float64(b.Count)+2e-9 {
		return -1
	}
	return min(int(at), b.Count-1)
}

// follow returns bins for a pile that has moved to low..high. They stay as near
// to b as they can, so that the reader sees the pile move and spread rather
// than the axis change.
func (b bins) follow(low, high float64) bins {
	low, high = widened(low, high)
	const fewestFilled = 8
	width := min(max(b.Width, niceStep((high-low)/(mostBins-2))), niceStep((high-low)/fewestFilled))
	first := math.Floor(b.Low/width + 0.5)
	first = min(max(first, math.Ceil(high/width)-mostBins), math.Floor(low/width))
	return bins{exactly(first * width), width, mostBins}
}
