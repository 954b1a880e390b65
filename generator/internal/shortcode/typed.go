package shortcode

import (
	"cmp"
	"encoding/json"
	"math"
	"strings"

	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/sampler/formula"
)

// A typed is a question whose reader types a number.
type typed struct {
	// Answer is the right one as printed, and Low and High the ends of what counts.
	Answer, Low, High string
	// Example shows a reader how the page writes a number.
	Example string
	// Negative says that a minus sign may be needed, which an iPhone's number pad lacks.
	Negative bool
	// Key is a key, as JSON.
	Key string
}

// A key is what the theme's typed.ts grades by.
type key struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	// Units are the words round the printed answer, and Shift their power of ten.
	Units []string `json:"units"`
	Shift int      `json:"shift"`
}

// typed makes a question that has no choices. v is nil if answer= is missing or was refused.
func (u *use) typed(v *verdict) (*typed, error) {
	switch {
	case !u.Has("answer"):
		return nil, u.Errorf("this question has no choices and no answer=").Try(`for a typed number, add answer="…" within=0.02`)
	case v == nil:
		return nil, nil
	case v.Name != "":
		return nil, u.Arg("answer").Errorf("the answer is the name %q, but a reader can type only a number", v.Name).Try("give choices, and that name in one of them")
	case !u.Has("within") && v.Number != math.Round(v.Number):
		return nil, u.Errorf("the answer is %.4g, which no reader would type exactly", v.Number).
			Try("say how near is near enough, as in within=%g", formula.Significant(math.Abs(v.Number)/20, 1))
	}
	f := v.Format
	if !u.Has("format") {
		f = fineEnough(f, *v)
	}
	// The printed answer counts, and so do the printed ends, which are rounded inwards.
	scale := perDigit(f, v.Number)
	onGrid := func(round func(float64) float64, x float64) float64 {
		return round(formula.Significant(x*scale, 15)) / scale
	}
	printed := onGrid(math.Round, v.Number)
	if math.Abs(printed-v.Number) > v.Within+1e-9*math.Abs(v.Number) && u.Has("format") {
		return nil, u.Arg("format").Errorf("this format prints the answer, %.6g, as %s, which is not near enough to count", v.Number, f.Text(printed)).
			Try("give it more digits, or widen within=")
	}
	low, high := min(v.Number-v.Within, printed), max(v.Number+v.Within, printed)
	slack := 1e-12 * max(math.Abs(low), math.Abs(high)) // 39 * 0.01 is not quite 0.39
	encoded, err := json.Marshal(key{low - slack, high + slack, units(f), f.Shift})
	if f.Shift == 2 && v.Number >= 0 && v.Number <= 1 { // it may well be a share, and "to 102%" would read as a mistake
		low, high = max(low, 0), min(high, 1)
	}
	return &typed{
		Answer: f.Text(printed), Low: f.Text(onGrid(math.Ceil, low)), High: f.Text(onGrid(math.Floor, high)),
		Negative: v.Number < 0, Example: u.Locale.Format(numfmt.Format{}).Text(12.5), Key: string(encoded),
	}, err
}

// within returns how far from the right answer a reader may be.
func (u *use) within() float64 {
	given := u.Arg("within")
	if strings.HasSuffix(given.Value, "%") {
		u.Fail(given.Errorf("%s could be percentage points, or a share of the answer", given.Value).
			Try(`for 5 points write within=0.05, and for 5%% of the answer within="0.05 * abs(%s)"`, u.Arg("answer").Value))
		return 0
	}
	within := *cmp.Or(u.Number("within"), new(0.0))
	if within < 0 {
		u.Fail(given.Errorf("within is %g, but it is a distance", within).Try("give a number that is 0 or more"))
	}
	return within
}

// perDigit returns how many of the last digit that f prints for x make 1.
func perDigit(f numfmt.Format, x float64) float64 {
	if f.Exponent != "" && x != 0 {
		return math.Pow10(f.Decimals - int(math.Floor(math.Log10(math.Abs(x)))))
	}
	return math.Pow10(f.Decimals + f.Shift)
}

// fineEnough adds decimals to f until its rounding is no coarser than the margin.
func fineEnough(f numfmt.Format, v verdict) numfmt.Format {
	if size := math.Abs(v.Number); size > 0 && (size < 1e-6 || size >= 1e15) {
		f.Exponent = cmp.Or(f.Exponent, "e0")
	}
	for f.Fixed = true; f.Decimals < 12; f.Decimals++ {
		scale := perDigit(f, v.Number)
		scaled := formula.Significant(v.Number*scale, 15)
		if v.Within*scale > 1-1e-9 || (v.Within == 0 && scaled == math.Round(scaled)) {
			break
		}
	}
	return f
}

// units returns the words that f puts round a number, but for a sign such as % or k, which changes its size.
func units(f numfmt.Format) []string {
	if f.Shift != 0 {
		f.Suffix = strings.TrimSpace(f.Suffix)[1:]
	}
	return []string{f.Prefix, f.Suffix}
}
