package query

import "math"

// A whole is a value whose blocks are being asked about, with what they all need to know of it.
type whole struct {
	Value
	quantiles, below map[float64]float64 // as the pile's Quantile and Share have given them
	shares           map[float64]float64 // of each whole number
}

// replica returns the bth replica. One that is to meet a block of draws is as noisy as a block.
func (w *whole) replica(b int, meetsDraws bool) Value {
	switch {
	case w.drawn:
		block := w.block(b)
		block.whole = w
		return block
	case w.replicas == nil:
		return w.Value
	case !meetsDraws || w.exact != nil || w.Whole():
		return w.replicas[b]
	}
	return w.towards(w.replicas[b].Numbers, w.Numbers, 1/shrink)
}

// block returns the bth block of some draws.
func (v Value) block(b int) Value {
	if v.replicas != nil {
		v = v.replicas[b]
	} else {
		size := len(v.Numbers) / blocks
		v.Numbers = v.Numbers[b*size:][:size]
	}
	v.estimate, v.walkers, v.pile = false, 1, nil
	return v
}

// quantile stands for a block's own. It reads the whole's quantile at a share
// that is off by as much as the block's is (Woodruff 1952), which needs no
// sorting, and holds in thin tails and for whole numbers.
func (w *whole) quantile(block Value, q float64) float64 {
	x := remembered(&w.quantiles, q, w.Pile().Quantile)
	shift := float64(shrink * (remembered(&w.below, x, w.Pile().Share) - block.Pile().Share(x)))
	at := func(shift float64) float64 {
		return remembered(&w.quantiles, min(max(q+shift, 0), 1), w.Pile().Quantile)
	}
	if len(w.Numbers) < large/4 {
		return x + (at(shift)-x)/shrink
	}
	// Each quantile of so large a pile takes a pass over it, so the blocks share one on each side.
	step := math.Copysign(2/math.Sqrt(float64(len(w.Numbers))), shift)
	return x + (at(step)-x)*shift/step/shrink
}

func remembered(known *map[float64]float64, x float64, f func(float64) float64) float64 {
	y, found := (*known)[x]
	if !found {
		if y = f(x); *known == nil {
			*known = map[float64]float64{}
		}
		(*known)[x] = y
	}
	return y
}

// mode stands for a block's own: it is the commonest value once the whole's
// shares have moved towards the block's.
func (w *whole) mode(block Value) float64 {
	if w.shares == nil {
		w.shares = sharesOf(w.Numbers)
	}
	commonest := func(own map[float64]float64, pull float64) (mode float64) {
		most := -1.0
		for x, share := range w.shares {
			if share += float64(pull * (own[x] - share)); share > most || share == most && x < mode {
				mode, most = x, share
			}
		}
		return mode
	}
	x := commonest(nil, 0)
	return x + (commonest(sharesOf(block.Numbers), shrink)-x)/shrink
}

func sharesOf(numbers []float64) map[float64]float64 {
	shares := map[float64]float64{}
	for _, x := range numbers {
		shares[x]++
	}
	for x := range shares {
		shares[x] /= float64(len(numbers))
	}
	return shares
}
