package stats

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/mathext"

	"github.com/wander/wander/sampler/internal/portable"
)

// ESS returns the bulk effective sample size of Vehtari et al. (2021): how many
// independent draws the pile is worth. It is NaN if all draws are equal, or a
// walker has fewer than four.
func (p *Pile) ESS() float64 {
	ess, _ := p.diagnosed()
	return ess
}

// Rhat returns their rank-normalised split R-hat, the greater of those for the
// bulk and the tails. It is NaN where [Pile.ESS] is.
func (p *Pile) Rhat() float64 {
	_, rhat := p.diagnosed()
	return rhat
}

func (p *Pile) diagnose() (ess, rhat float64) {
	n := len(p.Values) / p.walkers
	if n < 4 {
		return math.NaN(), math.NaN()
	}
	if n%2 == 1 { // the halves of a walk leave out its middle draw
		var even []float64
		for walk := range slices.Chunk(p.Values, n) {
			even = append(append(even, walk[:n/2]...), walk[n/2+1:]...)
		}
		return NewPile(even, p.walkers).diagnose()
	}
	stays := p.sorted()
	if stays[0].value == stays[len(stays)-1].value {
		return math.NaN(), math.NaN()
	}
	scores := make([]float64, len(p.Values))
	normalScores(scores, stays)
	bulk := centre(scores, n/2)
	ess, rhat = bulk.ess(), bulk.rhat()

	median := (p.ranked(len(scores)/2-1) + p.ranked(len(scores)/2)) / 2
	normalScores(scores, fold(stays, median))
	if tails := centre(scores, n/2).rhat(); tails > rhat {
		rhat = tails
	}
	return ess, rhat
}

// normalScores replaces each draw by the normal quantile of its rank.
func normalScores(scores []float64, stays []stay) {
	for below := 0; len(stays) > 0; {
		n, draws := tied(stays)
		rank := float64(below) + float64(draws+1)/2
		score := mathext.NormalQuantile((rank - 0.375) / (float64(len(scores)) + 0.25))
		for _, s := range stays[:n] {
			for i := range s.length {
				scores[s.start+i] = score
			}
		}
		stays, below = stays[n:], below+draws
	}
}

// fold orders sorted stays by their distance from the median, by merging its two sides.
func fold(stays []stay, median float64) []stay {
	folded := make([]stay, len(stays))
	low, high := 0, len(stays)-1
	for i := range slices.Backward(folded) {
		if median-stays[low].value > stays[high].value-median {
			folded[i] = stays[low]
			low++
		} else {
			folded[i] = stays[high]
			high--
		}
		folded[i].value = math.Abs(folded[i].value - median)
	}
	return folded
}

// MeanESS returns the effective sample size for the mean of values, without
// ranks. Each of its walks has the given length, which is at least 4.
func MeanESS(values []float64, length int) float64 {
	return centre(slices.Clone(values), length).ess()
}

// walks are stretches of one length, each less its own mean.
type walks struct {
	each           [][]float64
	within, pooled float64 // variances
}

// centre overwrites values.
func centre(values []float64, length int) walks {
	w := walks{each: slices.Collect(slices.Chunk(values, length))}
	means := make([]float64, len(w.each))
	for i, walk := range w.each {
		means[i] = Mean(walk)
		for t := range walk {
			walk[t] -= means[i]
		}
	}
	w.pooled = w.autocovariance(0)
	w.within = w.pooled * float64(length) / float64(length-1)
	if len(means) > 1 {
		w.pooled += covariance(means, means)
	}
	return w
}

func (w walks) rhat() float64 { return math.Sqrt(w.pooled / w.within) }

func (w walks) autocovariance(lag int) float64 {
	sum := 0.0
	for _, walk := range w.each {
		sum += portable.Dot(walk[lag:], walk)
	}
	return sum / float64(len(w.each)*len(w.each[0]))
}

// autocovariances gives every lag at once, through the power spectrum.
func (w walks) autocovariances() []float64 {
	n := len(w.each[0])
	padded := make([]float64, 2<<bits.Len(uint(n-1)))
	fft := fourier.NewFFT(len(padded))
	spectrum, power := make([]complex128, len(padded)/2+1), make([]complex128, len(padded)/2+1)
	scale := float64(len(padded)) * float64(n*len(w.each))
	for _, walk := range w.each {
		copy(padded, walk)
		for i, c := range fft.Coefficients(spectrum, padded) {
			power[i] += complex((real(c)*real(c)+imag(c)*imag(c))/scale, 0)
		}
	}
	return fft.Sequence(padded, power)
}

// ess sums correlations in pairs while they stay positive, never letting a pair
// exceed the one before (Geyer's initial monotone sequence).
func (w walks) ess() float64 {
	// A walker that mixes needs few lags, and then plain sums beat a transform.
	const mostPlainLags = 100
	var all []float64
	correlation := func(lag int) float64 {
		if lag < mostPlainLags {
			return 1 - (w.within-w.autocovariance(lag))/w.pooled
		}
		if all == nil {
			all = w.autocovariances()
		}
		return 1 - (w.within-all[lag])/w.pooled
	}
	n := len(w.each[0])
	even, odd := 1.0, correlation(1)
	time, ceiling := -1.0, math.Inf(1)
	for lag := 2; lag < n-2 && even+odd > 0; lag += 2 {
		ceiling = min(ceiling, even+odd)
		time += 2 * ceiling
		even, odd = correlation(lag), correlation(lag+1)
	}
	if even > 0 || even+odd >= 0 {
		time += even
	}
	draws := float64(n * len(w.each))
	return draws / max(time, math.Ln10/portable.Log(draws))
}
