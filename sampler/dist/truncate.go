package dist

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/wander/wander/internal/seq"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/internal/portable"
	"github.com/wander/wander/sampler/rng"
)

// HasCDF reports whether the family has the formula that [Family.Tails] needs.
func (f *Family) HasCDF() bool { return f.Below != "" || f.Above != "" }

// Tails returns formulas for the logs of the chances of at most x and of more
// than x. The formula x may lie outside the bounds, but must be whole if the family is.
func (f *Family) Tails(x string) (below, above string) {
	below = cmp.Or(f.Below, "log_diff_exp(0, "+f.Above+")")
	above = cmp.Or(f.Above, "log_diff_exp(0, "+f.Below+")")
	outside := func(where, thenBelow, thenAbove string) {
		below, above = where+" ? "+thenBelow+" : ("+below+")", where+" ? "+thenAbove+" : ("+above+")"
	}
	if f.High != "" {
		outside("x >= "+f.High, "0", never)
	}
	if f.Low != "" && (f.Whole || f.Atoms) {
		outside("x < "+f.Low, never, "0")
	} else if f.Low != "" {
		outside("x <= "+f.Low, never, "0")
	}
	at := map[string]string{"x": x}
	return rewrite(below, at), rewrite(above, at)
}

// between returns a formula for the log of the chance of lying from low to high,
// either of which may be empty. It takes the difference in the nearer tail.
func (f *Family) between(low, high string) string {
	if low == "" {
		below, _ := f.Tails(high)
		return below
	}
	if f.Whole {
		low += " - 1"
	}
	belowLow, aboveLow := f.Tails(low)
	if high == "" {
		return aboveLow
	}
	belowHigh, aboveHigh := f.Tails(high)
	return "(" + belowLow + " < -" + ln2 + " ? log_diff_exp(" + belowHigh + ", " + belowLow + ") : log_diff_exp(" + aboveLow + ", " + aboveHigh + "))"
}

// Within returns f with its values kept from low to high, which are formulas or
// empty. Its height is not scaled up to make good the loss, and its draws are f's.
func Within(f *Family, low, high, needs string) *Family {
	w := *f
	w.Name, w.Rules, w.Rescale = "bounded "+f.Name, slices.Clone(f.Rules), ""
	centre, spread := cmp.Or(f.Centre, "0"), cmp.Or(f.Spread, "1")
	if low != "" {
		w.Rules = append(w.Rules, Rule{"x >= " + low, needs})
		if w.Low = low; f.Low != "" {
			w.Low = "max(" + f.Low + ", " + low + ")"
		} else {
			w.Spread = "max(" + centre + " - " + low + ", 0) + " + spread
		}
	}
	if high != "" {
		w.Rules = append(w.Rules, Rule{"x <= " + high, needs})
		if w.High = high; f.High != "" {
			w.High = "min(" + f.High + ", " + high + ")"
		} else {
			w.Spread = "max(" + high + " - " + centre + ", 0) + " + spread
		}
	}
	if w.LinkCentre, w.LinkSpread = "", ""; f.Low == "" && f.High == "" && (low == "" || high == "") {
		w.LinkSpread = "(" + spread + ") / (" + w.Spread + ")"
	}
	return &w
}

// Truncate returns f cut off at a lower bound, an upper bound or both, which
// become its last parameters. f must have a CDF, or be improper.
func Truncate(f *Family, lower, upper bool) *Family {
	var low, high string
	params := slices.Clone(f.Params)
	if lower {
		if params, low = append(params, "lower"), "lower"; f.Whole {
			low = "(-floor(-lower))"
		}
	}
	if upper {
		if params, high = append(params, "upper"), "upper"; f.Whole {
			high = "floor(upper)"
		}
	}
	t := Within(f, low, high, "a value within its T[ ]")
	t.Name, t.Params = "truncated "+f.Name, params
	if t.Low != "" && t.High != "" {
		below := " < "
		if f.Whole {
			below = " <= "
		}
		t.Rules = slices.Insert(t.Rules, 0, Rule{t.Low + below + t.High, "some values to be left between its bounds"})
	}
	if !f.Proper() {
		return t
	}
	kept := f.between(low, high)
	t.LogHeight, t.Concave = f.LogHeight+" - "+kept, slices.DeleteFunc(slices.Clone(f.Concave), func(arg string) bool { return arg != "x" })
	t.Below, t.Above = f.between(low, "x")+" - "+kept, ""
	t.Draw = truncatedDraw(f, t, lower, upper)
	return t
}

// truncatedDraw draws from f until a value is within the bounds of t. If they
// leave too little for that, it inverts the CDF of t.
func truncatedDraw(f, t *Family, lower, upper bool) func(rng.Stream, Args) float64 {
	const tries = 100
	var cdfs sync.Pool
	return func(r rng.Stream, args Args) float64 {
		low, high := -math.MaxFloat64, math.MaxFloat64
		if lower {
			low = args[len(f.Params)][0]
		}
		if upper {
			high = args[len(args)-1][0]
		}
		for range tries {
			if x := f.Draw(r, args[:len(f.Params)]); x >= low && x <= high {
				return x
			}
		}
		c, _ := cdfs.Get().(*cdf)
		if c == nil {
			c = newCDF(t, args)
		}
		defer cdfs.Put(c)
		return c.invert(args, portable.Log(inside(r)), low, high)
	}
}

// A cdf is the compiled log CDF of a family.
type cdf struct {
	program formula.Program
	x       [1]float64
	args    Args
	result  []float64
	whole   bool
}

func newCDF(f *Family, like Args) *cdf {
	c := &cdf{args: seq.Map(like, slices.Clone), whole: f.Whole}
	names := map[string]*formula.Operand{"x": formula.Input(c.x[:], nil)}
	for i, name := range f.Params {
		names[name] = formula.Input(c.args[i], nil)
	}
	below, _ := f.Tails("x")
	c.result = c.program.Read(c.program.Expand(below, names))
	return c
}

// invert returns the least value from low to high whose log CDF reaches a level.
// It halves the count of floating-point numbers between them, so no range is too wide.
func (c *cdf) invert(args Args, level, low, high float64) float64 {
	for i, arg := range args {
		copy(c.args[i], arg)
	}
	rank := func(x float64) int64 { return int64(math.Copysign(1, x)) * int64(math.Float64bits(math.Abs(x))) }
	value := func(rank int64) float64 {
		x := math.Copysign(math.Float64frombits(uint64(max(rank, -rank))), float64(rank))
		if c.whole {
			return math.Floor(x)
		}
		return x
	}
	from, to := rank(low), rank(high)
	for from < to {
		middle := from + int64(uint64(to-from)/2)
		c.x[0] = value(middle)
		// The CDF is not a number only where both tails have rounded to nothing, far from zero.
		if c.program.Run(); c.result[0] >= level || math.IsNaN(c.result[0]) && middle > 0 {
			to = middle
		} else {
			from = middle + 1
		}
	}
	return value(from)
}
